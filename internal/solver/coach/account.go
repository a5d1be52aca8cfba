package coach

import (
	"strings"

	"bombs/internal/board"
)

// A Line is one line of an explanation.
type Line struct {
	Text    string
	Squares []board.Square // what the reader must be able to see while reading it
}

func say(text string, squares ...board.Square) Line { return Line{text, squares} }

// Join gives the text of some lines, with a gap between each and the next.
func Join(lines []Line, gap string) string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, gap)
}

// An Account is what can be said of one hidden square. Its JSON keys are released.
type Account struct {
	Square board.Square   `json:"square"`
	Risk   float64        `json:"risk"`
	Reason string         `json:"reason"`
	Clues  []board.Square `json:"-"` // the numbers that the reason uses
	Lines  []Line         `json:"-"` // the reason for a person

	alike, unlike []board.Square // the squares that the proof was asked for and settles: as it does Square, and the other way
	steps         []step         // the proof that the lines put into words, if the square is certain
}

func newAccount(s board.Square, risk float64, lines []Line, clues ...board.Square) Account {
	return Account{Square: s, Risk: risk, Reason: Join(lines, " "), Clues: inOrder(clues), Lines: lines}
}

// Text is the reason for a person, with a step to a line.
func (a Account) Text() string { return Join(a.Lines, "\n") }
