package main

// This file is the rules of the game. It reads no input and prints nothing.

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
)

// The size of the grid, and how many bombs it hides.
const (
	columns   = 10
	rows      = 10
	bombCount = 10
)

// What a square shows, if it does not show a digit.
const (
	hidden = ' '
	marked = 'X'
	bomb   = '*' // only once the game is lost
)

// An Action is what a move does to a square. Its values are numbered as in an enum in C.
type Action int

const (
	Reveal Action = iota
	Mark
	Unmark
)

// A Size is how many columns and rows a grid has.
type Size struct{ Cols, Rows int }

// A Square is a place on the grid, counted from 0 at the top left.
type Square struct{ Row, Col int }

var columnNames = strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")

// Name is what the player calls the square, such as E10.
func (s Square) Name() string {
	return columnNames[s.Col] + strconv.Itoa(s.Row+1)
}

// A Grid is the state of one game. Its two arrays are indexed by row and then by column. They are
// slices, which get their size when they are made, so its methods use g.size, not the constants.
type Grid struct {
	bombs [][]bool // true where there is a bomb
	shown [][]byte // the character that the player sees on each square

	size     Size
	total    int  // how many bombs there are
	marks    int  // how many squares are marked
	revealed int  // how many squares show a number
	lost     bool // true once a bomb has been revealed
}

// newGrid makes a Grid with every square hidden. Its bombs are still to be placed.
func newGrid(size Size, total int) *Grid {
	g := &Grid{size: size, total: total}
	for row := 0; row < size.Rows; row++ {
		g.bombs = append(g.bombs, make([]bool, size.Cols))
		g.shown = append(g.shown, bytes.Repeat([]byte{hidden}, size.Cols))
	}
	return g
}

// placeBombs chooses different squares for the bombs, with every layout equally likely.
//
// This is Floyd's method, which never has to try again. Number the squares from 0, row by row.
// Each bomb picks a square from 0 to last, and last goes up by one for each bomb. No earlier bomb
// can be on the square numbered last, so a bomb whose pick is already taken goes there. With two
// bombs on four squares, the first picks from 0 to 2 and the second from 0 to 3. Of those 12 ways,
// 2 give each layout.
func (g *Grid) placeBombs(random *rand.Rand) {
	squares := g.size.Rows * g.size.Cols
	for last := squares - g.total; last < squares; last++ {
		pick := random.IntN(last + 1)
		if g.bombs[pick/g.size.Cols][pick%g.size.Cols] {
			pick = last
		}
		g.bombs[pick/g.size.Cols][pick%g.size.Cols] = true
	}
}

// Play makes the move that the player chose, or says why it is not allowed.
func (g *Grid) Play(action Action, s Square) string {
	if g.shown[s.Row][s.Col] >= '0' && g.shown[s.Row][s.Col] <= '8' {
		return s.Name() + " is already revealed, so it stays as it is."
	}
	switch action {
	case Reveal:
		return g.Reveal(s)
	case Mark:
		return g.Mark(s)
	default:
		return g.Unmark(s)
	}
}

// Reveal shows how many bombs a square touches. If the square is a bomb itself, the game is lost,
// even if the square is marked.
func (g *Grid) Reveal(s Square) string {
	if g.bombs[s.Row][s.Col] {
		g.explode()
		return ""
	}
	if g.shown[s.Row][s.Col] == marked {
		g.marks--
	}
	g.shown[s.Row][s.Col] = '0' + byte(g.countNeighbours(s))
	g.revealed++
	return ""
}

// countNeighbours counts the bombs in the 3x3 block round a safe square, stopping at the edges.
func (g *Grid) countNeighbours(s Square) int {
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
	g.lost = true
	for row := 0; row < g.size.Rows; row++ {
		for col := 0; col < g.size.Cols; col++ {
			if g.bombs[row][col] {
				g.shown[row][col] = bomb
			}
		}
	}
}

// Mark puts a mark on a hidden square.
func (g *Grid) Mark(s Square) string {
	if g.shown[s.Row][s.Col] == marked {
		return s.Name() + " is already marked."
	}
	g.shown[s.Row][s.Col] = marked
	g.marks++
	return ""
}

// Unmark takes a mark off.
func (g *Grid) Unmark(s Square) string {
	if g.shown[s.Row][s.Col] != marked {
		return s.Name() + " is not marked."
	}
	g.shown[s.Row][s.Col] = hidden
	g.marks--
	return ""
}

// Full reports whether every square is either revealed or marked.
func (g *Grid) Full() bool {
	return g.revealed+g.marks == g.size.Rows*g.size.Cols
}

// Won reports whether the game is won. In a full grid every bomb is marked, so if there are no
// more marks than bombs, every mark is right.
func (g *Grid) Won() bool {
	return g.Full() && g.marks == g.total
}
