// Bombs is a minesweeper that is played at a prompt.
//
// The program is four files: main.go has the turn loop, prompt.go reads what the player types,
// grid.go has the rules, and display.go draws the screen.
//
// A function that may have something to tell the player returns that message as a string, which is
// "" if all went well. The turn loop shows it under the grid.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// A UI, or user interface, is the functions that deal with the player. Console has all of them, so
// to follow a call such as ui.readLine, look for "func (Console) readLine". Another type can take
// the place of Console: the tests use one whose quit does not end the whole program.
type UI interface {
	start()
	showGame(grid *Grid, message string)
	readOption() string
	readLine(prompt string) string
	confirm(question string) bool
	playSquare(grid *Grid, action Action, reference string) string
	quit(status int)
}

type Console struct{}

var ui UI = Console{}

func main() {
	ui.start()
}

// start makes the grid that the program's arguments ask for, plays it, and waits for a key.
func (Console) start() {
	grid := randomGrid(bombCount)
	if len(os.Args) == 3 && os.Args[1] == "--board" {
		grid = readBoard(os.Args[2])
	} else if len(os.Args) > 1 {
		fail(badArguments, "Usage: bombs [--board FILE]")
	}
	ending := play(grid)
	readKey(ending)
}

// randomGrid makes a grid that hides the given number of bombs, in new places for every game.
func randomGrid(total int) *Grid {
	grid := newGrid(Size{Cols: columns, Rows: rows}, total)
	// PCG is a way to make random numbers. It is given two new seeds, as srand is given one in C.
	grid.placeBombs(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return grid
}

// play goes round the turn loop until the game is won or lost. It returns the closing prompt.
func play(grid *Grid) string {
	message := openingMessage(grid.total)
	for {
		ui.showGame(grid, message)
		if grid.lost {
			return lostMessage + " Press a key to exit. "
		}
		if grid.Won() {
			return wonMessage + " Press a key. "
		}
		message = takeTurn(grid)
	}
}

// takeTurn asks for an option and carries it out.
func takeTurn(grid *Grid) string {
	line := ui.readOption()
	if line == "" {
		return ""
	}
	option := strings.Fields(line)[0]             // the first word
	rest := strings.TrimSpace(line[len(option):]) // what follows it, such as the E5 of "R E5"
	switch strings.ToLower(option) {
	case "r", "reveal":
		return move(grid, Reveal, rest)
	case "m", "mark", "flag":
		return move(grid, Mark, rest)
	case "u", "unmark":
		return move(grid, Unmark, rest)
	case "x", "exit", "quit":
		return exit(rest)
	case "?":
		return instructions
	}
	// A common slip is to type a square with no option before it.
	square, more, problem := readSquare(line, grid.size)
	if problem == "" && more == "" {
		name := square.Name()
		return name + " is a square, not an option. To reveal it, type R " + name + "."
	}
	return `"` + shorten(option) + `" is not an option. Choose R, M, U or X, or type ? for help.`
}

// move asks for a grid reference, unless one was typed after the option, and then makes the move.
func move(grid *Grid, action Action, reference string) string {
	if reference == "" {
		// The example is E10, or the nearest square to it on a smaller grid.
		example := Square{Row: min(9, grid.size.Rows-1), Col: min(4, grid.size.Cols-1)}
		reference = ui.readLine(fmt.Sprintf(squarePrompt, example.Name()))
	}
	if reference == "" {
		return "No square was given. " + allowed(grid.size)
	}
	return ui.playSquare(grid, action, reference)
}

// playSquare reveals, marks or unmarks the square that a grid reference names.
func (Console) playSquare(grid *Grid, action Action, reference string) string {
	square, more, problem := readSquare(reference, grid.size)
	if problem != "" {
		return problem
	}
	if strings.Trim(more, gaps) != "" {
		return "Name just one square. " + allowed(grid.size)
	}
	return grid.Play(action, square)
}

// exit ends the program, if the player is sure.
func exit(rest string) string {
	if rest != "" {
		return "Type exit by itself, with nothing after it."
	}
	if ui.confirm(quitPrompt) {
		ui.quit(0)
	}
	return ""
}

func (Console) quit(status int) { os.Exit(status) }

// fail prints why the program cannot go on, and ends it.
func fail(status int, why string) {
	fmt.Fprintln(errorOutput, why)
	ui.quit(status)
}
