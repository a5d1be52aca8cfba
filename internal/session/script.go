package session

// This file is what a script can ask of a session, so that a build can fail on it.

import (
	"errors"
	"fmt"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

// A Script holds the options for scripts. The zero value asks for nothing.
type Script struct {
	Expect board.Status // how every game must end, or ""
	Strict bool         // every line must be taken
	Last   bool         // only the last screen is printed
	Games  int          // how many to play one after another, if more than one
}

// Unmet says how a run fell short of what was asked of it. It is empty if the output has said so already.
type Unmet string

func (u Unmet) Error() string { return string(u) }

// ErrLastAtTerminal is returned when a person would have to play without seeing the grid.
var ErrLastAtTerminal = errors.New("--last is for scripts; send the moves in from a file or a pipe")

// rejectLine ends a strict session at the line that was last read.
func (s *Session) rejectLine(cause string) {
	if s.script.Strict {
		s.stop(Unmet(fmt.Sprintf("%s:%d: %s", textfile.Label(textfile.Stdin), s.console.LineNumber(), cause)))
	}
}

// checkEnding holds the current game to what was expected of it.
func (s *Session) checkEnding() {
	ending := s.game.Field.Status()
	if s.quit {
		ending = board.Quit
	}
	if s.script.Expect == "" || ending == s.script.Expect || s.unmet != nil {
		return
	}
	game := "the game"
	if s.script.Games > 1 {
		game = fmt.Sprintf("game %d", s.played)
	}
	s.unmet = Unmet(fmt.Sprintf("bombs: %s ended as %s, but --expect is %s", game, ending, s.script.Expect))
}

// checkScript follows the end of the last game.
func (s *Session) checkScript() {
	s.checkEnding()
	if !s.script.Strict || s.err != nil || s.console.AtTerminal {
		return
	}
	if line, more := s.console.LeftOver(); more {
		s.rejectLine(words.Quote(line) + " comes after the end of the game.")
	}
}
