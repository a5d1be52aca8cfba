package rows

// This file handles headings, which are lines of a few numbers above a grid. A heading is skipped only if it gives the
// size of the grid, as columns and rows in either order.

import (
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/words"
)

// MaxHeadings is the most lines of headings that a grid can have.
const MaxHeadings = 4

// SecondGrid is the error message for a file that has another grid after the first.
const SecondGrid = "the file holds more than one grid, and the second starts here; keep one in a file"

// Numbers returns the numbers on a line that has up to three and nothing else, such as a size. Otherwise it returns
// nil.
func (row Row) Numbers() []int {
	const longest, most = 40, 3
	if len(row.Text) > longest || strings.Contains(strings.Trim(row.Text, padding+delimiters), ",,") {
		return nil
	}
	var numbers []int
	for _, field := range Fields(row.Text) {
		n, ok := board.Natural(field)
		// A field such as 0010 is part of a row that has a stray space in it, and is not a number.
		if !ok || len(field) > 1 && field[0] == '0' || len(numbers) == most {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// Gives reports whether these headings state the given size. If exactly one number follows the size, it is returned as
// the total of bombs. The lines that hold neither are returned as unused.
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

// SkipHeadings reports whether some headings state the given size, in which case the caller leaves them out of the
// grid. It then warns about each heading that gives neither the size nor the total of bombs.
func (r *Reader) SkipHeadings(headings Block, size board.Size) bool {
	_, unused, ok := headings.Gives(size)
	for _, heading := range unused {
		r.Warn(heading.Line, "skipped the heading "+words.Quote(heading.Text))
	}
	return ok
}

// Splits is an iterator over the ways to divide a block into headings and the rows under them.
func (b Block) Splits(yield func(headings, body Block) bool) {
	for n := 1; n <= MaxHeadings && n < len(b) && b[n-1].Numbers() != nil; n++ {
		if !yield(b[:n], b[n:]) {
			return
		}
	}
}
