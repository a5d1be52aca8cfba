package session

// This file opens recorded games, to carry on with them or to step through them.

import (
	"errors"
	"fmt"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

// ErrNoFile is returned when the latest game is asked for, but nobody is at a terminal.
var ErrNoFile = errors.New("name the game's FILE; only a person at a terminal is given the latest game")

// Resume carries on with the game in a file or, if path is "", with the latest unfinished one.
func Resume(lent Assignment, std console.Streams, options Options, path string) error {
	s := open(lent, std, options)
	s.stop(s.resume(path))
	return s.finish()
}

// Replay shows each move that stands in a file or, if path is "", in the latest game.
func Replay(lent Assignment, std console.Streams, options Options, path string) error {
	s := open(lent, std, options)
	s.stop(s.replay(path))
	return s.finish()
}

// orLatest gives the path, or if that is "" the state folder's latest game, which may have to be unfinished.
func (s *Session) orLatest(path string, unfinished bool) (string, error) {
	if path != "" {
		return path, nil
	}
	if !s.console.AtTerminal {
		return "", ErrNoFile
	}
	return s.keeper.Latest(unfinished)
}

// finished reports whether a stored game has been won or lost.
func (s *Session) finished(loaded *store.Loaded) (bool, error) {
	g, err := game.Restore(loaded, s.lent.NewGrid, s.std.Now)
	return err == nil && g.Field.Status() != board.Playing, err
}

func (s *Session) restore(loaded *store.Loaded, err error) (*game.Game, error) {
	if err != nil {
		return nil, err
	}
	g, err := game.Restore(loaded, s.lent.NewGrid, s.std.Now)
	for _, warning := range loaded.Warnings() {
		s.console.Warn(warning)
	}
	return g, err
}

func (s *Session) resume(path string) (err error) {
	if path, err = s.orLatest(path, true); err != nil {
		return err
	}
	g, err := s.restore(s.keeper.Resume(path, s.std.In))
	if err != nil {
		return err
	}
	s.begin(g)
	s.score() // in case the scores could not be written when it ended
	s.run()
	return nil
}

// replay waits for a key between the moves if a person is there.
func (s *Session) replay(path string) (err error) {
	if path, err = s.orLatest(path, false); err != nil {
		return err
	}
	g, err := s.restore(store.Open(path, s.std.In, s.lent.ReadSquare))
	if err != nil {
		return err
	}
	s.begin(s.newGame(g.Record))
	s.untold.Store(nil)
	s.reply.text = fmt.Sprintf("Replay of %s: %s.", words.Count(g.Moves.Len(), "move"), g.Kind)
	number := 0
	for move := range g.Moves.From(store.Place{}) {
		if stop, err := s.pause(); stop || err != nil {
			return err
		}
		number++
		s.replayMove(move, fmt.Sprintf("Move %d of %d", number, g.Moves.Len()))
	}
	s.reply.closing = true
	s.answer()
	return nil
}

// pause shows the replay so far, and reports whether the viewer has seen enough.
func (s *Session) pause() (stop bool, err error) {
	s.answer()
	if !s.console.Attended {
		return false, s.console.Flush()
	}
	key, err := s.console.ReadKey("Press a key for the next move, or X to exit. ")
	return strings.EqualFold(key, "x") || strings.EqualFold(key, "q"), err
}

func (s *Session) replayMove(move board.Move, label string) {
	before := s.game.Field.Clone()
	t := s.game.Replay(s.game.Field, move)
	s.focus = s.game.Field.Last
	s.reply = reply{move: move.String(), outcome: &t.Outcome}
	s.reply.text = fmt.Sprintf("%s: %s.", label, words.Clip(move.String()))
	if t.Outcome.Opened == 0 {
		return
	}
	judgement := coach.Judgement{Verdict: coach.Certain}
	if !move.Auto {
		judgement = coach.Judge(before.Position(), t.Outcome.Chosen)
	}
	s.reply.verdict = judgement.Verdict
	s.reply.text += " " + judgement.String()
}
