package boardfile

import (
	"cmp"
	"fmt"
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

var (
	mineHeader = regexp.MustCompile(`^(\d+[xX]\d+)[xX](\d+)$`)
	jsonTotal  = regexp.MustCompile(`"(bombs|mines)"\s*:\s*(\d+)\s*[,}]`)
)

// Position reads a Screen or PlainRows. It calls fits to learn whether some numbers could all be right.
func (in *Input) Position(legend Legend, fits func(board.Position) bool) (PositionFile, error) {
	if in.Shape == Screen {
		return readScreen(textfile.NewFile(in.Name, in))
	}
	r := &positionReader{Reader: in.rows(counts+"x"+textSymbols+mineSymbols+legend.symbols(), positionAdvice), legend: legend}
	r.file.Bombs = board.UnknownTotal
	if match := jsonTotal.FindSubmatch(in.head); match != nil {
		r.file.Bombs, _ = board.Natural(string(match[2]))
		r.file.TotalFrom = `its "` + string(match[1]) + `" key`
	}
	var err error
	if r.grid, err = r.Rest(r.takeHeader); err != nil {
		return r.file, err
	}
	if err := r.readHeader(); err != nil {
		return r.file, err
	}
	r.used = r.grid.Used()
	for _, check := range []func() error{r.checkSpaces, r.checkShape, r.checkSymbols} {
		if err := check(); err != nil {
			return r.file, err
		}
	}
	if err := r.checkZeros(fits); err != nil {
		return r.file, err
	}
	r.file.Position = r.read(legend, r.file.Bombs)
	r.file.Warnings = r.Warnings
	return r.file, nil
}

type positionReader struct {
	*rows.Reader
	legend   Legend
	header   *rows.Row  // a first line COLSxROWSxBOMBS, or nil
	promised board.Size // by that line
	started  bool       // a line other than a title has been read
	grid     rows.Block
	used     []byte
	file     PositionFile
}

func (r *positionReader) takeHeader(line string) (taken bool, err error) {
	if r.started || r.SkipTitle(line) {
		return !r.started, nil
	}
	if r.header == nil && mineHeader.MatchString(strings.Trim(line, `",;`)) {
		r.header = new(r.Take())
		return true, nil
	}
	r.started = true
	return false, nil
}

// readHeader reads the first line, unless the legend makes x a cell and the line fits only as a row.
func (r *positionReader) readHeader() (err error) {
	if r.header == nil {
		return nil
	}
	match := mineHeader.FindStringSubmatch(strings.Trim(r.header.Text, `",;`))
	size, err := board.ParseSize(match[1], board.MaxSide)
	isRow := r.legend['x']+r.legend['X'] != "" && len(r.grid) > 0 && len(r.header.Cells) == r.grid.Width() && size != r.grid.Size()
	switch {
	case isRow:
		r.grid = slices.Insert(r.grid, 0, *r.header)
	case err != nil:
		return r.FailAt(r.header.Line, err.Error())
	default:
		r.promised = size
		r.file.Bombs, _ = board.Natural(match[2])
		r.file.TotalFrom = "its first line"
	}
	return nil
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
	sound := r.grid.Odd(r.grid.Width()) == nil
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
		return cmp.Or(r.Check(r.grid, r.promised.Cols), checkHeight(r.Reader, r.grid, r.promised.Rows))
	}
	if r.used == nil && r.grid.Odd(0) == nil {
		return r.Fail("there is no position here; write one line for each row, such as 01X.")
	}
	// A number above the rows is the likelier odd one out, even when there is only one row.
	if top := r.grid[0]; top.Numbers() != nil && len(r.grid) > 1 {
		rest := r.grid[1:]
		if width := rest.Width(); r.grid[:1].Odd(width) != nil && rest.Odd(width) == nil && (len(top.Numbers()) > 1 || len(top.Cells) < width) {
			return r.FailAt(top.Line, fmt.Sprintf("%s is not a row of %d cells like the others; take it out, and give any bomb count with --bombs",
				words.Quote(top.Text), width))
		}
	}
	return r.Check(r.grid, r.grid.Width())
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
func (r *positionReader) checkZeros(fits func(board.Position) bool) error {
	unnamed := r.unnamed()
	if r.hasZero() || r.isOwnForm() || len(symbolsOf(r.Reader, r.used)) < 2 {
		return nil
	}
	var offers []string
	var doubted []string
	for _, symbol := range unnamed {
		reading := r.legend.with(zero, symbol).with(hidden, unnamed...)
		if fits(r.read(reading, board.UnknownTotal)) {
			offers = append(offers, reading.flag())
			doubted = append(doubted, words.Quote(string(symbol)))
		}
	}
	if offers == nil {
		return nil
	}
	if reading := r.legend.with(hidden, unnamed...); fits(r.read(reading, board.UnknownTotal)) {
		offers = append(offers, reading.flag())
	}
	return r.FailAt(r.grid[0].Line, fmt.Sprintf("%s could stand for a revealed 0; say which reading is right, with %s",
		words.Join(doubted, "or"), words.Join(offers, "or")))
}

// read gives the position under a legend. Any symbol that it does not name is hidden or marked.
func (r *positionReader) read(legend Legend, total int) board.Position {
	var meaning [256]board.Cell
	for _, cell := range r.used {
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
	size := r.grid.Size()
	cells := board.Table[board.Cell](size)
	for s := range size.Whole().Squares() {
		cells[s.Row][s.Col] = meaning[r.grid[s.Row].Cells[s.Col]]
	}
	return board.Position{Size: size, Bombs: total, Cells: cells, First: board.FirstAny}
}
