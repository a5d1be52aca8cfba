package game

import (
	"crypto/rand"
	"strings"

	"bombs/internal/board"
)

// A Source says where a game's layout comes from, and so what new does next.
type Source string

// The sources.
const (
	Random Source = "random" // dealt from a seed that nobody chose
	Seeded Source = "seeded" // dealt from --seed
	Given  Source = "given"  // read from --board
)

// An Event is something other than a move that happens to a game. Each leaves it unranked.
type Event string

// The events.
const (
	Undo     Event = "undo"
	Unranked Event = "unranked"
	Left     Event = "left" // the player went on to a new game
)

// A Record is a whole game as data.
type Record struct {
	ID     string // shared by every copy of the game
	Kind   board.Kind
	Source Source
	Seed   uint64
	Layout *board.Layout // nil until it is dealt
	Moves  *Log

	unranked, left bool
}

// NewRecord starts a game that has no moves. The layout is nil unless the source is Given.
func NewRecord(kind board.Kind, source Source, seed uint64, layout *board.Layout) *Record {
	const idLength = 16
	id := strings.ToLower(rand.Text()[:idLength])
	return &Record{ID: id, Kind: kind, Source: source, Seed: seed, Layout: layout, Moves: NewLog(kind.Size)}
}

// Ranked reports whether the game counts for the scores: nobody chose its board, and no event has
// happened to it.
func (r *Record) Ranked() bool { return r.Source == Random && !r.unranked }

// Left reports whether the player went on to a new game, and has not come back.
func (r *Record) Left() bool { return r.left }

// Add adds a move.
func (r *Record) Add(move board.Move) {
	r.Moves.push(move)
	r.left = false
}

// Note takes account of an event. For Undo there must be a move to take back.
func (r *Record) Note(event Event) {
	if event == Undo {
		r.Moves.Pop()
	}
	r.unranked = true
	r.left = event == Left
}
