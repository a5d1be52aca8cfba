package coach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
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
		{testkit.Position(1, "...", "11."), "A 1-1 pattern. A2 shows 1, so it needs one bomb among A1 and B1.\n" +
			"B2 shows 1, so it needs one bomb. It touches both A1 and B1, so its bomb is one of those, and C1 and C2 are safe."},
		{testkit.Position(2, "...", "121"), "A 1-2 pattern. "},
		{testkit.Position(2, "..", "22"), "A2 shows 2 and touches only two hidden squares, A1 and B1, so both are bombs. Type M A1 B1."},
		{testkit.Position(3, "....", "122."), "B2 shows 2, so it needs two bombs among A1, B1 and C1. Only one of them can be among A1 and B1, so C1 is a bomb."},
		{testkit.Position(3, "...", "232", "1X1"), "A 1-2 pattern, once known bombs are taken off. "},
		{testkit.Position(2, "1.1X."), "so D1 is safe. The mark on D1 is wrong. Type U D1."},
		{testkit.Position(3, "1X.."), "The board has 3 bombs, and you have marked 1. That leaves 2 to find.\n" +
			"Only 2 squares could be bombs: C1 and D1. That is one bomb for each square, so C1 and D1 are bombs. Type M C1 D1."},
		{testkit.Position(3, ".1...1."), "The board has 3 bombs, and none has been found. That leaves 3 to find.\n" +
			"B1 shows 1, so it needs one bomb among A1 and C1.\nF1 shows 1, so it needs one bomb among E1 and G1.\n" +
			"Those 2 numbers share no hidden square, so together they account for 1 + 1 = 2 bombs. That leaves 3 - 2 = 1 bomb. " +
			"The only other square that could be a bomb is D1."},
		{testkit.Position(1, "X1.."), "Leave out your mark on A1, which the numbers do not bear out.\n"},
		{testkit.Position(9, "XXX......", ".43......", ".1......."), "But every safe square that touches A2 also touches A3, and the other way round. " +
			"No number can tell those two apart, so this guess has to be made sooner or later. Made now, it may show a number that helps."},
		{testkit.Position(7, "....1", ".....", "...3.", "....."), "No move is certain. A good guess is D2, with a risk of 34.6%.\nD1 is safer, at 30.8%. " +
			"But more guesses may follow. The solver played on for every way that the bombs could lie, and won more often from D2. Type R D2."},
		{testkit.Position(251, "1"+strings.Repeat(".1.1", 250)+".1X"), "This takes hundreds of steps of the same kinds. Here are the last of them.\n"},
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
		if got := Judge(c.position, c.position, chosen, false).String(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.position.Cells, got, c.want)
		}
	}
}

// A2 is the safest square here, at 11.1%, but a hint gives C3, which wins more often.
func TestAPoorGuessIsMeasuredAgainstAHintsGuess(t *testing.T) {
	position := testkit.Position(4, "1.2.", "...2", "....")
	for square, want := range map[board.Square]string{
		{Row: 2, Col: 0}: "A forced guess at A3, with a risk of 50%.",
		{Row: 0, Col: 3}: "A poor guess at D1, with a risk of 55.6%. A guess was needed, but C3 had a risk of only 44.4%.",
	} {
		if got := Judge(position, position, []board.Square{square}, false).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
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

func TestALossNamesAHintsGuess(t *testing.T) {
	position := testkit.Position(7, "....1", ".....", "...3.", ".....")
	if got := ExplainLoss(position, position, []board.Square{{Col: 3}}); got != "D1 was a forced guess, at a risk of 30.8%. A hint would have tried D2, at 34.6%." {
		t.Errorf("got %q", got)
	}
}

func TestATangledPositionSaysSo(t *testing.T) {
	t.Parallel()
	position := tangled()
	_, exact := Odds(position)
	judgement := Judge(position, position, []board.Square{{}}, false)
	for got, want := range map[string]string{
		Advise(position).Text():              "No move could be proven: the position is too tangled. A good guess is",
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
	if line := ExplainLoss(position, position, []board.Square{{}}); line != "" {
		t.Errorf("a verdict that nobody asked for should be left out, but got %q", line)
	}
}

func TestReasons(t *testing.T) {
	many := testkit.Position(0, slices.Repeat([]string{strings.Repeat("0..", 300), strings.Repeat("...", 300), strings.Repeat("...", 300)}, 4)...)
	if reasons := reasonsFor(many); reasons[len(reasons)-1] != "Only the first 1000 reasons are given." {
		t.Errorf("got %d reasons", len(reasons))
	}
	for want, position := range map[string]board.Position{
		"No bomb is left for any other square, so D1 and E1 are safe.":                          testkit.Position(1, ".1..."),
		"so D1 is safe. The same goes for every square that touches no number, so D1, E1, F1, ": testkit.Position(1, ".1.........."),
		"Suppose D2 were a bomb. ": testkit.Position(3, ".2..", "....", "12.1"),
	} {
		if reasons := strings.Join(reasonsFor(position), "\n"); !strings.Contains(reasons, want) {
			t.Errorf("got %q, want %q", reasons, want)
		}
	}
}

func TestWhyGivesWhereARiskComesFrom(t *testing.T) {
	wide := strings.Repeat(".", 30)
	for want, position := range map[string]board.Position{
		"A1 is not certain: its risk is 25%.\nNo number bears on it. That leaves 1 bomb to share evenly among 4 hidden squares.": testkit.Position(1, "...."),
		"It touches no number. Of the 2 bombs still to place, the squares next to numbers hold 1 on average. " +
			"That leaves 1 to share evenly among the 2 squares that touch none.": testkit.Position(2, "...1."),
		"B1 shows 1, so it needs one bomb among A1 and C1.\nB1 can be given its bombs in 2 ways.\n" +
			"Each way uses 1 bomb, so they are equally likely. A1 is a bomb in 1 of the 2, which is 50%.": testkit.Position(1, ".1."),
		"That alone does not give the risk, because those squares share numbers with others. " +
			"The linked numbers are B1 and D1, and there are 2 ways to fit them all at once.\n" +
			"A1 is a bomb in 1 of them, using 2 bombs. It is safe in the other 1, using 1 bomb.\n" +
			"The ways are not equally likely, because each leaves the rest of the board a different number of bombs to hold. " +
			"Only 12.9% of the squares that touch no number are bombs, so each extra bomb makes a way about 7 times less likely. " +
			"Weighing the ways by that gives 12.9%.": testkit.Position(5, ".1.1."+wide),
		"This takes C1 as settled. For the proof, type why C1.\n":                                                          testkit.Position(2, ".2.1", ".211"),
		"Many other numbers are linked to those squares. Of all the ways that the bombs could lie, 50% have a bomb on A1.": testkit.Position(70, strings.Repeat(".1", 139)+"."),
	} {
		if got := Why(position, board.Square{}).Text(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// A proof that would take too long to find says that it is left out.
func TestAMissingProofIsOwnedUpTo(t *testing.T) {
	a := analyse(testkit.Position(71, strings.Repeat(".1", 139)+"."+"."), solve.Full)
	p := newProof(a.Position, nil)
	for _, search := range []*trial{newTrial(p.Map), {steps: -1}} {
		got := Join(worded(a.reasonFor(p, search, board.Square{Col: 279})), " ")
		if got != "No short argument was found, but trying every way to fit the numbers shows that JT1 is a bomb." {
			t.Errorf("got %q", got)
		}
	}
}

func TestASummaryReadsAsSentences(t *testing.T) {
	s := NewSummary()
	for _, verdict := range []Verdict{Forced, Forced, Unknown} {
		s.Add(1, Judgement{Verdict: verdict})
	}
	if got := s.String(); got != "Of the moves that revealed squares, 2 were forced guesses and 1 could not be judged.\nNo mistake was found." {
		t.Errorf("got %q", got)
	}
}

func TestImpossiblePositions(t *testing.T) {
	for want, position := range map[string]board.Position{
		"the position is impossible: A1 shows 1 and C1 shows 0, but wherever the bombs are, these cannot all be right": testkit.Position(1, "1.0"),
		"no way of fitting the numbers uses exactly that many":                                                         testkit.Position(6, "..23.", ".1...", "01...", "....2"),
		"S1 shows 1, U1 shows 1 and 31 more, but wherever":                                                             testkit.Position(21, "1"+strings.Repeat(".1.1", 20)+".0"),
		"look for a wrong number near":                                                                                 testkit.Position(201, "1"+strings.Repeat(".1.1", 200)+".0"),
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
