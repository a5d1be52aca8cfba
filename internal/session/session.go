// Package session adds the extra features round the assignment's turn loop: more commands, undo, recording and replay,
// and output for a screen reader or as JSON.
//
// The turn loop is the function play in main.go. It calls a Session for all its input and output. The Session uses
// three parts: a match plays and records one game, a dialogue reads lines and shows replies, and a scriptChecker checks
// --expect.
//
// A "form" is a kind of output: a screen, sentences for a screen reader, or JSON. A "classic" game has the assignment's
// rules, and a "modern" game has the usual minesweeper rules. A game is "ranked" if it counts in the scores. It stops
// being ranked when the player takes help, such as a hint.
package session

import (
	"cmp"
	"io"
	"runtime"
	"sync/atomic"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/internal/words"
)

// An Assignment holds the functions and texts of package main, which no other package can import. The extras use them,
// so that the rules and the drawing are written only once.
type Assignment struct {
	Size  board.Size
	Bombs int
	// Play runs the turn loop for one game on a grid from NewGrid, and returns the closing prompt.
	Play func(*Session, board.Grid) string

	NewGrid    board.GridMaker
	PlaceBombs board.Placer
	ReadSquare board.SquareReader
	ReadAnswer func(text string) (yes bool, problem string)
	DrawGrid   func(board.Grid) (picture string)
	DrawScreen func(picture, message string) string

	Prompt         string // the turn loop's prompt for an option
	OpeningMessage func(bombs int) string
	FullMessage    string // shown when the grid is full, but a wrong mark keeps it from being won
	Endings        map[board.Status]string
}

// Kind returns the kind of game that is played when no flag asks for another.
func (a Assignment) Kind() board.Kind {
	return board.Kind{Rules: board.Classic, Size: a.Size, Bombs: a.Bombs, First: board.FirstAny}
}

// Loader reads game files by the assignment's rules.
func (a Assignment) Loader(now game.Clock) store.Loader {
	return store.Loader{NewGrid: a.NewGrid, ReadSquare: a.ReadSquare, Now: now}
}

// Options says how a session talks to its player.
type Options struct {
	console.Options
	FormChosen bool // a flag chose the form, so the form that a stored game was played in is ignored
	Script     Script
}

// A Session is one run of the program at the prompt, which may span several games.
type Session struct {
	assignment Assignment
	std        console.Streams
	formChosen bool
	dialogue   *dialogue
	checker    scriptChecker
	recorder   *store.Recorder
	match      *match                 // the game that the turn loop has, or is about to be given
	inputError error                  // why the last answer could not be used, until the player is told
	seedLine   atomic.Pointer[string] // the line that gives a random game's seed. A signal handler may print it
	resumeLine atomic.Pointer[string] // the line that says how to resume an unfinished game. A signal handler may print it
}

// Open starts a session. The caller must call one of Begin, Resume and Replay, and then Finish.
func Open(assignment Assignment, std console.Streams, options Options) *Session {
	s := &Session{assignment: assignment, std: std, formChosen: options.FormChosen, checker: scriptChecker{Script: options.Script}}
	// These are deferred first, so that they run once the terminal is restored.
	std.Guard.Defer(func() { s.printOnce(&s.resumeLine) })
	std.Guard.Defer(s.tellSeed)
	s.dialogue = openDialogue(assignment, std, options)
	c := s.dialogue.console
	s.recorder = &store.Recorder{Loader: assignment.Loader(std.Now), UseHome: c.Attended, Spoken: c.Form == console.Speech, Warn: c.Warn}
	return s
}

// Begin plays a new game. If path is not "", the game is recorded there.
func (s *Session) Begin(record *game.Record, path string) error {
	if path != "" {
		if err := s.recorder.Record(record, path); err != nil {
			return err
		}
	}
	s.dialogue.console.Start()
	s.prepare(record)
	return s.run()
}

// prepare sets up a new match for a record, as the next game for the turn loop.
func (s *Session) prepare(record *game.Record) *match {
	c := s.dialogue.console
	s.match = &match{
		record:     record,
		recorder:   s.recorder,
		std:        s.std,
		placeBombs: s.assignment.PlaceBombs,
		readSquare: s.assignment.ReadSquare,
		console:    c,
		plain:      !c.Quick && (c.Form == console.JSON || c.Form == console.Screen && record.Kind.Rules == board.Classic),
	}
	return s.match
}

// run hands the turn loop one game after another, until the player leaves.
func (s *Session) run() error {
	if s.dialogue.console.LastOnly && s.dialogue.console.AtTerminal {
		return ErrLastAtTerminal
	}
	for !s.dialogue.ended {
		s.playGame()
	}
	s.checker.checkEnding(s.match.status())
	s.dialogue.checkLeftOvers()
	return s.dialogue.err
}

// restart is the command "new". It starts another game of the same kind. Leaving an unfinished game that has moves
// counts as a loss.
func (s *Session) restart(string) error {
	if s.match.underWay() {
		if !s.Confirm(newPrompt) {
			return nil
		}
		s.match.giveUp()
	}
	s.checker.checkEarlierGame(s.match.status())
	s.recorder.Close()
	if err := s.dialogue.console.Flush(); err != nil {
		s.dialogue.stop(err)
		return err
	}
	s.tellSeed()
	s.prepare(s.match.nextRecord())
	return nil
}

// retry is the command "retry". It starts a new game on the layout of the game that has just ended.
func (s *Session) retry(string) error {
	s.continueWith(s.match.game.Again(s.blankGrid(s.match.game)), "This is the same layout again, so the game is unranked.")
	return nil
}

// continueWith makes an existing game, which may already have moves, the next one for the turn loop.
func (s *Session) continueWith(g *game.Game, greeting string) {
	s.recorder.Close()
	m := s.prepare(g.Record)
	m.game = g
	m.greeting = greeting
}

func (s *Session) blankGrid(g *game.Game) board.Grid {
	return s.assignment.NewGrid(g.Kind.Size, g.Kind.Bombs)
}

// leave ends the session, once a game is over.
func (s *Session) leave(string) error {
	s.dialogue.ended = true
	return nil
}

// tellSeed prints the game's seed. It is called only when the player leaves a game, because the seed gives away where
// the bombs are.
func (s *Session) tellSeed() { s.printOnce(&s.seedLine) }

// printOnce prints a stored line, if there is one, and clears it.
func (s *Session) printOnce(waiting *atomic.Pointer[string]) {
	if line := waiting.Swap(nil); line != nil {
		s.dialogue.console.Tell(*line)
	}
}

// noteHowToResume updates resumeLine for the current state of the game.
func (s *Session) noteHowToResume() {
	if !s.dialogue.console.Attended {
		return
	}
	path, inHome := s.recorder.Path()
	if path == "" || s.match.game.Field.Status() != board.Playing {
		s.resumeLine.Store(nil)
		return
	}
	command := "bombs resume"
	if !inHome {
		command += " " + words.Visible(forShell(path, runtime.GOOS))
	}
	s.resumeLine.Store(new("To carry on with this game later, type: " + command + "\n"))
}

// Finish flushes the output, and returns the session's error. It is given the error that stopped the session. The end
// of the input does not count as an error.
func (s *Session) Finish(stopped error) error {
	s.recorder.Close()
	err := s.dialogue.console.Finish()
	if stopped != nil && stopped != io.EOF {
		err = stopped
	}
	if _, unmet := err.(Unmet); err != nil && !unmet {
		s.seedLine.Store(nil) // after an error, such as a closed pipe, nothing more is printed
	}
	return cmp.Or(err, s.checker.unmet)
}
