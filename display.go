package main

// This file draws the game. A view holds the squares that the player sees and the part of them that
// fits in the window. Its Paint functions add colour, where there is any.

import (
	"bytes"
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
		text := bytes.NewBufferString(strings.Repeat(" ", view.Margin+1))
		for col := view.Left; col <= view.Right; col++ {
			text.WriteString(view.PaintColumn(col, line, board.ColumnName(col)))
			text.WriteByte(' ')
		}
		fmt.Fprintln(out, strings.TrimRight(text.String(), " "))
	}
}

// drawBorder draws a line such as --+-------.
func drawBorder(out io.Writer, view *screen.View) {
	fmt.Fprintln(out, strings.Repeat("-", view.Margin)+"+"+strings.Repeat("-", view.Width()))
}

// drawRow draws a row's number and its squares.
func drawRow(out io.Writer, view *screen.View, row int) {
	number := fmt.Sprintf("%*d", view.Margin, row+1)
	text := bytes.NewBufferString(view.PaintRow(row, number) + "|")
	for col := view.Left; col <= view.Right; col++ {
		text.WriteString(view.PaintSquare(row, col, symbol(view.Cells[row][col])))
		text.WriteByte(' ')
	}
	fmt.Fprintln(out, strings.TrimRight(text.String(), " "))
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
