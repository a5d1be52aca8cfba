package rows

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/board"
)

// A Block is the rows of a file, which may not yet have been checked.
type Block []Row

// Rest reads the remaining rows, but stops after more than any grid could have. It passes each line to other first, and
// skips the line if other returns true.
func (r *Reader) Rest(other func(line string) (bool, error)) (Block, error) {
	const spareRows, maxFaults = 10, 20
	var grid Block
	for faults := 0; len(grid) < board.MaxSide+spareRows && faults < maxFaults; {
		line, err := r.Line()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		taken, err := other(line)
		if err != nil {
			return nil, err
		}
		if taken || grid.mayBeHeadings() && r.SkipTitle(line) {
			continue
		}
		row := r.Take()
		if row.fault != "" {
			faults++
		}
		grid = append(grid, row)
		if len(row.Cells) > board.MaxSide {
			break
		}
	}
	return grid.withoutEmptyLines(), nil
}

// mayBeHeadings reports whether the grid has not started yet, so that a title can still follow. That is so if the block
// is empty, or holds only a size.
func (b Block) mayBeHeadings() bool {
	if len(b) == 1 && len(b[0].Numbers()) == 2 {
		return strings.Trim(b[0].Text, "01 ") != ""
	}
	return !slices.ContainsFunc(b, func(row Row) bool { return row.Cells != "" })
}

// withoutEmptyLines is for a grid in which a space is a cell. If any row ends in a space, empty lines are not rows, and
// are dropped. Otherwise they are kept, since an editor may have trimmed rows of spaces.
func (b Block) withoutEmptyLines() Block {
	if !slices.ContainsFunc(b, func(row Row) bool { return strings.HasSuffix(row.Cells, " ") }) {
		return b
	}
	return slices.DeleteFunc(b, func(row Row) bool { return row.Cells == "" })
}

// Width is the number of cells that most rows have. In a tie, the earlier rows win.
func (b Block) Width() int {
	var widths []int
	for _, row := range b {
		widths = append(widths, len(row.Cells))
	}
	return commonest(widths)
}

func commonest(values []int) (best int) {
	counts := map[int]int{}
	for _, value := range values {
		counts[value]++
	}
	most := 0
	for _, value := range values {
		if counts[value] > most {
			best, most = value, counts[value]
		}
	}
	return best
}

// Size returns the size of the block, taking the commonest width if its rows differ.
func (b Block) Size() board.Size { return board.Size{Cols: b.Width(), Rows: len(b)} }

// IsRectangle reports whether a block has at least one row, and all its rows are valid and equally wide.
func (b Block) IsRectangle() bool { return len(b) > 0 && b.FirstBad(b.Width()) == nil }

// FirstBad returns the first row that has an invalid cell or is not of the given width, or nil.
func (b Block) FirstBad(width int) *Row {
	for i, row := range b {
		if row.IsBad(width) {
			return &b[i]
		}
	}
	return nil
}

// Check returns an error unless every row is valid and has the given width, and no skipped line could have been a row
// too.
func (r *Reader) Check(b Block, width int) error {
	bad := b.FirstBad(width)
	switch {
	case bad == nil:
	case r.Titled() && r.hasWords(bad.Text) && hasPhrase(bad.Text) && bad != &b[0] && bad != &b[len(b)-1]:
		return r.FailAt(bad.Line, SecondGrid) // a line of words in the middle is the title of another grid
	case bad.fault != "":
		return r.FailAt(bad.Line, bad.fault)
	case r.has(' ') && len(bad.Cells) < width:
		return r.FailAt(bad.Line, WrongWidth(len(bad.Cells), width)+"; fill it up with spaces")
	default:
		return r.FailAt(bad.Line, WrongWidth(len(bad.Cells), width))
	}
	for _, row := range b {
		if err := r.checkIndent(row, b[0]); err != nil {
			return err
		}
	}
	return r.checkAmbiguous(width)
}

// Used lists the different cells of a grid, in the order that they first appear.
func (b Block) Used() []byte {
	var seen [256]bool
	var used []byte
	seen[unknown] = true
	for _, row := range b {
		for _, cell := range []byte(row.Cells) {
			if !seen[cell] {
				seen[cell] = true
				used = append(used, cell)
			}
		}
	}
	return used
}

// LineOf is the line on which a cell first appears.
func (b Block) LineOf(cell byte) int {
	return b[slices.IndexFunc(b, func(row Row) bool { return strings.IndexByte(row.Cells, cell) >= 0 })].Line
}

// HasEmptyCells reports whether any row has nothing between two commas, semicolons or tabs, or beyond one.
func (b Block) HasEmptyCells() bool {
	return slices.ContainsFunc(b, func(row Row) bool {
		return strings.ContainsAny(row.raw, delimiters+"\t") && emptyCell.MatchString(row.raw)
	})
}

var emptyCell = regexp.MustCompile(`(^|[,;\t])[ "]*[,;\t]|[,;\t][ "]*$`)

// HasLooseSpaces reports whether a grid has spaces that are not simply one between every two cells. Such spaces might
// be meant as cells.
func (r *Reader) HasLooseSpaces(b Block) bool {
	apart := slices.ContainsFunc(b, func(row Row) bool { return row.Spaced })
	loose := slices.ContainsFunc(b, func(row Row) bool { return row.PartlySpaced || row.Padded && !apart || apart && !row.Spaced })
	return loose || r.blanks && !apart
}
