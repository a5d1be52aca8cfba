package solve

// How one part is counted.
//
// Boxes are filled in order. Two partial layouts that have put the same bombs round each half-done
// number can be finished in just the same ways, so they are merged into one node, which remembers
// only how many of them there are for each total of bombs. An edge is one count of bombs in the
// next box. A frontier is a thin line, so few numbers are half done at once, and the graph stays
// narrow however long the line is.
//
// Weights flow forward from the empty layout to give the part's total. Once the rest of the board
// is weighed, they flow back, and forward times backward along an edge is the number of whole
// layouts that use it.

import (
	"math/bits"
	"slices"

	"bombs/internal/solver/logic"
)

// A key holds the bombs placed round each half-done number, in a slot of four bits. One word is
// not enough: in ordinary play, a few hidden squares can be packed round by more than sixteen numbers.
type key struct{ low, high uint64 }

const (
	slotBits     = 4
	slotMask     = 1<<slotBits - 1
	slotsPerWord = 64 / slotBits
	keySlots     = 2 * slotsPerWord
)

func (k key) get(slot uint8) int {
	if slot >= slotsPerWord {
		k.low = k.high
	}
	return int(k.low >> (slot % slotsPerWord * slotBits) & slotMask)
}

func (k *key) add(slot uint8, n int8) {
	if slot < slotsPerWord {
		k.low += uint64(n) << (slot * slotBits)
	} else {
		k.high += uint64(n) << (slot % slotsPerWord * slotBits)
	}
}

// A node has a weight for each total of bombs from fewest to most, stored from the offset on.
type node struct{ fewest, most, offset int32 }

type edge struct{ from, to, bombs int32 }

// The steps that things cost, roughly in proportion to their time.
const (
	squareSteps    = 40
	edgeSteps      = 50
	plainSteps     = 2
	logarithmSteps = 20
	weightSteps    = 20 // this one bounds memory
)

// buildGraph builds the graph of an ordered part, unless the solver's work passes a limit. If the part has no
// layouts, s.keys is left empty.
func (s *Solver) buildGraph(p *part, stop int) bool {
	p.nodes = append(p.nodes[:0], node{})
	p.edges = p.edges[:0]
	s.keys = append(s.keys[:0], key{})
	var previous box
	for i := 0; i < len(p.boxes) && len(s.keys) > 0; i++ {
		b := &p.boxes[i]
		s.grow(p, int(b.end-previous.end), p.limits[previous.limitsEnd:b.limitsEnd], stop)
		b.edgesEnd = int32(len(p.edges))
		previous = *b
		if s.Work > stop {
			return false
		}
	}
	return true
}

// countPart finds the total of an ordered part, unless that takes more than the allowed steps. A part that
// has no layouts gets an empty total.
func (s *Solver) countPart(p *part, sc scale, allowed int) bool {
	stop := s.Work + allowed
	p.total = spread{}
	if built := s.buildGraph(p, stop); !built || len(s.keys) == 0 {
		return built
	}
	weights, stepsPerWeight := 0, plainSteps
	if sc == logarithmic {
		stepsPerWeight = logarithmSteps
	}
	for i := range p.nodes {
		p.nodes[i].offset = int32(weights)
		weights += int(p.nodes[i].most-p.nodes[i].fewest) + 1
		if weights > allowed {
			return false
		}
	}
	cost := int64(weights) * int64(weightSteps+stepsPerWeight*len(p.edges)/len(p.nodes))
	if cost > int64(stop-s.Work) {
		return false
	}
	s.Work += int(cost)
	p.flowForward(sc, weights)
	return true
}

// grow adds the nodes that follow from filling one more box. On entry s.keys holds the keys of the
// last nodes, and on return those of the new ones.
func (s *Solver) grow(p *part, size int, limits []limit, stop int) {
	var each, done key
	for _, l := range limits {
		each.add(l.slot, 1)
		if l.last {
			done.add(l.slot, l.most)
		}
	}
	keys := s.keys
	first := int32(len(p.nodes))
	s.keys, s.spareKeys = s.spareKeys[:0], keys
	s.table = s.table[:0]
	for i, k := range keys {
		from := first - int32(len(keys)-i)
		least, most := 0, size
		for _, l := range limits {
			placed := k.get(l.slot)
			least = max(least, int(l.least)-placed)
			most = min(most, int(l.most)-placed)
		}
		p.nodes = roomy(p.nodes)
		p.edges = roomy(p.edges)
		for bombs := least; bombs <= most; bombs++ {
			to := first + s.place(key{k.low + uint64(bombs)*each.low - done.low, k.high + uint64(bombs)*each.high - done.high})
			reach := node{fewest: p.nodes[from].fewest + int32(bombs), most: p.nodes[from].most + int32(bombs)}
			if int(to) == len(p.nodes) {
				p.nodes = append(p.nodes, reach)
			} else {
				n := &p.nodes[to]
				n.fewest = min(n.fewest, reach.fewest)
				n.most = max(n.most, reach.most)
			}
			p.edges = append(p.edges, edge{from, to, int32(bombs)})
			s.Work += edgeSteps
		}
		if s.Work > stop {
			return
		}
	}
}

// roomy makes room for what one node can add. It doubles, because append grows a large slice by
// only a quarter, and would copy a large graph five times over.
func roomy[T node | edge](list []T) []T {
	if cap(list)-len(list) > logic.Directions {
		return list
	}
	return slices.Grow(list, len(list)+logic.Directions+1)
}

// place finds a key in s.keys, and adds it if it is new. Nearly always there are so few that
// searching them all is quickest.
func (s *Solver) place(k key) int32 {
	const few = 12
	if len(s.keys) < few {
		if i := slices.Index(s.keys, k); i >= 0 {
			return int32(i)
		}
		s.keys = append(s.keys, k)
		return int32(len(s.keys) - 1)
	}
	if 2*len(s.keys) > len(s.table) {
		size := 4 << bits.Len(uint(len(s.keys)))
		s.table = slices.Grow(s.table[:0], size)[:size]
		clear(s.table)
		for i, old := range s.keys {
			*s.entry(old) = int32(i + 1)
		}
	}
	entry := s.entry(k)
	if *entry == 0 {
		s.keys = append(s.keys, k)
		*entry = int32(len(s.keys))
	}
	return *entry - 1
}

// entry is where the hash table holds one more than the index of a key, or 0 if it is new.
func (s *Solver) entry(k key) *int32 {
	const golden = 0x9e3779b97f4a7c15
	mask := len(s.table) - 1
	for i := int((k.low ^ k.high*golden) * golden >> (64 - bits.Len(uint(mask)))); ; i = (i + 1) & mask {
		if at := s.table[i]; at == 0 || s.keys[at-1] == k {
			return &s.table[i]
		}
	}
}

// span is where the weights of an edge's start lie, and where the same totals lie at its end.
func (p *part) span(e edge) (from, to, length int32) {
	a, b := p.nodes[e.from], p.nodes[e.to]
	return a.offset, b.offset + a.fewest + e.bombs - b.fewest, a.most - a.fewest + 1
}

func (p *part) flowForward(sc scale, weights int) {
	p.forward = zeroed(p.forward, weights)
	forward := p.forward
	forward[0] = one
	var previous box
	for _, b := range p.boxes {
		ways := &sc.table().ways[b.end-previous.end]
		for _, e := range p.edges[previous.edgesEnd:b.edgesEnd] {
			from, to, length := p.span(e)
			for i := range length {
				forward[to+i] = sc.addProduct(forward[to+i], forward[from+i], ways[e.bombs])
			}
		}
		previous = b
	}
	last := p.nodes[len(p.nodes)-1]
	p.total = spread{int(last.fewest), forward[last.offset:]}
}

// flowBack sets the risk of each of the part's boxes, given the weights of the rest of the board.
func (s *Solver) flowBack(p *part, sc scale, groups []Group) {
	s.backward = zeroed(s.backward, len(p.forward))
	backward := s.backward
	copy(backward[len(backward)-len(p.rest):], p.rest)
	for i, b := range slices.Backward(p.boxes) {
		var previous box
		if i > 0 {
			previous = p.boxes[i-1]
		}
		size := b.end - previous.end
		ways := &sc.table().ways[size]
		counts := &sc.table().counts
		var bombs, safe weight
		for _, e := range p.edges[previous.edgesEnd:b.edgesEnd] {
			from, to, length := p.span(e)
			var through weight
			for i := range length {
				onward := sc.addProduct(0, backward[to+i], ways[e.bombs])
				backward[from+i] = sc.addProduct(backward[from+i], onward, one)
				through = sc.addProduct(through, onward, p.forward[from+i])
			}
			bombs = sc.addProduct(bombs, through, counts[e.bombs])
			safe = sc.addProduct(safe, through, counts[size-e.bombs])
		}
		groups[i] = Group{p.squares[previous.end:b.end], sc.risk(bombs, safe)}
	}
	s.Work += len(p.edges) * plainSteps
}
