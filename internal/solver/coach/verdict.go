package coach

import (
	"fmt"
	"slices"

	"bombs/internal/board"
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

	safe *board.Square // a square that was certainly safe
}

// Judge rates the squares that one move chose to reveal, by the position that the player saw before it.
func Judge(before board.Position, chosen []board.Square) Judgement {
	odds, exact := oddsBefore(before, chosen[0])
	j := Judgement{Verdict: Unknown}
	for _, s := range chosen {
		if odds.At(s) > 0 {
			j.Guess = s
			j.Risk = odds.At(s)
		}
	}
	for s := range before.Size.Whole().Squares() {
		if odds.At(s) == 0 && (j.safe == nil || s.Distance(j.Guess) < j.safe.Distance(j.Guess)) {
			j.safe = &s
		}
	}
	switch {
	case j.Risk == 0 && len(chosen) < board.MaxChosen:
		j.Verdict = Certain
	case j.Risk == 0 || !exact && j.Risk < 1:
	case j.safe != nil || j.Risk == 1:
		j.Verdict = Needless
	default:
		j.Verdict = Forced
	}
	return j
}

// oddsBefore gives the odds for a move that starts at first, which may come with a promise.
func oddsBefore(before board.Position, first board.Square) (odds board.Odds, exact bool) {
	if !promisedSafe(before) {
		a := analyse(before, solve.Small)
		return a.odds, a.tally.Exact
	}
	promised := before.First.Clear(before.Size, first)
	odds = board.Table[float64](before.Size)
	for s := range before.Size.Whole().Squares() {
		if !slices.Contains(promised, s) {
			odds[s.Row][s.Col] = float64(before.Bombs) / float64(before.Size.Squares()-len(promised))
		}
	}
	return odds, true
}

// String is the sentence that follows a move in a replay.
func (j Judgement) String() string {
	switch j.Verdict {
	case Certain:
		return "Certain."
	case Forced:
		return fmt.Sprintf("A forced guess at %s, with a risk of %s.", j.Guess, percent(j.Risk))
	case Needless:
		return fmt.Sprintf("A needless guess at %s: %s", j.Guess, j.evidence())
	}
	return "Verdict unknown: the position is too tangled."
}

// OnLoss is the line that follows a move that lost, or "" if there is no verdict.
func (j Judgement) OnLoss() string {
	switch j.Verdict {
	case Forced:
		return fmt.Sprintf("That guess was forced: no square was certain. Its risk was %s.", percent(j.Risk))
	case Needless:
		return "That guess was needless: " + j.evidence()
	}
	return ""
}

func (j Judgement) evidence() string {
	if j.Risk == 1 {
		return j.Guess.String() + " was certainly a bomb."
	}
	return j.safe.String() + " was certainly safe."
}
