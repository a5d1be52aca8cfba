package coach_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/coach"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/tests/testkit"
)

// checkProof gives an account of a certain square to the checker.
func checkProof(t *testing.T, position board.Position, account coach.Account) {
	t.Helper()
	if err := follow(position, account.Text(), account.Square, account.Risk == 1); err != nil {
		t.Fatalf("%v, in\n%s\non %d bombs and %s", err, account.Text(), position.Bombs, position.Cells)
	}
}

// stuckPosition is a random position in which the cheap rules have nothing left to do. The bombs that
// they prove are marked, or not.
func stuckPosition(random *rand.Rand, marked bool) board.Position {
	layout := board.NewLayout(board.Size{Cols: 4 + random.IntN(4), Rows: 3 + random.IntN(3)})
	shown := map[board.Square]bool{}
	for s := range layout.Size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = random.IntN(4) == 0
		shown[s] = random.IntN(3) == 0
	}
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

func TestEveryStepOfHintAndWhyHoldsAndANudgeSpoilsNothing(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	var texts []string
	for i := range 1500 {
		position := stuckPosition(random, i%3 > 0)
		odds, _ := coach.Odds(position)
		certain := false
		for s := range position.Size.Whole().Squares() {
			// The account of a risk is slow, and has no proof to check, so a tenth of the positions is enough for it.
			if position.At(s).Revealed() || odds.At(s) > 0 && odds.At(s) < 1 && i%10 > 0 {
				continue
			}
			certain = certain || position.At(s) == board.Hidden && (odds.At(s) == 0 || odds.At(s) == 1)
			account := coach.Why(position, s)
			if account.Risk != odds.At(s) {
				t.Fatalf("%s has the wrong risk", account.Reason)
			}
			if account.Risk == 0 || account.Risk == 1 {
				checkProof(t, position, account)
			}
			texts = append(texts, account.Reason)
		}
		nudge := coach.PointOut(position)
		named := (&reader{Position: position}).squares(nudge.Text)
		if nudge.Certain != certain || slices.ContainsFunc(append(named, nudge.Clues...), func(s board.Square) bool { return !position.At(s).Revealed() }) {
			t.Fatalf("got %+v on %s", nudge, position.Cells)
		}
		texts = append(texts, nudge.Text)
		if certain {
			checkProof(t, position, coach.Advise(position).Account)
		}
	}
	all := strings.Join(texts, "\n")
	for _, want := range []string{
		"would be bombs", " and would touch ", "which is all that it needs, so", "which is too many", "no square left", "the steps above have found",
		"A square holds only one bomb, so apart from", " it would need at least", "So it would allow at most", "But it would have at least",
		"But it could have only", "which is too few", "It would have at least", "It could have only", ", so it would need ", "(because of ",
		"Now there are two cases, since", " is either a bomb or safe", "That rules out the first case for", "That rules out both cases for",
		"Forget what followed from that case, keep the rest, and suppose", "Now count the bombs that this would use.", "That accounts for",
		"But the board has only", " left to find", "So there would be", "No other square could be a bomb.", "No bomb is left for any other square, so",
		"No certain move is left, so you must guess.", "There is a certain move. Count the bombs that are left.",
		"There is a certain move. Count the bombs that are left, and look at", "There is a certain move. Look at",
	} {
		if !strings.Contains(all, want) {
			t.Errorf("nothing said %q", want)
		}
	}
}
