package coach

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/tests/testkit"
)

// scattered is a small random layout, and some of its squares to show.
func scattered(random *rand.Rand) (*board.Layout, map[board.Square]bool) {
	layout := board.NewLayout(board.Size{Cols: 4 + random.IntN(4), Rows: 3 + random.IntN(3)})
	shown := map[board.Square]bool{}
	for s := range layout.Size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = random.IntN(4) == 0
		shown[s] = random.IntN(3) == 0
	}
	return layout, shown
}

// freshPosition leaves the cheap rules their work, and may have a mark anywhere.
func freshPosition(random *rand.Rand) board.Position {
	layout, shown := scattered(random)
	position := testkit.View(layout, func(s board.Square) bool { return shown[s] })
	if s := layout.Size.Square(random.IntN(layout.Size.Squares())); !position.At(s).Revealed() {
		position.Cells[s.Row][s.Col] = board.Marked
	}
	return position
}

// stuckPosition is a random position in which the cheap rules have nothing left to do. The bombs that
// they prove are marked, or not.
func stuckPosition(random *rand.Rand, marked bool) board.Position {
	layout, shown := scattered(random)
	for {
		position := testkit.View(layout, func(s board.Square) bool { return shown[s] })
		solver := solve.For(position)
		solver.Deduce()
		safe := slices.Collect(solver.Where(logic.Safe))
		for _, spot := range safe {
			shown[solver.Square(spot)] = true
		}
		for spot := range solver.Where(logic.Bomb) {
			s := solver.Square(spot)
			if marked {
				position.Cells[s.Row][s.Col] = board.Marked
			}
		}
		if safe == nil {
			return position
		}
	}
}

var squareName = regexp.MustCompile(`\b[A-Z]+\d+\b`)

func TestEveryStepOfHintAndWhyHoldsAndANudgeSpoilsNothing(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	met := map[rule]bool{}
	ownedUp := 0
	for i := range 2800 {
		position := freshPosition(random)
		if i < 2500 {
			position = stuckPosition(random, i%3 > 0)
		}
		odds, _ := Odds(position)
		certain := false
		for s := range position.Size.Whole().Squares() {
			// The account of a risk is slow, and has no proof to check, so a tenth of the positions is enough for it.
			if position.At(s).Revealed() || odds.At(s) > 0 && odds.At(s) < 1 && i%10 > 0 {
				continue
			}
			certain = certain || position.At(s) == board.Hidden && (odds.At(s) == 0 || odds.At(s) == 1)
			account := Why(position, s)
			if account.Square != s || account.Risk != odds.At(s) {
				t.Fatalf("%s is not about %s, or has the wrong risk", account.Reason, s)
			}
			if slices.ContainsFunc(account.steps, func(st step) bool { return st.rule == noArgument }) {
				ownedUp++
			} else if account.Risk == 0 || account.Risk == 1 {
				CheckProof(t, position, account)
			}
			for _, st := range account.steps {
				met[st.rule] = true
			}
		}
		nudge := PointOut(position)
		named := slices.Clone(nudge.Clues)
		for _, name := range squareName.FindAllString(nudge.Text, -1) {
			s, _ := testkit.ReadSquare.One(name, position.Size)
			named = append(named, s)
		}
		if nudge.Certain != certain || slices.ContainsFunc(named, func(s board.Square) bool { return !position.At(s).Revealed() }) {
			t.Fatalf("got %+v on %s", nudge, position.Cells)
		}
		if certain {
			CheckProof(t, position, Advise(position).Account)
		}
	}
	if ownedUp > 5 {
		t.Errorf("%d certain squares got no argument", ownedUp)
	}
	for r := needs; r <= leaveOutMarks; r++ {
		if !met[r] {
			t.Errorf("no proof used rule %d, so the checker has not tested it", r)
		}
	}
}
