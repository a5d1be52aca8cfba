package board

// This file builds lists, rectangles, rows and columns out of single references.

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"bombs/internal/words"
)

// maxCover bounds the work that one line can ask for, by repeating a large rectangle.
const maxCover = 10 * MaxSide * MaxSide

const (
	blanks     = " \t"
	separators = blanks + ","
)

// One reads a text that is one square and no more.
func (read SquareReader) One(text string, size Size) (Square, error) {
	square, rest, err := read(text, size)
	if err == nil && strings.TrimSpace(rest) != "" {
		return square, fmt.Errorf("%s is not just one square. %s", words.Quote(text), size.Allowed())
	}
	return square, err
}

// Areas reads a list of one or more squares and rectangles, such as "a1 b2:c3".
func (read SquareReader) Areas(text string, size Size) ([]Area, error) {
	from, text, err := read(text, size)
	if err != nil {
		return nil, err
	}
	var areas []Area
	cover := 0
	for {
		area := Single(from)
		if corner, found := strings.CutPrefix(strings.TrimLeft(text, blanks), ":"); found {
			to, rest, err := read(corner, size)
			if err != nil {
				return nil, err
			}
			area = Span(from, to)
			text = rest
		}
		cover += area.Size().Squares()
		if cover > maxCover {
			return nil, fmt.Errorf("one line can name at most %d squares, repeats included", maxCover)
		}
		areas = append(areas, area)
		text = strings.TrimLeft(text, separators)
		if text == "" {
			return areas, nil
		}
		if from, text, err = read(text, size); err != nil {
			return nil, err
		}
	}
}

var lineName = regexp.MustCompile(`^(?i:(?:row\s*)?(\d+)|(?:col(?:umn)?\s+)?([a-z]+))$`)

// Line reads the name of a whole row or column: 5, row 5, E, col E or column E.
func (read SquareReader) Line(text string, size Size) (Area, bool) {
	match := lineName.FindStringSubmatch(text)
	if match == nil {
		return Area{}, false
	}
	if row := match[1]; row != "" {
		first, err := read.One("A"+row, size)
		return Span(first, Square{Row: first.Row, Col: size.Cols - 1}), err == nil
	}
	first, err := read.One(match[2]+"1", size)
	return Span(first, Square{Row: size.Rows - 1, Col: first.Col}), err == nil
}

// Allowed says in a sentence which squares there are.
func (z Size) Allowed() string {
	return "Use a column A-" + ColumnName(z.Cols-1) + " and a row 1-" + strconv.Itoa(z.Rows) + "."
}
