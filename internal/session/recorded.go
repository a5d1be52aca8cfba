package session

// This file opens recorded games, to carry on with them or to step through them.

import (
	"errors"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/store"
	"bombs/internal/game"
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
	s.stop(s.replay(path, options.Summary))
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

func (s *Session) replay(path string, summaryOnly bool) (err error) {
	if path, err = s.orLatest(path, false); err != nil {
		return err
	}
	g, err := s.restore(store.Open(path, s.std.In, s.lent.ReadSquare))
	if err != nil {
		return err
	}
	r := s.newReview(g)
	if !summaryOnly && !s.console.Attended {
		return r.print()
	}
	playOn := false
	if !summaryOnly {
		playOn, err = r.browse()
	}
	if playOn {
		r.playOn()
	} else {
		r.printSummary()
	}
	return err
}
