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

// A match is one game at the prompt. It takes each move from its first step to its reply, by way of the
// game's file and the scores.
type match struct {
	recorder   *store.Recorder
	std        console.Streams
	placeBombs board.Placer
	readSquare board.SquareReader
	console    *console.Console
	plain      bool // scripts rely on its every refusal: it is the assignment's own screen, or JSON

	record   *game.Record
	game     *game.Game // nil until a new game has started
	greeting string     // if not the usual one
	started  bool
	ranked   bool // as far as the player has been told
	quit     bool // the player left before it was over
}

// start makes the game, unless it has been carried over, and returns its first reply.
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

// play makes one move of the squares and rectangles that a text names.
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

// deal gives the layout for a first reveal.
func (m *match) deal(first board.Square) (*board.Layout, error) {
	bar := console.NewProgress(m.std.Err)
	defer bar.End()
	dealer := deal.Dealer{PlaceBombs: m.placeBombs, Progress: bar.Show, Hurried: true}
	return dealer.Deal(m.game.Kind, m.game.Seed, first)
}

// endTurn logs and records a turn before it is answered, so that no answered move can be lost.
// The note says what the grid does not, and is the refusal if nothing changed.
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
		r.text = m.lastWord(t, place)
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

// hasJustLostRank is true once, when a person's game stops being ranked.
func (m *match) hasJustLostRank() bool {
	lost := m.ranked && !m.record.Ranked()
	m.ranked = m.ranked && !lost
	return lost
}

// score counts the game if it has ended, and returns its place among the best times, or 0.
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

// nextRecord is the game that follows this one: the same layout, the next seed, or a random one.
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

// lastWord is what stands above a modern game's closing message. A transcript is told only why it lost.
func (m *match) lastWord(t *game.Turn, place int) string {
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
