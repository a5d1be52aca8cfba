// Package speech says in words what the screen shows in a grid, for look and for screen readers.
package speech

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/lists"
	"bombs/internal/variant"
	"bombs/internal/words"
)

// fewSquares is the most squares that are named one by one.
const fewSquares = 8

// Board introduces a board.
func Board(z board.Size) string {
	return fmt.Sprintf("The grid has %s, A to %s, and %s.", words.Count(z.Cols, "column"), board.ColumnName(z.Cols-1), words.Count(z.Rows, "row"))
}

// Progress says how far a game has come.
func Progress(p board.Position) string {
	hidden, marked := p.Count(board.Hidden)+p.Count(board.Bomb), p.Count(board.Marked)
	return fmt.Sprintf("Squares: %d revealed, %d marked, %d hidden.", p.Size.Squares()-hidden-marked, marked, hidden)
}

// Move says what a move did, given the position and the number of marks after it, and the hidden
// squares that its line named one by one.
func Move(p board.Position, marks int, changes *variant.Changes, named []board.Square) string {
	var parts []string
	switch {
	case changes.Opened > len(changes.Chosen) || changes.Opened > fewSquares:
		parts = append(parts, fmt.Sprintf("Opened %s, within %s to %s%s.",
			words.Count(changes.Opened, "square"), changes.Bounds.From, changes.Bounds.To, edges(p.Size, changes.Bounds, ", reaching")))
		for _, s := range named {
			if p.At(s).Revealed() {
				parts = append(parts, square(p, s)+".")
			}
		}
		if p.At(changes.Last) == board.Bomb {
			parts = append(parts, square(p, changes.Last)+".")
		}
	default:
		for _, s := range changes.Chosen {
			parts = append(parts, square(p, s)+".")
		}
	}
	change := func(verb string, count int) {
		if count == 1 && changes.Count() == 1 {
			parts = append(parts, fmt.Sprintf("%s %s.", verb, changes.Last))
		} else if count > 0 {
			parts = append(parts, fmt.Sprintf("%s %s.", verb, words.Count(count, "square")))
		}
	}
	change("Marked", changes.Marked)
	change("Unmarked", changes.Unmarked)
	if changes.Marked+changes.Unmarked > 0 {
		parts = append(parts, fmt.Sprintf("Bombs left: %d.", p.Bombs-marks))
	}
	return strings.Join(parts, " ")
}

func square(p board.Position, s board.Square) string {
	if cell := p.At(s); !cell.Revealed() {
		return fmt.Sprintf("%s is %s", s, name(cell))
	}
	return fmt.Sprintf("%s shows %c", s, p.At(s))
}

func name(cell board.Cell) string {
	switch cell {
	case board.Hidden:
		return "hidden"
	case board.Marked:
		return "marked"
	case board.Bomb:
		return "a bomb"
	}
	return string(cell)
}

// edges names the edges of the board that the area touches, after lead, or gives "".
func edges(z board.Size, a board.Area, lead string) string {
	var names []string
	for i, touched := range []bool{a.From.Row == 0, a.To.Row == z.Rows-1, a.From.Col == 0, a.To.Col == z.Cols-1} {
		if touched {
			names = append(names, []string{"top", "bottom", "left", "right"}[i])
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("%s the %s %s", lead, words.Join(names, "and"), words.Pick(len(names), "edge", "edges"))
}

// Square says what a square and its neighbours show.
func Square(p board.Position, s board.Square) string {
	hidden, marked := p.Around(s, board.Hidden), p.Around(s, board.Marked)
	var numbers []string
	for n := range p.Size.Neighbours(s) {
		if p.At(n) != board.Hidden && p.At(n) != board.Marked {
			numbers = append(numbers, square(p, n))
		}
	}
	text := square(p, s) + edges(p.Size, board.Single(s), ", on") + "."
	if hidden != nil {
		text += " Hidden next to it: " + words.List(hidden) + "."
	}
	if marked != nil {
		text += " Marked next to it: " + words.List(marked) + "."
	}
	if numbers != nil {
		text += " " + strings.Join(numbers, ", ") + "."
	}
	return text
}

// Line says what a whole row or column shows, with squares that are alike taken together.
func Line(p board.Position, line board.Area) string {
	var runs []string
	squares := slices.Collect(line.Squares())
	for len(squares) > 0 {
		first, n := squares[0], 1
		for n < len(squares) && p.At(squares[n]) == p.At(first) {
			n++
		}
		cell := p.At(first)
		switch {
		case n == 1:
			runs = append(runs, square(p, first))
		case cell.Revealed():
			runs = append(runs, fmt.Sprintf("%s to %s show %c", first, squares[n-1], cell))
		case cell == board.Bomb:
			runs = append(runs, fmt.Sprintf("%s to %s are bombs", first, squares[n-1]))
		default:
			runs = append(runs, fmt.Sprintf("%s to %s are %s", first, squares[n-1], name(cell)))
		}
		squares = squares[n:]
	}
	return strings.Join(runs, ", ") + "."
}

// Rectangle says what an area shows, with a row to a line.
func Rectangle(p board.Position, area board.Area) string {
	var lines []string
	for row := area.From.Row; row <= area.To.Row; row++ {
		lines = append(lines, Line(p, board.Span(board.Square{Row: row, Col: area.From.Col}, board.Square{Row: row, Col: area.To.Col})))
	}
	return words.Lines(lines...)
}

// Overview lists the numbers that still touch a hidden square, with a row to a line.
func Overview(p board.Position) string {
	lines, count := byRow(p.Size, func(s board.Square) string {
		if p.At(s).Revealed() && p.Around(s, board.Hidden) != nil {
			return square(p, s)
		}
		return ""
	})
	return words.Lines(fmt.Sprintf("%s %s a hidden square.", words.Count(count, "number"), words.Pick(count, "touches", "touch")), lines)
}

// Bombs says where the bombs were in a game that is over, and which marks were wrong.
func Bombs(p board.Position, ending board.Status) string {
	lines, count := byRow(p.Size, func(s board.Square) string {
		if p.At(s) == board.Bomb || ending == board.Won && !p.At(s).Revealed() {
			return s.String()
		}
		return ""
	})
	text := words.Lines(fmt.Sprintf("There %s %s.", words.Pick(count, "was", "were"), words.Count(count, "bomb")), lines)
	marks := lists.Filter(slices.Collect(p.Size.Whole().Squares()), func(s board.Square) bool { return p.At(s) == board.Marked })
	if ending == board.Won || len(marks) == 0 {
		return text
	}
	return words.Lines(text, words.List(marks)+words.Pick(len(marks), " was", " were")+" marked, but safe.")
}

// byRow gathers what there is to say of each square, with a row to a line, and counts the squares that
// have anything. It leaves out the later rows of a very long list.
func byRow(size board.Size, describe func(board.Square) string) (text string, count int) {
	const most = 300
	var lines []string
	cut := false
	for row := range size.Rows {
		var items []string
		for col := range size.Cols {
			if item := describe(board.Square{Row: row, Col: col}); item != "" {
				items = append(items, item)
			}
		}
		if items != nil && count < most {
			lines = append(lines, strings.Join(items, ", ")+".")
		} else if items != nil && !cut {
			lines = append(lines, fmt.Sprintf("More follow from row %d; look at a row or a rectangle for those.", row+1))
			cut = true
		}
		count += len(items)
	}
	return words.Lines(lines...), count
}

// Risk gives the odds of one square.
func Risk(p board.Position, odds board.Odds, s board.Square) string {
	if p.At(s).Revealed() {
		return square(p, s) + "."
	}
	return fmt.Sprintf("%s has a risk of %d%%.", s, words.Percent(odds.At(s)))
}

// Odds names the certain squares, and the safest of the others.
func Odds(p board.Position, odds board.Odds) string {
	byPercent := map[int][]board.Square{}
	for s := range p.Size.Whole().Squares() {
		if !p.At(s).Revealed() {
			percent := words.Percent(odds.At(s))
			byPercent[percent] = append(byPercent[percent], s)
		}
	}
	const groupsNamed = 4
	var parts []string
	for percent, named := 0, 0; percent <= 100; percent++ {
		label := map[int]string{0: "Safe", 100: "Bombs"}[percent]
		if squares := byPercent[percent]; squares != nil && (label != "" || named < groupsNamed) {
			parts = append(parts, fmt.Sprintf("%s: %s.", cmp.Or(label, fmt.Sprintf("%d%% risk", percent)), words.List(squares)))
			named++
		}
	}
	return strings.Join(parts, " ")
}
