package coach

import (
	"slices"
	"strings"

	"bombs/internal/board"
)

// A Step is one line of an explanation.
type Step struct {
	Text    string
	Squares []board.Square // what the reader must be able to see while reading it
}

func say(text string, squares ...board.Square) Step { return Step{text, squares} }

// Join gives the text of some steps, with a gap between each and the next.
func Join(steps []Step, gap string) string {
	var texts []string
	for _, step := range steps {
		texts = append(texts, step.Text)
	}
	return strings.Join(texts, gap)
}

// An Account is what can be said of one hidden square. Its JSON keys are released.
type Account struct {
	Square board.Square   `json:"square"`
	Risk   float64        `json:"risk"`
	Reason string         `json:"reason"`
	Clues  []board.Square `json:"-"` // the numbers that the reason uses
	Steps  []Step         `json:"-"` // the reason for a person, who reads a step to a line

	usesTotal bool // the reason counts the bombs that are left
}

func newAccount(s board.Square, risk float64, steps []Step, clues ...board.Square) Account {
	slices.SortFunc(clues, board.Square.Compare)
	return Account{Square: s, Risk: risk, Reason: Join(steps, " "), Clues: slices.Compact(clues), Steps: steps}
}

// Text is the reason for a person, with a step to a line.
func (a Account) Text() string { return Join(a.Steps, "\n") }

// round lists some numbers, and the squares next to them that are not revealed.
func round(position board.Position, numbers ...board.Square) []board.Square {
	squares := slices.Clone(numbers)
	for _, number := range numbers {
		for n := range position.Size.Neighbours(number) {
			if !position.At(n).Revealed() {
				squares = append(squares, n)
			}
		}
	}
	return squares
}
