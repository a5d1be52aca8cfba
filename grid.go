package main

// This file is the rules of the game. It reads no input and prints nothing.

import (
	"fmt"
	"math/rand/v2"

	"bombs/internal/board"
)

// The size of the grid, and how many bombs it hides.
const (
	columns   = 10
	rows      = 10
	bombCount = 10
)

// A Grid is one game. It is two arrays, each indexed by row and then column.
type Grid struct {
	bombs [][]bool       // true where there is a bomb
	shown [][]board.Cell // what the player sees: Hidden, Marked, a number, or Bomb after a loss

	size     board.Size
	total    int // bombs
	marks    int
	revealed int
	exploded bool
}

// newGrid makes a grid with every square hidden. Lay gives it its bombs.
func newGrid(size board.Size, total int) board.Grid {
	shown := board.Table[board.Cell](size)
	for row := 0; row < size.Rows; row++ {
		for col := 0; col < size.Cols; col++ {
			shown[row][col] = board.Hidden
		}
	}
	return &Grid{shown: shown, size: size, total: total}
}

// placeBombs puts bombs on different squares at random, with every layout equally likely.
//
// This is Floyd's method. Number the squares from 0, row by row. Each bomb picks a square from 0 to
// last, and last goes up by one each time. So no earlier bomb can be on last itself, and a bomb
// whose pick is taken goes there.
func placeBombs(size board.Size, total int, random *rand.Rand) [][]bool {
	bombs := board.Table[bool](size)
	squares := size.Rows * size.Cols
	for last := squares - total; last < squares; last++ {
		pick := random.IntN(last + 1)
		if bombs[pick/size.Cols][pick%size.Cols] {
			pick = last
		}
		bombs[pick/size.Cols][pick%size.Cols] = true
	}
	return bombs
}

// Lay hides the bombs in the grid, which must be done before the first reveal.
func (g *Grid) Lay(bombs [][]bool) {
	g.bombs = bombs
}

// Reveal shows how many bombs a square touches. If it is a bomb itself, even a marked one, the game
// is lost.
func (g *Grid) Reveal(s board.Square) error {
	if g.shown[s.Row][s.Col].Revealed() {
		return alreadyRevealed(s)
	}
	if g.bombs[s.Row][s.Col] {
		g.explode()
		return nil
	}
	if g.shown[s.Row][s.Col] == board.Marked {
		g.marks--
	}
	g.shown[s.Row][s.Col] = board.Zero + board.Cell(g.countNeighbours(s))
	g.revealed++
	return nil
}

// countNeighbours counts the bombs in the 3x3 block round a safe square, stopping at the edges.
func (g *Grid) countNeighbours(s board.Square) int {
	count := 0
	for row := max(s.Row-1, 0); row <= min(s.Row+1, g.size.Rows-1); row++ {
		for col := max(s.Col-1, 0); col <= min(s.Col+1, g.size.Cols-1); col++ {
			if g.bombs[row][col] {
				count++
			}
		}
	}
	return count
}

// explode ends the game and shows every bomb.
func (g *Grid) explode() {
	g.exploded = true
	for row := 0; row < g.size.Rows; row++ {
		for col := 0; col < g.size.Cols; col++ {
			if g.bombs[row][col] {
				g.shown[row][col] = board.Bomb
			}
		}
	}
}

// Mark puts a mark on a hidden square.
func (g *Grid) Mark(s board.Square) error {
	if g.shown[s.Row][s.Col].Revealed() {
		return alreadyRevealed(s)
	}
	if g.shown[s.Row][s.Col] == board.Marked {
		return fmt.Errorf("%s is already marked", s)
	}
	g.shown[s.Row][s.Col] = board.Marked
	g.marks++
	return nil
}

// Unmark takes a mark off.
func (g *Grid) Unmark(s board.Square) error {
	if g.shown[s.Row][s.Col].Revealed() {
		return alreadyRevealed(s)
	}
	if g.shown[s.Row][s.Col] != board.Marked {
		return fmt.Errorf("%s is not marked", s)
	}
	g.shown[s.Row][s.Col] = board.Hidden
	g.marks--
	return nil
}

func alreadyRevealed(s board.Square) error {
	return fmt.Errorf("%s is already revealed, so it stays as it is", s)
}

// Status is the win rule: no square is blank, and every mark is on a bomb. That is the same as
// saying that every safe square is revealed, and all the others are marked.
func (g *Grid) Status() board.Status {
	if g.exploded {
		return board.Lost
	}
	safeSquares := g.size.Rows*g.size.Cols - g.total
	if g.revealed == safeSquares && g.marks == g.total {
		return board.Won
	}
	return board.Playing
}

// Cells is what the player sees.
func (g *Grid) Cells() [][]board.Cell {
	return g.shown
}

// Counts says how many squares are revealed, and how many are marked.
func (g *Grid) Counts() (int, int) {
	return g.revealed, g.marks
}

// Clone makes a copy that later moves do not change.
func (g *Grid) Clone() board.Grid {
	twin := *g
	twin.shown = board.Table[board.Cell](g.size)
	for row := 0; row < g.size.Rows; row++ {
		copy(twin.shown[row], g.shown[row])
	}
	return &twin
}
