package board

import (
	"slices"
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

// MarkSign goes before a bare square to mark or unmark it.
const MarkSign = "/"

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

// String gives a line that makes the move when typed. A move of mixed actions comes only from a line
// of bare squares, and is written as one.
func (m Move) String() string {
	if m.Auto {
		return "auto"
	}
	first := m.Steps[0].Action
	mixed := slices.ContainsFunc(m.Steps, func(step Step) bool { return step.Action != first })
	var parts []string
	if !mixed {
		parts = append(parts, first.String())
	}
	for _, step := range m.Steps {
		name := step.Area.String()
		if mixed && (step.Action == Mark || step.Action == Unmark) {
			name = MarkSign + name
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, " ")
}

// MaxChosen bounds the squares of one move that are listed and judged, so that a huge rectangle
// costs no memory.
const MaxChosen = 4096
