package boardfile

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// A PositionFile is a position and what else its file said.
type PositionFile struct {
	board.Position
	TotalFrom string // where the file gives the total, if it does
	Warnings  []string
}

// The symbols of the program's own two forms, which always keep their meaning.
const (
	textSymbols = ".X"
	mineSymbols = "H?F"
	markSymbols = "XxF"
)

const positionAdvice = "0-8, or one symbol such as . or X; take off any borders and labels, or name other cells with --legend"

var jsonTotal = regexp.MustCompile(`"(bombs|mines)"\s*:\s*(\d+)\s*[,}]`)

// A Fitter reports whether the numbers of a position could all be right.
type Fitter func(board.Position) bool

// Position reads a Screen or PlainRows. If the rows make no sense as they stand but would under another
// legend, the error offers that legend.
func (in *Input) Position(legend Legend, fits Fitter) (PositionFile, error) {
	if in.Shape == Screen {
		return readScreen(textfile.NewFile(in.Name, in))
	}
	r, err := in.readPosition(in, legend, fits)
	if line := numberLabels(in.head); line > 0 && (err != nil || !r.isPossible(r.file.Position)) {
		return r.file, r.FailAt(line, "the numbers along the top and down the side are labels; take them off, with any border, and leave only the squares")
	}
	cause, legends := r.otherReadings()
	if legends == nil || err == nil && r.isPossible(r.file.Position) {
		return r.file, err
	}
	var offers []string
	for _, other := range legends {
		again, err := in.readPosition(bytes.NewReader(in.head), other, fits)
		if err == nil && again.isPossible(again.file.Position) {
			offers = append(offers, other.flag())
		}
	}
	if offers == nil {
		return r.file, err
	}
	return r.file, r.FailAt(r.grid[0].Line, cause+", add "+words.Join(offers, "or"))
}

type positionReader struct {
	*rows.Reader
	legend   Legend
	fits     Fitter
	promised board.Size // by a heading
	grid     rows.Block
	used     []byte
	file     PositionFile
}

func (in *Input) readPosition(text io.Reader, legend Legend, fits Fitter) (r *positionReader, err error) {
	symbols := counts + "x" + textSymbols + mineSymbols + legend.symbols()
	r = &positionReader{Reader: rows.NewReader(textfile.NewFile(in.Name, text), symbols, positionAdvice), legend: legend, fits: fits}
	r.AnyNegative = true
	in.survey(r.Reader)
	r.file.Bombs = board.UnknownTotal
	if match := jsonTotal.FindSubmatch(in.head); match != nil {
		r.file.Bombs, _ = board.Natural(string(match[2]))
		r.file.TotalFrom = `its "` + string(match[1]) + `" key`
	}
	if err := r.readRows(); err != nil {
		return r, err
	}
	r.used = r.grid.Used()
	for _, check := range []func() error{r.checkSpaces, r.checkShape, r.checkSymbols, r.checkZeros} {
		if err := check(); err != nil {
			return r, err
		}
	}
	r.file.Position = r.read(r.grid, legend, r.file.Bombs)
	r.file.Warnings = r.Warnings
	return r, nil
}

// isPossible asks only about the numbers. A wrong total has a message of its own.
func (r *positionReader) isPossible(position board.Position) bool {
	position.Bombs = board.UnknownTotal
	return r.fits(position)
}

// otherReadings gives the legends that are worth trying if the plain reading fails, and what they would mend.
func (r *positionReader) otherReadings() (cause string, legends []Legend) {
	others := r.legend.with(hidden, r.unnamed()...)
	switch {
	case r.legend[' '] == "" && r.grid.HasEmptyCells():
		legends = []Legend{others.with(hidden, ' ')}
		if !r.hasZero() {
			legends = append(legends, others.with(zero, ' '))
		}
		return "some cells here are empty; if those are squares", legends
	case len(others) == 0 && r.hasZero():
		return "nothing here is hidden, so the numbers have no bombs to count; if 0 stands for a hidden square", []Legend{{'0': hidden}}
	}
	return "", nil
}

// unnamed lists the grid's symbols that the legend gives no role.
func (r *positionReader) unnamed() []rune {
	return slices.DeleteFunc(symbolsOf(r.Reader, r.used), func(c rune) bool { return r.legend[c] != "" })
}

func (r *positionReader) isOwnForm() bool {
	symbols := symbolsOf(r.Reader, r.used)
	return r.legend == nil && symbols != nil && (allIn(symbols, textSymbols) || allIn(symbols, mineSymbols))
}

func (r *positionReader) hasZero() bool { return slices.Contains(r.used, '0') || r.legend.has(zero) }

// checkSpaces fails if spaces could be the cells that the grid has no symbol for.
func (r *positionReader) checkSpaces() error {
	hasHidden := r.unnamed() != nil || r.legend.has(hidden)
	sound := r.grid.FirstBad(r.grid.Width()) == nil
	if r.used == nil || r.legend[' '] != "" || !r.HasLooseSpaces(r.grid) || hasHidden && r.hasZero() || sound && r.isOwnForm() {
		return nil
	}
	others := r.legend.with(hidden, r.unnamed()...)
	offer := others.with(hidden, ' ').flag()
	if hasHidden {
		offer = others.with(zero, ' ').flag() + " or " + offer
	}
	return r.FailAt(r.grid[0].Line, "the spaces here could be squares; if they are, add "+offer+", and if not, take them out")
}

func (r *positionReader) checkShape() error {
	if err := checkSize(r.Reader, r.grid); err != nil {
		return err
	}
	if r.promised.Cols > 0 {
		return cmp.Or(checkOneGrid(r.Reader, r.grid, r.promised), r.Check(r.grid, r.promised.Cols), checkHeight(r.Reader, r.grid, r.promised.Rows))
	}
	if r.used == nil && r.grid.FirstBad(0) == nil {
		return r.Fail("there is no position here; write one line for each row, such as 01X.")
	}
	// A number above the rows is the likelier odd one out, even when there is only one row.
	if top := r.grid[0]; top.Numbers() != nil && len(r.grid) > 1 {
		rest := r.grid[1:]
		if width := rest.Width(); r.grid[:1].FirstBad(width) != nil && rest.FirstBad(width) == nil && (len(top.Numbers()) > 1 || len(top.Cells) < width) {
			return r.FailAt(top.Line, fmt.Sprintf("%s is neither a row of %d cells nor the size of the grid; take it out, and give any bomb count with --bombs",
				words.Quote(top.Text), width))
		}
	}
	return cmp.Or(checkOneGrid(r.Reader, r.grid, board.Size{Cols: r.grid.Width()}), r.Check(r.grid, r.grid.Width()))
}

// checkSymbols fails if the grid is more likely a board, or a position with borders or labels.
func (r *positionReader) checkSymbols() error {
	const mostSymbols = 5
	unnamed := r.unnamed()
	switch {
	case slices.Contains(unnamed, '9'):
		return r.FailAt(r.grid.LineOf('9'), "no square can show 9; if it stands for a hidden one, add "+r.legend.with(hidden, unnamed...).flag())
	case slices.Contains(unnamed, '*') && len(r.used) == len(unnamed) && allIn(unnamed, ".*"):
		return r.FailAt(r.grid[0].Line, "this looks like a board, which says where the bombs are; play it with --board, or add --legend")
	case len(unnamed) > mostSymbols || r.Titled() && r.legend == nil && r.hasRowNumbers():
		return r.FailAt(r.grid[0].Line, "this grid seems to have labels or words in it; take them off, or name its symbols with --legend")
	}
	for _, cell := range r.used {
		symbol := r.Symbol(cell)
		strange := slices.Contains(unnamed, symbol) && !strings.ContainsRune("x"+textSymbols+mineSymbols, symbol)
		if strange && len(unnamed)+len(r.legend) > 1 && r.isBorder(cell) {
			return r.FailAt(r.grid.LineOf(cell), "this could be a border; take it off, or if it is a row add "+r.legend.with(hidden, unnamed...).flag())
		}
	}
	return nil
}

func (r *positionReader) hasRowNumbers() bool {
	const fewest = 3
	for i, row := range r.grid {
		if row.Cells[0] != r.grid[0].Cells[0]+byte(i) {
			return false
		}
	}
	return len(r.grid) >= fewest
}

// isBorder reports whether a cell fills the first or last row and is in no other, or goes right round the grid.
func (r *positionReader) isBorder(cell byte) bool {
	last := len(r.grid) - 1
	filled, elsewhere, ringed := false, false, last > 1
	for i, row := range r.grid {
		count := strings.Count(row.Cells, string([]byte{cell}))
		if i == 0 || i == last {
			filled = filled || count == len(row.Cells)
			elsewhere = elsewhere || count > 0 && count < len(row.Cells)
			ringed = ringed && count == len(row.Cells)
		} else {
			elsewhere = elsewhere || count > 0
			ringed = ringed && count == 2 && row.Cells[0] == cell && row.Cells[len(row.Cells)-1] == cell
		}
	}
	return filled && !elsewhere || ringed
}

// checkZeros fails if a symbol could stand for a revealed 0. Marks are never trusted, so nothing else
// about a symbol can matter.
func (r *positionReader) checkZeros() error {
	unnamed := r.unnamed()
	if r.hasZero() || r.isOwnForm() || len(symbolsOf(r.Reader, r.used)) < 2 {
		return nil
	}
	var offers []string
	var doubted []string
	for _, symbol := range unnamed {
		reading := r.legend.with(zero, symbol).with(hidden, unnamed...)
		if r.fits(r.read(r.grid, reading, board.UnknownTotal)) {
			offers = append(offers, reading.flag())
			doubted = append(doubted, words.Quote(string(symbol)))
		}
	}
	if offers == nil {
		return nil
	}
	if reading := r.legend.with(hidden, unnamed...); r.fits(r.read(r.grid, reading, board.UnknownTotal)) {
		offers = append(offers, reading.flag())
	}
	return r.FailAt(r.grid[0].Line, fmt.Sprintf("%s could stand for a revealed 0; say which reading is right, with %s",
		words.Join(doubted, "or"), words.Join(offers, "or")))
}

// read gives the position that a rectangle of rows shows under a legend. Any symbol that it does not name is hidden or marked.
func (r *positionReader) read(grid rows.Block, legend Legend, total int) board.Position {
	var meaning [256]board.Cell
	for _, cell := range grid.Used() {
		symbol := r.Symbol(cell)
		role := legend[symbol]
		switch {
		case role == zero:
			meaning[cell] = board.Zero
		case role == mark || role == "" && strings.ContainsRune(markSymbols, symbol):
			meaning[cell] = board.Marked
		case role == "" && isCount(cell):
			meaning[cell] = board.Cell(cell)
		default:
			meaning[cell] = board.Hidden
		}
	}
	size := grid.Size()
	cells := board.Table[board.Cell](size)
	for s := range size.Whole().Squares() {
		cells[s.Row][s.Col] = meaning[grid[s.Row].Cells[s.Col]]
	}
	return board.Position{Size: size, Bombs: total, Cells: cells, First: board.FirstAny}
}
