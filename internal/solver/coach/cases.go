package coach

// This file finds the few numbers that prove what the cheap rules cannot.

import (
	"fmt"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/words"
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

// A shownNumber names a number with its value, as "E5 (2)".
type shownNumber struct {
	square board.Square
	cell   board.Cell
}

func (n shownNumber) String() string { return fmt.Sprintf("%s (%s)", n.square, n.cell) }

func listNumbers(position board.Position, squares []board.Square) string {
	var numbers []shownNumber
	for _, s := range squares {
		numbers = append(numbers, shownNumber{s, position.At(s)})
	}
	return words.List(numbers)
}

func verdictOn(squares []board.Square, bomb bool) string {
	if bomb {
		return areBombs(squares)
	}
	return areSafe(squares)
}

// An argument is the end of a proof, for a square that the cheap rules cannot settle.
type argument struct {
	square    board.Square
	steps     []Step
	numbers   []logic.Spot // that it uses
	usesTotal bool
}

// argue gives about the shortest argument for any of some certain squares. The proof must be finished.
func (a *analysis) argue(p *proof, t *trial, targets []board.Square) argument {
	const mostTried, mostWalked = 40, 6
	targets = targets[:min(len(targets), mostTried)]
	isBomb := func(s board.Square) bool { return a.odds.At(s) == 1 }
	canCount := a.tally.Exact && a.Bombs != board.UnknownTotal
	var forced, found []argument
	for _, s := range targets {
		if numbers := t.forcing(p.Spot(s), isBomb(s)); numbers != nil {
			forced = append(forced, argument{square: s, numbers: numbers})
		}
		if canCount {
			found = append(found, p.byTotal(s, isBomb(s))...)
		}
	}
	slices.SortStableFunc(forced, func(x, y argument) int { return len(x.numbers) - len(y.numbers) })
	for _, f := range forced[:min(len(forced), mostWalked)] {
		found = append(found, p.suppose(f.square, isBomb(f.square), f.numbers, false)...)
	}
	if found == nil && canCount {
		// The squares that touch no number are all alike, so one of them is enough.
		isAway := func(s board.Square) bool { return p.Sites[p.Spot(s)].Numbers == 0 }
		unlike := slices.DeleteFunc(slices.Clone(targets), func(s board.Square) bool { return isAway(s) && s != targets[slices.IndexFunc(targets, isAway)] })
		for _, s := range unlike[:min(len(unlike), mostWalked)] {
			found = append(found, p.suppose(s, isBomb(s), p.openNumbers(), true)...)
		}
	}
	if found != nil {
		return slices.MinFunc(found, func(x, y argument) int { return len(x.steps) - len(y.steps) })
	}
	last := append(forced, argument{square: targets[0]})[0]
	numbers := "all the numbers and the count of bombs"
	if last.numbers != nil {
		numbers = listNumbers(p.position, p.squares(last.numbers))
	}
	text := fmt.Sprintf("There is no short argument, but trying every way to fit %s shows that %s.", numbers, verdictOn([]board.Square{last.square}, isBomb(last.square)))
	last.steps = []Step{say(text, append(p.squares(last.numbers), last.square)...)}
	return last
}

// premisesOf lists the steps of a proof that an argument rests on. A count of the bombs rests on them all.
func (p *proof) premisesOf(last argument) (premises []int) {
	for index := range p.steps {
		if last.usesTotal {
			premises = append(premises, index)
		}
	}
	for _, number := range last.numbers {
		for _, move := range &p.Steps {
			if by := p.provedBy[number+move]; by > 0 {
				premises = append(premises, int(by)-1)
			}
		}
	}
	return premises
}
