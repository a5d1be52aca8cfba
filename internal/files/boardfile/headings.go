package boardfile

// This file tells the headings of a position from its rows. A line that could be either is a heading only
// if it fits the grid under it.

import (
	"regexp"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
)

var (
	minePattern = regexp.MustCompile(`^(\d+[xX]\d+)[xX](\d+)$`)
	leadingZero = regexp.MustCompile(`^0|[xX]0\d`)
)

// mineHeading gives the size and the total in a line COLSxROWSxBOMBS, or nil for any other line.
func mineHeading(line string) []string {
	if match := minePattern.FindStringSubmatch(strings.Trim(line, `",;`)); match != nil {
		return match[1:]
	}
	return nil
}

// readRows reads the grid, and any headings above it.
func (r *positionReader) readRows() (err error) {
	var heading *rows.Row
	started := false // a line other than a title or that heading has been read
	r.grid, err = r.Rest(func(line string) (taken bool, err error) {
		switch {
		case started:
		case r.SkipTitle(line):
		case heading == nil && mineHeading(line) != nil:
			heading = new(r.Take())
		default:
			started = true
		}
		return !started, nil
	})
	if err != nil {
		return err
	}
	if heading != nil {
		return r.takeMineHeading(*heading)
	}
	r.takeNumberHeadings()
	return nil
}

// takeMineHeading reads a first line COLSxROWSxBOMBS. Since x is a mark, such a line may be a row.
func (r *positionReader) takeMineHeading(line rows.Row) error {
	parts := mineHeading(line.Text)
	size, err := board.ParseSize(parts[0], board.MaxSide)
	total, _ := board.Natural(parts[1])
	withLine := slices.Insert(slices.Clone(r.grid), 0, line)
	fits := size == r.grid.Size() && total <= size.Squares() && !leadingZero.MatchString(line.Text)
	switch {
	case len(r.grid) == 0 && r.makesSense(withLine) && !r.Titled(),
		len(r.grid) > 0 && !fits && withLine.IsRectangle() && checkOneGrid(r.Reader, r.grid, size) == nil:
		r.grid = withLine
	case err != nil:
		return r.FailAt(line.Line, err.Error())
	default:
		r.promised = size
		r.file.Bombs = total
		r.file.TotalFrom = "its first line"
	}
	return nil
}

// takeNumberHeadings skips lines of numbers that give the size, unless they make good sense as rows.
func (r *positionReader) takeNumberHeadings() {
	for headings, body := range r.grid.Splits {
		// The grid is all that follows the headings, unless the file goes on to another.
		for _, end := range slices.Concat([]int{len(body)}, headings[0].Numbers(), headings[len(headings)-1].Numbers()) {
			if end < 1 || end > len(body) || end < len(body) && body[end].Numbers() == nil {
				continue
			}
			size := body[:end].Size()
			total, unused, ok := headings.Gives(size)
			// In a single column, any row could pass for a heading.
			if !ok || len(unused) > 0 || size.Cols == 1 || r.makesSense(r.grid) {
				continue
			}
			r.grid = body
			r.promised = size
			if total != board.UnknownTotal {
				r.file.Bombs = total
				r.file.TotalFrom = "its heading"
			}
			return
		}
	}
}

func (r *positionReader) makesSense(grid rows.Block) bool {
	return grid.IsRectangle() && r.isPossible(r.read(grid, r.legend, board.UnknownTotal))
}
