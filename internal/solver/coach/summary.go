package coach

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/words"
)

// A Summary sums up the verdicts on a game's reveals. Its JSON keys are released.
type Summary struct {
	Certain  int       `json:"certain"`
	Forced   int       `json:"forced"`
	Needless int       `json:"needless"`
	Unknown  int       `json:"unknown"`
	Luck     float64   `json:"luck"` // the chance of surviving the guesses that were survived
	Mistakes []Mistake `json:"mistakes"`
}

// A Mistake is a needless guess.
type Mistake struct {
	Move   int          `json:"move"`
	Square board.Square `json:"square"`
	Risk   float64      `json:"risk"`

	judgement Judgement
}

// NewSummary is the summary of no moves.
func NewSummary() *Summary { return &Summary{Luck: 1, Mistakes: []Mistake{}} }

// Add takes in the judgement on a move, counted from 1. A move that revealed nothing has none.
func (s *Summary) Add(move int, j Judgement) {
	switch j.Verdict {
	case "":
		return
	case Certain:
		s.Certain++
	case Forced:
		s.Forced++
	case Needless:
		s.Needless++
		s.Mistakes = append(s.Mistakes, Mistake{move, j.Guess, j.Risk, j})
	case Unknown:
		s.Unknown++
	}
	s.Luck *= 1 - j.survived
}

func (s *Summary) String() string {
	lines := []string{fmt.Sprintf("Reveals: %d certain, %d forced, %d needless, %d unknown.", s.Certain, s.Forced, s.Needless, s.Unknown)}
	for _, m := range s.Mistakes {
		lines = append(lines, fmt.Sprintf("Move %d: %s", m.Move, m.judgement))
	}
	if s.Luck == 1 {
		return words.Lines(append(lines, "Luck: no guess was survived.")...)
	}
	return words.Lines(append(lines, fmt.Sprintf("Luck: the chance of surviving the guesses that were survived was %s.", percent(s.Luck)))...)
}
