package coach

import (
	"errors"
	"fmt"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/internal/words"
)

// whyImpossible names numbers that clash, or else the bomb counts that would fit.
func (a *analysis) whyImpossible() error {
	const impossible = "the position is impossible: "
	if a.tally.Clash == nil {
		found := a.Bombs - a.solver.BombsLeft
		fewest, most := found+a.tally.Fewest, found+a.tally.Most
		bounds := fmt.Sprintf("the numbers need at least %d and leave room for at most %d", fewest, most)
		if fewest <= a.Bombs && a.Bombs <= most {
			bounds = "no way of fitting the numbers uses exactly that many"
		}
		return fmt.Errorf("%sthe bomb count is %d, but %s", impossible, a.Bombs, bounds)
	}
	// Deductions have hidden some of the numbers to blame, so the search starts from the bare position.
	bare := &proof{Map: logic.New(a.Size, a.Bombs)}
	bare.Load(a.Position)
	t := newTrial(bare.Map)
	suspects := slices.Clone(a.tally.Clash)
	for s := range bare.In(suspects[0], bare.Sites[suspects[0]].Open) {
		suspects = append(suspects, t.nearby(s)...)
	}
	numbers := bare.squares(t.core(suspects))
	switch len(numbers) {
	case 0:
		return errors.New(impossible + "look for a wrong number near " + listNumbers(a.Position, bare.squares(a.tally.Clash)))
	case 1:
		return errors.New(impossible + listNumbers(a.Position, numbers) + " has too few hidden neighbours")
	}
	return errors.New(impossible + listNumbers(a.Position, numbers) + " cannot all be right")
}

// listNumbers names numbers with their values, as "E5 (2)".
func listNumbers(position board.Position, squares []board.Square) string {
	var numbers []shownNumber
	for _, s := range squares {
		numbers = append(numbers, shownNumber{s, position.At(s)})
	}
	return words.List(numbers)
}

type shownNumber struct {
	square board.Square
	cell   board.Cell
}

func (n shownNumber) String() string { return fmt.Sprintf("%s (%s)", n.square, n.cell) }

// A Report is all that can be said of a position. Its JSON keys are released.
type Report struct {
	Exact  bool           `json:"exact"`
	Safe   []board.Square `json:"safe"`
	Bombs  []board.Square `json:"bombs"`
	Best   *board.Square  `json:"best"`
	Odds   board.Odds     `json:"odds"`
	Advice string         `json:"-"` // the best move, in words

	analysis *analysis
}

// Possible reports whether a position could arise, as far as a quick count can tell.
func Possible(position board.Position) bool {
	var tally solve.Tally
	solve.For(position).Count(&tally, solve.Small)
	return tally.Possible
}

// Solve reports on a position, or says why it is impossible.
func Solve(position board.Position) (*Report, error) {
	a := analyse(position, solve.Full)
	if !a.tally.Possible {
		return nil, a.whyImpossible()
	}
	before := *a // guessing changes the tally, and the reasons are about the position as it stands
	r := &Report{Exact: a.tally.Exact, Safe: a.where(0), Bombs: a.where(1), Odds: a.odds, Advice: "none is left.", analysis: &before}
	if position.Bombs == board.UnknownTotal {
		r.Odds = nil
	}
	if len(r.Safe) > 0 {
		r.Best = &r.Safe[0]
		r.Advice = fmt.Sprintf("reveal %s, which is safe.", r.Safe[0])
	} else if r.Odds == nil {
		r.Advice = "no square is proven safe."
	} else if hint, ok := a.bestGuess(); ok {
		r.Best = &hint.Square
		r.Advice = fmt.Sprintf("reveal %s. %s", hint.Square, hint.Reason)
	}
	return r, nil
}

// Reasons explains the certain squares, in an order in which each rests only on those before it.
func (r *Report) Reasons() (reasons []string) {
	const mostReasons = 1000
	a := r.analysis
	p := newProof(a.Position, nil)
	for p.advance() {
		if len(reasons) == mostReasons {
			return append(reasons, "Only the first "+words.Count(mostReasons, "reason")+" are given.")
		}
		reasons = append(reasons, Join(worded(p.stepsOf(len(p.made)-1)), " "))
	}
	t := newTrial(p.Map)
	for _, bomb := range []bool{false, true} {
		var away []board.Square // those that touch no number
		for s := range p.Where(logic.Unknown) {
			square := p.Square(s)
			if risk := a.odds.At(square); risk != 0 && !bomb || risk != 1 && bomb {
				continue
			}
			if p.Sites[s].Numbers == 0 {
				away = append(away, square)
			} else if len(reasons) < mostReasons {
				reasons = append(reasons, a.reasonFor(p, t, []board.Square{square}, bomb))
			}
		}
		if away != nil {
			reasons = append(reasons, a.reasonFor(p, t, away, bomb))
		}
	}
	return reasons
}

// reasonFor explains one square, or several that touch no number and so are all alike.
func (a *analysis) reasonFor(p *proof, t *trial, squares []board.Square, bomb bool) string {
	const stepsEach = trialSteps / 50 // so that a report holds only so many long searches
	t.steps -= stepsEach
	verdict := step{claim: certainly(bomb, squares...)}.verdict()
	if t.steps < 0 {
		return fmt.Sprintf("Trying every way to fit the numbers shows that %s.", verdict)
	}
	reason := Join(worded(a.argue(p, t, squares[:1])), " ")
	if len(squares) > 1 {
		reason += fmt.Sprintf(" The same goes for every square that touches no number, so %s.", verdict)
	}
	return reason
}
