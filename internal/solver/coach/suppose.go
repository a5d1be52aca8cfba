package coach

// This file walks through a supposition to the number that it breaks. Each step weighs one number, by
// itself if that is enough, or else against those that overlap it. Where that runs out, it counts the
// bombs, and failing that it tries a square both ways.

import (
	"maps"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// A supposition is some squares that are taken to be bombs or safe, and a few numbers that they break.
type supposition struct {
	*proof
	numbers   []logic.Spot
	usesTotal bool
	fixed     map[board.Square]bool // whether each is a bomb
	tries     *int                  // left, of suppositions within this one
}

// suppose shows what a square is by supposing the opposite. It gives no steps if that would take too long.
func (p *proof) suppose(square board.Square, bomb bool, numbers []logic.Spot, usesTotal bool) []step {
	const mostTries, deepest = 1500, 5
	s := supposition{proof: p, numbers: numbers, usesTotal: usesTotal, tries: new(mostTries)}
	for depth := range deepest {
		steps := s.taking(square, !bomb, depth)
		if steps == nil {
			continue
		}
		for i := range steps {
			steps[i].supposed = true
		}
		steps = slices.Insert(steps, 0, about(suppose, square, !bomb))
		if usesTotal {
			steps = slices.Insert(steps, 0, p.bombsLeft())
		}
		return append(steps, about(conclude, square, bomb))
	}
	return nil
}

// taking supposes one more square, and refutes that.
func (s supposition) taking(square board.Square, bomb bool, depth int) []step {
	*s.tries--
	if *s.tries < 0 {
		return nil
	}
	earlier := s.fixed
	s.fixed = map[board.Square]bool{square: bomb}
	maps.Copy(s.fixed, earlier)
	return s.refute(depth)
}

// views reads the numbers, and takes the squares that are supposed as known.
func (s supposition) views() (views []view) {
	for _, number := range s.numbers {
		views = append(views, s.view(number, len(s.made), s.fixed))
	}
	return views
}

// refute goes on until a number breaks, trying squares both ways no deeper than given. It gives only the
// steps that the break rests on.
func (s supposition) refute(depth int) []step {
	var consequences [][]step
	for {
		steps := s.next(depth)
		if steps == nil {
			return nil
		}
		last := steps[len(steps)-1]
		if last.rule != allSafe && last.rule != allBombs {
			return leadingTo(steps, consequences)
		}
		for _, square := range last.claim.squares {
			s.fixed[square] = last.rule == allBombs
		}
		consequences = append(consequences, steps)
	}
}

// next gives the simplest steps that break something, or that settle some squares.
func (s supposition) next(depth int) []step {
	const mostShares = 3
	numbers := s.views()
	steps := overlap(numbers, 0, tooMany, tooFew)
	if steps == nil {
		steps = overlap(numbers, 0, allSafe, allBombs)
	}
	if steps == nil {
		steps = overlap(numbers, mostShares, tooMany, tooFew)
	}
	if steps == nil && s.usesTotal {
		steps = s.miscount(numbers)
	}
	if steps == nil {
		steps = overlap(numbers, mostShares, allSafe, allBombs)
	}
	if steps == nil && depth > 0 {
		steps = s.split(numbers, depth)
	}
	return steps
}

// leadingTo puts before some steps the consequences that they rest on, and leaves out the others.
func leadingTo(steps []step, consequences [][]step) []step {
	for _, c := range slices.Backward(consequences) {
		if slices.ContainsFunc(steps, func(s step) bool { return meet(s.inView, c[len(c)-1].claim.squares) }) {
			steps = slices.Concat(c, steps)
		}
	}
	return steps
}

// split finds the square for which both ways break a number soonest.
func (s supposition) split(numbers []view, depth int) (best []step) {
	var squares []board.Square
	for _, v := range numbers {
		squares = append(squares, v.unknown...)
	}
	for _, square := range inOrder(squares) {
		ifBomb := s.taking(square, true, depth-1)
		if ifBomb == nil {
			continue
		}
		ifSafe := s.taking(square, false, depth-1)
		steps := append([]step{about(firstCase, square, true)}, ifBomb...)
		steps = append(steps, about(secondCase, square, false))
		steps = append(steps, ifSafe...)
		steps = append(steps, about(bothCases, square, false))
		if ifSafe != nil && (best == nil || len(steps) < len(best)) {
			best = steps
		}
	}
	return best
}
