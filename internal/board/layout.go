package board

import (
	"errors"
	"fmt"
)

// Table makes an array of the given size that is indexed by row, then column.
func Table[T any](z Size) [][]T {
	all := make([]T, z.Squares())
	rows := make([][]T, z.Rows)
	for row := range rows {
		rows[row], all = all[:z.Cols:z.Cols], all[z.Cols:]
	}
	return rows
}

// Copy makes a new array that holds what a table does.
func Copy[T any](table [][]T) [][]T {
	if table == nil {
		return nil
	}
	twin := Table[T](Size{Cols: len(table[0]), Rows: len(table)})
	for row := range table {
		copy(twin[row], table[row])
	}
	return twin
}

// A Layout says where the bombs are. It is never changed once it is in play.
type Layout struct {
	Size  Size
	Bombs [][]bool
	Start *Square // a safe square that begins revealed, or nil
}

// NewLayout makes a layout with no bombs.
func NewLayout(z Size) *Layout { return &Layout{Size: z, Bombs: Table[bool](z)} }

// LayoutOf is the inverse of Row, for rows of equal length.
func LayoutOf(rows []string) *Layout {
	layout := NewLayout(Size{Cols: len(rows[0]), Rows: len(rows)})
	for s := range layout.Size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = rows[s.Row][s.Col] == '*'
	}
	return layout
}

// SetStart gives the layout a start square, if that is a safe square of it.
func (l *Layout) SetStart(start Square) error {
	if !l.Size.Contains(start) {
		return errors.New("the start square is off the board")
	}
	if l.Has(start) {
		return fmt.Errorf("the start square %s is a bomb; choose a safe one", start)
	}
	l.Start = &start
	return nil
}

// Has reports whether s holds a bomb.
func (l *Layout) Has(s Square) bool { return l.Bombs[s.Row][s.Col] }

// Touching lists the bombs next to s.
func (l *Layout) Touching(s Square) (bombs []Square) {
	for n := range l.Size.Neighbours(s) {
		if l.Has(n) {
			bombs = append(bombs, n)
		}
	}
	return bombs
}

// Count is the number of bombs.
func (l *Layout) Count() int {
	n := 0
	for s := range l.Size.Whole().Squares() {
		if l.Has(s) {
			n++
		}
	}
	return n
}

// Row spells out one row, with * for a bomb and . for an empty square.
func (l *Layout) Row(row int) string {
	text := make([]byte, l.Size.Cols)
	for col, bomb := range l.Bombs[row] {
		text[col] = '.'
		if bomb {
			text[col] = '*'
		}
	}
	return string(text)
}

// ThreeBV is the fewest reveals that clear the layout when zeros cascade: one for each connected
// patch of zeros, and one for each safe square that no such patch opens.
func (l *Layout) ThreeBV() int {
	z := l.Size
	nearBomb := Table[bool](z)
	opened := Table[bool](z)
	for s := range z.Whole().Squares() {
		if l.Has(s) {
			for n := range z.Around(s).Squares() {
				nearBomb[n.Row][n.Col] = true
			}
		}
	}
	patches := 0
	alone := z.Squares() - l.Count()
	for s := range z.Whole().Squares() {
		if nearBomb[s.Row][s.Col] || opened[s.Row][s.Col] {
			continue
		}
		patches++
		for queue := []Square{s}; len(queue) > 0; queue = queue[1:] {
			for n := range z.Around(queue[0]).Squares() {
				if opened[n.Row][n.Col] {
					continue
				}
				opened[n.Row][n.Col] = true
				alone--
				if !nearBomb[n.Row][n.Col] {
					queue = append(queue, n)
				}
			}
		}
	}
	return patches + alone
}
