package main

// This file is the table of what can be typed at the prompt, which drives dispatch, help and Tab
// completion, and the commands that go beyond the assignment.

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/coach"
	"bombs/internal/setup"
	"bombs/internal/speech"
	"bombs/internal/store"
	"bombs/internal/words"
)

// An argument is what a command takes after its name, as help shows it.
type argument string

const (
	nothing  argument = ""
	squares  argument = "SQUARES"
	place    argument = "PLACE"
	fileName argument = "FILE"
)

// A command is one thing that the player can type.
type command struct {
	names   []string // the full name first
	takes   argument
	summary string
	run     func(*session, request) error
	action  board.Action // what move does for it
	asks    bool         // it asks for its square if that is missing
}

func (c *command) name() string { return c.names[0] }

func (c *command) usage() string {
	return strings.TrimSpace(strings.Join(c.names, ", ") + " " + string(c.takes))
}

var commands []*command

// The table is filled here because help, which is in it, also reads it.
func init() {
	move := (*session).move
	commands = []*command{
		{names: []string{"reveal", "r"}, takes: squares, run: move, action: board.Reveal, asks: true,
			summary: "show how many bombs each square touches"},
		{names: []string{"mark", "m", "flag"}, takes: squares, run: move, action: board.Mark, asks: true,
			summary: "put an X where you think a bomb is"},
		{names: []string{"unmark", "u"}, takes: squares, run: move, action: board.Unmark, asks: true,
			summary: "take an X off"},
		{names: []string{"exit", "x", "quit"}, run: (*session).exit, summary: "leave the game"},
		{names: []string{"chord", "c"}, takes: squares, run: move, action: board.Chord,
			summary: "reveal all round a number whose marks add up"},
		{names: []string{"look"}, takes: place, run: (*session).look, summary: "describe a square, a row (5) or a column (E)"},
		{names: []string{"hint"}, run: (*session).hint, summary: "give the simplest certain move, and why"},
		{names: []string{"odds"}, run: (*session).odds, summary: "show each square's chance of being a bomb"},
		{names: []string{"auto"}, run: (*session).auto, summary: "play every certain move"},
		{names: []string{"undo"}, run: (*session).undo, summary: "take back the last move"},
		{names: []string{"new"}, run: (*session).restart, summary: "start another game"},
		{names: []string{"save"}, takes: fileName, run: (*session).save, summary: "keep a copy, for bombs resume FILE"},
		{names: []string{"help", "?"}, run: (*session).help, summary: "show this"},
	}
}

// findCommand returns the command that a word names, in any case, or nil.
func findCommand(word string) *command {
	word = strings.ToLower(word)
	for _, c := range commands {
		if slices.Contains(c.names, word) {
			return c
		}
	}
	return nil
}

// commandWords lists the names that are whole words.
func commandWords() []string {
	var names []string
	for _, c := range commands {
		names = append(names, c.names...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) == 1 })
}

func (s *session) help(request) error {
	goal := "To win, reveal every safe square and mark every bomb."
	if s.game.grid.modern() {
		goal = "To win, reveal every safe square."
	}
	lines := []string{goal, "A number counts the bombs in the eight squares round it. A bomb ends the game."}
	for _, c := range commands {
		lines = append(lines, fmt.Sprintf("  %-23s %s", c.usage(), c.summary))
	}
	lines = append(lines, "SQUARES is one square (r e5), several (m a1 b2) or a rectangle (r a1:c3).",
		"A game at a terminal is kept as you play: bombs resume carries on with it.")
	s.reply = reply{text: words.Lines(lines...), page: true}
	return nil
}

func (s *session) look(req request) error {
	position := s.game.grid.Position()
	if line, ok := position.Size.ParseLine(req.text); ok {
		s.reply.text = speech.Line(position, line)
		s.focus.Row = min(max(s.focus.Row, line.From.Row), line.To.Row)
		s.focus.Col = min(max(s.focus.Col, line.From.Col), line.To.Col)
		return nil
	}
	square, err := position.Size.ParseSquare(req.text)
	if err != nil {
		return badInput("Look at one square, row or column: look A1, look 1 or look A. " + position.Size.Allowed())
	}
	s.reply.text, s.focus = speech.Square(position, square), square
	return nil
}

// helped ends the ranking of a game, and returns the position to help with.
func (s *session) helped() board.Position {
	s.keeper.Note(s.game.Record, store.Unranked)
	return s.game.grid.Position()
}

func (s *session) hint(request) error {
	hint := coach.Advise(s.helped())
	s.reply, s.focus = reply{text: hint.Text(), hint: &hint}, hint.Square
	return nil
}

func (s *session) odds(request) error {
	position := s.helped()
	odds, exact := coach.Odds(position)
	lead := coach.OddsLegend
	if s.mode == asSpeech {
		lead = speech.Odds(position, odds)
	}
	s.reply = reply{text: words.Lines(lead, coach.Caveat(position, exact)), odds: odds, exact: &exact}
	return nil
}

func (s *session) auto(request) error {
	s.helped()
	t := s.beginTurn()
	t.move.Auto = true
	return s.endTurn(t, coach.Auto(t))
}

func (s *session) undo(request) error {
	if s.game.Moves.Len() == 0 {
		return badInput("There is no move to take back.")
	}
	s.game.undo()
	s.keeper.Note(s.game.Record, store.Undo)
	s.refocus()
	if s.reply.text = "Took back the last move."; s.mode == asSpeech {
		s.reply.text += " " + speech.Progress(s.game.grid.Position())
	}
	return nil
}

// restart leaves the game for another of the same kind. Leaving a started game counts as a loss.
func (s *session) restart(request) error {
	old := s.game
	if old.grid.Status() == board.Playing && old.Moves.Len() > 0 {
		if sure, err := s.confirm(newPrompt); !sure {
			return err
		}
		s.keeper.Score(old.Record, false)
		s.keeper.Note(old.Record, store.Left)
	}
	s.keeper.Close()
	if err := s.console.Flush(); err != nil {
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
		next.Seed = setup.RandomSeed()
	}
	s.begin(newGame(next))
	return nil
}

func (s *session) save(req request) error {
	path := store.TypedPath(req.text)
	if path == "" {
		return badInput("Name a file to save to, such as: save game.bombs")
	}
	if err := s.keeper.Save(s.game.Record, path); err != nil {
		return badInput(words.Sentence(words.Visible(err.Error())))
	}
	s.reply.text = words.Visible("Saved. To carry on from here: bombs resume " + req.text)
	return nil
}
