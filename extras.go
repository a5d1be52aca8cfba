package main

// This file joins the assignment to the extras in the folder internal. It is no part of the listing, which
// builds and runs without it. It puts its own UI in place of Console, and passes the assignment's rules,
// drawing and messages to the extras, which cannot import package main.

import (
	"errors"
	"math/rand/v2"
	"os"

	"bombs/internal/app"
	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/session"
)

func init() {
	ui = extras{}
	for col := len(columnNames); col < board.MaxSide; col++ {
		columnNames = append(columnNames, board.ColumnName(col))
	}
}

// extras is the UI of the whole program. Its session is nil until a game starts.
type extras struct{ session *session.Session }

func (extras) start() { os.Exit(app.Run(assignment(), os.Args, console.System())) }

func (e extras) showGame(_ *Grid, message string) { e.session.Show(message) }
func (e extras) readOption() string               { return e.session.AskOption() }
func (e extras) readLine(prompt string) string    { return e.session.Ask(prompt) }
func (e extras) confirm(question string) bool     { return e.session.Confirm(question) }
func (e extras) quit(int)                         { e.session.Quit() }

func (e extras) playSquare(_ *Grid, action Action, squares string) string {
	return e.session.Move(board.Action(action), squares)
}

// assignment is the four files, as the extras see them.
func assignment() session.Assignment {
	return session.Assignment{
		Size:  board.Size{Cols: columns, Rows: rows},
		Bombs: bombCount,
		Play: func(s *session.Session, grid board.Grid) string {
			ui = extras{s}
			return play(grid.(*sharedGrid).Grid)
		},
		NewGrid: newSharedGrid,
		PlaceBombs: func(size board.Size, total int, random *rand.Rand) [][]bool {
			grid := newGrid(Size(size), total)
			grid.placeBombs(random)
			return grid.bombs
		},
		ReadSquare: func(text string, size board.Size) (board.Square, string, error) {
			square, rest, problem := readSquare(text, Size(size))
			return board.Square(square), rest, asError(problem)
		},
		ReadAnswer:     readAnswer,
		DrawGrid:       func(grid board.Grid) string { return drawGrid(grid.(*sharedGrid).Grid) },
		DrawScreen:     drawScreen,
		Prompt:         optionPrompt,
		OpeningMessage: openingMessage,
		FullMessage:    fullMessage,
		Endings:        map[board.Status]string{board.Won: wonMessage, board.Lost: lostMessage},
	}
}

func asError(problem string) error {
	if problem == "" {
		return nil
	}
	return errors.New(problem)
}

// A sharedGrid makes the assignment's Grid a board.Grid.
type sharedGrid struct {
	*Grid
	cells [][]board.Cell // what shown holds, in the form that the extras read
}

func newSharedGrid(size board.Size, total int) board.Grid {
	g := &sharedGrid{Grid: newGrid(Size(size), total), cells: board.Table[board.Cell](size)}
	g.fillCells()
	return g
}

func (g *sharedGrid) Lay(bombs [][]bool)            { g.bombs = bombs }
func (g *sharedGrid) Cells() [][]board.Cell         { return g.cells }
func (g *sharedGrid) Counts() (revealed, marks int) { return g.revealed, g.marks }

func (g *sharedGrid) Status() board.Status {
	switch {
	case g.lost:
		return board.Lost
	case g.Won():
		return board.Won
	}
	return board.Playing
}

func (g *sharedGrid) Play(action board.Action, s board.Square) error {
	problem := g.Grid.Play(Action(action), Square(s))
	g.cells[s.Row][s.Col] = cellOf(g.shown[s.Row][s.Col])
	if g.lost { // every bomb now shows
		g.fillCells()
	}
	return asError(problem)
}

func (g *sharedGrid) Clone() board.Grid {
	twin := &sharedGrid{Grid: new(Grid)}
	twin.Restore(g)
	return twin
}

// Restore shares the array of bombs with the saved grid, because no move changes it.
func (g *sharedGrid) Restore(saved board.Grid) {
	from := saved.(*sharedGrid)
	*g.Grid = *from.Grid
	g.shown = board.Copy(from.shown)
	g.cells = board.Copy(from.cells)
}

func (g *sharedGrid) fillCells() {
	for row, symbols := range g.shown {
		for col, symbol := range symbols {
			g.cells[row][col] = cellOf(symbol)
		}
	}
}

func cellOf(symbol byte) board.Cell {
	switch symbol {
	case hidden:
		return board.Hidden
	case marked:
		return board.Marked
	case bomb:
		return board.Bomb
	}
	return board.Cell(symbol)
}
