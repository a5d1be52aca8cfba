package main

// This file draws the game. A view holds the squares that the player sees and the part of them that
// fits in the window. Its Paint functions add colour, where there is any.

import (
	"fmt"
	"io"
	"strings"

	"bombs/internal/board"
	"bombs/internal/screen"
)

const title = "Bombs Game"

// drawScreen draws all that stands above the prompt.
func drawScreen(out io.Writer, view *screen.View) {
	clearScreen(out, view.AtTerminal)
	fmt.Fprintln(out, title)
	fmt.Fprintln(out, strings.Repeat("=", len(title)))
	fmt.Fprintln(out)
	drawGrid(out, view)
	fmt.Fprintln(out, view.Caption)
	fmt.Fprint(out, view.Message)
}

// clearScreen sends a terminal the codes that move the cursor to the top left and wipe the screen.
// Output to a file or a pipe gets a blank line instead.
func clearScreen(out io.Writer, atTerminal bool) {
	if atTerminal {
		fmt.Fprint(out, "\x1b[H\x1b[2J")
	} else {
		fmt.Fprintln(out)
	}
}

// drawGrid draws the column letters, and then the numbered rows between two borders.
func drawGrid(out io.Writer, view *screen.View) {
	drawLetters(out, view)
	drawBorder(out, view)
	for row := view.Top; row <= view.Bottom; row++ {
		drawRow(out, view, row)
	}
	drawBorder(out, view)
}

// drawLetters draws the names of the columns. They take one line, unless there are columns after Z.
func drawLetters(out io.Writer, view *screen.View) {
	for line := 0; line < view.LetterLines(); line++ {
		letters := make([]string, view.Right-view.Left+1)
		for col := view.Left; col <= view.Right; col++ {
			letters[col-view.Left] = view.PaintColumn(col, line, board.ColumnName(col))
		}
		drawLine(out, strings.Repeat(" ", view.Margin+1), letters)
	}
}

// drawBorder draws a line such as --+-------.
func drawBorder(out io.Writer, view *screen.View) {
	fmt.Fprintln(out, strings.Repeat("-", view.Margin)+"+"+strings.Repeat("-", view.Width()))
}

// drawRow draws a row's number and its squares.
func drawRow(out io.Writer, view *screen.View, row int) {
	number := fmt.Sprintf("%*d", view.Margin, row+1)
	squares := make([]string, view.Right-view.Left+1)
	for col := view.Left; col <= view.Right; col++ {
		squares[col-view.Left] = view.PaintSquare(row, col, symbol(view.Cells[row][col]))
	}
	drawLine(out, view.PaintRow(row, number)+"|", squares)
}

// drawLine draws start and then the items, with a space between each two but none at the end.
func drawLine(out io.Writer, start string, items []string) {
	line := start + strings.Join(items, " ")
	fmt.Fprintln(out, strings.TrimRight(line, " "))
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
