package session

// This file is the commands that go beyond the assignment.

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/deal"
	"bombs/internal/files/store"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

const (
	newPrompt   = "Leave this game for a new one? Y for Yes or N for No: "
	againPrompt = "Type new, undo or exit: "
)

func (s *Session) chord(rest string) error {
	if rest == "" {
		return fmt.Errorf("no square was given. %s", s.Size().Allowed())
	}
	square, more, err := s.lent.ReadSquare(rest, s.Size())
	if err != nil {
		return err
	}
	return s.Play(board.Chord, square, more)
}

func (s *Session) auto(string) error {
	s.unrank()
	t := s.beginTurn()
	t.Move.Auto = true
	whyStopped := coach.Auto(t)
	return s.endTurn(t, whyStopped)
}

func (s *Session) undo(string) error {
	if s.game.Moves.Len() == 0 {
		return errors.New("there is no move to take back")
	}
	s.game.Undo()
	s.keeper.Noted(s.game.Record, store.Undo)
	s.follow()
	s.reply = reply{text: "Took back the last move.", undone: true}
	return nil
}

// restart leaves the game for another of the same kind. Leaving a started game counts as a loss.
func (s *Session) restart(string) error {
	old := s.game
	if old.Field.Status() == board.Playing && old.Moves.Len() > 0 {
		if !s.lent.Confirm(s, newPrompt) {
			return nil
		}
		s.keeper.Score(old.Record, false, s.std.Now())
		s.note(store.Left)
	}
	s.keeper.Close()
	if err := s.console.Flush(); err != nil {
		s.stop(err)
		return err
	}
	s.tellSeed()
	next := store.NewRecord(old.Kind, old.Source, old.Seed, nil)
	switch old.Source {
	case store.Given:
		next.Layout = old.Layout
	case store.Seeded:
		next.Seed++
	case store.Random:
		next.Seed = deal.RandomSeed()
	}
	s.begin(s.newGame(next))
	return nil
}

// A phrase is a refusal that is shown just as it is, because it ends in something to type.
type phrase string

func (p phrase) Error() string { return string(p) }

func (s *Session) save(rest string) error {
	path := typedPath(rest, runtime.GOOS)
	if path == "" {
		return phrase("Name a file to save to, such as: save game.bombs")
	}
	if err := s.keeper.Save(s.game.Record, path); err != nil {
		return errors.New(words.Visible(err.Error()))
	}
	s.reply.text = words.Visible("Saved. To carry on from here: bombs resume " + forShell(rest, runtime.GOOS))
	return nil
}

// offerAnother follows the last screen of a modern game.
func (s *Session) offerAnother() {
	line, err := s.read(againPrompt)
	word, rest := cutWord(line)
	switch strings.ToLower(word) {
	case "":
		if s.reply.text == "" && !s.shown.page {
			s.reply = s.shown
		}
	case "n":
		err = s.Extra("new", rest)
	case "u":
		err = s.Extra("undo", rest)
	case "new", "undo", "save", "why", "help", "?":
		err = s.Extra(word, rest)
	case "exit", "quit", "x":
		if rest != "" {
			err = alone("exit")
			break
		}
		s.leaving = true
	default:
		err = fmt.Errorf("the game is over, so %s does nothing. Type new, undo, why SQUARE, save FILE, help or exit", words.Quote(line))
	}
	s.refuse(err)
}

func cutWord(line string) (word, rest string) {
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}

// alone refuses words after a command that takes none.
func alone(name string) error { return fmt.Errorf("type %s by itself, with nothing after it", name) }
