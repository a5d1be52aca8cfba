package solve

// How the parts are put together.
//
// A layout of the whole board is a layout of each part, with the bombs that are left over spread
// freely on the outside squares. So each part needs to know, for each total of its own bombs, in
// how many ways the rest of the board can be filled. The totals of the parts are multiplied up a
// binary tree, and the weights of the rest are handed down it.

import "slices"

// weigh finds the number of layouts and the risk outside, and gives each part the weights of the
// rest of the board. If that cannot be done exactly, it leaves the parts to be weighed by density.
func (s *Solver) weigh(t *Tally, budget Budget) {
	fewest, most := 0, 0
	t.Outside = s.Unknown
	for _, p := range t.parts {
		t.Outside -= len(p.squares)
		if p.tangled {
			most += len(p.squares)
		} else {
			fewest = fewest + p.total.fewest
			most = most + p.total.most()
		}
	}
	t.Fewest, t.Most = fewest, most+t.Outside
	if s.noTotal {
		t.Possible = true
		t.OutsideRisk = s.density()
		s.weighEachByDensity(t)
		return
	}
	t.Possible = t.Fewest <= s.BombsLeft && s.BombsLeft <= t.Most
	if !t.Possible {
		return
	}
	width := most - fewest + 1
	if cost := int64(width) * int64(width); t.Exact && cost <= int64(int(budget)-s.Work) {
		s.Work += int(cost)
		s.weighExactly(t, fewest, width)
		return
	}
	t.Exact = false
	s.weighEachByDensity(t)
}

func (s *Solver) weighEachByDensity(t *Tally) {
	for _, p := range t.parts {
		if !p.tangled {
			s.weighByDensity(p, t.scale)
		}
	}
}

func (s *Solver) weighExactly(t *Tally, fewest, width int) {
	sc := t.scale
	s.arena = s.arena[:0]
	s.products = slices.Grow(s.products[:0], 4*len(t.parts)+2)[:4*len(t.parts)+2]
	const root = 1
	frontier := s.multiply(sc, t.parts, root)
	outside := s.allocate(width)
	var all, bombs, safe weight
	for i, inside := range frontier.weights {
		left := s.BombsLeft - fewest - i
		outside[i] = sc.choose(t.Outside, left)
		all = sc.addProduct(all, inside, outside[i])
		bombs = sc.addProduct(bombs, inside, sc.choose(t.Outside-1, left-1))
		safe = sc.addProduct(safe, inside, sc.choose(t.Outside-1, left))
	}
	t.Possible = all != 0
	if t.Possible {
		t.LogLayouts = sc.log(all)
		t.OutsideRisk = sc.risk(bombs, safe)
		s.handDown(sc, t.parts, root, outside)
	}
}

// multiply returns the total of some parts taken together, and keeps it at a place in the tree.
func (s *Solver) multiply(sc scale, parts []*part, at int) spread {
	var product spread
	half := len(parts) / 2
	switch len(parts) {
	case 0:
		product.weights = append(s.allocate(1)[:0], one)
	case 1:
		product = parts[0].total
	default:
		a := s.multiply(sc, parts[:half], 2*at)
		b := s.multiply(sc, parts[half:], 2*at+1)
		reversed := s.allocate(len(b.weights))
		copy(reversed, b.weights)
		slices.Reverse(reversed)
		last := len(reversed) - 1
		product = spread{a.fewest + b.fewest, s.allocate(len(a.weights) + last)}
		for k := range product.weights {
			from := max(k-last, 0)
			to := min(k+1, len(a.weights))
			product.weights[k] = sc.dot(a.weights[from:to], reversed[last-k+from:])
		}
	}
	s.products[at] = product
	return product
}

// handDown gives each part its weights of the rest, from those of the rest beyond all these parts.
func (s *Solver) handDown(sc scale, parts []*part, at int, rest []weight) {
	if len(parts) == 1 {
		parts[0].rest = rest
	}
	if len(parts) <= 1 {
		return
	}
	for side, half := range [...][]*part{parts[:len(parts)/2], parts[len(parts)/2:]} {
		own, other := s.products[2*at+side], s.products[2*at+1-side]
		beyond := s.allocate(len(own.weights))
		for k := range beyond {
			beyond[k] = sc.dot(other.weights, rest[k:])
		}
		s.handDown(sc, half, 2*at+side, beyond)
	}
}

// allocate returns room for n weights, which lasts until the next count. They are not zeroed.
func (s *Solver) allocate(n int) []weight {
	if len(s.arena)+n > cap(s.arena) {
		s.arena = make([]weight, 0, 2*(cap(s.arena)+n))
	}
	s.arena = s.arena[:len(s.arena)+n]
	return s.arena[len(s.arena)-n:]
}
