package session

// This file opens recorded games, to carry on with them or to step through them.

import (
	"errors"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/store"
	"bombs/internal/words"
)

// ErrNoFile is returned when the latest game is asked for, but nobody is at a terminal.
var ErrNoFile = errors.New("name the game's FILE; only a person at a terminal is given the latest game")

// orLatest returns path unless it is "". It then returns the latest stored game, or the latest unfinished one if
// unfinished is true.
func (s *Session) orLatest(path string, unfinished bool) (string, error) {
	if path != "" {
		return path, nil
	}
	if !s.dialogue.console.AtTerminal {
		return "", ErrNoFile
	}
	return s.recorder.Latest(unfinished)
}

// startDialogueFor starts the console for a stored game. If that game was played with a screen reader, it uses that
// form again, unless a flag chose another.
func (s *Session) startDialogueFor(loaded *store.Loaded) {
	if !s.formChosen && s.recorder.WasSpoken(loaded.Record) {
		s.dialogue.console.Form = console.Speech
		s.recorder.Spoken = true
	}
	s.dialogue.console.Start()
	s.dialogue.console.Warn(loaded.Warnings...)
}

// Resume carries on with the game in a file or, if path is "", with the latest unfinished one.
func (s *Session) Resume(path string) error {
	path, err := s.orLatest(path, true)
	if err != nil {
		return err
	}
	loaded, err := s.recorder.Resume(path, s.std.In)
	if err != nil {
		return err
	}
	s.startDialogueFor(loaded)
	s.recorder.NoteForm(loaded.Record)
	m := s.prepare(loaded.Record)
	m.game = loaded.Game
	m.greeting = "Resumed your game with " + words.Count(loaded.Kind.Bombs, "bomb") + "."
	m.score() // in case the scores could not be written when it ended
	return s.run()
}

// Replay shows each move of the game in a file, apart from moves that were undone. If path is "", it uses the latest
// game.
func (s *Session) Replay(path string, summaryOnly bool) error {
	path, err := s.orLatest(path, false)
	if err != nil {
		return err
	}
	loaded, err := s.recorder.Open(path, s.std.In)
	if err != nil {
		return err
	}
	s.startDialogueFor(loaded)
	r := s.newReview(loaded.Game)
	if !summaryOnly && !s.dialogue.console.Attended {
		return r.print()
	}
	if !summaryOnly && s.browse(r) {
		return s.run()
	}
	r.printSummary()
	return s.dialogue.err
}

// reviewLast steps through the game that has just ended, and comes back to it with the summary.
func (s *Session) reviewLast(string) error {
	r := s.newReview(s.match.game)
	if s.dialogue.console.Attended && s.browse(r) {
		return nil
	}
	return s.answer(reply{kind: page, text: r.sumUp().String(), lookAt: new(board.Single(s.match.game.Field.Last))}, nil)
}

// browse lets a person step through a review. If they choose to play on, that becomes the next game.
func (s *Session) browse(r *review) (playOn bool) {
	playOn = r.browse()
	if playOn {
		s.continueWith(r.moves.PlayOn(), "This is now a new game, which is not ranked.")
	}
	return playOn
}
