// Bombs is a minesweeper that is played at a prompt.
//
// The assignment is four files: main.go has the turn loop, prompt.go reads what the player types,
// grid.go has the rules, and display.go draws the screen. The folder internal holds extras that the
// assignment did not ask for. The variable game is the link to them, and to the keyboard and screen.
package main

import (
	"errors"
	"strings"

	"bombs/internal/app"
	"bombs/internal/board"
	"bombs/internal/session"
)

// main plays each game that the player asks for. Usually there is just one.
func main() {
	size := board.Size{Cols: columns, Rows: rows}
	for game := range app.Games(size, bombCount, shared) { // one game each time round
		play(game)
	}
}

// play hides the bombs in a new grid, and then goes round the turn loop until the player leaves.
func play(game *session.Session) {
	grid := newGrid(game.Size(), game.BombCount())
	bombs := placeBombs(game.Size(), game.BombCount(), game.Random())
	grid.Lay(bombs)
	game.Start(grid, bombs) // game keeps this grid, and makes the moves on it

	for game.GoesOn() {
		drawScreen(grid.shown, game.View())
		switch grid.Status() {
		case board.Playing:
			problem := takeTurn(game)
			if problem != nil {
				game.Report(problem) // the next screen shows it under the grid
			}
		case board.Won:
			game.End(closingMessage(board.Won) + " Press a key. ")
		case board.Lost:
			game.End(closingMessage(board.Lost) + " Press a key to exit. ")
		}
	}
}

// takeTurn asks for an option and carries it out. It returns what was wrong with the player's input,
// or nil if nothing was.
func takeTurn(game *session.Session) error {
	option, rest, problem := readOption(game)
	if problem != nil {
		return problem
	}
	switch strings.ToLower(option) {
	case "":
		return nil
	case "r", "reveal":
		return move(game, board.Reveal, rest)
	case "m", "mark", "flag":
		return move(game, board.Mark, rest)
	case "u", "unmark":
		return move(game, board.Unmark, rest)
	case "x", "exit", "quit":
		return exit(game, rest)
	default:
		return game.Extra(option, rest) // refuses the option, unless it names one of the extras
	}
}

// move finds out which square the player means, and then reveals, marks or unmarks it. The player may
// have typed the square after the option, as in "R E5".
func move(game *session.Session, action board.Action, typed string) error {
	reference, problem := readReference(game, typed)
	if problem != nil {
		return problem
	}
	square, moreSquares, problem := readSquare(reference, game.Size())
	if problem != nil {
		return problem
	}
	// The move passes through internal, so that it can be recorded and undone. Move calls the grid's
	// Play, in grid.go, for this square and for any more that are on the line.
	return game.Move(action, square, moreSquares)
}

// exit leaves the game, if the player is sure.
func exit(game *session.Session, rest string) error {
	if rest != "" {
		return errors.New("type exit by itself, with nothing after it")
	}
	if confirm(game, quitPrompt) {
		game.Quit()
	}
	return nil
}

// closingMessage is what the player is told when the game is over.
func closingMessage(status board.Status) string {
	switch status {
	case board.Won:
		return "GAME OVER. WELL DONE. All bombs found."
	case board.Lost:
		return "BOOM! You hit a bomb. GAME OVER."
	}
	return ""
}

// shared lets the extras use these parts of the assignment too, so that they need no copy of them.
// It holds what C calls function pointers, so these functions must keep the parameters that they have.
// A board.Grid is anything that has the methods of Grid.
var shared = session.Shared{
	NewGrid:        func(size board.Size, total int) board.Grid { return newGrid(size, total) },
	PlaceBombs:     placeBombs,
	ReadLine:       readLine,
	ReadSquare:     readSquare,
	Confirm:        confirm,
	DrawScreen:     drawScreen,
	DrawGrid:       drawGrid,
	ClosingMessage: closingMessage,
	Prompt:         optionPrompt,
}
