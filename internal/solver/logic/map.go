// Package logic keeps what is known about each square, and applies the two cheap rules: one number
// by itself, and two numbers that overlap. The solver, the hints and the dealer all build on it.
package logic

import (
	"iter"
	"math/bits"
	"slices"

	"bombs/internal/board"
)

// A Spot is a square's index in a Map. The map has a margin, so the neighbours of a square, and
// theirs, can be reached by adding a step, with no check for the edge.
type Spot int32

// A State is what is known about a square.
type State uint8

// The states.
const (
	Margin  State = iota
	Unknown       // hidden, and could be either
	Safe          // hidden, but proven safe
	Bomb          // proven a bomb
	Shown         // revealed
)

// A Ring is a set of a square's eight neighbours, one bit each, in reading order.
type Ring uint8

// Directions is the number of bits in a Ring. Direction d is opposite to Directions-1-d.
const Directions = 8

// Offsets gives the row and column of each direction.
var Offsets = [Directions]board.Square{
	{Row: -1, Col: -1}, {Row: -1}, {Row: -1, Col: 1}, {Col: -1}, {Col: 1}, {Row: 1, Col: -1}, {Row: 1}, {Row: 1, Col: 1},
}

// Len is the number of neighbours in the ring.
func (r Ring) Len() int { return bits.OnesCount8(uint8(r)) }

// First is the first direction in a ring that is not empty.
func (r Ring) First() int { return bits.TrailingZeros8(uint8(r)) % Directions }

// A Site is the state of a square and a summary of its neighbours.
type Site struct {
	State   State
	Need    int8 // the number shown, or 0 if none is, less the neighbours known to be bombs
	Open    Ring // the Unknown neighbours
	Numbers Ring // the Shown neighbours
}

// done reports whether a number has all its bombs and no unknown neighbour, so that no rule need look at it.
func (site *Site) done() bool { return site.Open == 0 && site.Need == 0 }

// A Change is one entry in the trail: a square was settled, or it was shown.
type Change struct {
	Spot   Spot
	State  State
	number int8
}

// A Map is what is known about a board. It never looks at marks.
type Map struct {
	Size      board.Size
	Sites     []Site
	Steps     [Directions]Spot
	Unknown   int // squares
	BombsLeft int // among them

	trail    []Change // since the last Commit, oldest first
	stride   Spot
	partners [partnerCount]Spot
	blank    []Site // the sites before anything is known
	singles  []Spot // numbers that have changed since the one-number rule last saw them
	pairs    []Spot // and since the two-number rule did
	inPairs  []bool
}

const marginRows = 3

// New makes a map on which nothing is known.
func New(size board.Size, bombs int) *Map {
	m := &Map{Size: size, stride: Spot(size.Cols + 2)}
	for d, offset := range Offsets {
		m.Steps[d] = m.Step(offset)
	}
	for k, offset := range partnerOffsets {
		m.partners[k] = m.Step(offset)
	}
	m.blank = make([]Site, int(m.stride)*(size.Rows+2*marginRows))
	for square := range size.Whole().Squares() {
		s := m.Spot(square)
		m.blank[s].State = Unknown
		for d, step := range &m.Steps {
			m.blank[s-step].Open |= 1 << d
		}
	}
	m.Sites = make([]Site, len(m.blank))
	m.inPairs = make([]bool, len(m.blank))
	m.Reset(bombs)
	return m
}

// Reset forgets everything, for another board of the same size.
func (m *Map) Reset(bombs int) {
	copy(m.Sites, m.blank)
	m.Unknown = m.Size.Squares()
	m.BombsLeft = bombs
	m.Commit()
	m.dropQueues()
}

// Load shows every number of a position, and draws no conclusion yet.
func (m *Map) Load(position board.Position) {
	for square := range m.Size.Whole().Squares() {
		if position.At(square).Revealed() {
			m.Settle(m.Spot(square), Safe)
			m.Commit()
		}
	}
	m.singles = slices.Grow(m.singles, m.Size.Squares()-m.Unknown) // growing it bit by bit is slow on a large board
	for square := range m.Size.Whole().Squares() {
		if cell := position.At(square); cell.Revealed() {
			m.Show(m.Spot(square), cell.Number())
			m.Commit()
		}
	}
}

// Step is what to add to a spot to move by the given rows and columns.
func (m *Map) Step(offset board.Square) Spot { return Spot(offset.Row)*m.stride + Spot(offset.Col) }

// Spot is the spot of a square. Spots are in reading order.
func (m *Map) Spot(s board.Square) Spot { return m.Step(s) + marginRows*m.stride + 1 }

// Square is the inverse of Spot.
func (m *Map) Square(s Spot) board.Square {
	return board.Square{Row: int(s/m.stride) - marginRows, Col: int(s%m.stride) - 1}
}

// In yields the neighbours of s that are in the ring.
func (m *Map) In(s Spot, ring Ring) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for r := ring; r != 0 && yield(s+m.Steps[r.First()]); r &= r - 1 {
		}
	}
}

// Where yields, in reading order, the spots that are in the given state.
func (m *Map) Where(state State) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for s := range m.Sites {
			if m.Sites[s].State == state && !yield(Spot(s)) {
				return
			}
		}
	}
}

// Settle records that an Unknown square is Safe or a Bomb.
func (m *Map) Settle(s Spot, state State) {
	sites := m.Sites
	var bombs int8
	if state == Bomb {
		bombs = 1
	}
	sites[s].State = state
	m.Unknown--
	m.BombsLeft -= int(bombs)
	m.trail = append(m.trail, Change{Spot: s, State: state})
	above, beside, below := m.block(s)
	below[2].lose(0, bombs)
	below[1].lose(1, bombs)
	below[0].lose(2, bombs)
	beside[2].lose(3, bombs)
	beside[0].lose(4, bombs)
	above[2].lose(5, bombs)
	above[1].lose(6, bombs)
	above[0].lose(7, bombs)
	singles := m.singles
	for number := range m.In(s, sites[s].Numbers) {
		if !sites[number].done() {
			singles = append(singles, number)
		}
	}
	m.singles = singles
}

// block is the nine sites round s. Settle and Show are most of the work of dealing and solving, and
// they are quicker for naming each neighbour than with a loop.
func (m *Map) block(s Spot) (above, beside, below *[3]Site) {
	return (*[3]Site)(m.Sites[s-1-m.stride:]), (*[3]Site)(m.Sites[s-1:]), (*[3]Site)(m.Sites[s-1+m.stride:])
}

// lose records that the neighbour in a direction is no longer Unknown, and holds so many bombs.
func (site *Site) lose(direction int, bombs int8) {
	site.Open &^= 1 << direction
	site.Need -= bombs
}

// Show records the number on a square that is Unknown or Safe.
func (m *Map) Show(s Spot, number int) {
	sites := m.Sites
	if sites[s].State == Unknown {
		m.Settle(s, Safe)
	}
	sites[s].State = Shown
	sites[s].Need += int8(number)
	m.trail = append(m.trail, Change{s, Shown, int8(number)})
	above, beside, below := m.block(s)
	below[2].Numbers |= 1 << 0
	below[1].Numbers |= 1 << 1
	below[0].Numbers |= 1 << 2
	beside[2].Numbers |= 1 << 3
	beside[0].Numbers |= 1 << 4
	above[2].Numbers |= 1 << 5
	above[1].Numbers |= 1 << 6
	above[0].Numbers |= 1 << 7
	if !sites[s].done() {
		m.singles = append(m.singles, s)
	}
}

// Now is the present place in the trail, which is 0 after a Commit.
func (m *Map) Now() int { return len(m.trail) }

// Since lists the changes after a place in the trail, oldest first. Later changes do not add to it.
func (m *Map) Since(place int) []Change { return m.trail[place:] }

// Commit empties the trail, so that its changes are no longer news and cannot be undone.
func (m *Map) Commit() { m.trail = m.trail[:0] }

// Rewind undoes the changes after a place in the trail. The rules must have had nothing left
// to do at that point.
func (m *Map) Rewind(place int) {
	sites := m.Sites
	for i := len(m.trail) - 1; i >= place; i-- {
		change := m.trail[i]
		s := change.Spot
		if change.State == Shown {
			sites[s].State = Safe
			sites[s].Need -= change.number
			for d, step := range &m.Steps {
				sites[s-step].Numbers &^= 1 << d
			}
			continue
		}
		var bombs int8
		if change.State == Bomb {
			bombs = 1
		}
		sites[s].State = Unknown
		m.Unknown++
		m.BombsLeft += int(bombs)
		for d, step := range &m.Steps {
			sites[s-step].Open |= 1 << d
			sites[s-step].Need += bombs
		}
	}
	m.trail = m.trail[:place]
	m.dropQueues()
}

func (m *Map) dropQueues() {
	for _, s := range m.pairs {
		m.inPairs[s] = false
	}
	m.singles, m.pairs = m.singles[:0], m.pairs[:0]
}

// Renumber changes a shown number, for a dealer that has moved a bomb next to it.
func (m *Map) Renumber(s Spot, change int8) {
	m.Sites[s].Need += change
	m.singles = append(m.singles, s)
}

// Defuse makes a known Bomb Safe, for a dealer that has taken it away. The dealer must Renumber
// the numbers round it, and cannot Rewind afterwards.
func (m *Map) Defuse(s Spot) {
	m.Sites[s].State = Safe
	m.trail = append(m.trail, Change{Spot: s, State: Safe})
	for _, step := range &m.Steps {
		m.Sites[s+step].Need++
	}
}
