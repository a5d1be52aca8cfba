package screen

// This file draws the grids that the assignment cannot: part of a board, a board whose names are wider than
// its squares, odds, dots and colours.

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"bombs/internal/board"
)

// DrawGrid draws the column names, the numbered rows between two borders, and the caption.
func (v *View) DrawGrid(cells [][]board.Cell) {
	var text bytes.Buffer
	endLine := func() {
		text.Truncate(len(bytes.TrimRight(text.Bytes(), " ")))
		text.WriteByte('\n')
	}
	for line := range v.letterLines() {
		text.WriteString(strings.Repeat(" ", v.Margin+1))
		for col := v.Left; col <= v.Right; col++ {
			text.WriteString(v.paintColumn(col, line, board.ColumnName(col)))
			text.WriteByte(' ')
		}
		endLine()
	}
	border := strings.Repeat("-", v.Margin) + "+" + strings.Repeat("-", v.width()) + "\n"
	text.WriteString(border)
	for row := v.Top; row <= v.Bottom; row++ {
		text.WriteString(v.paintRow(row, fmt.Sprintf("%*d", v.Margin, row+1)))
		text.WriteByte('|')
		for col := v.Left; col <= v.Right; col++ {
			text.WriteString(v.paintSquare(board.Square{Row: row, Col: col}, cells[row][col]))
			text.WriteByte(' ')
		}
		endLine()
	}
	text.WriteString(border + v.Caption)
	text.WriteTo(v)
}

// DrawGridLike leaves the grid to the assignment's own drawing wherever that can show it. Colour is added only
// if the two drawings agree, so that a student who has changed the drawing sees the change.
func (v *View) DrawGridLike(cells [][]board.Cell, assignments func(io.Writer)) {
	whole := v.Right-v.Left+1 == v.size.Cols && v.Bottom-v.Top+1 == v.size.Rows
	narrow := v.letterLines() == 1 && v.Margin == narrowestMargin
	if !whole || !narrow || v.Odds != nil || v.Dotted || v.Palette.Colour && v.agreesWith(cells, assignments) {
		v.DrawGrid(cells)
	} else {
		assignments(v)
	}
}

func (v *View) agreesWith(cells [][]board.Cell, assignments func(io.Writer)) bool {
	var ours, theirs strings.Builder
	plain := *v
	plain.Writer = &ours
	plain.Palette = Palette{}
	plain.DrawGrid(cells)
	assignments(&theirs)
	return ours.String() == theirs.String()
}
