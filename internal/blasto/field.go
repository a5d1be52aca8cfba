// Package blasto is the second exercise: missiles land on a minefield and set off chain reactions.
package blasto

import (
	"bytes"
	"iter"

	"bombs/internal/board"
)

// What a square of the field shows.
const (
	live      = 'o'
	exploding = 'x'
	empty     = '.'
)

// A spot is the offset of a square in a field's picture.
type spot = int32

// A field is kept as its own picture, line ends included, so that printing it is a plain copy and an
// iteration touches only the squares that explode. The line ends also stop a blast from wrapping.
type field struct {
	size    board.Size
	picture []byte
	// wave and next are the mines of this iteration and the next, kept to reuse their memory.
	wave, next []spot
}

func newField(size board.Size) *field {
	return &field{size: size, picture: make([]byte, 0, (size.Cols+1)*size.Rows)}
}

func (f *field) stride() spot { return spot(f.size.Cols + 1) }

func (f *field) spot(row, col int) spot { return spot(row)*f.stride() + spot(col) }

func (f *field) rowAndColumn(s spot) (row, col int) { return int(s / f.stride()), int(s % f.stride()) }

func (f *field) minesLeft() int { return bytes.Count(f.picture, []byte{live}) }

// strike lands a missile. It yields each iteration's number, from 1, and how many mines it
// explodes, while the picture shows them. The last iteration explodes none.
func (f *field) strike(target spot) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		f.next = f.next[:0]
		f.ignite(target)
		for iteration := 1; yield(iteration, len(f.next)) && len(f.next) > 0; iteration++ {
			f.spread()
		}
	}
}

// spread clears the mines that have just exploded, and explodes those that touch them.
func (f *field) spread() {
	f.wave, f.next = f.next, f.wave[:0]
	for _, s := range f.wave {
		f.picture[s] = empty
		for _, middle := range [...]spot{s - f.stride(), s, s + f.stride()} {
			f.ignite(middle - 1)
			f.ignite(middle)
			f.ignite(middle + 1)
		}
	}
}

func (f *field) ignite(s spot) {
	if s >= 0 && int(s) < len(f.picture) && f.picture[s] == live {
		f.picture[s] = exploding
		f.next = append(f.next, s)
	}
}
