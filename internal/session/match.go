package session

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

// A match is one game at the prompt. For each move, it changes the grid, records the move in the game's file, updates
// the scores, and builds the reply.
type match struct {
	recorder   *store.Recorder
	std        console.Streams
	placeBombs board.Placer
	readSquare board.SquareReader
	console    *console.Console
	plain      bool // This is a classic screen or JSON, without --quick. Testers compare that output, so its error messages must not change

	record   *game.Record
	game     *game.Game // nil until a new game has started
	greeting string     // the opening message, or "" for the usual one
	started  bool
	ranked   bool // the player has not yet been told that the game is unranked
	quit     bool // the player left before it was over
}

// start creates the game, unless it exists already, and returns its first reply.
func (m *match) start(assignment Assignment) reply {
	m.started = true
	m.ranked = m.console.Attended && m.record.Ranked()
	kind := m.record.Kind
	if m.game == nil {
		m.game = game.New(m.record, assignment.NewGrid(kind.Size, kind.Bombs), m.std.Now)
	}
	switch {
	case m.status() != board.Playing:
		return reply{kind: opening}
	case m.greeting != "":
		return reply{kind: opening, text: m.greeting + " Type ? for help."}
	}
	return reply{kind: opening, text: assignment.OpeningMessage(kind.Bombs)}
}

func (m *match) status() board.Status {
	if m.quit {
		return board.Quit
	}
	return m.game.Field.Status()
}

func (m *match) underWay() bool { return m.status() == board.Playing && m.game.Moves.Len() > 0 }

// play plays one action on all the squares and rectangles in a text, as a single move.
func (m *match) play(action board.Action, squares string) (reply, error) {
	areas, err := m.readSquare.Areas(squares, m.game.Kind.Size)
	if err != nil {
		return reply{}, err
	}
	field := m.game.Field
	var named []board.Square
	for _, area := range areas {
		if action == board.Reveal && !area.Block && !field.At(area.From).Revealed() {
			named = append(named, area.From)
		}
	}
	t := m.game.Begin(m.deal)
	for _, area := range areas {
		openedByThisLine := !area.Block && field.At(area.From).Revealed() && slices.Contains(named, area.From)
		if !openedByThisLine || m.plain {
			t.Step(board.Step{Action: action, Area: area})
		}
	}
	return m.endTurn(t, t.Changes.Refusal, named)
}

// deal places the bombs, once the first square to be revealed is known.
func (m *match) deal(first board.Square) (*board.Layout, error) {
	bar := console.NewProgress(m.std.Err)
	defer bar.End()
	dealer := deal.Dealer{PlaceBombs: m.placeBombs, Progress: bar.Show, Hurried: true}
	return dealer.Deal(m.game.Kind, m.game.Seed, first)
}

// endTurn finishes a move, and returns its reply. It records the move first, so that a move which the player has seen
// is never lost. The note is a remark to show with the move. If the move changed nothing, the note is returned as the
// error.
func (m *match) endTurn(t *game.Turn, note error, named []board.Square) (reply, error) {
	if t.Err != nil {
		m.game.Abandon(t)
		return reply{}, t.Err
	}
	if t.Changes.Count() == 0 {
		return reply{}, note
	}
	if !m.console.Attended { // a script does not play for the scores
		m.unrank()
	}
	m.game.Commit(t)
	place := m.score()
	m.recorder.Moved(m.record, t.Move, t.Dealt != nil)
	r := reply{move: &moveReport{changes: &t.Changes, named: named}}
	if t.Status() != board.Playing {
		r.text = m.endingText(t, place)
		r.unranked = m.endsUnranked()
	} else if note != nil {
		r.text = words.Sentence(note.Error())
	}
	return r, nil
}

// note adds an event to the game and to its file.
func (m *match) note(event game.Event) {
	m.record.Note(event)
	m.recorder.Noted(m.record, event)
}

func (m *match) unrank() {
	if m.record.Ranked() {
		m.note(game.Unranked)
	}
}

// hasJustLostRank reports whether the game has become unranked since the last call. It is always false for a script.
func (m *match) hasJustLostRank() bool {
	lost := m.ranked && !m.record.Ranked()
	m.ranked = m.ranked && !lost
	return lost
}

// score adds a finished game to the scores, and returns its place among the best times, or 0.
func (m *match) score() int {
	if m.status() == board.Playing {
		return 0
	}
	return m.recorder.Score(m.record, m.status() == board.Won)
}

// giveUp counts a game that is under way as a loss.
func (m *match) giveUp() {
	m.recorder.Score(m.record, false)
	m.note(game.Left)
}

// nextRecord returns the record for the next game. It has the same layout if that came from a file, the next seed if a
// seed was given, and otherwise a random seed.
func (m *match) nextRecord() *game.Record {
	next := game.NewRecord(m.record.Kind, m.record.Source, m.record.Seed, nil)
	switch next.Source {
	case game.Given:
		next.Layout = m.record.Layout
	case game.Seeded:
		next.Seed++
	case game.Random:
		next.Seed = deal.RandomSeed()
	}
	return next
}

// endingText returns the text above a modern game's closing message: why it was lost, or the time of a win. A pipe gets
// no time.
func (m *match) endingText(t *game.Turn, place int) string {
	if !m.game.Field.Modern() {
		return ""
	}
	text := ""
	switch {
	case t.Status() == board.Lost:
		text = m.game.Blame(t)
		if text == "" {
			text = coach.ExplainLoss(m.game.Before().Position(), t.Position(), t.Changes.Chosen)
		}
	case m.console.Attended:
		elapsed := m.game.Moves.Elapsed()
		threeBV := m.game.ThreeBV()
		text = fmt.Sprintf("Time %.2f s, 3BV %d, 3BV/s %s.", elapsed.Seconds(), threeBV, store.Pace(threeBV, elapsed))
	}
	if place > 0 {
		text += fmt.Sprintf(" That is number %d among your best times.", place)
	}
	if m.console.Form == console.Speech && m.endsUnranked() { // a screen says so on its top line, to leave room for the grid
		text = "This game was unranked. " + text
	}
	return strings.TrimSpace(text)
}

// endsUnranked reports whether a person must be told that the game, which is over, is not in the scores.
func (m *match) endsUnranked() bool { return m.console.Attended && !m.record.Ranked() }
