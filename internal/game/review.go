package game

import (
	"bombs/internal/board"
)

// A Review steps back and forth through a game. It is itself a new, unranked game, of the moves so far.
type Review struct {
	*Game
	whole  *Game
	places []Bookmark // in the whole log, before each move so far and after the last
}

// Review starts a review before the first move, on a blank grid.
func (g *Game) Review(grid board.Grid) *Review {
	record := NewRecord(g.Kind, g.Source, g.Seed, nil)
	if g.Source == Given {
		record.Layout = g.Layout
	}
	record.Note(Unranked)
	return &Review{Game: New(record, grid, g.now), whole: g, places: []Bookmark{{}}}
}

// Again starts an unranked game on the same layout, on a blank grid. If the first reveal came with a promise,
// it is made again, since the promise holds only for that square.
func (g *Game) Again(grid board.Grid) *Game {
	again := g.Review(grid).Game
	if g.Kind.First != board.FirstAny && g.Layout != nil {
		t := again.Begin(g.redeal)
		t.Play(board.Reveal, *g.Board().Start)
		again.Commit(t)
	}
	return again
}

// Total is the number of moves in the whole game.
func (r *Review) Total() int { return r.whole.Moves.Len() }

// Forward makes the next move, of which there must be one.
func (r *Review) Forward() (t *Turn) {
	for move, after := range r.whole.Moves.From(r.places[len(r.places)-1]) {
		t = r.whole.Replay(r.Field, move)
		t.Move = move
		r.places = append(r.places, after)
		break
	}
	if t.Dealt != nil {
		r.Layout = t.Dealt
	}
	r.Add(t.Move)
	r.checkpoints.pass(t, r.Moves.End())
	return t
}

// BackTo takes back all but so many moves.
func (r *Review) BackTo(moves int) {
	if moves >= r.Moves.Len() {
		return
	}
	for r.Moves.Len() > moves+1 {
		r.Note(Undo)
	}
	r.Undo()
	r.places = r.places[:moves+1]
}

// PlayOn gives the game as it stands, with its clock running. A game that is over goes back a move first.
func (r *Review) PlayOn() *Game {
	if r.Field.Status() != board.Playing && r.Moves.Len() > 0 {
		r.BackTo(r.Moves.Len() - 1)
	}
	r.started = r.now().Add(-r.Moves.Elapsed())
	return r.Game
}
