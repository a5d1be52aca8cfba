package testkit

// No other package can import package main, so their tests play on this model of its grid. A test in
// the project's root holds the two to the same behaviour.

import (
	"errors"
	"math/rand/v2"
	"slices"

	"bombs/internal/board"
)

type model struct {
	layout          board.Layout
	cells           [][]board.Cell
	total           int
	revealed, marks int
	lost            bool
}

// NewGrid is a board.GridMaker.
func NewGrid(size board.Size, bombs int) board.Grid {
	m := &model{layout: board.Layout{Size: size}, total: bombs}
	for range size.Rows {
		m.cells = append(m.cells, slices.Repeat([]board.Cell{board.Hidden}, size.Cols))
	}
	return m
}

func (m *model) Lay(bombs [][]bool)       { m.layout.Bombs = bombs }
func (m *model) Cells() [][]board.Cell    { return m.cells }
func (m *model) Counts() (int, int)       { return m.revealed, m.marks }
func (m *model) Restore(saved board.Grid) { *m = *saved.Clone().(*model) }

func (m *model) Play(action board.Action, s board.Square) error {
	cell := &m.cells[s.Row][s.Col]
	switch {
	case action == board.Mark && *cell == board.Hidden:
		*cell = board.Marked
		m.marks++
	case action == board.Unmark && *cell == board.Marked:
		*cell = board.Hidden
		m.marks--
	case action != board.Reveal || cell.Revealed():
		return errors.New("the move is refused")
	case m.layout.Has(s):
		m.lost = true
		for b := range m.layout.Size.Whole().Squares() {
			if m.layout.Has(b) {
				m.cells[b.Row][b.Col] = board.Bomb
			}
		}
	default:
		m.Play(board.Unmark, s)
		*cell = board.Zero + board.Cell(Number(&m.layout, s))
		m.revealed++
	}
	return nil
}

func (m *model) Status() board.Status {
	switch {
	case m.lost:
		return board.Lost
	case m.marks == m.total && m.revealed+m.marks == m.layout.Size.Squares():
		return board.Won
	}
	return board.Playing
}

func (m *model) Clone() board.Grid {
	twin := *m
	twin.cells = nil
	for _, row := range m.cells {
		twin.cells = append(twin.cells, slices.Clone(row))
	}
	return &twin
}

// PlaceBombs is a board.Placer that gives the program's own boards.
func PlaceBombs(size board.Size, bombs int, random *rand.Rand) [][]bool {
	layout := board.NewLayout(size)
	for last := size.Squares() - bombs; last < size.Squares(); last++ {
		s := size.Square(random.IntN(last + 1))
		if layout.Has(s) {
			s = size.Square(last)
		}
		layout.Bombs[s.Row][s.Col] = true
	}
	return layout.Bombs
}
