package coach

// This file finds the few numbers that prove what the cheap rules cannot.

import (
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// A trial asks whether some numbers can all be right, by trying the ways to fill their squares.
type trial struct {
	*logic.Map
	steps int                 // left; when they run out, it takes everything to be possible
	fixed map[logic.Spot]bool // whether each square tried so far is a bomb
}

const trialSteps = 300_000

func newTrial(m *logic.Map) *trial {
	return &trial{Map: m, steps: trialSteps, fixed: map[logic.Spot]bool{}}
}

// branch gives a square of the number that has the least choice left, or 0 if every square is fixed. It also
// reports whether each number, taken by itself, can still be right.
func (t *trial) branch(numbers []logic.Spot) (branch logic.Spot, fits bool) {
	fewest := logic.Directions + 1
	for _, number := range numbers {
		need := int(t.Sites[number].Need)
		free := 0
		first := logic.Spot(0)
		for s := range t.In(number, t.Sites[number].Open) {
			if bomb, fixed := t.fixed[s]; !fixed {
				free, first = free+1, s
			} else if bomb {
				need--
			}
		}
		if need < 0 || need > free {
			return 0, false
		}
		if choice := free * min(need, free-need, 1); free > 0 && choice < fewest {
			branch, fewest = first, choice
		}
	}
	t.steps -= len(numbers)
	return branch, true
}

// possible reports whether the numbers can all be right, given the squares that are fixed.
func (t *trial) possible(numbers []logic.Spot) bool {
	branch, fits := t.branch(numbers)
	if branch == 0 || t.steps < 0 {
		return fits
	}
	defer delete(t.fixed, branch)
	t.fixed[branch] = false
	if t.possible(numbers) {
		return true
	}
	t.fixed[branch] = true
	return t.possible(numbers)
}

// core cuts a list of numbers down to a few that still cannot all be right, and gives nil if it
// cannot show that they clash. It keeps those that come first where it can.
func (t *trial) core(numbers []logic.Spot) []logic.Spot {
	n := min(2, len(numbers))
	for ; t.possible(numbers[:n]); n = min(2*n, len(numbers)) {
		if n == len(numbers) || t.steps < 0 {
			return nil
		}
	}
	core := slices.Clone(numbers[:n])
	for i := n - 1; i >= 0; i-- {
		if without := slices.Delete(slices.Clone(core), i, i+1); !t.possible(without) {
			core = without
		}
	}
	return core
}

const mostNearby = 128

// nearby lists the numbers that are linked to a square by unknown squares, the nearest first.
func (t *trial) nearby(square logic.Spot) []logic.Spot {
	numbers := slices.Collect(t.In(square, t.Sites[square].Numbers))
	for i := 0; i < len(numbers) && len(numbers) < mostNearby; i++ {
		for s := range t.In(numbers[i], t.Sites[numbers[i]].Open) {
			for number := range t.In(s, t.Sites[s].Numbers) {
				if !slices.Contains(numbers, number) {
					numbers = append(numbers, number)
				}
			}
		}
	}
	return numbers
}

// forcing finds a few numbers that prove what a square is, or nil.
func (t *trial) forcing(square logic.Spot, bomb bool) []logic.Spot {
	if t.steps < 0 {
		return nil
	}
	t.fixed[square] = !bomb
	defer delete(t.fixed, square)
	return t.core(t.nearby(square))
}

// argue gives about the shortest argument for any of some certain squares that the cheap rules cannot
// settle. The proof must be finished.
func (a *analysis) argue(p *proof, t *trial, targets []board.Square) []step {
	const mostTried, mostWalked = 40, 6
	targets = targets[:min(len(targets), mostTried)]
	isBomb := func(s board.Square) bool { return a.odds.At(s) == 1 }
	canCount := a.tally.Exact && a.Bombs != board.UnknownTotal
	var best []step
	consider := func(steps []step) {
		if best == nil || steps != nil && len(steps) < len(best) {
			best = steps
		}
	}
	var forced []board.Square
	forcers := map[board.Square][]logic.Spot{}
	for _, s := range targets {
		forcers[s] = t.forcing(p.Spot(s), isBomb(s))
		if forcers[s] != nil {
			forced = append(forced, s)
		}
		if canCount {
			consider(p.byTotal(s, isBomb(s)))
		}
	}
	slices.SortStableFunc(forced, func(x, y board.Square) int { return len(forcers[x]) - len(forcers[y]) })
	for _, s := range forced[:min(len(forced), mostWalked)] {
		consider(p.suppose(s, isBomb(s), forcers[s], false))
	}
	if best == nil && canCount {
		// The squares that touch no number are all alike, so one of them is enough.
		isAway := func(s board.Square) bool { return p.Sites[p.Spot(s)].Numbers == 0 }
		unlike := slices.DeleteFunc(slices.Clone(targets), func(s board.Square) bool { return isAway(s) && s != targets[slices.IndexFunc(targets, isAway)] })
		for _, s := range unlike[:min(len(unlike), mostWalked)] {
			consider(p.suppose(s, isBomb(s), p.openNumbers(), true))
		}
	}
	if best != nil {
		return best
	}
	square := append(forced, targets[0])[0]
	end := about(noArgument, square, isBomb(square))
	for _, number := range forcers[square] {
		end.inView = append(end.inView, p.view(number, len(p.made), nil).squares()...)
	}
	return []step{end}
}
