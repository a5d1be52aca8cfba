package main

// This file joins the assignment to the extras in the folder internal. It is no part of the listing, which
// builds and runs without it. It puts its own functions in the variables at the top of main.go, and lends the
// assignment's rules, drawing and messages to the extras, which cannot import package main.

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"

	"bombs/internal/app"
	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/screen"
	"bombs/internal/session"
)

func init() {
	start = func() { os.Exit(app.Run(assignment(), os.Args, console.System())) }
	for col := len(columnNames); col < board.MaxSide; col++ {
		columnNames = append(columnNames, board.ColumnName(col))
	}
}

// assignment is the four files, as the extras see them.
func assignment() session.Assignment {
	return session.Assignment{
		Size:    board.Size{Cols: columns, Rows: rows},
		Bombs:   bombCount,
		Play:    playIn,
		NewGrid: newSharedGrid,
		PlaceBombs: func(size board.Size, total int, random *rand.Rand) [][]bool {
			return placeBombs(Size(size), total, random)
		},
		ReadSquare: func(text string, size board.Size) (board.Square, string, error) {
			square, rest, problem := readSquare(text, Size(size))
			return board.Square(square), rest, asError(problem)
		},
		Confirm:        confirm,
		DrawScreen:     drawIn,
		Symbol:         symbolOf,
		Prompt:         optionPrompt,
		OpeningMessage: openingMessage,
		FullMessage:    fullMessage,
		Endings:        map[board.Status]string{board.Won: wonMessage, board.Lost: lostMessage},
	}
}

// playIn runs the assignment's turn loop for one game of a session.
func playIn(s *session.Session) {
	defer replace(&newGame, func(int) *Grid { return s.Start().(*sharedGrid).Grid })()
	defer replace(&makeMove, func(_ *Grid, action Action, squares string) string {
		return s.Move(board.Action(action), squares)
	})()
	defer replace(&otherOption, func(option, rest string) string {
		return s.Extra(option, rest, helpOrRefuse(option, rest))
	})()
	defer replace(&ask, func(prompt string) string { return askIn(s, prompt) })()
	defer replace(&pause, s.Pause)()
	defer replace(&warn, s.WrongAnswer)()
	defer replace(&show, func(_ *Grid, message string) { s.Show(message) })()
	defer replace(&quit, func(int) { s.Quit() })()
	play()
}

// replace gives a variable a new value, and returns a function that puts the old one back.
func replace[T any](variable *T, value T) func() {
	old := *variable
	*variable = value
	return func() { *variable = old }
}

func askIn(s *session.Session, prompt string) string {
	switch prompt {
	case optionPrompt:
		return s.AskOption()
	case quitPrompt:
		return s.AskYesOrNo(prompt)
	}
	return s.Ask(prompt)
}

// drawIn has the assignment draw its screen on a view.
func drawIn(shared board.Grid, view *screen.View) {
	defer replace(&output, io.Writer(view))()
	defer replace(&atTerminal, view.AtTerminal)()
	defer replace(&showGrid, func(grid *Grid) {
		view.DrawGridLike(shared.Cells(), func(w io.Writer) {
			defer replace(&output, w)()
			drawGrid(grid)
		})
	})()
	drawScreen(shared.(*sharedGrid).Grid, strings.TrimSuffix(view.Message, "\n"))
}

func asError(problem string) error {
	if problem == "" {
		return nil
	}
	return errors.New(problem)
}

// A sharedGrid makes the assignment's Grid a board.Grid. A student may choose other characters for the
// squares, so it keeps a translation of them for the extras to read.
type sharedGrid struct {
	*Grid
	cells  [][]board.Cell
	before Grid // its fields before the last move, which are kept here to save an allocation for each move
}

func newSharedGrid(size board.Size, total int) board.Grid {
	g := &sharedGrid{Grid: newGrid(Size(size), total), cells: board.Table[board.Cell](size)}
	g.translate()
	return g
}

func (g *sharedGrid) Lay(bombs [][]bool)            { g.bombs = board.Copy(bombs) }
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

func (g *sharedGrid) Play(action board.Action, s board.Square) (changed bool, message error) {
	g.before = *g.Grid
	message = asError(g.Grid.Play(Action(action), Square(s)))
	g.cells[s.Row][s.Col] = cellOf(g.shown[s.Row][s.Col])
	if g.lost || g.revealed > g.before.revealed+1 || g.marks > g.before.marks+1 { // other squares have changed too
		g.translate()
	}
	// A student may have added fields to Grid, such as a number of lives, so they cannot be named here.
	return message == nil || !reflect.DeepEqual(&g.before, g.Grid), message
}

func (g *sharedGrid) Clone() board.Grid {
	twin := &sharedGrid{Grid: new(Grid)}
	twin.Restore(g)
	return twin
}

// Restore copies the fields of Grid, and its two arrays. A third array would have to be copied here too.
func (g *sharedGrid) Restore(saved board.Grid) {
	from := saved.(*sharedGrid)
	*g.Grid = *from.Grid
	g.bombs = board.Copy(from.bombs)
	g.shown = board.Copy(from.shown)
	g.cells = board.Copy(from.cells)
}

func (g *sharedGrid) translate() {
	for row, symbols := range g.shown {
		for col, symbol := range symbols {
			g.cells[row][col] = cellOf(symbol)
		}
	}
}

func cellOf(symbol byte) board.Cell {
	switch {
	case symbol == marked:
		return board.Marked
	case symbol == bomb:
		return board.Bomb
	case board.Cell(symbol).Revealed():
		return board.Cell(symbol)
	}
	return board.Hidden
}

func symbolOf(cell board.Cell) byte {
	switch cell {
	case board.Hidden:
		return hidden
	case board.Marked:
		return marked
	case board.Bomb:
		return bomb
	}
	return byte(cell)
}
