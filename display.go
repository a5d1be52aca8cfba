package main

// This file draws the game.

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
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

// output is where everything is printed, like stdout in C.
var output io.Writer = os.Stdout

// openingMessage is what stands under the first grid.
func openingMessage(total int) string {
	if total == 1 {
		return "There is 1 bomb to find. Type ? for help."
	}
	return fmt.Sprintf("There are %d bombs to find. Type ? for help.", total)
}

// showGame draws the screen. If the grid is full but the game is not won, it also says why.
func showGame(grid *Grid, message string) {
	if grid.Full() && !grid.Won() && !grid.lost {
		message = strings.TrimSpace(message + "\n" + fullMessage)
	}
	drawScreen(grid, message)
}

// drawScreen draws everything above the prompt: the title, the grid, and any message.
func drawScreen(grid *Grid, message string) {
	clearScreen()
	printLine(title)
	printLine(strings.Repeat("=", len(title)))
	printLine("")
	showGrid(grid)
	printLine("")
	if message != "" {
		printLine(message)
	}
}

// clearScreen sends a terminal the codes that move the cursor to the top left and wipe the screen.
// A file or a pipe gets a blank line instead.
func clearScreen() {
	if atTerminal {
		fmt.Fprint(output, "\x1b[H\x1b[2J")
	} else {
		printLine("")
	}
}

// drawGrid draws the column letters, and then the numbered rows between two borders.
func drawGrid(grid *Grid) {
	letters := strings.Join(columnNames[:grid.size.Cols], " ")
	border := "--+" + strings.Repeat("-", len(letters))
	printLine("   " + letters)
	printLine(border)
	for row := 0; row < grid.size.Rows; row++ {
		drawRow(grid, row)
	}
	printLine(border)
}

// drawRow draws a row's number and its squares, with no spaces at the end of the line.
func drawRow(grid *Grid, row int) {
	var squares []byte
	for col := 0; col < grid.size.Cols; col++ {
		squares = append(squares, grid.shown[row][col], ' ')
	}
	fmt.Fprintf(output, "%2d|%s\n", row+1, strings.TrimRight(string(squares), " "))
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
	var result strings.Builder
	for _, character := range text {
		if strconv.IsGraphic(character) {
			result.WriteRune(character)
		} else {
			result.WriteString(strings.Trim(strconv.QuoteRune(character), "'"))
		}
	}
	return result.String()
}
