package coach

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/words"
)

// A Summary sums up the verdicts on a game's moves. Its JSON keys are released.
type Summary struct {
	Certain     int         `json:"certain"`
	Forced      int         `json:"forced"`
	Needless    int         `json:"needless"`
	Unknown     int         `json:"unknown"`
	Luck        float64     `json:"luck"` // the chance of getting past the guesses that turned out safe
	Mistakes    []Mistake   `json:"mistakes"`
	WrongMarks  []WrongMark `json:"wrong_marks"`
	PoorGuesses []PoorGuess `json:"poor_guesses"`

	faults []string // a line for each move that had any of those
}

// A Mistake is a needless guess.
type Mistake struct {
	Move   int          `json:"move"`
	Square board.Square `json:"square"`
	Risk   float64      `json:"risk"`
}

// A WrongMark is one that was put on a safe square.
type WrongMark struct {
	Move   int          `json:"move"`
	Square board.Square `json:"square"`
}

// A PoorGuess was forced, but was much riskier than the one that a hint would have given.
type PoorGuess struct {
	Mistake
	Better board.Square `json:"better"`
}

// NewSummary is the summary of no moves.
func NewSummary() *Summary {
	return &Summary{Luck: 1, Mistakes: []Mistake{}, WrongMarks: []WrongMark{}, PoorGuesses: []PoorGuess{}}
}

// Add takes in the judgement on a move, counted from 1.
func (s *Summary) Add(move int, j Judgement) {
	switch j.Verdict {
	case Certain:
		s.Certain++
	case Forced:
		s.Forced++
	case Needless:
		s.Needless++
		s.Mistakes = append(s.Mistakes, Mistake{move, j.Guess, j.Risk})
	case Unknown:
		s.Unknown++
	}
	for _, square := range j.WrongMarks {
		s.WrongMarks = append(s.WrongMarks, WrongMark{move, square})
	}
	if j.poor != nil {
		s.PoorGuesses = append(s.PoorGuesses, PoorGuess{Mistake{move, j.poor.square, j.poor.risk}, j.poor.better})
	}
	if _, isFault := j.Fault(); isFault {
		s.faults = append(s.faults, fmt.Sprintf("Move %d: %s", move, j))
	}
	s.Luck *= 1 - j.survived
}

func (s *Summary) String() string {
	lines := append([]string{s.reveals()}, s.faults...)
	if s.faults == nil {
		lines = append(lines, "No mistake was found.")
	}
	if s.Luck < 1 {
		lines = append(lines, fmt.Sprintf("Your chance of getting past the guesses that turned out safe was %s.", percent(s.Luck)))
	}
	return words.Lines(lines...)
}

func (s *Summary) reveals() string {
	var kinds []string
	add := func(count int, one, many string) {
		if count > 0 {
			kinds = append(kinds, fmt.Sprint(count, " ", words.Pick(count, one, many)))
		}
	}
	add(s.Certain, "was certain", "were certain")
	add(s.Forced, "was a forced guess", "were forced guesses")
	add(s.Needless, "was a needless guess", "were needless guesses")
	add(s.Unknown, "could not be judged", "could not be judged")
	if kinds == nil {
		return "No move revealed a square."
	}
	return fmt.Sprintf("Of the moves that revealed squares, %s.", words.Join(kinds, "and"))
}
