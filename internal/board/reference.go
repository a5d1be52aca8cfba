package board

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"bombs/internal/words"
)

// maxCover bounds the work that one line can ask for, by repeating a large rectangle.
const maxCover = 10 * MaxSide * MaxSide

// ErrNotSquare is wrapped by the error for text that does not have the shape of a square's name.
var ErrNotSquare = errors.New("is not a grid reference")

// ParseSquare reads one square, however spelt: E5, e 5, E,5 or 5E.
func (z Size) ParseSquare(text string) (Square, error) {
	s, rest, err := z.cutSquare(text)
	if err == nil && strings.TrimSpace(rest) != "" {
		return s, z.notSquare(text)
	}
	return s, err
}

// ParseAreas reads a list of one or more squares and rectangles, such as "a1 b2:c3".
func (z Size) ParseAreas(text string) ([]Area, error) {
	var areas []Area
	for cover := 0; text != "" || areas == nil; text = strings.TrimLeft(text, separators) {
		from, rest, err := z.cutSquare(text)
		if err != nil {
			return nil, err
		}
		area := Single(from)
		if corner, found := strings.CutPrefix(strings.TrimLeft(rest, blanks), ":"); found {
			var to Square
			if to, rest, err = z.cutSquare(corner); err != nil {
				return nil, err
			}
			area = Span(from, to)
		}
		if cover += area.Size().Squares(); cover > maxCover {
			return nil, fmt.Errorf("one line can name at most %d squares, repeats included", maxCover)
		}
		areas, text = append(areas, area), rest
	}
	return areas, nil
}

var lineName = regexp.MustCompile(`^(?i:(?:row\s*)?(\d+)|(?:col(?:umn)?\s+)?([a-z]+))$`)

// ParseLine reads the name of a whole row or column: 5, row 5, E, col E or column E.
func (z Size) ParseLine(text string) (Area, bool) {
	match := lineName.FindStringSubmatch(text)
	if match == nil {
		return Area{}, false
	}
	area := z.Whole()
	if row, ok := Natural(match[1]); ok {
		area.From.Row, area.To.Row = row-1, row-1
	} else {
		area.From.Col = ColumnIndex(match[2])
		area.To.Col = area.From.Col
	}
	return area, z.Contains(area.From)
}

// ColumnIndex is the inverse of ColumnName, for letters of either case. A name too long for any
// board gives MaxSide.
func ColumnIndex(letters string) int {
	n := 0
	for _, letter := range []byte(letters) {
		n = min(n*alphabet+int(lower(letter)-'a')+1, MaxSide+1)
	}
	return n - 1
}

const (
	blanks     = " \t"
	separators = blanks + ","
)

// cutSquare reads the square at the start of text and returns what follows it.
func (z Size) cutSquare(text string) (Square, string, error) {
	text = strings.TrimLeft(text, blanks)
	letters, rest := cutRun(text, isLetter)
	digits, rest := cutRun(strings.TrimLeft(rest, separators), isDigit)
	if letters == "" {
		letters, rest = cutRun(strings.TrimLeft(rest, separators), isLetter)
	}
	if letters == "" || digits == "" || rest != "" && !strings.Contains(separators+":", rest[:1]) {
		word, _ := cutRun(text, func(b byte) bool { return b != ' ' })
		return Square{}, "", z.notSquare(word)
	}
	row, _ := Natural(digits)
	s := Square{row - 1, ColumnIndex(letters)}
	if !z.Contains(s) {
		return s, "", fmt.Errorf("%s is off the grid. %s", words.Clip(strings.ToUpper(letters)+digits), z.Allowed())
	}
	return s, rest, nil
}

func (z Size) notSquare(text string) error {
	return fmt.Errorf("%s %w. %s", words.Quote(text), ErrNotSquare, z.Allowed())
}

// Allowed says in a sentence which squares there are.
func (z Size) Allowed() string {
	return fmt.Sprintf("Use a column A-%s and a row 1-%d.", ColumnName(z.Cols-1), z.Rows)
}

func cutRun(text string, in func(byte) bool) (run, rest string) {
	n := 0
	for n < len(text) && in(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

func lower(b byte) byte    { return b | ('a' - 'A') }
func isLetter(b byte) bool { return 'a' <= lower(b) && lower(b) <= 'z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
