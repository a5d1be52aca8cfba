package check

import (
	"strconv"
	"strings"

	"bombs/internal/board"
)

// A dialect is how a program wants a move typed.
type dialect struct {
	pattern                  string // with O, C and R for the option, the column and the row, and | between prompts
	lowerOption, lowerColumn bool
}

// runTogether is a whole move with no gap. Only it gets past a scanf that reads the Enter key as the column.
const runTogether = "OCR"

// dialects lists them, the exercise's own first.
func dialects() (all []dialect) {
	for _, lower := range [][2]bool{{false, false}, {true, true}, {true, false}, {false, true}} {
		for _, pattern := range []string{"O|CR", "O|C|R", "O|R|C", "O|C R", "O CR", "O C R", "O|R C", "O|C,R", "O|RC", runTogether} {
			all = append(all, dialect{pattern, lower[0], lower[1]})
		}
	}
	return all
}

// inputs gives what to type at each prompt.
func (d dialect) inputs(option, column, row string) []string {
	if d.lowerColumn {
		column = strings.ToLower(column)
	}
	return strings.Split(strings.NewReplacer("O", d.spell(option), "C", column, "R", row).Replace(d.pattern), "|")
}

// spell puts an answer in the case that the program wants for an option.
func (d dialect) spell(answer string) string {
	if d.lowerOption {
		return strings.ToLower(answer)
	}
	return answer
}

// An aim makes up for a program that puts a move on the wrong square.
type aim struct {
	swapped  bool // it takes the row for the column
	rowShift int  // it goes this many rows too far down
}

// at gives the column and the row to type, for a move to land on a square.
func (a aim) at(s board.Square) (column, row string) {
	if a.swapped {
		s = board.Square{Row: s.Col, Col: s.Row}
	}
	return board.ColumnName(s.Col), strconv.Itoa(s.Row + 1 - a.rowShift)
}

// A manual is what has been learnt about how to work one program.
type manual struct {
	ready string // what it takes for yes before the game
	sure  string // and before a move
	// alwaysAsks is true if every reveal brings a question, whose words need not be known.
	alwaysAsks bool
	linesAbove int // of a prompt, that are part of it
	dialect    dialect
	aim        aim
	ruler      ruler
	cross      rune           // what it draws for a mark, or 0 if it draws nothing
	unusable   []board.Square // no move can be made on these
}
