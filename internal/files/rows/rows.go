// Package rows reads the rows of one-character cells that boards, positions and minefields are
// written in.
package rows

import (
	"fmt"
	"strings"
	"unicode"

	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

const (
	maxTitles  = 20
	delimiters = ",;"
	padding    = " \t\"'"
)

// A Reader reads rows of one-character cells from a file. It skips comments, and titles above the
// first row, but never a line that could be a mistyped row.
type Reader struct {
	*textfile.File
	alphabet string // the characters that are cells
	legend   string // the same, for people
	width    int    // of the first row; 0 before it
	indent   int    // empty cells before the first row's first cell
	titles   int
	doubts   map[int]int // for each width, the first skipped line that could be a row so wide
}

// NewReader reads a grid whose cells are the characters of alphabet. The legend names them in messages.
func NewReader(f *textfile.File, alphabet, legend string) *Reader {
	return &Reader{File: f, alphabet: alphabet, legend: legend, doubts: map[int]int{}}
}

// Line returns the next line that holds data, without any comment at its end.
func (r *Reader) Line() (string, error) {
	for {
		line, err := r.Next()
		if err != nil {
			return "", err
		}
		bare := strings.TrimLeft(line, padding+delimiters)
		if bare == "" {
			continue // a spreadsheet's empty row
		}
		if bare[0] != '#' {
			return withoutComment(line), nil
		}
		if err := r.checkComment(bare); err != nil {
			return "", err
		}
	}
}

// withoutComment cuts off a # that follows a space and comes before words.
func withoutComment(line string) string {
	at := strings.IndexByte(line, '#')
	if at > 0 && unicode.IsSpace(rune(line[at-1])) && distinctLetters(line[at:], "") > 1 {
		return strings.TrimSpace(line[:at])
	}
	return line
}

// checkComment fails if the comment could be a row with # typed for a cell.
func (r *Reader) checkComment(line string) error {
	if !strings.HasPrefix(line, "# ") && r.mostlyCells(line) {
		return r.mistypedRow(r.Number())
	}
	cells, like := r.likeness(line)
	hashes := strings.Count(line, "#")
	if 2*(like+hashes) <= cells || like == 0 && cells < 2 {
		return nil
	}
	if cells == r.width || len(line) > 2 && strings.Contains(".*", line[1:2]) && 2*like >= cells {
		return r.mistypedRow(r.Number())
	}
	r.doubt(cells)
	return nil
}

// SkipTitle skips line, with a warning, if it is a title in words above the grid.
func (r *Reader) SkipTitle(line string) bool {
	// People type x for a bomb, so that letter is no sign of a word.
	if r.width > 0 || r.titles == maxTitles || distinctLetters(line, r.alphabet+"xX") < 2 || r.mostlyCells(line) {
		return false
	}
	cells, like := r.likeness(line)
	if 2*(strings.Count(line, ".")+strings.Count(line, "*")) >= cells && !strings.Contains(line, " ") {
		return false
	}
	if 2*like >= cells {
		r.doubt(cells - 1)
		r.doubt(cells)
		r.doubt(cells + 1)
	}
	r.titles++
	warning := r.Fail("skipped the title " + words.Quote(strings.Trim(line, padding+delimiters)))
	r.Warnings = append(r.Warnings, warning.Error())
	return true
}

// mostlyCells reports whether line is a spaced row in which a word, such as a spreadsheet's #N/A,
// stands for a cell or two.
func (r *Reader) mostlyCells(line string) bool {
	fields := Fields(line)
	cells := 0
	for _, field := range fields {
		if len(field) == 1 && strings.Contains(r.alphabet, field) {
			cells++
		}
	}
	return cells > 1 && 3*cells >= 2*len(fields)
}

func (r *Reader) doubt(width int) {
	if r.width == 0 && r.doubts[width] == 0 {
		r.doubts[width] = r.Number()
	}
}

func (r *Reader) mistypedRow(line int) error {
	return r.FailAt(line, "this could be a mistyped row; a cell is "+r.legend+", and a comment is # and then words")
}

// likeness counts the characters of line that are not separators, and how many of them are cells.
func (r *Reader) likeness(line string) (cells, like int) {
	for _, c := range line {
		if strings.ContainsRune(r.alphabet, c) {
			like++
		} else if isSeparator(c) {
			continue
		}
		cells++
	}
	return cells, like
}

// distinctLetters counts the different letters in text, up to two, other than the given ones.
func distinctLetters(text, except string) int {
	var first rune
	for _, c := range text {
		if !unicode.IsLetter(c) || c == first || strings.ContainsRune(except, c) {
			continue
		}
		if first != 0 {
			return 2
		}
		first = c
	}
	return min(int(first), 1)
}

// Row reads line as a row of any width, and returns its cells packed together.
func (r *Reader) Row(line string) (string, error) {
	bare := strings.Trim(line, padding+delimiters)
	cells := make([]byte, 0, len(bare))
	packed, spaced := false, false
	gap, delimited := false, 0 // what lies between the last cell and this one
	for _, c := range bare {
		switch {
		case isSeparator(c):
			gap = true
			if c == ',' || c == ';' {
				delimited++
			}
			continue
		case !strings.ContainsRune(r.alphabet, c):
			return "", r.Fail(fmt.Sprintf("cell %d is %s; a cell is %s", len(cells)+1, words.Quote(string(c)), r.legend))
		case delimited > 1:
			return "", r.Fail(fmt.Sprintf("cell %d is empty; a cell is %s", len(cells)+1, r.legend))
		}
		packed = packed || !gap && len(cells) > 0
		spaced = spaced || gap
		if packed && spaced {
			return "", r.Fail("some cells are run together and some are apart; a cell is " + r.legend)
		}
		cells = append(cells, byte(c))
		gap = false
		delimited = 0
	}
	before := line[:strings.Index(line, bare)]
	return string(cells), r.align(len(cells), strings.Count(before, ",")+strings.Count(before, ";"))
}

// align checks that a row starts in the same spreadsheet column as the first, and that nothing
// skipped above the first row was as wide as it.
func (r *Reader) align(width, indent int) error {
	if r.width == 0 {
		r.width, r.indent = width, indent
		if line := r.doubts[width]; line > 0 {
			return r.mistypedRow(line)
		}
	}
	if indent != r.indent {
		return r.Fail("this row does not start in the same column as the first; fill in the empty cell")
	}
	return nil
}

// WrongWidth is the cause to report for a row that has the wrong number of cells.
func WrongWidth(got, want int) string {
	return fmt.Sprintf("this row has %s, but each row needs %d", words.Count(got, "cell"), want)
}

// Fields splits a line at spaces, tabs, commas, semicolons and quotation marks.
func Fields(line string) []string { return strings.FieldsFunc(line, isSeparator) }

func isSeparator(c rune) bool {
	return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '\''
}

// The cells of a board or minefield.
const (
	MineCells  = "*1o"
	FieldCells = MineCells + ".0"
)

// IsMine reports whether a cell from FieldCells is one of MineCells.
func IsMine(cell byte) bool { return cell != '.' && cell != '0' }
