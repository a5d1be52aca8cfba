// Package board holds the plain data that every other package shares: squares, layouts,
// positions, moves and kinds of game. It does no I/O and holds no rules.
package board

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// MaxSide is the most columns, and the most rows, that a board can have.
const MaxSide = 1000

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// A Square is a place on a board, counted from 0 at the top left.
type Square struct{ Row, Col int }

// String gives the name that a player types, such as E10.
func (s Square) String() string { return ColumnName(s.Col) + strconv.Itoa(s.Row+1) }

// MarshalText makes a square appear in JSON by its name.
func (s Square) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Distance is the number of king's moves from s to t. Neighbours are 1 apart.
func (s Square) Distance(t Square) int {
	return max(s.Row-t.Row, t.Row-s.Row, s.Col-t.Col, t.Col-s.Col)
}

// Compare puts squares in reading order.
func (s Square) Compare(t Square) int {
	if s.Row != t.Row {
		return s.Row - t.Row
	}
	return s.Col - t.Col
}

// ColumnName gives A to Z for columns 0 to 25, then AA, AB and so on.
func ColumnName(col int) string {
	letter := alphabet[col%len(alphabet):][:1]
	if col < len(alphabet) {
		return letter
	}
	return ColumnName(col/len(alphabet)-1) + letter
}

// A Size is the shape of a board.
type Size struct{ Cols, Rows int }

func (z Size) String() string { return fmt.Sprintf("%dx%d", z.Cols, z.Rows) }

// ParseSize reads COLSxROWS, where each side is from 1 to limit.
func ParseSize(text string, limit int) (Size, error) {
	left, right, _ := strings.Cut(strings.ToLower(text), "x")
	cols, okCols := Natural(left)
	rows, okRows := Natural(right)
	if !okCols || !okRows || min(cols, rows) < 1 || max(cols, rows) > limit {
		return Size{}, fmt.Errorf("a size is COLSxROWS, from 1x1 to %dx%d", limit, limit)
	}
	return Size{cols, rows}, nil
}

// Natural reads plain decimal digits. A number past a billion reads as a billion, which is over
// every limit, so that callers report it as out of range on every platform.
func Natural(text string) (int, bool) {
	const ceiling = 1_000_000_000
	var n int64
	for _, digit := range []byte(text) {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		n = min(n*10+int64(digit-'0'), ceiling)
	}
	return int(n), text != ""
}

// Squares is the number of squares on the board.
func (z Size) Squares() int { return z.Cols * z.Rows }

// Contains reports whether s is on the board.
func (z Size) Contains(s Square) bool {
	return 0 <= s.Row && s.Row < z.Rows && 0 <= s.Col && s.Col < z.Cols
}

// Index is the place of s in reading order.
func (z Size) Index(s Square) int { return s.Row*z.Cols + s.Col }

// Square is the inverse of Index.
func (z Size) Square(index int) Square { return Square{index / z.Cols, index % z.Cols} }

// Centre is the middle square, or the one below and right of the middle.
func (z Size) Centre() Square { return Square{z.Rows / 2, z.Cols / 2} }

// Whole is the area of the whole board.
func (z Size) Whole() Area { return Span(Square{}, Square{z.Rows - 1, z.Cols - 1}) }

// Around is the block of up to nine squares centred on s. It stops at the edges.
func (z Size) Around(s Square) Area {
	return Area{
		From:  Square{max(s.Row-1, 0), max(s.Col-1, 0)},
		To:    Square{min(s.Row+1, z.Rows-1), min(s.Col+1, z.Cols-1)},
		Block: true,
	}
}

// Neighbours yields, in reading order, the squares that touch s.
func (z Size) Neighbours(s Square) iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for row := max(s.Row-1, 0); row <= min(s.Row+1, z.Rows-1); row++ {
			for col := max(s.Col-1, 0); col <= min(s.Col+1, z.Cols-1); col++ {
				if (row != s.Row || col != s.Col) && !yield(Square{row, col}) {
					return
				}
			}
		}
	}
}

// An Area is one square, or a rectangle from its top left to its bottom right corner.
type Area struct {
	From, To Square
	Block    bool // it was named as a rectangle, even if that holds one square
}

// Single is the area of s alone.
func Single(s Square) Area { return Area{From: s, To: s} }

// Span is the rectangle that has a and b at opposite corners.
func Span(a, b Square) Area {
	return Area{
		From:  Square{min(a.Row, b.Row), min(a.Col, b.Col)},
		To:    Square{max(a.Row, b.Row), max(a.Col, b.Col)},
		Block: true,
	}
}

func (a Area) String() string {
	if !a.Block {
		return a.From.String()
	}
	return a.From.String() + ":" + a.To.String()
}

// Size is the shape of the area.
func (a Area) Size() Size { return Size{a.To.Col - a.From.Col + 1, a.To.Row - a.From.Row + 1} }

// Contains reports whether s is in the area.
func (a Area) Contains(s Square) bool { return a.Nearest(s) == s }

// Nearest is the square of the area that is nearest to s.
func (a Area) Nearest(s Square) Square {
	return Square{min(max(s.Row, a.From.Row), a.To.Row), min(max(s.Col, a.From.Col), a.To.Col)}
}

// Centre is the middle square, or the one below and right of the middle.
func (a Area) Centre() Square {
	middle := a.Size().Centre()
	return Square{a.From.Row + middle.Row, a.From.Col + middle.Col}
}

// Holding is the area, moved no further than it takes to hold s.
func (a Area) Holding(s Square) Area {
	near := a.Nearest(s)
	down, across := s.Row-near.Row, s.Col-near.Col
	return Span(Square{a.From.Row + down, a.From.Col + across}, Square{a.To.Row + down, a.To.Col + across})
}

// Including is the smallest area that holds both a and s.
func (a Area) Including(s Square) Area {
	return Area{
		From:  Square{min(a.From.Row, s.Row), min(a.From.Col, s.Col)},
		To:    Square{max(a.To.Row, s.Row), max(a.To.Col, s.Col)},
		Block: true,
	}
}

// Squares yields the squares of the area in reading order.
func (a Area) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for row := a.From.Row; row <= a.To.Row; row++ {
			for col := a.From.Col; col <= a.To.Col; col++ {
				if !yield(Square{row, col}) {
					return
				}
			}
		}
	}
}
