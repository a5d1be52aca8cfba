package coach

import (
	"fmt"
	"math"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// A Verdict says what kind of reveal a move was.
type Verdict string

// The verdicts.
const (
	Certain  Verdict = "certain"
	Forced   Verdict = "forced"   // a guess, when no square was safe
	Needless Verdict = "needless" // a guess when some square was safe, or a certain bomb
	Unknown  Verdict = "unknown"  // the small budget ran out
)

// A Judgement is a verdict and the evidence for it.
type Judgement struct {
	Verdict Verdict
	Guess   board.Square // the last chosen square that was not certainly safe
	Risk    float64      // of that square

	safe     *board.Square // the nearest to it that was
	survived float64       // the risk of all the chosen squares together, apart from one that was a bomb
}

// Judge rates the squares that one move chose to reveal, by the position that the player saw before it.
// If the move lost, the last of them was the bomb.
func Judge(before board.Position, chosen []board.Square, lost bool) Judgement {
	var promised []board.Square
	if promisedSafe(before) {
		promised = before.First.Clear(before.Size, chosen[0])
	}
	a := analyse(before, solve.Small, promised...)
	j := Judgement{Verdict: Unknown}
	guesses := slices.DeleteFunc(slices.Clone(chosen), func(s board.Square) bool { return a.odds.At(s) == 0 })
	if len(guesses) == 0 {
		if len(chosen) < board.MaxChosen {
			j.Verdict = Certain
		}
		return j
	}
	j.Guess = guesses[len(guesses)-1]
	j.Risk = a.odds.At(j.Guess)
	if safe := a.where(0); len(safe) > 0 {
		j.safe = new(slices.MinFunc(safe, func(s, t board.Square) int { return s.Distance(j.Guess) - t.Distance(j.Guess) }))
	}
	switch {
	case !a.tally.Exact && j.Risk < 1:
		return j
	case j.safe != nil || j.Risk == 1:
		j.Verdict = Needless
	default:
		j.Verdict = Forced
	}
	if lost {
		guesses = guesses[:len(guesses)-1]
	}
	j.survived = a.jointRisk(guesses)
	return j
}

// jointRisk is the chance that any of some doubtful squares is a bomb. It uses up the solver.
func (a *analysis) jointRisk(squares []board.Square) float64 {
	switch {
	case len(squares) == 0 || !a.tally.Exact:
		return 0
	case len(squares) == 1:
		return a.odds.At(squares[0])
	}
	for _, s := range squares {
		if spot := a.solver.Spot(s); a.solver.Sites[spot].State == logic.Unknown {
			a.solver.Settle(spot, logic.Safe)
		}
	}
	var allSafe solve.Tally
	a.solver.Count(&allSafe, solve.Full)
	if !allSafe.Possible || !allSafe.Exact {
		return 0
	}
	return 1 - math.Exp(allSafe.LogLayouts-a.tally.LogLayouts)
}

// String is the sentence that follows a move in a replay.
func (j Judgement) String() string {
	switch {
	case j.Verdict == Certain:
		return "Certain."
	case j.Verdict == Unknown:
		return "Verdict unknown: the position is too tangled."
	case j.Verdict == Forced:
		return fmt.Sprintf("A forced guess at %s, with a risk of %s.", j.Guess, percent(j.Risk))
	case j.Risk == 1:
		return fmt.Sprintf("A needless guess at %s: it was certainly a bomb.", j.Guess)
	}
	return fmt.Sprintf("A needless guess at %s, with a risk of %s: %s was certainly safe.", j.Guess, percent(j.Risk), j.safe)
}

// ExplainLoss is the line that follows a move that lost, or "" if there is no verdict.
func ExplainLoss(before board.Position, chosen []board.Square) string {
	j := Judge(before, chosen, true)
	switch {
	case j.Verdict == Unknown || j.Verdict == Certain:
		return ""
	case j.Risk == 1:
		return fmt.Sprintf("%s was certainly a bomb%s", j.Guess, whyABomb(before, j.Guess))
	case j.Verdict == Needless:
		return fmt.Sprintf("%s was a needless guess, at a risk of %s: %s was certainly safe.", j.Guess, percent(j.Risk), j.safe)
	}
	text := fmt.Sprintf("%s was a forced guess, at a risk of %s.", j.Guess, percent(j.Risk))
	a := analyse(before, solve.Small)
	best, ok := a.bestGuess()
	const rounding = 1e-9
	switch {
	case !ok || best.Square == j.Guess:
		return text + " It was the best one."
	case math.Abs(best.Risk-j.Risk) < rounding:
		return text + fmt.Sprintf(" A hint would have tried %s, at the same risk.", best.Square)
	}
	return text + fmt.Sprintf(" %s was better, at %s.", best.Square, percent(best.Risk))
}

// whyABomb ends a sentence about a certain bomb. It gives the reason if one number shows it.
func whyABomb(before board.Position, bomb board.Square) string {
	for n := range before.Size.Neighbours(bomb) {
		others := len(round(before, n)) - 2 // apart from the number and the bomb
		cell := before.At(n)
		switch {
		case !cell.Revealed() || cell.Number() != others+1:
		case others == 0:
			return fmt.Sprintf(", because %s shows 1 and touches nothing else.", n)
		default:
			return fmt.Sprintf(", because %s shows %s and touches only %s.", n, cell, spelt(cell.Number(), "hidden square"))
		}
	}
	return fmt.Sprintf(". For the proof, type why %s.", bomb)
}
