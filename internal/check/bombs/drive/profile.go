package drive

// This file holds what the marker has learnt about how to operate one program.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/lists"
)

// A Profile is what the marker has learnt so far about how to operate a program.
type Profile struct {
	Attempt           int    // which of the likely answers to try first, at prompts that come before the game
	YesAnswer         string // the answer that confirms a move, if the program asks "Are you sure?"
	AlwaysAsks        bool   // every reveal is followed by a question, whatever its words
	LinesAbove        int    // how many lines above a prompt count as part of it
	Style             Style
	Correction        Correction
	NeedsNoCorrection map[board.Action]bool // the actions that land on the right square without the Correction
	Geometry          Geometry
	MarkSymbol        rune           // what it draws for a mark, or 0 if it draws nothing
	Unreachable       []board.Square // no move can be made on these
}

// Reachable returns those of the squares on which a move can be made.
func (m Profile) Reachable(squares []board.Square) []board.Square {
	return lists.Without(squares, func(s board.Square) bool { return slices.Contains(m.Unreachable, s) })
}

// A Style is how a program wants a move typed.
type Style struct {
	Pattern                  string // O, C and R stand for the option, the column and the row, and "|" for pressing Enter
	lowerOption, lowerColumn bool
}

// RunTogether is the pattern of a move with no gaps, such as MC5. It is the only one that works when scanf would read
// the Enter key as the column.
const RunTogether = "OCR"

// Styles returns every style that the marker tries, starting with the assignment's own.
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

// Inputs returns what to type at each prompt of a move.
func (s Style) Inputs(option, column, row string) []string {
	if s.lowerColumn {
		column = strings.ToLower(column)
	}
	return strings.Split(strings.NewReplacer("O", s.Spell(option), "C", column, "R", row).Replace(s.Pattern), "|")
}

// Spell returns an answer in the letter case that the program wants for its options.
func (s Style) Spell(answer string) string {
	if s.lowerOption {
		return strings.ToLower(answer)
	}
	return answer
}

// Letter returns the option for an action: R, M or U.
func Letter(action board.Action) string { return strings.ToUpper(action.String()[:1]) }

// Name returns a move as feedback writes it, such as "M C5".
func Name(action board.Action, s board.Square) string { return Letter(action) + " " + s.String() }

// A Correction makes up for a program that puts moves on the wrong square. For example, if M C5 marks C6, then RowShift
// is 1, and the marker types C4 to reach C5. That mistake then fails only the check "mark".
type Correction struct {
	Swapped  bool // it takes the row for the column
	RowShift int  // its moves land this many rows too far down
}

// Inputs returns what to type at each prompt so that an action lands on a square, with any Correction applied.
func (m Profile) Inputs(action board.Action, s board.Square) []string {
	if !m.NeedsNoCorrection[action] {
		s = m.Correction.typedFor(s)
	}
	return m.Style.Inputs(Letter(action), board.ColumnName(s.Col), strconv.Itoa(s.Row+1))
}

func (a Correction) typedFor(s board.Square) board.Square {
	if a.Swapped {
		s = board.Square{Row: s.Col, Col: s.Row}
	}
	s.Row -= a.RowShift
	return s
}

// key returns a sentence that explains why the squares in the feedback differ from those that were typed, or "" if they
// do not.
func (a Correction) key() string {
	if a == (Correction{}) {
		return ""
	}
	s := board.Square{Row: 3, Col: 1}
	const key = "This program puts moves on the wrong squares, so the marker typed different ones: to reach %s, for example, it typed %s."
	return fmt.Sprintf(key, s, a.typedFor(s))
}
