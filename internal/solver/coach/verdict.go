package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/internal/words"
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

	// The coach sees no bombs, so its caller adds these.
	WrongMarks []board.Square // that the move made
	Blame      string         // how earlier wrong marks made it lose, or ""

	poor     *poorGuess
	safe     *board.Square // the nearest to it that was
	opened   bool          // the same move revealed that square too
	survived float64       // the risk of all the chosen squares together, apart from one that was a bomb
}

// A poorGuess is a forced one, and the much safer square that a hint would have given.
type poorGuess struct {
	square, better   board.Square
	risk, betterRisk float64
}

// Judge rates the squares that one move chose to reveal, by the position that the player saw before it.
// If the move lost, the last of them was the bomb.
func Judge(before, after board.Position, chosen []board.Square, lost bool) Judgement {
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
	if safe := a.withRisk(0); len(safe) > 0 {
		left := slices.DeleteFunc(slices.Clone(safe), func(s board.Square) bool { return after.At(s).Revealed() })
		j.opened = len(left) == 0
		if !j.opened {
			safe = left
		}
		j.safe = new(slices.MinFunc(safe, func(s, t board.Square) int { return s.Distance(j.Guess) - t.Distance(j.Guess) }))
	}
	switch {
	case !a.tally.Exact && j.Risk < 1:
		return j
	case j.safe != nil || j.Risk == 1:
		j.Verdict = Needless
	default:
		j.Verdict = Forced
		j.poor = a.findPoor(guesses)
	}
	if lost {
		guesses = guesses[:len(guesses)-1]
	}
	j.survived = a.jointRisk(guesses)
	return j
}

// findPoor compares the riskiest of some forced guesses with a hint's.
func (a *analysis) findPoor(guesses []board.Square) *poorGuess {
	const margin = 0.1 - rounding
	worst := slices.MaxFunc(guesses, func(s, t board.Square) int { return cmp.Compare(a.odds.At(s), a.odds.At(t)) })
	risk := a.odds.At(worst)
	if _, least := a.leastRisk(); risk < least+margin {
		return nil
	}
	hint, ok := analyse(a.Position, solve.Full).bestGuess()
	if !ok || risk < hint.Risk+margin {
		return nil
	}
	return &poorGuess{worst, hint.Square, risk, hint.Risk}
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

// Fault gives the square to look at, if the move was a mistake of any kind.
func (j Judgement) Fault() (board.Square, bool) {
	switch {
	case j.WrongMarks != nil:
		return j.WrongMarks[0], true
	case j.poor != nil:
		return j.poor.square, true
	}
	return j.Guess, j.Verdict == Needless || j.Blame != ""
}

// String is what follows a move in a replay. It is "" for a move that revealed nothing and marked nothing wrongly.
func (j Judgement) String() string {
	marks := ""
	if j.WrongMarks != nil {
		marks = fmt.Sprintf("%s marked wrongly: %s safe.", words.List(j.WrongMarks)+words.Pick(len(j.WrongMarks), " was", " were"), words.Pick(len(j.WrongMarks), "it is", "they are"))
	}
	return strings.TrimSpace(marks + " " + cmp.Or(j.Blame, j.onReveal()))
}

func (j Judgement) onReveal() string {
	switch {
	case j.Verdict == "":
		return ""
	case j.Verdict == Certain:
		return "Certain."
	case j.Verdict == Unknown:
		return "Verdict unknown: the position is too tangled."
	case j.poor != nil:
		return fmt.Sprintf("A poor guess at %s, with a risk of %s. A guess was needed, but %s had a risk of only %s.",
			j.poor.square, percent(j.poor.risk), j.poor.better, percent(j.poor.betterRisk))
	case j.Verdict == Forced:
		return fmt.Sprintf("A forced guess at %s, with a risk of %s.", j.Guess, percent(j.Risk))
	case j.Risk == 1:
		return fmt.Sprintf("A needless guess at %s: it was certainly a bomb.", j.Guess)
	}
	return fmt.Sprintf("A needless guess at %s, with a risk of %s: %s", j.Guess, percent(j.Risk), j.whyNeedless())
}

func (j Judgement) whyNeedless() string {
	if j.opened {
		return fmt.Sprintf("it did not wait for the number on %s, which the same move revealed.", j.safe)
	}
	return fmt.Sprintf("%s was certainly safe.", j.safe)
}

// ExplainLoss is the line that follows a move that lost, or "" if there is no verdict.
func ExplainLoss(before, after board.Position, chosen []board.Square) string {
	j := Judge(before, after, chosen, true)
	switch {
	case j.Verdict == Unknown || j.Verdict == Certain:
		return ""
	case j.Risk == 1:
		return fmt.Sprintf("%s was certainly a bomb. %s", j.Guess, whyABomb(before, j.Guess))
	case j.Verdict == Needless:
		return fmt.Sprintf("%s was a needless guess, at a risk of %s: %s", j.Guess, percent(j.Risk), j.whyNeedless())
	case j.poor != nil && j.poor.square == j.Guess:
		return fmt.Sprintf("%s was a poor guess, at a risk of %s: %s had a risk of only %s.", j.Guess, percent(j.Risk), j.poor.better, percent(j.poor.betterRisk))
	}
	text := fmt.Sprintf("%s was a forced guess, at a risk of %s.", j.Guess, percent(j.Risk))
	best, ok := analyse(before, solve.Small).bestGuess()
	switch {
	case !ok || best.Square == j.Guess:
		return text + " A hint would have made it too."
	case math.Abs(best.Risk-j.Risk) < rounding:
		return text + fmt.Sprintf(" A hint would have tried %s, at the same risk.", best.Square)
	}
	return text + fmt.Sprintf(" A hint would have tried %s, at %s.", best.Square, percent(best.Risk))
}

// whyABomb gives the proof of a certain bomb, if that takes only one line.
func whyABomb(before board.Position, bomb board.Square) string {
	if account := Why(before, bomb); len(account.Lines) == 1 {
		return account.Reason
	}
	return fmt.Sprintf("For the proof, type why %s.", bomb)
}
