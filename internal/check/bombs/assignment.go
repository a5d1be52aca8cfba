package bombs

// This file holds the size of grid and the number of bombs that the students were given, and the squares that the
// marker tests with.

import (
	"fmt"
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
)

// An Assignment is the size of the grid and the number of bombs that the students were told to use.
type Assignment struct {
	Size  board.Size
	Bombs int
}

// Classic is the original exercise. It stays the same if somebody changes the constants of this project's own game.
var Classic = Assignment{board.Size{Cols: 10, Rows: 10}, 10}

// Validate returns an error if the assignment cannot be marked. The marker could seldom finish a game on a smaller or
// more crowded grid.
func (a Assignment) Validate() error {
	const fewestLines, squaresToABomb = 5, 5
	if min(a.Size.Cols, a.Size.Rows) < fewestLines {
		return fmt.Errorf("--size must have from %d to %d columns and rows", fewestLines, drive.MaxSide)
	}
	if most := a.Size.Squares() / squaresToABomb; a.Bombs > most {
		return fmt.Errorf("up to a fifth of the squares may be bombs, so for %s give --bombs a number from 1 to %d", a.Size, most)
	}
	return nil
}

func (a Assignment) labels() string {
	return fmt.Sprintf("A-%s and 1-%d", board.ColumnName(a.Size.Cols-1), a.Size.Rows)
}

func (a Assignment) squares() []board.Square { return slices.Collect(a.Size.Whole().Squares()) }

// innerSquares returns two squares that are away from the edges: C5 and G6 on the usual grid. They differ in both row
// and column, so the places where their marks appear tell a shifted row from a swapped row and column.
func (a Assignment) innerSquares() []board.Square {
	return []board.Square{{Row: a.Size.Rows/2 - 1, Col: a.Size.Cols / 4}, {Row: a.Size.Rows / 2, Col: a.Size.Cols * 2 / 3}}
}

func (a Assignment) corners() []board.Square {
	last := a.Size.Whole().To
	return []board.Square{{Row: last.Row}, last, {Col: last.Col}, {}}
}

func (a Assignment) isOnEdge(s board.Square) bool {
	return a.Size.Around(s).Size() != board.Size{Cols: 3, Rows: 3}
}
