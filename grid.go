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

// A Grid is the state of one game. Its two arrays are indexed by row and then by column, from 0.
// Keep all that a rule must remember here, and not in a global variable, so that undo can put it back.
type Grid struct {
	bombs [][]bool       // true where there is a bomb
	shown [][]board.Cell // what the player sees: Hidden, Marked, a number, or Bomb after a loss

	size     board.Size
	total    int  // how many bombs there are
	marks    int  // how many squares are marked
	revealed int  // how many squares show a number
	exploded bool // true once a bomb has been revealed
}

// newGrid makes a Grid with every square hidden. It has no bombs until Lay is called.
func newGrid(size board.Size, total int) *Grid {
	shown := board.Table[board.Cell](size) // a two-dimensional array of cells
	for row := 0; row < size.Rows; row++ {
		for col := 0; col < size.Cols; col++ {
			shown[row][col] = board.Hidden
		}
	}
	return &Grid{shown: shown, size: size, total: total}
}

// placeBombs chooses different squares for the bombs at random, with every layout equally likely.
//
// This is Floyd's method, which never has to try again. Number the squares from 0, row by row. Each
// bomb picks a square from 0 to last, and last goes up by one for each bomb. No earlier bomb can be on
// the square numbered last, so a bomb whose pick is already taken goes there. With two bombs on four
// squares, the first picks from 0 to 2 and the second from 0 to 3. Of those 12 ways, 2 give each layout.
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

// Lay hides the bombs in the grid. It must be called before the first reveal.
func (g *Grid) Lay(bombs [][]bool) {
	g.bombs = board.Copy(bombs)
}

// Play makes the move that the player chose. It returns why the move is not allowed, or nil if it is.
func (g *Grid) Play(action board.Action, s board.Square) error {
	switch action {
	case board.Reveal:
		return g.Reveal(s)
	case board.Mark:
		return g.Mark(s)
	default:
		return g.Unmark(s)
	}
}

// Reveal shows how many bombs a square touches. If the square is a bomb itself, the game is lost, even
// if the square is marked.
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
	g.shown[s.Row][s.Col] = board.Zero + board.Cell(g.countNeighbours(s)) // like '0' + count in C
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

// Status says whether the game is won, lost or still being played. It is won when no square is hidden
// and every mark is on a bomb: that is, when every safe square is revealed and all the rest are marked.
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

// The assignment's game does not call the last four methods. The extras use them, as when a move is undone.

// Cells returns the squares as the player sees them.
func (g *Grid) Cells() [][]board.Cell {
	return g.shown
}

// Counts says how many squares are revealed, and how many are marked.
func (g *Grid) Counts() (int, int) {
	return g.revealed, g.marks
}

// Clone makes a copy of the grid, which later moves do not change. If you add an array to Grid, copy it here.
func (g *Grid) Clone() board.Grid {
	twin := *g
	twin.bombs = board.Copy(g.bombs)
	twin.shown = board.Copy(g.shown)
	return &twin
}

// Restore makes the grid the same as an earlier copy.
func (g *Grid) Restore(earlier board.Grid) {
	twin := earlier.Clone().(*Grid) // like a cast to our own Grid
	*g = *twin
}
