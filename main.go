// Bombs is a minesweeper that is played at a prompt.
//
// The assignment is four files: main.go (the turn loop), prompt.go (input), grid.go (the rules) and
// display.go (output). The folder internal wraps them in all that the assignment did not ask for.
// To follow docs/flowchart.md, start at play.
package main

import (
	"errors"
	"strings"

	"bombs/internal/app"
	"bombs/internal/board"
	"bombs/internal/session"
)

// Go cannot import package main, so this hands its functions to the rest of the program.
var assignment = session.Assignment{
	Size:           board.Size{Cols: columns, Rows: rows},
	Bombs:          bombCount,
	Play:           play,
	Prompt:         optionPrompt,
	ClosingMessage: closingMessage,
	ReadLine:       readLine,
	ReadSquare:     readSquare,
	Confirm:        confirm,
	NewGrid:        newGrid,
	PlaceBombs:     placeBombs,
	ClearScreen:    clearScreen,
	DrawScreen:     drawScreen,
	DrawGrid:       drawGrid,
}

// main has a grid made by newGrid, and then has play called.
func main() {
	app.Main(assignment)
}

// play is the turn loop. A turn that goes wrong changes nothing, and the next screen says why.
func play(game *session.Session) {
	var problem error
	for game.Status() == board.Playing {
		game.Show(problem) // calls drawScreen
		problem = takeTurn(game)
	}
	endGame(game)
}

// takeTurn asks for an option, and carries it out.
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
		return game.Extra(option, rest) // refuses it, unless it is a command beyond the assignment
	}
}

// move reveals, marks or unmarks a square. The reference is what was typed after the option.
func move(game *session.Session, action board.Action, reference string) error {
	reference, problem := readReference(game, reference)
	if problem != nil {
		return problem
	}
	square, more, problem := readSquare(reference, game.Size())
	if problem != nil {
		return problem
	}
	// This calls the grid's Reveal, Mark or Unmark, for the square and for any more on the line.
	// Just before the first reveal it calls placeBombs.
	return game.Play(action, square, more)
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

// endGame draws the last screen of a game that is won or lost, and waits for a key.
func endGame(game *session.Session) {
	if game.Status() == board.Won {
		game.End(closingMessage(board.Won) + " Press a key. ")
	} else if game.Status() == board.Lost {
		game.End(closingMessage(board.Lost) + " Press a key to exit. ")
	}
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
