package coach

// This file weighs one number against those that overlap it, under a supposition.

import (
	"slices"

	"bombs/internal/board"
)

// A share is the squares that another number has in common with one, and its bounds on their bombs.
type share struct {
	bound
	other view
}

// overlap finds a number that comes to a wanted outcome, with as few shares as it can.
func overlap(numbers []view, mostShares int, wanted ...rule) []step {
	shares := make([][]share, len(numbers))
	for count := 0; count <= mostShares; count++ {
		for i, v := range numbers {
			if count == 1 {
				shares[i] = v.shares(numbers)
			}
			if steps := v.tryShares(nil, shares[i], count, wanted); steps != nil {
				return steps
			}
		}
	}
	return nil
}

func (v view) shares(numbers []view) (shares []share) {
	for _, other := range numbers {
		if other.square != v.square && meet(v.unknown, other.unknown) {
			own := without(other.unknown, v.unknown)
			common := without(other.unknown, own)
			shares = append(shares, share{bound{common, max(other.need()-len(own), 0), min(other.need(), len(common)), other.square}, other})
		}
	}
	return shares
}

// tryShares tries each way to add so many more of the shares to those chosen, with no square in common.
func (v view) tryShares(chosen, shares []share, more int, wanted []rule) []step {
	if more == 0 {
		return v.weigh(chosen, wanted...)
	}
	for i, next := range shares {
		if slices.ContainsFunc(chosen, func(c share) bool { return meet(c.squares, next.squares) }) {
			continue
		}
		if steps := v.tryShares(append(slices.Clip(chosen), next), shares[i+1:], more-1, wanted); steps != nil {
			return steps
		}
	}
	return nil
}

func meet(a, b []board.Square) bool {
	return slices.ContainsFunc(a, func(s board.Square) bool { return slices.Contains(b, s) })
}

// weigh gives a step that bounds each share, and then one for what that does to the number, if it is wanted.
func (v view) weigh(shares []share, wanted ...rule) (steps []step) {
	beyondLeast := v.need() // the bombs that it needs besides the fewest that its shares hold
	beyondMost := v.need()
	rest := len(v.unknown)
	for _, sh := range shares {
		beyondLeast -= sh.least
		beyondMost -= sh.most
		rest -= len(sh.squares)
	}
	var side, outcome rule
	switch {
	case beyondLeast < 0:
		side, outcome = atLeast, tooMany
	case beyondMost > rest:
		side, outcome = atMost, tooFew
	case rest > 0 && beyondLeast == 0:
		side, outcome = atLeast, allSafe
	case rest > 0 && beyondMost == rest:
		side, outcome = atMost, allBombs
	}
	if !slices.Contains(wanted, outcome) {
		return nil
	}
	last := step{rule: outcome, number: v, rest: v.unknown, inView: v.squares()}
	for _, sh := range shares {
		limit := sh.other.needs()
		if len(sh.squares) < len(sh.other.unknown) {
			limit.rule = side
			limit.claim = sh.bound
		}
		steps = append(steps, limit)
		last.uses = append(last.uses, sh.bound)
		last.rest = without(last.rest, sh.squares)
	}
	last.claim = certainly(outcome == allBombs, last.rest...)
	return append(steps, last)
}
