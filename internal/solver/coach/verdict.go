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
	safe    *board.Square // a square that was certainly safe
	bomb    *board.Square // a chosen square that was certainly a bomb
	risk    float64       // of the last chosen square
}

// Judge rates the squares that one move chose to reveal, by the position that the player saw before it.
func Judge(before board.Position, chosen []board.Square) Judgement {
	if promisedSafe(before) {
		if len(chosen) == 1 {
			return Judgement{Verdict: Certain}
		}
		return Judgement{Verdict: Needless, safe: &chosen[0]}
	}
	a := analyse(before, solve.Small)
	last := chosen[len(chosen)-1]
	j := Judgement{Verdict: Unknown, risk: a.odds.At(last)}
	if j.risk == 1 {
		j.bomb = &last
	}
	if safe := a.where(0); len(safe) > 0 {
		j.safe = new(slices.MinFunc(safe, func(s, t board.Square) int { return s.Distance(last) - t.Distance(last) }))
	}
	guessed := slices.ContainsFunc(chosen, func(s board.Square) bool { return a.odds.At(s) > 0 })
	switch {
	case !guessed && len(chosen) < board.MaxChosen:
		j.Verdict = Certain
	case !guessed || !a.tally.Exact && j.bomb == nil:
	case j.safe != nil || j.bomb != nil:
		j.Verdict = Needless
	default:
		j.Verdict = Forced
	}
	return j
}

// String is the sentence that follows a move in a replay.
func (j Judgement) String() string {
	switch j.Verdict {
	case Certain:
		return "Certain."
	case Forced:
		return fmt.Sprintf("A forced guess, with a risk of %s.", percent(j.risk))
	case Needless:
		return "A needless guess: " + j.evidence()
	}
	return "Verdict unknown: the position is too tangled."
}

// OnLoss is the line that follows a move that lost, or "" if there is no verdict.
func (j Judgement) OnLoss() string {
	switch j.Verdict {
	case Forced:
		return fmt.Sprintf("That guess was forced: no square was certain. Its risk was %s.", percent(j.risk))
	case Needless:
		return "That guess was needless: " + j.evidence()
	}
	return ""
}

func (j Judgement) evidence() string {
	if j.safe != nil {
		return j.safe.String() + " was certainly safe."
	}
	return j.bomb.String() + " was certainly a bomb."
}
