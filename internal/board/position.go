package board

import (
	"math"
	"strconv"
	"strings"
)

// A Cell is what a player sees on a square. Its value is the character that stands for it.
type Cell byte

// The cells that are not numbers.
const (
	Hidden Cell = '.'
	Marked Cell = 'X'
	Bomb   Cell = '*' // shown only after a loss
)

// Zero is the cell of a revealed square that touches no bomb. The other numbers follow it.
const Zero Cell = '0'

// MaxNumber is the most bombs that a square can touch.
const MaxNumber = 8

// Revealed reports whether the cell shows a number.
func (c Cell) Revealed() bool { return Zero <= c && c <= Zero+MaxNumber }

// String is the cell's character. A slice of one byte converts without allocating.
func (c Cell) String() string { return string([]byte{byte(c)}) }

// Number is the number that a revealed cell shows.
func (c Cell) Number() int { return int(c - Zero) }

// UnknownTotal is the bomb count of a position that comes without one, as paper puzzles do.
const UnknownTotal = -1

// A Position is all that a player knows. It is the only thing that the solver is handed.
type Position struct {
	Size  Size
	Bombs int
	Cells [][]Cell
	First First // what the first reveal promises
}

// At is what s shows.
func (p Position) At(s Square) Cell { return p.Cells[s.Row][s.Col] }

// Count is the number of squares that show the given cell.
func (p Position) Count(cell Cell) (n int) {
	for _, row := range p.Cells {
		n += strings.Count(string(row), cell.String())
	}
	return n
}

// Around lists the neighbours of s that show the given cell.
func (p Position) Around(s Square, cell Cell) (squares []Square) {
	for n := range p.Size.Neighbours(s) {
		if p.At(n) == cell {
			squares = append(squares, n)
		}
	}
	return squares
}

// Untouched reports whether no square has been revealed.
func (p Position) Untouched() bool {
	for s := range p.Size.Whole().Squares() {
		if p.At(s).Revealed() {
			return false
		}
	}
	return true
}

// Odds holds each square's chance of being a bomb, by row and column. It is exactly 0 or 1 only
// where that is proven, and NaN on a revealed square.
type Odds [][]float64

// At is the chance that s is a bomb.
func (o Odds) At(s Square) float64 { return o[s.Row][s.Col] }

// MarshalJSON writes null for the revealed squares.
func (o Odds) MarshalJSON() ([]byte, error) {
	if o == nil {
		return []byte("null"), nil
	}
	out := []byte{'['}
	for _, row := range o {
		out = append(out, '[')
		for _, chance := range row {
			if math.IsNaN(chance) {
				out = append(out, "null,"...)
			} else {
				out = append(strconv.AppendFloat(out, chance, 'g', -1, 64), ',')
			}
		}
		out = append(out[:len(out)-1], "],"...)
	}
	return append(out[:len(out)-1], ']'), nil
}

// A Game is a game as the solver plays it: through the same rules as a person, and with no way to
// reach the layout.
type Game interface {
	// Position is a live view, which later moves change.
	Position() Position
	Status() Status
	Play(Action, Square)
}
