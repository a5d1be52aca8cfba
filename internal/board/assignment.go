package board

import "math/rand/v2"

// A Grid plays by the assignment's rules. The program has one implementation, in package main.
type Grid interface {
	// Lay must come before the first reveal. The grid keeps the array, and does not change it.
	Lay(bombs [][]bool)
	// Play reveals, marks or unmarks one square, or says why it cannot. The game must not be over.
	Play(Action, Square) error

	Status() Status
	// Cells is a live view, which later moves change.
	Cells() [][]Cell
	Counts() (revealed, marks int)
	Clone() Grid
	// Restore makes the grid a copy of another. An earlier view from Cells is then no longer live.
	Restore(Grid)
}

// A GridMaker makes a grid with every square hidden.
type GridMaker func(size Size, bombs int) Grid

// A Placer scatters bombs over a whole grid, with every layout equally likely.
type Placer func(size Size, bombs int, random *rand.Rand) [][]bool

// A SquareReader reads the square that text starts with, and returns what follows it.
type SquareReader func(text string, size Size) (square Square, rest string, err error)
