package screen

// This file adds colour to the assignment's own picture of the grid.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
)

// IsClassic reports whether the assignment's own drawing can show this view.
func (v *View) IsClassic() bool {
	narrow := v.NameHeight(v.size.Cols-1) == 1 && v.Margin == narrowestMargin
	return v.Part == v.size.Whole() && narrow && v.Odds == nil && !v.Dotted
}

// rowNumber matches the start of a line of the grid, up to the end of its number.
var rowNumber = regexp.MustCompile(`^\D*(\d+)`)

// AddColour paints the assignment's picture of the grid. It finds a square as a player does: under the letter of its
// column, on the line that starts with the number of its row. So it also works on a drawing that has been changed.
func (v *View) AddColour(picture string, cells [][]board.Cell) string {
	if !v.Palette.Colour {
		return picture
	}
	lines := strings.Split(picture, "\n")
	var letterAt []int
	row := 0
	for i, line := range lines {
		characters := strings.Split(line, "")
		number := rowNumber.FindStringSubmatch(line)
		switch {
		case letterAt == nil:
			letterAt = v.findLetters(characters)
			for col, x := range letterAt {
				characters[x] = v.paintColumn(col, 0, characters[x])
			}
			lines[i] = strings.Join(characters, "")
		case row < v.size.Rows && number != nil && number[1] == strconv.Itoa(row+1):
			painted := v.paintSquares(characters, letterAt, row, cells[row])
			if squares, found := strings.CutPrefix(painted, number[0]); found {
				painted = v.paintRow(row, number[0]) + squares
			}
			lines[i] = painted
			row++
		}
	}
	return strings.Join(lines, "\n")
}

// findLetters returns where each column's letter is in a line, or nil if the line does not have them all in order.
func (v *View) findLetters(characters []string) (letterAt []int) {
	for x, character := range characters {
		if len(letterAt) < v.size.Cols && character == board.ColumnName(len(letterAt)) {
			letterAt = append(letterAt, x)
		}
	}
	if len(letterAt) < v.size.Cols {
		return nil
	}
	return letterAt
}

// paintSquares paints the characters of a row that stand under the column letters. The line may stop short of its
// last squares, if they are blank.
func (v *View) paintSquares(characters []string, letterAt []int, row int, cells []board.Cell) string {
	missing := max(letterAt[len(letterAt)-1]+1-len(characters), 0)
	characters = append(characters, slices.Repeat([]string{" "}, missing)...)
	for col, x := range letterAt {
		characters[x] = v.Palette.Paint(v.style(board.Square{Row: row, Col: col}, cells[col]), characters[x])
	}
	return strings.TrimRight(strings.Join(characters, ""), " ")
}
