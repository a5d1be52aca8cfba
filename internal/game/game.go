// Package game adds history and a clock to the rules. A game is its layout and a log of moves, and
// the field is what replaying them gives. Undo, resume and replay all rest on that.
package game

import (
	"errors"
	"time"

	"bombs/internal/board"
	"bombs/internal/variant"
)

// A Clock tells the time.
type Clock func() time.Time

// A Game is a record of moves, and the field that those moves lead to.
type Game struct {
	*Record
	Field       *variant.Field
	checkpoints checkpoints
	now         Clock
	started     time.Time // when the clock read zero
}

// New returns the game as it stood before any of the record's moves. The grid must be blank.
func New(record *Record, grid board.Grid, now Clock) *Game {
	field := variant.New(record.Kind, grid)
	if record.Source == Given {
		field.Lay(record.Layout)
	}
	return &Game{
		Record:      record,
		Field:       field,
		checkpoints: newCheckpoints(field),
		now:         now,
		started:     now().Add(-record.Moves.Elapsed()),
	}
}

// Restore plays a record's moves on a blank grid. If the rules refuse one, it returns the number of
// moves that came before that one, and the reason.
func Restore(record *Record, grid board.Grid, now Clock) (g *Game, played int, err error) {
	g = New(record, grid, now)
	for move, after := range g.Moves.From(Bookmark{}) {
		t := g.Replay(g.Field, move)
		if t.Err != nil {
			return nil, played, t.Err
		}
		g.checkpoints.pass(t, after)
		played++
	}
	return g, played, nil
}

// ThreeBV is the 3BV of a finished game. One with no safe square can be won without being dealt.
func (g *Game) ThreeBV() int {
	if g.Layout == nil {
		return 0
	}
	return g.Layout.ThreeBV()
}

// Board is the layout of a game that has been dealt, for somebody else to play. If its first reveal
// came with a promise, that square is its start.
func (g *Game) Board() *board.Layout {
	layout := *g.Layout
	if g.Kind.First == board.FirstAny {
		return &layout
	}
	field := g.checkpoints.list[0].field.Clone()
	for move := range g.Moves.From(Bookmark{}) {
		if chosen := g.Replay(field, move).Changes.Chosen; chosen != nil {
			layout.Start = &chosen[0]
			break
		}
	}
	return &layout
}

// Begin starts a move.
func (g *Game) Begin(deal Dealer) *Turn {
	return &Turn{field: g.Field, deal: deal, begun: g.Field.Begun}
}

// Abandon takes back the steps of a turn that has failed.
func (g *Game) Abandon(t *Turn) {
	if t.Changes.Count() > 0 {
		g.rebuild()
	}
}

// Commit adds a turn that changed something to the log.
func (g *Game) Commit(t *Turn) {
	if t.Dealt != nil {
		g.Layout = t.Dealt
	}
	now := g.now()
	if !t.begun { // the clock starts at the first reveal
		g.started = now.Add(-g.Moves.Elapsed())
	}
	t.Move.At = now.Sub(g.started)
	g.Add(t.Move)
	g.checkpoints.pass(t, g.Moves.End())
}

// Replay makes a logged move again on the given field. Every step of it should change something.
func (g *Game) Replay(field *variant.Field, move board.Move) *Turn {
	t := &Turn{field: field, deal: g.redeal}
	for _, step := range move.Steps {
		if !t.try(step) && t.Err == nil {
			t.Err = errors.New("the rules do not allow this move")
		}
	}
	return t
}

// redeal stands in for the dealer when the layout is already known.
func (g *Game) redeal(first board.Square) (*board.Layout, error) {
	for _, s := range g.Kind.First.Clear(g.Kind.Size, first) {
		if g.Layout.Has(s) {
			return nil, errors.New("the layout breaks the promise of the first reveal")
		}
	}
	return g.Layout, nil
}

// Before is the field as it stood before the last move, of which there must be one.
func (g *Game) Before() *variant.Field {
	end := g.Moves.End()
	start := g.checkpoints.before(end)
	field := start.field.Clone()
	for move, after := range g.Moves.From(start.at) {
		if after != end {
			g.Replay(field, move)
		}
	}
	return field
}

// Undo takes back the last move, and the dealing if that move caused it.
func (g *Game) Undo() {
	g.Note(Undo)
	g.rebuild()
	if !g.Field.Laid {
		g.Layout = nil
	}
}

// rebuild makes the field what the log gives, and takes checkpoints on the way for the next undo.
func (g *Game) rebuild() {
	start := g.checkpoints.backTo(g.Moves.End())
	g.Field.Restore(start.field)
	for move, after := range g.Moves.From(start.at) {
		t := g.Replay(g.Field, move)
		g.checkpoints.pass(t, after)
	}
}
