// Package testkit holds what the tests of several packages share.
package testkit

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
)

// Main runs a package's tests, whose properties try the same cases on every run. The -rapid.seed and
// -rapid.checks flags still override that.
func Main(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "300")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// Size draws a size with sides of up to most.
func Size(t *rapid.T, most int) board.Size {
	return board.Size{Cols: rapid.IntRange(1, most).Draw(t, "cols"), Rows: rapid.IntRange(1, most).Draw(t, "rows")}
}

// Square draws a square of a board.
func Square(t *rapid.T, size board.Size) board.Square {
	return size.Square(rapid.IntRange(0, size.Squares()-1).Draw(t, "square"))
}

// Layout draws a layout of any density, with sides of up to most.
func Layout(t *rapid.T, most int) *board.Layout {
	layout := board.NewLayout(Size(t, most))
	for range rapid.IntRange(0, layout.Size.Squares()).Draw(t, "drops") {
		s := Square(t, layout.Size)
		layout.Bombs[s.Row][s.Col] = true
	}
	return layout
}

// Number counts the bombs next to s in the slowest and plainest way.
func Number(layout *board.Layout, s board.Square) int {
	count := 0
	for row := s.Row - 1; row <= s.Row+1; row++ {
		for col := s.Col - 1; col <= s.Col+1; col++ {
			if n := (board.Square{Row: row, Col: col}); n != s && layout.Size.Contains(n) && layout.Has(n) {
				count++
			}
		}
	}
	return count
}

// View is the position in which the safe squares that shown picks are revealed.
func View(layout *board.Layout, shown func(board.Square) bool) board.Position {
	position := board.Position{Size: layout.Size, Bombs: layout.Count(), Cells: board.Table[board.Cell](layout.Size), First: board.FirstAny}
	for s := range layout.Size.Whole().Squares() {
		position.Cells[s.Row][s.Col] = board.Hidden
		if !layout.Has(s) && shown(s) {
			position.Cells[s.Row][s.Col] = board.Zero + board.Cell(Number(layout, s))
		}
	}
	return position
}

// Position makes a position from rows in the text form.
func Position(bombs int, rows ...string) board.Position {
	position := board.Position{Size: board.Size{Cols: len(rows[0]), Rows: len(rows)}, Bombs: bombs, First: board.FirstAny}
	for _, row := range rows {
		position.Cells = append(position.Cells, []board.Cell(row))
	}
	return position
}

// Layouts lists every layout that fits a small position.
func Layouts(position board.Position) []*board.Layout {
	var found []*board.Layout
	trial := board.NewLayout(position.Size)
	var place func(from, left int)
	place = func(from, left int) {
		for i := from; i < position.Size.Squares() && left > 0; i++ {
			if s := position.Size.Square(i); !position.At(s).Revealed() {
				trial.Bombs[s.Row][s.Col] = true
				place(i+1, left-1)
				trial.Bombs[s.Row][s.Col] = false
			}
		}
		if left == 0 && fits(trial, position) {
			layout := board.NewLayout(position.Size)
			for row := range layout.Bombs {
				copy(layout.Bombs[row], trial.Bombs[row])
			}
			found = append(found, layout)
		}
	}
	place(0, position.Bombs)
	return found
}

func fits(layout *board.Layout, position board.Position) bool {
	for s := range position.Size.Whole().Squares() {
		if cell := position.At(s); cell.Revealed() && cell.Number() != Number(layout, s) {
			return false
		}
	}
	return true
}
