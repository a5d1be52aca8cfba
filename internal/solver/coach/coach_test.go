package coach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/solve"
	"bombs/internal/testkit"
)

func TestHints(t *testing.T) {
	for _, c := range []struct {
		position board.Position
		want     string
	}{
		{testkit.Position(1, "1."), "A1 shows 1 and touches only one hidden square, B1, so B1 is a bomb. Type M B1."},
		{testkit.Position(1, "1X1."), "A1 shows 1 and touches only one hidden square, B1, so B1 is a bomb.\n" +
			"C1 shows 1 and already touches the bomb at B1, so D1 is safe. Type R D1."},
		{testkit.Position(2, "1.1X."), "so D1 is safe. The mark on D1 is wrong. Type U D1."},
		{testkit.Position(3, "1X.."), "That leaves 2 for as many hidden squares, so C1 is a bomb."},
		{testkit.Position(2, ".1.."), "The other numbers can take at most 1 of the 2 left, so the rest fill every square away from them: D1 is a bomb."},
		{testkit.Position(9, "XXX......", ".43......", ".1......."),
			"but no later number can settle A2, so it is best tried now, while its own number can help."},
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
		{open, []int{0, 3, 1}, "A needless guess at D1: B1 was certainly safe."},
		{testkit.Position(1, ".1.."), []int{0, 3}, "A needless guess at A1: D1 was certainly safe."},
		{first, []int{0, 2}, "A needless guess at C1: A1 was certainly safe."},
		{testkit.Position(1, ".1.."), []int{3}, "Certain."},
		{testkit.Position(1, ".1.."), []int{3, 0}, "A needless guess at A1: D1 was certainly safe."},
		{testkit.Position(1, ".1."), []int{0}, "A forced guess at A1, with a risk of 50%."},
		{testkit.Position(2, "1..."), []int{1}, "A needless guess at B1: B1 was certainly a bomb."},
	} {
		var chosen []board.Square
		for _, col := range c.cols {
			chosen = append(chosen, board.Square{Col: col})
		}
		if got := Judge(c.position, chosen).String(); got != c.want {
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
	judgement := Judge(position, []board.Square{{}})
	for got, want := range map[string]string{
		Advise(position).Text():      "No move could be proven: the position is too tangled. The best guess is",
		Advise(position).Reason:      ", with an estimated risk of",
		Caveat(position, exact):      "This position is too tangled to count, so the odds are estimates.",
		judgement.String():           "Verdict unknown: the position is too tangled.",
		Auto(idle{position}).Error(): "no more could be proven: the position is too tangled to count. Try hint",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if line := judgement.OnLoss(); line != "" {
		t.Errorf("a verdict that nobody asked for should be left out, but got %q", line)
	}
}

func TestReasons(t *testing.T) {
	many := testkit.Position(0, slices.Repeat([]string{strings.Repeat("0..", 300), strings.Repeat("...", 300), strings.Repeat("...", 300)}, 4)...)
	if reasons := reasonsFor(many); reasons[len(reasons)-1] != "Only the first 1000 reasons are given." {
		t.Errorf("got %d reasons", len(reasons))
	}
	for want, position := range map[string]board.Position{
		"The other numbers need all of the 1 left, so none is away from them: D1 and E1 are safe.":                                     testkit.Position(1, ".1..."),
		"Take A3 (1), B3 (2) and D3 (1) together. If D2 were a bomb, no way of placing their bombs would fit them all, so D2 is safe.": testkit.Position(3, ".2..", "....", "12.1"),
	} {
		if reasons := strings.Join(reasonsFor(position), "\n"); !strings.Contains(reasons, want) {
			t.Errorf("got %q, want %q", reasons, want)
		}
	}
	a := analyse(many, solve.Full)
	p := newProof(many)
	exhausted := &trial{steps: -1}
	if got, want := a.explainRest(p, exhausted, []board.Square{{Col: 1}}, false), "No short argument shows it, but in every layout that fits all the numbers, B1 is safe."; got != want {
		t.Errorf("got %q", got)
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
