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

// Each name on the left holds the function on its right, as a function pointer does in C. So to
// call ask is to call readLine. A test, or a larger program, can put another function in its place.
var (
	start       = play
	newGame     = randomGrid
	makeMove    = playSquare
	otherOption = helpOrRefuse
	ask         = readLine
	pause       = readKey
	warn        = printLine
	show        = showGame
	showGrid    = drawGrid
	quit        = os.Exit
)

func main() {
	start()
}

// play is one game. It goes round the turn loop until the game is won or lost.
func play() {
	grid := newGame(bombCount)
	message := openingMessage(grid.total)
	for {
		show(grid, message)
		if grid.lost {
			pause(lostMessage + " Press a key to exit. ")
			return
		}
		if grid.Won() {
			pause(wonMessage + " Press a key. ")
			return
		}
		message = takeTurn(grid)
	}
}

// randomGrid makes a grid that hides the given number of bombs, in new places for every game.
func randomGrid(total int) *Grid {
	// PCG is a way to make random numbers. It is given two new seeds, as srand is given one in C.
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	grid := newGrid(Size{Cols: columns, Rows: rows}, total)
	grid.bombs = placeBombs(grid.size, total, random)
	return grid
}

// takeTurn asks for an option and carries it out.
func takeTurn(grid *Grid) string {
	line := ask(optionPrompt)
	if line == "" {
		return ""
	}
	// A common slip is to type a square with no option before it.
	square, more, problem := readSquare(line, grid.size)
	if problem == "" && more == "" {
		name := square.Name()
		return name + " is a square, not an option. To reveal it, type R " + name + "."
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
	default:
		return otherOption(option, rest)
	}
}

// move asks for a grid reference, unless one was typed after the option, and then makes the move.
func move(grid *Grid, action Action, reference string) string {
	if reference == "" {
		example := Square{Row: rows - 1, Col: (columns - 1) / 2} // the middle of the last row
		reference = ask(fmt.Sprintf(squarePrompt, example.Name()))
	}
	if reference == "" {
		return "No square was given. " + allowed(grid.size)
	}
	return makeMove(grid, action, reference)
}

// playSquare reveals, marks or unmarks the square that a grid reference names.
func playSquare(grid *Grid, action Action, reference string) string {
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
	if confirm(quitPrompt) {
		quit(0)
	}
	return ""
}

// helpOrRefuse answers an option that is not R, M, U or X. It has no use for the rest.
func helpOrRefuse(option, _ string) string {
	if option == "?" {
		return instructions
	}
	return `"` + shorten(option) + `" is not an option. Choose R, M, U or X, or type ? for help.`
}
