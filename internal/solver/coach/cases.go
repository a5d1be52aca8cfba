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

// possible reports whether the numbers can all be right, given the squares that are fixed.
func (t *trial) possible(numbers []logic.Spot) bool {
	// The number with the least choice left is the best place to branch.
	branch := logic.Spot(0)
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
			return false
		}
		if choice := free * min(need, free-need, 1); free > 0 && choice < fewest {
			branch, fewest = first, choice
		}
	}
	t.steps -= len(numbers)
	if branch == 0 || t.steps < 0 {
		return true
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

// nearby lists the numbers that are linked to a square by unknown squares, the nearest first.
func (t *trial) nearby(square logic.Spot) []logic.Spot {
	const most = 128
	numbers := slices.Collect(t.In(square, t.Sites[square].Numbers))
	for i := 0; i < len(numbers) && len(numbers) < most; i++ {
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

// explainCases says how some numbers force what a square is.
func (p *proof) explainCases(numbers []logic.Spot, square board.Square, bomb bool) []Step {
	if steps := p.walk(numbers, square, bomb); steps != nil {
		return steps
	}
	text := fmt.Sprintf("There is no short argument, but trying every way to fit %s shows that %s.",
		listNumbers(p.position, p.squares(numbers)), verdictOn([]board.Square{square}, bomb))
	return []Step{say(text, append(p.squares(numbers), square)...)}
}
