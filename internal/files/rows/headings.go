package rows

// A heading is a line of a few numbers above a grid. Boards, positions and minefields all follow one
// rule for headings: they are skipped only if they give the size of the grid, either way round.

import (
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/words"
)

// MaxHeadings is the most lines of headings that a grid can have.
const MaxHeadings = 4

// SecondGrid is the cause to report where a file goes on after its grid.
const SecondGrid = "the file holds more than one grid, and the second starts here; keep one in a file"

// Numbers gives the numbers of a line that is only a few of them, such as a size, and otherwise nil.
func (row Row) Numbers() []int {
	const longest, most = 40, 3
	if len(row.Text) > longest || strings.Contains(strings.Trim(row.Text, padding+delimiters), ",,") {
		return nil
	}
	var numbers []int
	for _, field := range Fields(row.Text) {
		n, ok := board.Natural(field)
		// Digits with a leading zero are a row with a space slipped in.
		if !ok || len(field) > 1 && field[0] == '0' || len(numbers) == most {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// Gives reports whether some headings give a size. If so, it also returns the number that follows the size
// if there is just one, since that may be the total of bombs, and the lines that give neither.
func (b Block) Gives(size board.Size) (total int, unused Block, ok bool) {
	var numbers, lines []int
	for _, heading := range b {
		for _, n := range heading.Numbers() {
			numbers = append(numbers, n)
			lines = append(lines, heading.Line)
		}
	}
	total = board.UnknownTotal
	for first := range numbers {
		last := min(first+1, len(numbers)-1) // a last number by itself can be the side of a square
		given := board.Size{Cols: numbers[first], Rows: numbers[last]}
		if given != size && given != (board.Size{Cols: size.Rows, Rows: size.Cols}) {
			continue
		}
		if last+2 == len(numbers) {
			last++
			total = numbers[last]
		}
		isUsed := func(heading Row) bool { return slices.Contains(lines[first:last+1], heading.Line) }
		return total, slices.DeleteFunc(slices.Clone(b), isUsed), true
	}
	return total, nil, false
}

// SkipHeadings reports whether some headings give a size, and if so warns of the lines that do not.
func (r *Reader) SkipHeadings(headings Block, size board.Size) bool {
	_, unused, ok := headings.Gives(size)
	for _, heading := range unused {
		r.Warn(heading.Line, "skipped the heading "+words.Quote(heading.Text))
	}
	return ok
}

// Splits yields each way to take the first lines of a block as headings, with the rows that are left.
func (b Block) Splits(yield func(headings, body Block) bool) {
	for n := 1; n <= MaxHeadings && n < len(b) && b[n-1].Numbers() != nil; n++ {
		if !yield(b[:n], b[n:]) {
			return
		}
	}
}
