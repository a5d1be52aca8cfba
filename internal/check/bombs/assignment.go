package bombs

// This file holds the figures that the students were given, and the squares that the marker picks from them.

import (
	"fmt"
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
)

// An Assignment is the figures that the students were given.
type Assignment struct {
	Size  board.Size
	Bombs int
}

// Classic is the exercise as it was first set. It does not follow any change to this program's own game.
var Classic = Assignment{board.Size{Cols: 10, Rows: 10}, 10}

// Refusal says why an assignment cannot be marked, or gives nil. A smaller or more crowded grid is seldom played to its end.
func (a Assignment) Refusal() error {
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

// middles are two squares away from the edges, which tell a shift from a swap.
func (a Assignment) middles() []board.Square {
	return []board.Square{{Row: a.Size.Rows/2 - 1, Col: a.Size.Cols / 4}, {Row: a.Size.Rows / 2, Col: a.Size.Cols * 2 / 3}}
}

func (a Assignment) corners() []board.Square {
	last := a.Size.Whole().To
	return []board.Square{{Row: last.Row}, last, {Col: last.Col}, {}}
}

func (a Assignment) isOnEdge(s board.Square) bool {
	return a.Size.Around(s).Size() != board.Size{Cols: 3, Rows: 3}
}
