package main

// This file adds history to the rules. A game is its layout and a log of moves, and the grid is
// what replaying them gives. Undo, resume and replay all rest on that.

import (
	"errors"
	"time"

	"bombs/internal/board"
	"bombs/internal/movelog"
	"bombs/internal/store"
)

// A Game is a record, and the grid that it leads to.
type Game struct {
	*store.Record
	grid *Grid
	// Undo replays from the latest checkpoint, so that its cost does not grow with the log.
	checkpoints []checkpoint
	started     time.Time // when the clock read zero
}

// A checkpoint is the grid at a place in the log.
type checkpoint struct {
	at   movelog.Place
	grid *Grid
}

// newGame returns the game as it stood before any of the record's moves.
func newGame(record *store.Record) *Game {
	grid := newGrid(record.Kind)
	if record.Source == store.Given {
		grid.lay(record.Layout)
	}
	return &Game{
		Record: record, grid: grid, checkpoints: []checkpoint{{grid: grid.clone()}},
		started: time.Now().Add(-record.Moves.Elapsed()),
	}
}

// threeBV is the 3BV of a finished game. One with no safe square can be won without being dealt.
func (g *Game) threeBV() int {
	if g.Layout == nil {
		return 0
	}
	return g.Layout.ThreeBV()
}

// A dealer gives the layout, once the first reveal is known.
type dealer func(first board.Square) (*board.Layout, error)

// A turn is a move that is being made, one step at a time. The solver plays through it too.
type turn struct {
	*Grid
	deal    dealer
	move    board.Move // the steps that changed something
	outcome board.Outcome
	dealt   *board.Layout // the layout, if this move caused the dealing
	err     error         // why the move cannot be made
}

// step takes a step, and keeps it for the log if it changed anything.
func (t *turn) step(step board.Step) {
	if t.try(step) {
		t.move.Steps = append(t.move.Steps, step)
	}
}

// try is the only way to a first reveal, so the bombs are always laid with that square in mind.
func (t *turn) try(step board.Step) (changed bool) {
	if t.bombs == nil && t.err == nil {
		if first, ok := t.firstReveal(step); ok {
			if t.dealt, t.err = t.deal(first); t.err == nil {
				t.lay(t.dealt)
			}
		}
	}
	return t.err == nil && t.apply(step, &t.outcome)
}

// Play takes one step for the solver.
func (t *turn) Play(action board.Action, s board.Square) {
	t.step(board.Step{Action: action, Area: board.Single(s)})
}

// commit adds a turn that changed something to the log.
func (g *Game) commit(t *turn) {
	if t.dealt != nil {
		g.Layout = t.dealt
	}
	if t.dealt != nil || g.Layout == nil { // the clock starts at the first reveal
		g.started = time.Now()
	}
	t.move.At = time.Since(g.started)
	g.Moves.Push(t.move)
	g.passed(g.Moves.End())
}

// passed takes a checkpoint each time the log has grown by about the size of one.
func (g *Game) passed(at movelog.Place) {
	const leastSpacing = 4096
	if at.Offset-g.checkpoints[len(g.checkpoints)-1].at.Offset > max(g.Kind.Size.Squares(), leastSpacing) {
		g.checkpoints = append(g.checkpoints, checkpoint{at, g.grid.clone()})
	}
}

// replay makes a logged move again on the given grid. Every step of it should change something.
func (g *Game) replay(grid *Grid, move board.Move) *turn {
	t := &turn{Grid: grid, deal: g.redeal}
	for _, step := range move.Steps {
		if !t.try(step) && t.err == nil {
			t.err = errors.New("the rules do not allow this move")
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

// before is the grid as it stood before the last move, of which there must be one.
func (g *Game) before() *Grid {
	end, latest := g.Moves.End(), len(g.checkpoints)-1
	if g.checkpoints[latest].at == end {
		latest--
	}
	grid := g.checkpoints[latest].grid.clone()
	for move, after := range g.Moves.From(g.checkpoints[latest].at) {
		if after != end {
			g.replay(grid, move)
		}
	}
	return grid
}

// undo takes back the last move, and the dealing if that move caused it.
func (g *Game) undo() {
	g.grid = g.before()
	if latest := len(g.checkpoints) - 1; g.checkpoints[latest].at == g.Moves.End() {
		g.checkpoints = g.checkpoints[:latest]
	}
	if g.Moves.Pop(); g.grid.bombs == nil {
		g.Layout = nil
	}
}

// restore plays a stored game through the rules, and fails if they refuse any part of it.
func restore(loaded *store.Loaded) (*Game, error) {
	g, count := newGame(loaded.Record), 0
	for move, after := range g.Moves.From(movelog.Place{}) {
		if t := g.replay(g.grid, move); t.err != nil {
			return nil, loaded.Damaged(count, t.err.Error())
		}
		g.passed(after)
		count++
	}
	return g, nil
}
