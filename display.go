package main

// This file draws the game.

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/chzyer/readline"
)

const (
	title       = "Bombs Game"
	wonMessage  = "GAME OVER. WELL DONE. All bombs found."
	lostMessage = "BOOM! You hit a bomb. GAME OVER."
	fullMessage = "No square is blank, but at least one mark is not on a bomb."

	instructions = `R reveals a square. Its number counts the bombs in the eight squares round it.
M marks a square that you think is a bomb, U takes a mark off, and X exits.
Name a square by its column and then its row: A1 is the top left.
To win, reveal every safe square and mark every bomb. Revealing a bomb loses.`
)

// These are where text is printed, like stdout and stderr in C.
var output io.Writer = os.Stdout
var errorOutput io.Writer = os.Stderr

// openingMessage is what stands under the first grid.
func openingMessage(total int) string {
	if total == 1 {
		return "There is 1 bomb to find. Type ? for help."
	}
	return fmt.Sprintf("There are %d bombs to find. Type ? for help.", total)
}

// showGame prints the screen. If the grid is full but the game is not won, it also says why.
func (Console) showGame(grid *Grid, message string) {
	if grid.Full() && !grid.Won() && !grid.lost {
		message = strings.TrimSpace(message + "\n" + fullMessage)
	}
	clearScreen()
	fmt.Fprint(output, drawScreen(drawGrid(grid), message))
}

// clearScreen wipes the terminal. Where that cannot be done, it prints a blank line instead.
func clearScreen() {
	if canEdit {
		readline.ClearScreen(readline.Stdout) // this only moves the cursor to the top left
		fmt.Fprint(readline.Stdout, "\x1b[J") // the code for "wipe everything after the cursor"
	} else {
		printLine("")
	}
}

// drawScreen returns everything above the prompt: the title, the grid's picture, and any message.
func drawScreen(picture, message string) string {
	if message != "" {
		message += "\n"
	}
	return title + "\n" + strings.Repeat("=", len(title)) + "\n\n" + picture + "\n" + message
}

// drawGrid returns the column letters, and then the numbered rows between two borders.
func drawGrid(grid *Grid) string {
	letters := strings.Join(columnNames[:grid.size.Cols], " ")
	border := "--+" + strings.Repeat("-", len(letters)) + "\n"
	picture := make([]byte, 0, 512) // empty, with room set aside so that it seldom has to grow
	picture = append(picture, "   "+letters+"\n"+border...)
	for row := 0; row < grid.size.Rows; row++ {
		picture = fmt.Appendf(picture, "%2d|", row+1)
		for col := 0; col < grid.size.Cols; col++ {
			picture = append(picture, grid.shown[row][col], ' ')
		}
		picture = append(bytes.TrimRight(picture, " "), '\n') // no line ends with spaces
	}
	return string(picture) + border
}

// printLine prints some text and a line end, like puts in C.
func printLine(text string) {
	fmt.Fprintln(output, text)
}

// shorten makes something that was typed fit to be repeated in a message.
func shorten(text string) string {
	const longest = 24
	characters := []rune(text)
	if len(characters) > longest {
		text = string(characters[:longest]) + "..."
	}
	return visible(text)
}

// visible spells out each character that a terminal would obey and not show, such as \t for Tab.
func visible(text string) string {
	quoted := strconv.QuoteToGraphic(text) // a string as Go writes it; the rest removes its quoting
	text = strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
	return strings.ReplaceAll(text, `\\`, `\`)
}
