package drive

// This file is what can be learnt about how to work one program.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/lists"
)

// A Manual is what has been learnt so far.
type Manual struct {
	Attempt    int    // which of the likely answers before the game comes first
	Sure       string // what it takes for yes before a move
	AlwaysAsks bool   // every reveal brings a question, whose words need not be known
	LinesAbove int    // of a prompt, that are part of it
	Style      Style
	Aim        Aim
	AimsTrue   map[board.Action]bool // these actions land where they are sent, and want no Aim
	Ruler      Ruler
	Cross      rune           // what it draws for a mark, or 0 if it draws nothing
	Unusable   []board.Square // no move can be made on these
}

// Usable keeps the squares that a move can be made on.
func (m Manual) Usable(squares []board.Square) []board.Square {
	return lists.Without(squares, func(s board.Square) bool { return slices.Contains(m.Unusable, s) })
}

// A Style is how a program wants a move typed.
type Style struct {
	Pattern                  string // with O, C and R for the option, the column and the row, and | between prompts
	lowerOption, lowerColumn bool
}

// RunTogether is a whole move with no gap. Only it gets past a scanf that reads the Enter key as the column.
const RunTogether = "OCR"

// Styles lists them, the exercise's own first.
func Styles() (all []Style) {
	for _, lower := range [][2]bool{{false, false}, {true, true}, {true, false}, {false, true}} {
		for _, pattern := range []string{"O|CR", "O|C|R", "O|R|C", "O|C R", "O CR", "O C R", "O|R C", "O|C,R", "O|RC", RunTogether} {
			all = append(all, Style{pattern, lower[0], lower[1]})
		}
	}
	return all
}

// InLowerCase is the same style, with no capitals.
func (s Style) InLowerCase() Style { return Style{s.Pattern, true, true} }

// Inputs gives what to type at each prompt.
func (s Style) Inputs(option, column, row string) []string {
	if s.lowerColumn {
		column = strings.ToLower(column)
	}
	return strings.Split(strings.NewReplacer("O", s.Spell(option), "C", column, "R", row).Replace(s.Pattern), "|")
}

// Spell puts an answer in the case that the program wants for an option.
func (s Style) Spell(answer string) string {
	if s.lowerOption {
		return strings.ToLower(answer)
	}
	return answer
}

// Letter is the option for an action.
func Letter(action board.Action) string { return strings.ToUpper(action.String()[:1]) }

// Name is a move as a reason names it, such as "M C5".
func Name(action board.Action, s board.Square) string { return Letter(action) + " " + s.String() }

// An Aim makes up for a program that puts a move on the wrong square.
type Aim struct {
	Swapped  bool // it takes the row for the column
	RowShift int  // it goes this many rows too far down
}

// Inputs gives what to type at each prompt, for an action to land on a square.
func (m Manual) Inputs(action board.Action, s board.Square) []string {
	if !m.AimsTrue[action] {
		s = m.Aim.typedFor(s)
	}
	return m.Style.Inputs(Letter(action), board.ColumnName(s.Col), strconv.Itoa(s.Row+1))
}

func (a Aim) typedFor(s board.Square) board.Square {
	if a.Swapped {
		s = board.Square{Row: s.Col, Col: s.Row}
	}
	s.Row -= a.RowShift
	return s
}

// key tells a reader why the squares in a reason are not those that were typed. It is "" if they are.
func (a Aim) key() string {
	if a == (Aim{}) {
		return ""
	}
	s := board.Square{Row: 3, Col: 1}
	const key = "This program puts moves on the wrong squares, so the marker typed different ones: to reach %s, for example, it typed %s."
	return fmt.Sprintf(key, s, a.typedFor(s))
}
