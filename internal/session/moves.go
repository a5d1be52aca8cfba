package session

// This file takes a move from its first step to the answer, by way of the log and the scores.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

func (s *Session) beginTurn() *game.Turn {
	return s.game.Begin(func(first board.Square) (*board.Layout, error) {
		bar := console.NewProgress(s.std.Err)
		defer bar.End()
		dealer := deal.Dealer{Place: s.lent.PlaceBombs, Progress: bar.Show, Hurried: true}
		return dealer.Deal(s.game.Kind, s.game.Seed, first)
	})
}

// endTurn logs and records a turn before it is answered, so that no answered move can be lost.
// The note says what the grid does not, and is the refusal if nothing changed.
func (s *Session) endTurn(t *game.Turn, note error) error {
	if t.Err != nil {
		s.game.Abandon(t)
		return t.Err
	}
	if t.Outcome.Changes() == 0 {
		return note
	}
	if !s.console.Attended { // a script does not play for the scores
		s.unrank()
	}
	s.game.Commit(t)
	place := s.score()
	s.keeper.Moved(s.game.Record, t.Move, t.Dealt != nil)
	s.follow()
	s.reply.outcome = &t.Outcome
	if t.Status() != board.Playing {
		s.reply.text = s.postMortem(t, place)
	} else if note != nil {
		s.reply.text = words.Sentence(note.Error())
	}
	return nil
}

// follow brings the last square that was played into view.
func (s *Session) follow() {
	s.focus = s.game.Field.Last
	s.pointer = s.focus
	if !s.game.Field.Moved && s.hasPointer() {
		s.lookAt(s.Size().Centre())
	}
}

// note adds an event to the game and to its file.
func (s *Session) note(event store.Event) {
	s.game.Note(event)
	s.keeper.Noted(s.game.Record, event)
}

func (s *Session) unrank() {
	if s.game.Ranked() {
		s.note(store.Unranked)
	}
}

// score counts the game if it has ended, and returns its place among the best times, or 0.
func (s *Session) score() int {
	status := s.game.Field.Status()
	if status == board.Playing {
		return 0
	}
	return s.keeper.Score(s.game.Record, status == board.Won, s.std.Now())
}

// postMortem is the line above a modern game's closing message. A transcript gets no clock reading.
func (s *Session) postMortem(t *game.Turn, place int) string {
	switch {
	case !s.game.Field.Modern():
		return ""
	case t.Status() == board.Lost:
		return coach.ExplainLoss(s.game.Before().Position(), t.Outcome.Chosen)
	case !s.console.Attended:
		return ""
	}
	elapsed := s.game.Moves.Elapsed()
	threeBV := s.game.ThreeBV()
	text := fmt.Sprintf("Time %.2f s, 3BV %d, 3BV/s %s.", elapsed.Seconds(), threeBV, store.Pace(threeBV, elapsed))
	if place > 0 {
		text += fmt.Sprintf(" That is number %d among your best times.", place)
	}
	return text
}
