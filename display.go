package main

// This file draws the game. Everything is printed to a view, as fprintf prints to a FILE in C. The view's
// Top, Bottom, Left and Right are the rows and columns that fit in the window, and its Margin is the
// width of the row numbers. Its Paint methods add colour to a piece of text.

import (
	"bytes"
	"fmt"
	"strings"

	"bombs/internal/board"
	"bombs/internal/screen"
)

const title = "Bombs Game"

// drawScreen draws everything above the prompt: the title, the grid, and a message if there is one.
func drawScreen(cells [][]board.Cell, view *screen.View) {
	clearScreen(view)
	fmt.Fprintln(view, title)
	fmt.Fprintln(view, strings.Repeat("=", len(title)))
	fmt.Fprintln(view)
	drawGrid(cells, view)
	fmt.Fprintln(view, view.Caption) // a blank line, unless the grid is too large for the window
	fmt.Fprint(view, view.Message)
	view.Flush() // like fflush, so that whatever is printed next comes under the grid
}

// clearScreen sends a terminal the codes that move the cursor to the top left and wipe the screen.
// Output to a file or a pipe gets a blank line instead.
func clearScreen(view *screen.View) {
	if view.AtTerminal {
		fmt.Fprint(view, "\x1b[H\x1b[2J")
	} else {
		fmt.Fprintln(view)
	}
}

// drawGrid draws the column letters, and then the numbered rows between two borders.
func drawGrid(cells [][]board.Cell, view *screen.View) {
	drawLetters(view)
	drawBorder(view)
	for row := view.Top; row <= view.Bottom; row++ {
		drawRow(cells, row, view)
	}
	drawBorder(view)
}

// drawLetters draws the names of the columns. They take one line, unless there are columns after Z.
func drawLetters(view *screen.View) {
	for line := 0; line < view.LetterLines(); line++ {
		text := bytes.NewBufferString(strings.Repeat(" ", view.Margin+1))
		for col := view.Left; col <= view.Right; col++ {
			text.WriteString(view.PaintColumn(col, line, board.ColumnName(col)))
			text.WriteByte(' ')
		}
		fmt.Fprintln(view, strings.TrimRight(text.String(), " "))
	}
}

// drawBorder draws a line such as --+-------.
func drawBorder(view *screen.View) {
	fmt.Fprintln(view, strings.Repeat("-", view.Margin)+"+"+strings.Repeat("-", view.Width()))
}

// drawRow draws a row's number and its squares.
func drawRow(cells [][]board.Cell, row int, view *screen.View) {
	number := fmt.Sprintf("%*d", view.Margin, row+1)
	text := bytes.NewBufferString(view.PaintRow(row, number) + "|")
	for col := view.Left; col <= view.Right; col++ {
		cell := cells[row][col]
		text.WriteString(view.PaintSquare(row, col, cell, symbol(cell)))
		text.WriteByte(' ')
	}
	fmt.Fprintln(view, strings.TrimRight(text.String(), " "))
}

// symbol is the character that stands for a square.
func symbol(cell board.Cell) string {
	switch cell {
	case board.Hidden:
		return " "
	case board.Marked:
		return "X"
	case board.Bomb:
		return "*"
	}
	return cell.String() // a digit
}
