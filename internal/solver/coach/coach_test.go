package coach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/tests/testkit"
)

func TestHints(t *testing.T) {
	for _, c := range []struct {
		position board.Position
		want     string
	}{
		{testkit.Position(1, "1."), "A1 shows 1 and touches only one hidden square, B1, so B1 is a bomb. Type M B1."},
		{testkit.Position(1, "1X1."), "C1 shows 1 and already touches the bomb at B1, so D1 is safe. Type R D1."},
		{testkit.Position(1, "...", "11."), "A 1-1 pattern. A2 shows 1, so exactly one of A1 and B1 is a bomb. B2 shows 1. That gives it all its bombs, so C1 and C2 are safe."},
		{testkit.Position(2, "...", "121"), "A 1-2-1 pattern. "},
		{testkit.Position(2, "....", "1221"), "A 1-2-2-1 pattern. "},
		{testkit.Position(3, "....", "122."), "A 1-2 pattern. A2 shows 1, so at most one of A1 and B1 is a bomb. B2 shows 2, so it needs one bomb elsewhere: C1 is a bomb."},
		{testkit.Position(3, "...", "232", "1X1"), "A 1-2-1 pattern, once known bombs are taken off. "},
		{testkit.Position(2, "1.1X."), "so D1 is safe. The mark on D1 is wrong. Type U D1."},
		{testkit.Position(3, "1X.."), "Count the bombs: 3 in all - 1 known = 2 left. There are just as many squares left for them, so C1 is a bomb."},
		{testkit.Position(2, ".1.."), "B1 needs 1 among A1 and C1.\nThat is 1, which leaves 1 for the one other square, so D1 is a bomb."},
		{testkit.Position(9, "XXX......", ".43......", ".1......."),
			"but no later number can settle A2, so it is best tried now, while its own number can help."},
		{testkit.Position(7, "....1", ".....", "...3.", "....."), "but playing out every layout that is left wins most often from D2. Type R D2."},
		{testkit.Position(9, "1"+strings.Repeat(".1.1", 8)+".1X"), "This takes many steps of the same kinds. Here are the last of them.\n"},
	} {
		if got := Advise(c.position).Text(); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.position.Cells, got, c.want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	first := testkit.Position(1, "...")
	first.First = board.FirstSafe
	open := testkit.Position(1, "....")
	open.First = board.FirstOpen
	for _, c := range []struct {
		position board.Position
		cols     []int
		want     string
	}{
		{first, []int{0}, "Certain."},
		{open, []int{0, 1}, "Certain."},
		{open, []int{0, 3, 1}, "A needless guess at D1, with a risk of 50%: B1 was certainly safe."},
		{testkit.Position(1, ".1.."), []int{0, 3}, "A needless guess at A1, with a risk of 50%: D1 was certainly safe."},
		{first, []int{0, 2}, "A needless guess at C1, with a risk of 50%: A1 was certainly safe."},
		{testkit.Position(1, ".1.."), []int{3}, "Certain."},
		{testkit.Position(1, ".1.."), []int{3, 0}, "A needless guess at A1, with a risk of 50%: D1 was certainly safe."},
		{testkit.Position(1, ".1."), []int{0}, "A forced guess at A1, with a risk of 50%."},
		{testkit.Position(2, "1..."), []int{1}, "A needless guess at B1: it was certainly a bomb."},
	} {
		var chosen []board.Square
		for _, col := range c.cols {
			chosen = append(chosen, board.Square{Col: col})
		}
		if got := Judge(c.position, chosen, false).String(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.position.Cells, got, c.want)
		}
	}
}

// tangled has a number on every other square of every other row, and none that settles anything.
func tangled() board.Position {
	random := rand.New(rand.NewPCG(1, 2))
	layout := board.NewLayout(board.Size{Cols: 81, Rows: 81})
	isNumber := func(s board.Square) bool { return s.Row%2 == 1 && s.Col%2 == 1 }
	for s := range layout.Size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = !isNumber(s) && random.IntN(2) == 0
	}
	return testkit.View(layout, func(s board.Square) bool { n := testkit.Number(layout, s); return isNumber(s) && n > 1 && n < 6 })
}

// idle is a game in which nothing may be played.
type idle struct{ position board.Position }

func (g idle) Position() board.Position        { return g.position }
func (g idle) Status() board.Status            { return board.Playing }
func (g idle) Play(board.Action, board.Square) { panic("a move was made without a proof") }

func TestATangledPositionSaysSo(t *testing.T) {
	t.Parallel()
	position := tangled()
	_, exact := Odds(position)
	judgement := Judge(position, []board.Square{{}}, false)
	for got, want := range map[string]string{
		Advise(position).Text():              "No move could be proven: the position is too tangled. The best guess is",
		Advise(position).Reason:              ", with an estimated risk of",
		Why(position, board.Square{}).Reason: "Nothing could be proven of A1: the position is too tangled. Its estimated risk is",
		PointOut(position).Text:              "No certain move could be found: the position is too tangled.",
		Caveat(position, exact):              "This position is too tangled to count, so the odds are estimates.",
		judgement.String():                   "Verdict unknown: the position is too tangled.",
		Auto(idle{position}).Error():         "no more could be proven: the position is too tangled to count. Try hint",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if line := ExplainLoss(position, []board.Square{{}}); line != "" {
		t.Errorf("a verdict that nobody asked for should be left out, but got %q", line)
	}
}

func TestReasons(t *testing.T) {
	many := testkit.Position(0, slices.Repeat([]string{strings.Repeat("0..", 300), strings.Repeat("...", 300), strings.Repeat("...", 300)}, 4)...)
	if reasons := reasonsFor(many); reasons[len(reasons)-1] != "Only the first 1000 reasons are given." {
		t.Errorf("got %d reasons", len(reasons))
	}
	for want, position := range map[string]board.Position{
		"That is 1, which leaves none for any other square, so D1 and E1 are safe.": testkit.Position(1, ".1..."),
		"Suppose D2 were a bomb. ": testkit.Position(3, ".2..", "....", "12.1"),
	} {
		if reasons := strings.Join(reasonsFor(position), "\n"); !strings.Contains(reasons, want) {
			t.Errorf("got %q, want %q", reasons, want)
		}
	}
	a := analyse(many, solve.Full)
	p := newProof(many, nil)
	exhausted := &trial{steps: -1}
	rest := a.explainRest(p, exhausted, []board.Square{{Col: 1}}, false)
	chain := newProof(testkit.Position(1, ".1."), nil)
	for got, want := range map[string]string{
		rest.Reason: "No short argument shows it, but in every layout that fits all the numbers, B1 is safe.",
		chain.explainCases([]logic.Spot{chain.Spot(board.Square{Col: 1})}, board.Square{}, true)[0].Text: "There is no short argument, but trying every way to fit B1 (1) shows that A1 is a bomb.",
		newProof(testkit.Position(1, "1."), nil).sumOfParts(board.Square{Col: 1}, true)[1].Text:          "Then the numbers could not all be right.",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestImpossiblePositions(t *testing.T) {
	for want, position := range map[string]board.Position{
		"the position is impossible: A1 (1) and C1 (0) cannot all be right": testkit.Position(1, "1.0"),
		"no way of fitting the numbers uses exactly that many":              testkit.Position(6, "..23.", ".1...", "01...", "....2"),
		"look for a wrong number near":                                      testkit.Position(201, "1"+strings.Repeat(".1.1", 200)+".0"),
	} {
		if got := analyse(position, solve.Full).whyImpossible().Error(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func reasonsFor(position board.Position) []string {
	report, _ := Solve(position)
	return report.Reasons()
}
