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

// Rest reads the remaining rows, but no more than any grid could have. It offers each line to
// other first, which reports whether it took it.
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

// mayBeHeadings reports whether a title can still follow: there is nothing yet, or only a size.
func (b Block) mayBeHeadings() bool {
	if len(b) == 1 && len(b[0].Numbers()) == 2 {
		return strings.Trim(b[0].Text, "01 ") != ""
	}
	return !slices.ContainsFunc(b, func(row Row) bool { return row.Cells != "" })
}

// withoutEmptyLines drops the empty lines of a grid whose cells can be spaces, unless they could be
// rows that an editor has trimmed.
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

// Size is the size of a block, or the size that it would have if its odd rows were mended.
func (b Block) Size() board.Size { return board.Size{Cols: b.Width(), Rows: len(b)} }

// IsRectangle reports whether a block has rows, and none of them is odd.
func (b Block) IsRectangle() bool { return len(b) > 0 && b.Odd(b.Width()) == nil }

// Odd is the first row that is faulty or is not of the given width, or nil.
func (b Block) Odd(width int) *Row {
	for i, row := range b {
		if row.IsOdd(width) {
			return &b[i]
		}
	}
	return nil
}

// Check fails unless the grid is a rectangle of the given width, from which no row can have been skipped.
func (r *Reader) Check(b Block, width int) error {
	odd := b.Odd(width)
	switch {
	case odd == nil:
	case r.Titled() && r.hasWords(odd.Text) && hasPhrase(odd.Text) && odd != &b[0] && odd != &b[len(b)-1]:
		return r.FailAt(odd.Line, SecondGrid) // under a title of its own
	case odd.fault != "":
		return r.FailAt(odd.Line, odd.fault)
	case r.has(' ') && len(odd.Cells) < width:
		return r.FailAt(odd.Line, WrongWidth(len(odd.Cells), width)+"; fill it up with spaces")
	default:
		return r.FailAt(odd.Line, WrongWidth(len(odd.Cells), width))
	}
	for _, row := range b {
		if err := r.checkIndent(row, b[0]); err != nil {
			return err
		}
	}
	return r.checkDoubts(width)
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

// HasLooseSpaces reports whether a grid has spaces that do more than keep its cells apart.
func (r *Reader) HasLooseSpaces(b Block) bool {
	apart := slices.ContainsFunc(b, func(row Row) bool { return row.Spaced })
	loose := slices.ContainsFunc(b, func(row Row) bool { return row.Gappy || row.Padded && !apart || apart && !row.Spaced })
	return loose || r.blanks && !apart
}
