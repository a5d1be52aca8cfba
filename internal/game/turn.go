package game

import (
	"bombs/internal/board"
	"bombs/internal/variant"
)

// A Dealer gives the layout, once the first reveal is known.
type Dealer func(first board.Square) (*board.Layout, error)

// A Turn is a move that is being made, one step at a time. It is a board.Game, so the solver can
// play through it.
type Turn struct {
	Move    board.Move // the steps that changed something
	Changes variant.Changes
	Dealt   *board.Layout // the layout, if this move caused the dealing
	Err     error         // why the move cannot be made

	field *variant.Field
	deal  Dealer
	begun bool // something had been revealed before it
	work  int  // the squares that its steps have looked at
}

// Step takes a step, and keeps it for the log if it changed anything.
func (t *Turn) Step(step board.Step) {
	if t.try(step) {
		t.Move.Steps = append(t.Move.Steps, step)
	}
}

// try is the only way to a first reveal, so the bombs are always laid with that square in mind.
func (t *Turn) try(step board.Step) (changed bool) {
	if !t.field.Laid && t.Err == nil {
		t.dealFor(step)
	}
	t.work += step.Area.Size().Squares()
	return t.Err == nil && t.field.Apply(step, &t.Changes)
}

func (t *Turn) dealFor(step board.Step) {
	first, reveals := t.field.FirstReveal(step)
	if !reveals {
		return
	}
	t.Dealt, t.Err = t.deal(first)
	if t.Err == nil {
		t.field.Lay(t.Dealt)
	}
}

// Play takes one step for the solver.
func (t *Turn) Play(action board.Action, s board.Square) {
	t.Step(board.Step{Action: action, Area: board.Single(s)})
}

// Position is a live view of the field.
func (t *Turn) Position() board.Position { return t.field.Position() }

// Status says how the game stands after the steps so far.
func (t *Turn) Status() board.Status { return t.field.Status() }
