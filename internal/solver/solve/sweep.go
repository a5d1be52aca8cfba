package solve

// This file finds certain squares on a large board without counting its layouts. It asks only which edges
// of a part's graph lead to a whole layout, and it looks again only at the parts that have changed.

import (
	"slices"

	"bombs/internal/solver/logic"
)

// The most steps for one part. The first is enough for nearly all. The second gives a graph larger than any
// whose layouts a whole budget could count.
const (
	easySteps = 200_000
	hardSteps = int(Full / 8)
)

// sweepChanged settles what the numbers prove in each easy part that has changed, and reports whether that was anything.
func (s *Solver) sweepChanged() bool {
	before := s.Unknown
	s.startSweep()
	for _, number := range s.frontier {
		if note := s.notes[number]; note.seen != s.visit && note.swept != s.Sites[number].Open {
			s.sweepPart(number, easySteps)
		}
	}
	return s.Unknown < before
}

// sweepHard spends a whole budget on the parts that were not easy, and gives each one try until it changes.
// It also reports whether the parts' totals may be few enough for a count to put them together.
func (s *Solver) sweepHard() (settled, countable bool) {
	before := s.Unknown
	s.startSweep()
	countable = true
	var width int64
	for _, number := range s.frontier {
		if note := s.notes[number]; note.seen == s.visit || !note.hard && !countable {
			continue
		}
		if s.sweepPart(number, min(hardSteps, (int(Full)-s.Work)/4*3)) {
			last := s.swept.nodes[len(s.swept.nodes)-1]
			width += int64(last.most - last.fewest)
		} else {
			width += int64(len(s.swept.squares))
		}
		countable = countable && width*width <= int64(Full)
	}
	return s.Unknown < before, countable
}

func (s *Solver) startSweep() {
	s.Work = 0
	s.tidyFrontier()
	s.nextVisit()
}

// sweepPart settles what the part that holds a number proves. It reports false if that takes more than the allowed steps.
func (s *Solver) sweepPart(number logic.Spot, allowed int) bool {
	p := &s.swept
	s.gather(p, number)
	cost := squareSteps * len(p.squares)
	done := cost <= allowed && s.order(p)
	if done {
		s.Work += cost
		done = s.buildGraph(p, s.Work+allowed-cost)
	}
	for _, number := range p.numbers {
		s.notes[number].swept = s.Sites[number].Open
		s.notes[number].hard = !done && allowed == easySteps
	}
	if done && len(s.keys) > 0 {
		s.settleBoxes(p)
	}
	return done
}

// settleBoxes walks back from the whole layout, and settles each box that is empty, or full, on every way to it.
func (s *Solver) settleBoxes(p *part) {
	s.live = slices.Grow(s.live[:0], len(p.nodes))[:len(p.nodes)]
	clear(s.live)
	s.live[len(s.live)-1] = true
	for i, b := range slices.Backward(p.boxes) {
		var previous box
		if i > 0 {
			previous = p.boxes[i-1]
		}
		size := b.end - previous.end
		fewest, most := size, int32(0)
		for _, e := range p.edges[previous.edgesEnd:b.edgesEnd] {
			if s.live[e.to] {
				s.live[e.from] = true
				fewest, most = min(fewest, e.bombs), max(most, e.bombs)
			}
		}
		for _, square := range p.squares[previous.end:b.end] {
			if most == 0 {
				s.Settle(square, logic.Safe)
			} else if fewest == size {
				s.Settle(square, logic.Bomb)
			}
		}
	}
}
