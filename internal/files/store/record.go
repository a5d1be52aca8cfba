// Package store keeps games and scores in files. It knows no rules: it returns plain records, and
// the caller checks a game by replaying it. docs/formats.md describes both formats.
package store

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"bombs/internal/board"
)

const gameFormat = "bombs-game"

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
	return &Record{
		ID: strings.ToLower(rand.Text()[:idLength]), Kind: kind, Source: source, Seed: seed,
		Layout: layout, Moves: newLog(kind.Size),
	}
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
		r.Moves.pop()
	}
	r.unranked = true
	r.left = event == Left
}

// write writes the whole record, without the moves that were undone.
func (r *Record) write(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s %d\nid %s\nkind %s\nsource %s %d\n", gameFormat, version, r.ID, r.Kind, r.Source, r.Seed)
	undealt := r.Source != Given
	if !undealt {
		out.Write(appendLayout(nil, r.Layout))
	}
	for move := range r.Moves.From(Place{}) {
		if undealt && reveals(move) {
			out.Write(appendLayout(nil, r.Layout))
			undealt = false
		}
		out.Write(appendMove(nil, move))
	}
	if r.left {
		fmt.Fprintln(out, Left)
	} else if r.unranked && r.Source == Random {
		fmt.Fprintln(out, Unranked)
	}
	return out.Flush()
}

func reveals(move board.Move) bool {
	return slices.ContainsFunc(move.Steps, func(step board.Step) bool { return step.Action == board.Reveal })
}

// appendLayout puts the layout on one line, so that a crash cannot leave part of it standing.
func appendLayout(out []byte, layout *board.Layout) []byte {
	out = append(out, "layout "...)
	for row := range layout.Size.Rows {
		out = append(append(out, layout.Row(row)...), '/')
	}
	out = out[:len(out)-1]
	if layout.Start != nil {
		out = fmt.Appendf(out, " %s", layout.Start)
	}
	return append(out, '\n')
}

// goesOn ends a line whose move goes on in the next.
const goesOn = "+"

func appendMove(out []byte, move board.Move) []byte {
	const stepsPerLine = 20
	out = appendSeconds(out, move.At)
	if move.Auto {
		out = append(out, " auto"...)
	}
	for i, step := range move.Steps {
		gap := " "
		if i > 0 && i%stepsPerLine == 0 {
			gap = " " + goesOn + "\n"
		}
		out = append(out, gap...)
		if i == 0 || step.Action != move.Steps[i-1].Action {
			out = append(append(out, step.Action.String()...), ' ')
		}
		out = append(out, step.Area.String()...)
	}
	return append(out, '\n')
}

func appendSeconds(out []byte, d time.Duration) []byte {
	return fmt.Appendf(out, "%d.%03d", d/time.Second, d%time.Second/time.Millisecond)
}
