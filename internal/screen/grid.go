package screen

// This file draws the grids that the assignment cannot: part of a board, a board whose names are wider than
// its squares, odds, dots and colours.

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"bombs/internal/board"
)

// DrawGrid draws the column names, the numbered rows between two borders, and the caption.
func (v *View) DrawGrid(cells [][]board.Cell) string {
	from, to := v.Part.From, v.Part.To
	var text bytes.Buffer
	endLine := func() {
		text.Truncate(len(bytes.TrimRight(text.Bytes(), " ")))
		text.WriteByte('\n')
	}
	for line := range v.NameHeight(to.Col) {
		text.WriteString(strings.Repeat(" ", v.Margin+1))
		for col := from.Col; col <= to.Col; col++ {
			text.WriteString(v.paintColumn(col, line, board.ColumnName(col)))
			text.WriteByte(' ')
		}
		endLine()
	}
	border := strings.Repeat("-", v.Margin) + "+" + strings.Repeat("-", v.width()) + "\n"
	text.WriteString(border)
	for row := from.Row; row <= to.Row; row++ {
		text.WriteString(v.paintRow(row, fmt.Sprintf("%*d", v.Margin, row+1)))
		text.WriteByte('|')
		for col := from.Col; col <= to.Col; col++ {
			text.WriteString(v.paintSquare(board.Square{Row: row, Col: col}, cells[row][col]))
			text.WriteByte(' ')
		}
		endLine()
	}
	text.WriteString(border + v.Caption)
	return text.String()
}

var borderLine = regexp.MustCompile(`(?m)^-+\+-+\n`)

// WithoutBorders takes the two borders out of a picture of the grid.
func WithoutBorders(picture string) string { return borderLine.ReplaceAllString(picture, "") }
