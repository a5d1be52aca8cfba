package board

import (
	"strings"
	"time"
)

// Status says how a game stands.
type Status string

// The ways that a game can stand. The rules never give Quit: only the player does.
const (
	Playing Status = "playing"
	Won     Status = "won"
	Lost    Status = "lost"
	Quit    Status = "quit"
)

// An Action is something that a player does to a square.
type Action uint8

// The actions.
const (
	Reveal Action = iota
	Mark
	Unmark
	Chord
)

// ActionNames holds the name of each action, as typed and as stored.
var ActionNames = []string{Reveal: "reveal", Mark: "mark", Unmark: "unmark", Chord: "chord"}

func (a Action) String() string { return ActionNames[a] }

// MarshalText makes an action appear in JSON by its name.
func (a Action) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// A Step is one action on one square or rectangle.
type Step struct {
	Action Action
	Area   Area
}

// A Move is what one typed line did. It is the unit of undo, saving and replay.
type Move struct {
	At    time.Duration // playing time since the first reveal
	Auto  bool          // the solver chose the steps
	Steps []Step
}

// String gives a line that makes the move when typed.
func (m Move) String() string {
	if m.Auto {
		return "auto"
	}
	parts := []string{m.Steps[0].Action.String()}
	for _, step := range m.Steps {
		parts = append(parts, step.Area.String())
	}
	return strings.Join(parts, " ")
}

// MaxChosen bounds the squares of one move that are listed and judged, so that a huge rectangle
// costs no memory.
const MaxChosen = 4096
