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
	return fmt.Errorf("the position is impossible: %w", a.contradiction())
}

// contradiction names the numbers, or the bomb count, that make a position impossible.
func (a *analysis) contradiction() error {
	if a.tally.Clash == nil {
		found := a.Bombs - a.solver.BombsLeft
		fewest, most := found+a.tally.Fewest, found+a.tally.Most
		bounds := fmt.Sprintf("the numbers need at least %d and leave room for at most %d", fewest, most)
		if fewest <= a.Bombs && a.Bombs <= most {
			bounds = "no way of fitting the numbers uses exactly that many"
		}
		return fmt.Errorf("the bomb count is %d, but %s", a.Bombs, bounds)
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
		return errors.New("look for a wrong number near " + listNumbers(a.Position, bare.squares(a.tally.Clash)))
	case 1:
		return tooFewNeighbours(a.Position, numbers[0])
	}
	var shown []shownNumber
	for _, s := range numbers {
		shown = append(shown, shownNumber{s, a.Position.At(s)})
	}
	return errors.New(words.List(shown) + ", but wherever the bombs are, these cannot all be right")
}

// A shownNumber is a revealed square, which prints as "E5 shows 2".
type shownNumber struct {
	square board.Square
	cell   board.Cell
}

func (n shownNumber) String() string { return fmt.Sprintf("%s shows %s", n.square, n.cell) }

// tooFewNeighbours explains a number that is larger than the count of hidden squares round it.
func tooFewNeighbours(position board.Position, s board.Square) error {
	hidden := 0
	for neighbour := range position.Size.Neighbours(s) {
		if !position.At(neighbour).Revealed() {
			hidden++
		}
	}
	if hidden == 0 {
		return fmt.Errorf("%s shows %s, but no bomb touches it, since all its neighbours are revealed", s, position.At(s))
	}
	return fmt.Errorf("%s shows %s, but touches only %s", s, position.At(s), words.Count(hidden, "hidden square"))
}

// listNumbers names numbers with their values, as "E5 (2)".
func listNumbers(position board.Position, squares []board.Square) string {
	var numbers []view
	for _, s := range squares {
		numbers = append(numbers, view{square: s, shows: position.At(s).Number()})
	}
	return words.List(numbers)
}

func (v view) String() string { return fmt.Sprintf("%s (%d)", v.square, v.shows) }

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
	r := &Report{Exact: a.tally.Exact, Safe: a.withRisk(0), Bombs: a.withRisk(1), Odds: a.odds, Advice: "none is left.", analysis: &before}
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
	isAway := func(s board.Square) bool { return p.Sites[p.Spot(s)].Numbers == 0 }
	for _, risk := range []float64{0, 1} {
		left := a.where(func(s board.Square) bool { return a.odds.At(s) == risk && p.Sites[p.Spot(s)].State == logic.Unknown })
		away := slices.DeleteFunc(slices.Clone(left), func(s board.Square) bool { return !isAway(s) })
		left = append(slices.DeleteFunc(left, isAway), away[:min(len(away), 1)]...) // the squares that touch no number are all alike
		for len(left) > 0 && len(reasons) < mostReasons {
			steps := a.reasonFor(p, t, left[0])
			reason := Join(worded(steps), " ")
			proven := steps[len(steps)-1].claim.squares
			if isAway(left[0]) && len(without(away, proven)) > 0 {
				reason += fmt.Sprintf(" The same goes for every square that touches no number, so %s.", step{}.are(away, risk == 1))
			}
			reasons = append(reasons, reason)
			left = without(left, proven)
		}
	}
	return reasons
}

// reasonFor gives the argument for one square. A report has room for only so many long searches.
func (a *analysis) reasonFor(p *proof, t *trial, s board.Square) []step {
	const stepsEach = trialSteps / 50
	t.steps -= stepsEach
	if t.steps < 0 {
		return []step{about(noArgument, s, a.odds.At(s) == 1)}
	}
	return a.argue(p, t, []board.Square{s})
}
