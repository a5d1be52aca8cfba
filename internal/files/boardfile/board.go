package boardfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

const (
	startPrefix = "start:"
	noBoard     = "there is no board here; write one line for each row, such as ..*."
	boardAdvice = "* or 1 for a bomb, or . or 0 for none; name other cells with --legend"
)

// Board reads any shape but a StoredGame. It also returns warnings.
func (in *Input) Board(legend Legend, readSquare board.SquareReader) (*board.Layout, []string, error) {
	switch in.Shape {
	case Binary:
		layout, err := readMBF(in)
		if err != nil {
			err = fmt.Errorf("%s: %w", in.Name, textfile.Cause(err))
		}
		return layout, nil, err
	case Screen:
		return nil, nil, fmt.Errorf("%s is a screen, which does not say where the bombs are; try bombs solve", textfile.Label(in.Name))
	}
	symbols := rows.FieldCells
	if legend != nil {
		symbols += counts + legend.symbols()
	}
	r := &boardReader{Reader: rows.NewReader(textfile.NewFile(in.Name, in), symbols, boardAdvice), legend: legend}
	in.survey(r.Reader)
	read := r.readGrid
	if in.Shape == TathamGame {
		read = r.readTatham
	}
	layout, err := read()
	if err != nil || r.startLine == 0 {
		return layout, r.Warnings, err
	}
	start, err := readSquare.One(r.start, layout.Size)
	if err == nil {
		err = layout.SetStart(start)
	}
	if err != nil {
		return nil, nil, r.FailAt(r.startLine, err.Error())
	}
	return layout, r.Warnings, nil
}

type boardReader struct {
	*rows.Reader
	legend    Legend
	start     string
	startLine int
}

// takeStart takes a line such as start: E5.
func (r *boardReader) takeStart(line string) (taken bool, err error) {
	line = strings.TrimLeft(line, " "+rows.Separators)
	if len(line) < len(startPrefix) || !strings.EqualFold(line[:len(startPrefix)], startPrefix) {
		return false, nil
	}
	if r.startLine > 0 {
		return true, r.Fail("a second start square; keep one")
	}
	r.start = strings.Join(rows.Fields(line[len(startPrefix):]), " ")
	r.startLine = r.Number()
	return true, nil
}

func (r *boardReader) readGrid() (*board.Layout, error) {
	var secondStart error
	grid, err := r.Rest(func(line string) (bool, error) {
		taken, err := r.takeStart(line)
		secondStart = cmp.Or(secondStart, err) // a second board is the better thing to report
		return taken, nil
	})
	if err != nil {
		return nil, err
	}
	layout, err := r.readUnder(grid)
	return layout, cmp.Or(err, secondStart)
}

// readUnder tries the ways in which the first lines could be headings. The program's own comes first.
func (r *boardReader) readUnder(grid rows.Block) (*board.Layout, error) {
	if len(grid) == 0 {
		return nil, r.Fail(noBoard)
	}
	promised, hasHeader := headerOf(grid)
	if body := withoutClosing(grid[1:], promised.Rows); hasHeader && body.IsRectangle() && body.Size() == promised {
		return r.readBody(body, promised.Cols, true)
	}
	layout, err := r.readBody(withoutClosing(grid, 0), grid.Width(), false)
	if err == nil {
		return layout, nil
	}
	// The second round finds the rows to blame, when a faulty one is all that is wrong.
	for _, mustBeSound := range []bool{true, false} {
		for headings, body := range grid.Splits {
			body = withoutClosing(body, 0)
			if body.IsRectangle() == mustBeSound && r.SkipHeadings(headings, body.Size()) {
				return r.readBody(body, body.Width(), true)
			}
		}
	}
	if hasHeader {
		return nil, r.whyNotAsPromised(grid, promised)
	}
	return nil, err
}

// headerOf reads a first line ROWS COLS, unless that could be a row of a board of two columns.
func headerOf(grid rows.Block) (board.Size, bool) {
	numbers := grid[0].Numbers()
	if len(numbers) != 2 || slices.Max(numbers) <= 1 && grid.FirstBad(2) == nil {
		return board.Size{}, false
	}
	return board.Size{Rows: numbers[0], Cols: numbers[1]}, true
}

// withoutClosing drops a last line 0 0, unless it is a row. The height is 0 if it is not known.
func withoutClosing(grid rows.Block, height int) rows.Block {
	last := len(grid) - 1
	if last > 0 && slices.Equal(grid[last].Numbers(), []int{0, 0}) && (grid[:last].Width() != 2 || last == height) {
		return grid[:last]
	}
	return grid
}

// whyNotAsPromised finds the fault in a board that does not fit its first line.
func (r *boardReader) whyNotAsPromised(grid rows.Block, promised board.Size) error {
	body := withoutClosing(grid[1:], promised.Rows)
	switch {
	case min(promised.Cols, promised.Rows) < 1:
		return r.FailAt(grid[0].Line, "a board needs at least one row and one column")
	case max(promised.Cols, promised.Rows) > board.MaxSide:
		return r.FailAt(grid[0].Line, tooLarge)
	case body.IsRectangle() && body.Width() != promised.Cols:
		return r.FailAt(grid[0].Line, fmt.Sprintf("this line is ROWS COLS, but each row below has %s", words.Count(body.Width(), "cell")))
	}
	return cmp.Or(checkOneGrid(r.Reader, body, promised), r.checkSpaces(body), r.Check(body, promised.Cols), checkHeight(r.Reader, body, promised.Rows))
}

// readBody reads the rows themselves. If sized is set, a heading has confirmed their size.
func (r *boardReader) readBody(grid rows.Block, width int, sized bool) (*board.Layout, error) {
	if !sized {
		if err := r.checkSpaces(grid); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(checkOneGrid(r.Reader, grid, board.Size{Cols: width}), checkSize(r.Reader, grid), r.Check(grid, width)); err != nil {
		return nil, err
	}
	if width == 0 {
		return nil, r.Fail(noBoard)
	}
	return r.findBombs(grid)
}

// checkSpaces fails if the grid has spaces, and no symbol for an empty square.
func (r *boardReader) checkSpaces(grid rows.Block) error {
	used := grid.Used()
	symbols := symbolsOf(r.Reader, used)
	if len(symbols) != 1 || symbols[0] == '.' || slices.Contains(used, '0') || r.legend.has(empty) {
		return nil
	}
	// A count next to a space shows that the space is no square.
	spaced := len(used) == 1 && slices.ContainsFunc(grid, func(row rows.Row) bool { return row.Spaced })
	if !spaced && !r.HasLooseSpaces(grid) {
		return nil
	}
	offer := r.legend.with(bomb, symbols...).with(empty, ' ').flag()
	return r.FailAt(grid[0].Line, "this grid has spaces, but no symbol for an empty square; if they are squares add "+offer+", and if not, take them out")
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
