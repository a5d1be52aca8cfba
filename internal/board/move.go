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

// MaxChosen bounds the list in an Outcome, so that a huge rectangle costs no memory.
const MaxChosen = 4096

// An Outcome sums up what a move changed. A nil Outcome takes notes and keeps none.
type Outcome struct {
	Opened, Marked, Unmarked int      // Opened counts a bomb too
	Bounds                   Area     // the smallest rectangle that holds the opened squares
	Chosen                   []Square // the first MaxChosen squares that were opened, but not by a cascade
	Last                     Square   // the last square that the player's own choice changed
	Refusal                  string   // why the first step that did nothing did nothing
}

// Changes is the number of squares that changed.
func (o *Outcome) Changes() int { return o.Opened + o.Marked + o.Unmarked }

// NoteOpened adds s to the squares that were opened.
func (o *Outcome) NoteOpened(s Square) {
	if o == nil {
		return
	}
	if o.Opened == 0 {
		o.Bounds = Single(s)
	}
	o.Opened++
	o.Bounds = o.Bounds.Including(s)
}

// NoteChosen records that the player, not a cascade, opens s.
func (o *Outcome) NoteChosen(s Square) {
	if o == nil {
		return
	}
	if o.Last = s; len(o.Chosen) < MaxChosen {
		o.Chosen = append(o.Chosen, s)
	}
}

// NoteMark records that s has become Marked or Hidden.
func (o *Outcome) NoteMark(s Square, cell Cell) {
	if o == nil {
		return
	}
	if o.Last = s; cell == Marked {
		o.Marked++
	} else {
		o.Unmarked++
	}
}
