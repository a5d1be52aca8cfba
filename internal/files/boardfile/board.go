// Package boardfile reads and writes boards, which say where the bombs are, and reads positions,
// which say what a player sees. docs/formats.md describes each form.
package boardfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

const (
	startPrefix = "start:"
	secondBoard = "a second board starts here; keep one board in a file"
)

var tooLarge = fmt.Sprintf("a board can be at most %dx%d", board.MaxSide, board.MaxSide)

// OpenBoard reads the board that name stands for: a file in any form, or a game ID of Simon
// Tatham's Mines. It also returns warnings.
func OpenBoard(name string, stdin io.Reader, readSquare board.SquareReader) (*board.Layout, []string, error) {
	if _, err := os.Stat(name); err != nil && tathamID.MatchString(name) {
		layout, err := parseTatham(name)
		if err != nil {
			err = fmt.Errorf("%s: %w", words.Clip(name), err)
		}
		return layout, nil, err
	}
	in, err := textfile.Open(name, stdin)
	if err != nil {
		return nil, nil, err
	}
	defer in.Close()
	if extension := strings.ToLower(filepath.Ext(name)); extension == ".mbf" || extension == ".abf" {
		layout, err := readMBF(in)
		if err != nil {
			err = fmt.Errorf("%s: %w", name, textfile.Cause(err))
		}
		return layout, nil, err
	}
	file := textfile.NewFile(name, in)
	layout, err := readBoard(file, readSquare)
	return layout, file.Warnings, err
}

// A boardReader gathers the lines of a board in the text or tatham form.
type boardReader struct {
	*rows.Reader
	readSquare board.SquareReader
	rows       []string
	header     board.Size // what a first line ROWS COLS promises, or zero
	start      string
	startLine  int
	closed     bool // the closing 0 0 has been read
	pairs      bool // the first row was 1 1, which could also be the header of a 1x1 board
	fromID     *board.Layout
}

func readBoard(file *textfile.File, readSquare board.SquareReader) (*board.Layout, error) {
	r := boardReader{readSquare: readSquare, Reader: rows.NewReader(file, rows.FieldCells, "* or 1 for a bomb, or . or 0 for none")}
	for {
		line, err := r.Line()
		if err == io.EOF {
			return r.finish()
		}
		if err == nil {
			err = r.take(line)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (r *boardReader) take(line string) (err error) {
	fields := rows.Fields(line)
	plain := strings.Join(fields, " ")
	pair, isPair := parsePair(fields)
	empty := r.rows == nil && r.header == board.Size{}
	id := strings.Trim(line, `",;`)
	switch {
	case r.fromID != nil || r.closed && !hasStart(plain) || !empty && tathamID.MatchString(id):
		return r.Fail(secondBoard)
	case tathamID.MatchString(id):
		if r.fromID, err = parseTatham(id); err != nil {
			return r.Fail(err.Error())
		}
	case hasStart(plain):
		if r.startLine > 0 {
			return r.Fail("a second start square; keep one")
		}
		r.start = plain[len(startPrefix):]
		r.startLine = r.Number()
	case r.pairs && len(r.rows) == 1 && len(plain) == 1:
		r.rows = nil
		r.header = board.Size{Cols: 1, Rows: 1}
		r.pairs = false
		return r.takeRow(line)
	case isPair && !r.canBeRow(plain):
		return r.takePair(pair, empty)
	case !r.SkipTitle(line):
		r.pairs = empty && plain == "1 1"
		return r.takeRow(line)
	}
	return nil
}

func hasStart(line string) bool {
	return len(line) >= len(startPrefix) && strings.EqualFold(line[:len(startPrefix)], startPrefix)
}

func parsePair(fields []string) (board.Size, bool) {
	if len(fields) != 2 {
		return board.Size{}, false
	}
	height, rowsOK := board.Natural(fields[0])
	cols, colsOK := board.Natural(fields[1])
	// Digits with a leading zero are a row with a space slipped in, not a number.
	padded := len(fields[0]) > 1 && fields[0][0] == '0' || len(fields[1]) > 1 && fields[1][0] == '0'
	return board.Size{Cols: cols, Rows: height}, rowsOK && colsOK && !padded
}

// canBeRow reports whether a pair of numbers is a row of a two-column board that still needs rows.
func (r *boardReader) canBeRow(pair string) bool {
	complete := r.header.Rows > 0 && len(r.rows) == r.header.Rows
	return len(pair) == len("0 0") && strings.Trim(pair, "01 ") == "" && !complete && (r.width() == 0 || r.width() == 2)
}

// width is the number of columns, or 0 if nothing has settled that yet.
func (r *boardReader) width() int {
	if r.rows != nil {
		return len(r.rows[0])
	}
	return r.header.Cols
}

func (r *boardReader) takePair(pair board.Size, first bool) error {
	switch {
	case !first && pair == board.Size{}:
		r.closed = true
	case !first:
		return r.Fail(secondBoard)
	case min(pair.Cols, pair.Rows) < 1:
		return r.Fail("a board needs at least one row and one column")
	case max(pair.Cols, pair.Rows) > board.MaxSide:
		return r.Fail(tooLarge)
	default:
		r.header = pair
	}
	return nil
}

func (r *boardReader) takeRow(line string) error {
	cells, err := r.Row(line)
	switch {
	case err != nil:
		return err
	case len(cells) > board.MaxSide || len(r.rows) == board.MaxSide:
		return r.Fail(tooLarge)
	case r.rows == nil && r.header.Cols > 0 && len(cells) != r.header.Cols:
		return r.Fail(rows.WrongWidth(len(cells), r.width()) + ", as the first line is ROWS COLS")
	case r.width() > 0 && len(cells) != r.width():
		return r.Fail(rows.WrongWidth(len(cells), r.width()))
	case r.header.Rows > 0 && len(r.rows) == r.header.Rows:
		return r.Fail(wrongHeight(r.header.Rows, "more"))
	}
	r.rows = append(r.rows, cells)
	return nil
}

func wrongHeight(promised int, found string) string {
	return fmt.Sprintf("the first line promises %s, but the grid has %s", words.Count(promised, "row"), found)
}

func (r *boardReader) finish() (*board.Layout, error) {
	layout := r.fromID
	switch {
	case layout != nil:
	case len(r.rows) < r.header.Rows:
		return nil, r.Fail(wrongHeight(r.header.Rows, fmt.Sprint(len(r.rows))))
	case r.rows == nil:
		return nil, r.Fail("there is no board here; write one line for each row, such as ..*.")
	default:
		layout = FromRows(r.rows)
	}
	if r.startLine == 0 {
		return layout, nil
	}
	start, err := r.readSquare.One(r.start, layout.Size)
	if err == nil {
		err = SetStart(layout, start)
	}
	if err != nil {
		return nil, r.FailAt(r.startLine, err.Error())
	}
	return layout, nil
}

// FromRows makes a layout from rows of equal length whose cells are in rows.FieldCells.
func FromRows(lines []string) *board.Layout {
	layout := board.NewLayout(board.Size{Cols: len(lines[0]), Rows: len(lines)})
	for s := range layout.Size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = rows.IsMine(lines[s.Row][s.Col])
	}
	return layout
}

// SetStart gives the layout a start square, if that is a safe square of it.
func SetStart(layout *board.Layout, start board.Square) error {
	if !layout.Size.Contains(start) {
		return errors.New("the start square is off the board")
	}
	if layout.Has(start) {
		return fmt.Errorf("the start square %s is a bomb; choose a safe one", start)
	}
	layout.Start = &start
	return nil
}

// Text gives a layout in the text form.
func Text(layout *board.Layout) []byte {
	out := fmt.Appendf(nil, "%d %d\n", layout.Size.Rows, layout.Size.Cols)
	for row := range layout.Size.Rows {
		out = append(append(out, layout.Row(row)...), '\n')
	}
	if layout.Start != nil {
		out = fmt.Appendf(out, "%s %s\n", startPrefix, layout.Start)
	}
	return out
}
