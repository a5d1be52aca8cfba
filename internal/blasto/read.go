package blasto

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// FileName is the name that the exam gives its file.
const FileName = "blasto1.txt"

// ExamFile is the exam's own file.
//
//go:embed blasto1.txt
var ExamFile string

// ExamSize is the size of the exam's field.
var ExamSize = board.Size{Cols: 10, Rows: 10}

// MaxSide is the most columns, and the most rows, that a field can have.
const MaxSide = 5000

const maxMissiles = 10_000_000

// A Raid is a field and the missiles that land on it. Printing it uses it up.
type Raid struct {
	field    *field
	missiles []spot
}

// Read checks a whole file, and returns its raid.
func Read(file *textfile.File, size board.Size) (Raid, error) {
	grid := rows.NewReader(file, rows.FieldCells, "0 or 1")
	f, err := readField(grid, size)
	if err != nil {
		return Raid{}, err
	}
	missiles, err := readMissiles(grid, f)
	return Raid{f, missiles}, err
}

func readField(grid *rows.Reader, size board.Size) (*field, error) {
	f := newField(size)
	var headings rows.Block
	for count := 0; count < size.Rows; {
		line, err := grid.Line()
		if err != nil && err != io.EOF {
			return nil, err
		}
		if err == io.EOF || size.Cols != 2 && count > 0 && isMissile(line) {
			cause := fmt.Sprintf("the field ends after %s, but needs %d", words.Count(count, "row"), size.Rows)
			return nil, grid.Fail(cause + sizeAdvice(board.Size{Cols: size.Cols, Rows: count}))
		}
		if grid.SkipTitle(line) {
			continue
		}
		if count == 0 && len(headings) < rows.MaxHeadings && mayBeHeading(grid.Take(), size) {
			headings = append(headings, grid.Take())
			continue
		}
		cells, err := grid.Row()
		if err != nil {
			return nil, err
		}
		if len(cells) != size.Cols {
			return nil, wrongWidth(grid, len(cells), size.Cols, count == 0)
		}
		if count == 0 && headings != nil && !grid.SkipHeadings(headings, size) {
			return nil, grid.Check(headings, size.Cols)
		}
		for _, cell := range []byte(cells) {
			shown := byte(empty)
			if cell != '.' && cell != '0' {
				shown = live
			}
			f.picture = append(f.picture, shown)
		}
		f.picture = append(f.picture, '\n')
		count++
	}
	return f, nil
}

// mayBeHeading reports whether a line of numbers is no row of the field, and no row of another size either.
func mayBeHeading(line rows.Row, size board.Size) bool {
	numbers := line.Numbers()
	givesASide := slices.Contains(numbers, size.Rows) || slices.Contains(numbers, size.Cols)
	return numbers != nil && line.IsBad(size.Cols) && (givesASide || line.IsBad(len(line.Cells)))
}

// wrongWidth tells a field of another size from a field with one bad row.
func wrongWidth(grid *rows.Reader, got, want int, first bool) error {
	line := grid.Number()
	cause := rows.WrongWidth(got, want)
	if first {
		cause += sizeAdvice(measure(grid, board.Size{Cols: got, Rows: 1}))
	}
	return grid.FailAt(line, cause)
}

// measure reads on to the end of a field whose start is known. It gives no size if the rows differ.
func measure(grid *rows.Reader, size board.Size) board.Size {
	for ; size.Rows <= MaxSide; size.Rows++ {
		line, err := grid.Line()
		cells, rowErr := grid.Row()
		switch {
		case err == nil && rowErr == nil && len(cells) == size.Cols:
		case err == io.EOF || isMissile(line):
			return size
		default:
			return board.Size{}
		}
	}
	return size
}

func sizeAdvice(size board.Size) string {
	switch {
	case size.Squares() == 0:
		return ""
	case max(size.Cols, size.Rows) > MaxSide:
		return fmt.Sprintf("; a field can be at most %dx%d", MaxSide, MaxSide)
	}
	return fmt.Sprintf("; if the field is meant to be this size, use --size %s", size)
}

func readMissiles(grid *rows.Reader, f *field) ([]spot, error) {
	var missiles []spot
	for {
		line, err := grid.Line()
		if err == io.EOF {
			return missiles, nil
		} else if err != nil {
			return nil, err
		}
		row, col, ok := parseMissile(line)
		switch {
		case !ok:
			return nil, notMissile(grid, line, f.size, len(missiles) == 0)
		case !f.size.Contains(board.Square{Row: row, Col: col}):
			return nil, grid.Fail(fmt.Sprintf("the missile %s is off the field; rows are 0-%d and columns 0-%d",
				words.Quote(line), f.size.Rows-1, f.size.Cols-1))
		case len(missiles) == maxMissiles:
			return nil, grid.Fail(fmt.Sprintf("a file can have at most %d missiles", maxMissiles))
		}
		missiles = append(missiles, f.spot(row, col))
	}
}

func notMissile(grid *rows.Reader, line string, size board.Size, first bool) error {
	at := grid.Number()
	if cells, err := grid.Row(); first && err == nil && len(cells) == size.Cols {
		cause := fmt.Sprintf("the field has more than %s", words.Count(size.Rows, "row"))
		return grid.FailAt(at, cause+sizeAdvice(measure(grid, board.Size{Cols: size.Cols, Rows: size.Rows + 1})))
	}
	fault := "is not a missile"
	if _, ok := board.Natural(strings.Join(missileFields(line), " ")); ok {
		fault = "is half a missile"
	}
	return grid.FailAt(at, fmt.Sprintf("%s %s; write its row and column, such as 7 6", words.Quote(line), fault))
}

func isMissile(line string) bool {
	_, _, ok := parseMissile(line)
	return ok
}

func parseMissile(line string) (row, col int, ok bool) {
	fields := missileFields(line)
	if len(fields) != 2 {
		return 0, 0, false
	}
	row, rowOK := coordinate(fields[0])
	col, colOK := coordinate(fields[1])
	return row, col, rowOK && colOK
}

func missileFields(line string) []string {
	if before, rest, opened := strings.Cut(line, "("); opened {
		if inside, after, closed := strings.Cut(rest, ")"); closed && len(rows.Fields(before+after)) == 0 {
			line = inside
		}
	}
	return rows.Fields(line)
}

// coordinate accepts a minus sign, so that such a missile is reported as off the field.
func coordinate(text string) (int, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	n, ok := board.Natural(digits)
	if negative {
		n = -n
	}
	return n, ok
}
