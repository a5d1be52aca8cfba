// Package game adds history and a clock to the rules. A game is its layout and a log of moves, and
// the field is what replaying them gives. Undo, resume and replay all rest on that.
package game

import (
	"errors"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/store"
	"bombs/internal/variant"
)

// A Clock tells the time.
type Clock func() time.Time

// A Game is a record, and the field that it leads to.
type Game struct {
	*store.Record
	Field *variant.Field
	// Undo replays from the latest checkpoint, so that its cost does not grow with the log.
	checkpoints []checkpoint
	now         Clock
	started     time.Time // when the clock read zero
}

// A checkpoint is the field at a place in the log.
type checkpoint struct {
	at    store.Place
	field *variant.Field
}

// New returns the game as it stood before any of the record's moves.
func New(record *store.Record, newGrid board.GridMaker, now Clock) *Game {
	field := variant.New(record.Kind, newGrid)
	if record.Source == store.Given {
		field.Lay(record.Layout)
	}
	return &Game{
		Record:      record,
		Field:       field,
		checkpoints: []checkpoint{{field: field.Clone()}},
		now:         now,
		started:     now().Add(-record.Moves.Elapsed()),
	}
}

// Restore plays a stored game through the rules, and fails if they refuse any part of it.
func Restore(loaded *store.Loaded, newGrid board.GridMaker, now Clock) (*Game, error) {
	g := New(loaded.Record, newGrid, now)
	count := 0
	for move, after := range g.Moves.From(store.Place{}) {
		if t := g.Replay(g.Field, move); t.Err != nil {
			return nil, loaded.Damaged(count, t.Err.Error())
		}
		g.passed(after)
		count++
	}
	return g, nil
}

// ThreeBV is the 3BV of a finished game. One with no safe square can be won without being dealt.
func (g *Game) ThreeBV() int {
	if g.Layout == nil {
		return 0
	}
	return g.Layout.ThreeBV()
}

// Begin starts a move.
func (g *Game) Begin(deal Dealer) *Turn { return &Turn{field: g.Field, deal: deal} }

// Commit adds a turn that changed something to the log.
func (g *Game) Commit(t *Turn) {
	if t.Dealt != nil {
		g.Layout = t.Dealt
	}
	now := g.now()
	if t.Dealt != nil || g.Layout == nil { // the clock starts at the first reveal
		g.started = now
	}
	t.Move.At = now.Sub(g.started)
	g.Add(t.Move)
	g.passed(g.Moves.End())
}

// passed takes a checkpoint each time the log has grown by about the size of one.
func (g *Game) passed(at store.Place) {
	const leastSpacing = 4096
	latest := g.checkpoints[len(g.checkpoints)-1]
	if at.Offset-latest.at.Offset > max(g.Kind.Size.Squares(), leastSpacing) {
		g.checkpoints = append(g.checkpoints, checkpoint{at, g.Field.Clone()})
	}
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
	latest := len(g.checkpoints) - 1
	if g.checkpoints[latest].at == end {
		latest--
	}
	field := g.checkpoints[latest].field.Clone()
	for move, after := range g.Moves.From(g.checkpoints[latest].at) {
		if after != end {
			g.Replay(field, move)
		}
	}
	return field
}

// Undo takes back the last move, and the dealing if that move caused it.
func (g *Game) Undo() {
	g.Field = g.Before()
	latest := len(g.checkpoints) - 1
	if g.checkpoints[latest].at == g.Moves.End() {
		g.checkpoints = g.checkpoints[:latest]
	}
	g.Note(store.Undo)
	if !g.Field.Laid {
		g.Layout = nil
	}
}
