// Package session is all that surrounds the assignment's turn loop: the other commands, undo,
// recording and replay, and answers on a screen, in sentences or in JSON.
//
// A Session is what the turn loop talks to. It leaves the work to three parts: a match makes and
// records the moves of one game, a dialogue asks and answers, and a referee judges a script.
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

// An Assignment is package main, as the rest of the program sees it. The extras use these parts of it too, so
// that they need no copy of them.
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

	Prompt         string // the turn loop's
	OpeningMessage func(bombs int) string
	FullMessage    string // for a grid that only a wrong mark keeps from being won
	Endings        map[board.Status]string
}

// Kind is the game that is played when no flag asks for another.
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
	FormChosen bool // by a flag, so a stored game does not bring its own
	Script     Script
}

// A Session is one run of the program at the prompt, which may span several games.
type Session struct {
	assignment Assignment
	std        console.Streams
	formChosen bool
	dialogue   *dialogue
	referee    referee
	recorder   *store.Recorder
	match      *match                 // the game that the turn loop has, or is about to be given
	unread     error                  // why the last answer could not be used, until the player is told
	seedLine   atomic.Pointer[string] // tells a random seed; a signal may print it
	resumeLine atomic.Pointer[string] // tells a person how to get an unfinished game back; a signal may print it
}

// Open starts a session. After one of Begin, Resume and Replay, it must be finished.
func Open(assignment Assignment, std console.Streams, options Options) *Session {
	s := &Session{assignment: assignment, std: std, formChosen: options.FormChosen, referee: referee{Script: options.Script}}
	// These are deferred first, so that they run once the terminal is restored.
	std.Guard.Defer(func() { s.tell(&s.resumeLine) })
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

// prepare makes a record the next game for the turn loop.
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
	s.referee.checkEnding(s.match.status())
	s.dialogue.checkLeftOvers()
	return s.dialogue.err
}

// restart leaves the game for another of the same kind. Leaving a started game counts as a loss.
func (s *Session) restart(string) error {
	if s.match.underWay() {
		if !s.Confirm(newPrompt) {
			return nil
		}
		s.match.giveUp()
	}
	s.referee.checkEarlierGame(s.match.status())
	s.recorder.Close()
	if err := s.dialogue.console.Flush(); err != nil {
		s.dialogue.stop(err)
		return err
	}
	s.tellSeed()
	s.prepare(s.match.nextRecord())
	return nil
}

// retry starts the layout of a game that is over again.
func (s *Session) retry(string) error {
	s.carryOn(s.match.game.Again(s.blankGrid(s.match.game)), "This is the same layout again, so the game is unranked.")
	return nil
}

// carryOn makes a game that may already have moves the next for the turn loop.
func (s *Session) carryOn(g *game.Game, greeting string) {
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

// tellSeed comes only when the player leaves a game, because its seed gives its bombs away.
func (s *Session) tellSeed() { s.tell(&s.seedLine) }

// tell prints a waiting line, if there is one, and only once.
func (s *Session) tell(waiting *atomic.Pointer[string]) {
	if line := waiting.Swap(nil); line != nil {
		s.dialogue.console.Tell(*line)
	}
}

// noteHowToResume keeps resumeLine true of the game as it stands now.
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

// Finish sends the last of the output, given what stopped the session. Running out of input is an
// ordinary way to leave.
func (s *Session) Finish(stopped error) error {
	s.recorder.Close()
	err := s.dialogue.console.Finish()
	if stopped != nil && stopped != io.EOF {
		err = stopped
	}
	if _, unmet := err.(Unmet); err != nil && !unmet {
		s.seedLine.Store(nil) // a closed pipe, in particular, ends the program without a word
	}
	return cmp.Or(err, s.referee.unmet)
}
