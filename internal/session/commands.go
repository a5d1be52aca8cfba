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
	"bombs/internal/speech"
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

func (s *Session) look(rest string) error {
	position := s.game.Field.Position()
	if line, ok := s.lent.ReadSquare.Line(rest, position.Size); ok {
		s.reply.text = speech.Line(position, line)
		s.focus.Row = min(max(s.focus.Row, line.From.Row), line.To.Row)
		s.focus.Col = min(max(s.focus.Col, line.From.Col), line.To.Col)
		return nil
	}
	square, err := s.lent.ReadSquare.One(rest, position.Size)
	if err != nil {
		return fmt.Errorf("look at one square, row or column: look A1, look 1 or look A. %s", position.Size.Allowed())
	}
	s.reply.text = speech.Square(position, square)
	s.focus = square
	return nil
}

// helped ends the ranking of a game, and returns the position to help with.
func (s *Session) helped() board.Position {
	s.unrank()
	return s.game.Field.Position()
}

func (s *Session) hint(string) error {
	hint := coach.Advise(s.helped())
	s.reply = reply{text: hint.Text(), hint: &hint}
	s.focus = hint.Square
	return nil
}

func (s *Session) odds(string) error {
	position := s.helped()
	chances, exact := coach.Odds(position)
	caveat := coach.Caveat(position, exact)
	s.reply = reply{text: words.Lines(coach.OddsLegend, caveat), odds: &oddsReply{chances, exact, caveat}}
	return nil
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
	s.focus = s.game.Field.Last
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

// offerAnother follows the last screen of a modern game, which gave the shown reply.
func (s *Session) offerAnother(shown reply) {
	line, err := s.Ask(againPrompt)
	word, rest := cutWord(line)
	switch strings.ToLower(word) {
	case "":
		s.reply = shown
	case "n":
		err = s.Extra("new", rest)
	case "u":
		err = s.Extra("undo", rest)
	case "new", "undo", "save", "help", "?":
		err = s.Extra(word, rest)
	case "exit", "quit", "x":
		if rest != "" {
			err = alone("exit")
			break
		}
		s.leaving = true
	default:
		err = fmt.Errorf("the game is over, so %s does nothing. Type new, undo, save FILE, help or exit", words.Quote(line))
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
