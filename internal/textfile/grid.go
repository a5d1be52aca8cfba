package textfile

import (
	"fmt"
	"strings"
	"unicode"

	"bombs/internal/words"
)

const (
	maxTitles  = 20
	delimiters = ",;"
	padding    = " \t\"'"
)

// A Grid reads rows of one-character cells from a file. It skips comments, and titles above the
// first row, but never a line that could be a mistyped row.
type Grid struct {
	*File
	alphabet string // the characters that are cells
	legend   string // the same, for people
	width    int    // of the first row; 0 before it
	indent   int    // empty cells before the first row's first cell
	titles   int
	doubts   map[int]int // for each width, the first skipped line that could be a row so wide
}

// NewGrid reads a grid whose cells are the characters of alphabet. The legend names them in messages.
func NewGrid(f *File, alphabet, legend string) *Grid {
	return &Grid{File: f, alphabet: alphabet, legend: legend, doubts: map[int]int{}}
}

// Line returns the next line that holds data, without any comment at its end.
func (g *Grid) Line() (string, error) {
	for {
		line, err := g.Next()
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
		if err := g.checkComment(bare); err != nil {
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
func (g *Grid) checkComment(line string) error {
	if !strings.HasPrefix(line, "# ") && g.mostlyCells(line) {
		return g.mistypedRow(g.number)
	}
	cells, like := g.likeness(line)
	hashes := strings.Count(line, "#")
	if 2*(like+hashes) <= cells || like == 0 && cells < 2 {
		return nil
	}
	if cells == g.width || len(line) > 2 && strings.Contains(".*", line[1:2]) && 2*like >= cells {
		return g.mistypedRow(g.number)
	}
	g.doubt(cells)
	return nil
}

// SkipTitle skips line, with a warning, if it is a title in words above the grid.
func (g *Grid) SkipTitle(line string) bool {
	// People type x for a bomb, so that letter is no sign of a word.
	if g.width > 0 || g.titles == maxTitles || distinctLetters(line, g.alphabet+"xX") < 2 || g.mostlyCells(line) {
		return false
	}
	cells, like := g.likeness(line)
	if 2*(strings.Count(line, ".")+strings.Count(line, "*")) >= cells && !strings.Contains(line, " ") {
		return false
	}
	if 2*like >= cells {
		g.doubt(cells - 1)
		g.doubt(cells)
		g.doubt(cells + 1)
	}
	g.titles++
	warning := g.Fail("skipped the title " + words.Quote(strings.Trim(line, padding+delimiters)))
	g.Warnings = append(g.Warnings, warning.Error())
	return true
}

// mostlyCells reports whether line is a spaced row in which a word, such as a spreadsheet's #N/A,
// stands for a cell or two.
func (g *Grid) mostlyCells(line string) bool {
	fields, cells := Fields(line), 0
	for _, field := range fields {
		if len(field) == 1 && strings.Contains(g.alphabet, field) {
			cells++
		}
	}
	return cells > 1 && 3*cells >= 2*len(fields)
}

func (g *Grid) doubt(width int) {
	if g.width == 0 && g.doubts[width] == 0 {
		g.doubts[width] = g.number
	}
}

func (g *Grid) mistypedRow(line int) error {
	return g.FailAt(line, "this could be a mistyped row; a cell is "+g.legend+", and a comment is # and then words")
}

// likeness counts the characters of line that are not separators, and how many of them are cells.
func (g *Grid) likeness(line string) (cells, like int) {
	for _, c := range line {
		if strings.ContainsRune(g.alphabet, c) {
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
func (g *Grid) Row(line string) (string, error) {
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
		case !strings.ContainsRune(g.alphabet, c):
			return "", g.Fail(fmt.Sprintf("cell %d is %s; a cell is %s", len(cells)+1, words.Quote(string(c)), g.legend))
		case delimited > 1:
			return "", g.Fail(fmt.Sprintf("cell %d is empty; a cell is %s", len(cells)+1, g.legend))
		}
		packed, spaced = packed || !gap && len(cells) > 0, spaced || gap
		if packed && spaced {
			return "", g.Fail("some cells are run together and some are apart; a cell is " + g.legend)
		}
		cells, gap, delimited = append(cells, byte(c)), false, 0
	}
	before := line[:strings.Index(line, bare)]
	return string(cells), g.align(len(cells), strings.Count(before, ",")+strings.Count(before, ";"))
}

// align checks that a row starts in the same spreadsheet column as the first, and that nothing
// skipped above the first row was as wide as it.
func (g *Grid) align(width, indent int) error {
	if g.width == 0 {
		g.width, g.indent = width, indent
		if line := g.doubts[width]; line > 0 {
			return g.mistypedRow(line)
		}
	}
	if indent != g.indent {
		return g.Fail("this row does not start in the same column as the first; fill in the empty cell")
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
