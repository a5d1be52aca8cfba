package solve

import (
	"math/bits"
	"slices"

	"bombs/internal/solver/logic"
)

// A part is a set of numbers that are linked by unknown squares, together with those squares. Only
// the total of bombs ties one part to another.
type part struct {
	numbers []logic.Spot
	was     []logic.Site // each number's cell when the part was made
	squares []logic.Spot // box by box, once it is ordered
	touched []logic.Ring // each square's numbers when the part was made
	boxes   []box
	limits  []limit
	tangled bool // it was too much work to count

	// The graph of partial layouts; see graph.go.
	nodes   []node
	edges   []edge
	forward []weight
	total   spread   // its layouts, by the number of bombs
	rest    []weight // for each of those numbers, the layouts of the rest of the board
}

// A box is a run of squares that touch just the same numbers, so only its count of bombs matters.
type box struct {
	end       int32 // of its run in the part's squares
	limitsEnd int32
	edgesEnd  int32
}

// A limit is what one number demands once a box is filled: that the bombs placed round it so far,
// which are counted in a slot of the key, are from least to most. Equal bounds on the number's last
// box free the slot.
type limit struct {
	slot        uint8
	least, most int8
	last        bool
}

// A note is what the solver jots on a spot while it makes a part.
type note struct {
	seen   uint32     // the visit that last reached it
	unused logic.Ring // of a number: its unknown neighbours that are in no box yet
	slot   int8       // of a number: its slot, or noSlot before its first box
	swept  logic.Ring // of a number: its unknown neighbours when a sweep last looked at it
	hard   bool       // and whether its part is waiting for a try with more steps
}

const noSlot = -1

// gather fills p with the part that holds a number, in order of distance from it.
func (s *Solver) gather(p *part, start logic.Spot) {
	sites, notes := s.Sites, s.notes
	p.numbers = append(p.numbers[:0], start)
	p.was = p.was[:0]
	p.squares = p.squares[:0]
	notes[start].seen = s.visit
	for i := 0; i < len(p.numbers); i++ {
		number := p.numbers[i]
		p.was = append(p.was, sites[number])
		notes[number].unused, notes[number].slot = sites[number].Open, noSlot
		for square := range s.In(number, sites[number].Open) {
			if notes[square].seen == s.visit {
				continue
			}
			notes[square].seen = s.visit
			p.squares = append(p.squares, square)
			for next := range s.In(square, sites[square].Numbers) {
				if notes[next].seen != s.visit {
					notes[next].seen = s.visit
					p.numbers = append(p.numbers, next)
				}
			}
		}
	}
}

// stale reports whether anything in or next to the part has changed since it was made.
func (s *Solver) stale(p *part) bool {
	for i, number := range p.numbers {
		if s.Sites[number].Open != p.was[i].Open {
			return true
		}
	}
	for i, ring := range p.touched {
		if s.Sites[p.squares[i]].Numbers != ring {
			return true
		}
	}
	return false
}

// order puts the squares of a gathered part into boxes. The graph grows with the numbers that are
// half done at any point, so it starts at a far end and always finishes the number that is nearest
// to done. It reports false if more are half done than a key has slots.
func (s *Solver) order(p *part) bool {
	p.boxes = p.boxes[:0]
	p.limits = p.limits[:0]
	p.touched = p.touched[:0]
	s.ordered, s.slotsInUse = s.ordered[:0], 0
	for number := p.numbers[len(p.numbers)-1]; ; {
		for s.notes[number].unused != 0 {
			if !s.addBox(p, number) {
				return false
			}
		}
		if s.slotsInUse == 0 {
			break
		}
		fewest := logic.Directions + 1
		for used := s.slotsInUse; used != 0; used &= used - 1 {
			if next := s.slots[bits.TrailingZeros32(used)]; s.notes[next].unused.Len() < fewest {
				number = next
				fewest = s.notes[next].unused.Len()
			}
		}
	}
	copy(p.squares, s.ordered)
	for _, square := range p.squares {
		p.touched = append(p.touched, s.Sites[square].Numbers)
	}
	return true
}

// addBox makes a box of the number's first unused square and all that touch the same numbers.
func (s *Solver) addBox(p *part, number logic.Spot) bool {
	sites, unused := s.Sites, s.notes[number].unused
	first := number + s.Steps[unused.First()]
	wanted := footprint(unused.First(), sites[first].Numbers)
	for ring := unused; ring != 0; ring &= ring - 1 {
		square := number + s.Steps[ring.First()]
		if footprint(ring.First(), sites[square].Numbers) != wanted {
			continue
		}
		s.ordered = append(s.ordered, square)
		for around := sites[square].Numbers; around != 0; around &= around - 1 {
			d := around.First()
			s.notes[square+s.Steps[d]].unused &^= 1 << (logic.Directions - 1 - d)
		}
	}
	var freed uint32
	for touching := range s.In(first, sites[first].Numbers) {
		note, need := &s.notes[touching], sites[touching].Need
		if note.slot == noSlot {
			slot := bits.TrailingZeros32(^s.slotsInUse)
			if slot == keySlots {
				return false
			}
			note.slot = int8(slot)
			s.slots[slot] = touching
			s.slotsInUse |= 1 << slot
		}
		p.limits = append(p.limits, limit{uint8(note.slot), need - int8(note.unused.Len()), need, note.unused == 0})
		if note.unused == 0 {
			freed |= 1 << note.slot
		}
	}
	s.slotsInUse &^= freed
	p.boxes = append(p.boxes, box{end: int32(len(s.ordered)), limitsEnd: int32(len(p.limits))})
	return true
}

// footprint draws a ring, round the neighbour in direction d of some square, on the 5x5 block round
// that square. Two neighbours touch the same numbers if their footprints are equal.
func footprint(d int, ring logic.Ring) uint32 {
	const side = 5
	r := uint32(ring)
	onBlock := r&0b111 | r>>3&1<<side | r>>4&1<<(side+2) | r>>5<<(2*side)
	return onBlock << uint((logic.Offsets[d].Row+1)*side+logic.Offsets[d].Col+1)
}

// zeroed returns n zero weights, in the memory of buffer if they fit.
func zeroed(buffer []weight, n int) []weight {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
