package logic

import (
	"iter"

	"bombs/internal/board"
)

// A Deduction is one use of a rule. The squares in Bombs, round the number Rich, are bombs, and
// those in Safe, round the number Poor, are safe. For the one-number rule, Rich and Poor are the same.
type Deduction struct {
	Rich, Poor  Spot
	Bombs, Safe Ring
}

// Apply settles the squares of a deduction.
func (m *Map) Apply(d Deduction) {
	for s := range m.In(d.Rich, d.Bombs) {
		m.Settle(s, Bomb)
	}
	for s := range m.In(d.Poor, d.Safe) {
		m.Settle(s, Safe)
	}
}

// Single is the one-number rule. A number that has all its bombs makes its other neighbours safe,
// and one that needs all its unknown neighbours makes them bombs.
func (m *Map) Single(number Spot) (Deduction, bool) {
	site := m.Sites[number]
	d := Deduction{Rich: number, Poor: number}
	if site.Need == 0 {
		d.Safe = site.Open
	} else if int(site.Need) == site.Open.Len() {
		d.Bombs = site.Open
	}
	return d, d.Safe|d.Bombs != 0
}

// Singles applies the one-number rule until it finds no more. It stops with ok false at a number
// that cannot be satisfied.
func (m *Map) Singles() (clash Spot, ok bool) {
	for len(m.singles) > 0 {
		number := m.singles[len(m.singles)-1]
		m.singles = m.singles[:len(m.singles)-1]
		site := m.Sites[number]
		if site.Need < 0 || int(site.Need) > site.Open.Len() {
			return number, false
		}
		if d, found := m.Single(number); found {
			m.Apply(d)
		} else if site.Open != 0 && !m.inPairs[number] {
			m.inPairs[number] = true
			m.pairs = append(m.pairs, number)
		}
	}
	return 0, true
}

// partnerCount is the number of squares near enough to a square to share a neighbour with it.
const partnerCount = 24

// partnerOffsets lists them in reading order, so that k is opposite to partnerCount-1-k. For each,
// overlap holds the neighbours that are shared with it.
var partnerOffsets, overlap = func() (offsets [partnerCount]board.Square, overlap [partnerCount]Ring) {
	k := 0
	for partner := range board.Span(board.Square{Row: -2, Col: -2}, board.Square{Row: 2, Col: 2}).Squares() {
		if partner == (board.Square{}) {
			continue
		}
		for d, neighbour := range Offsets {
			if neighbour.Distance(partner) == 1 {
				overlap[k] |= 1 << d
			}
		}
		offsets[k] = partner
		k++
	}
	return offsets, overlap
}()

// Pairs yields the uses of the two-number rule that involve a number. If one number needs so many
// more bombs than another that all the squares it does not share must be bombs, then the other's
// bombs are all in the shared squares, and the rest of the other's squares are safe.
func (m *Map) Pairs(number Spot) iter.Seq[Deduction] {
	return func(yield func(Deduction) bool) {
		site := m.Sites[number]
		for k, step := range &m.partners {
			other := m.Sites[number+step]
			if other.State != Shown || site.Open&overlap[k] == 0 {
				continue
			}
			mine, theirs := site.Open&^overlap[k], other.Open&^overlap[partnerCount-1-k]
			extra := int(site.Need - other.Need)
			switch {
			case mine|theirs == 0:
			case extra == mine.Len() && !yield(Deduction{number, number + step, mine, theirs}):
				return
			case -extra == theirs.Len() && !yield(Deduction{number + step, number, theirs, mine}):
				return
			}
		}
	}
}

// NextPair finds a use of the two-number rule, if there is one. Singles must have finished.
func (m *Map) NextPair() (Deduction, bool) {
	for len(m.pairs) > 0 {
		number := m.pairs[len(m.pairs)-1]
		if m.Sites[number].Open != 0 {
			for d := range m.Pairs(number) {
				return d, true
			}
		}
		m.inPairs[number] = false
		m.pairs = m.pairs[:len(m.pairs)-1]
	}
	return Deduction{}, false
}

// Deduce applies both rules until neither finds more, and reports a clash as Singles does.
func (m *Map) Deduce() (clash Spot, ok bool) {
	for {
		clash, ok = m.Singles()
		if !ok {
			return clash, false
		}
		d, found := m.NextPair()
		if !found {
			return 0, true
		}
		m.Apply(d)
	}
}

// Dead reports whether it is plain that a hidden square, if safe, can show only one number: it has
// no unknown neighbours, or just the same ones as some number.
func (m *Map) Dead(s Spot) bool {
	open := m.Sites[s].Open
	if open == 0 {
		return true
	}
	for k, step := range &m.partners {
		if other := m.Sites[s+step]; other.State == Shown && open&^overlap[k] == 0 {
			extra := other.Open &^ overlap[partnerCount-1-k]
			if extra == 0 || extra.Len() == 1 && m.Steps[extra.First()] == -step {
				return true
			}
		}
	}
	return false
}
