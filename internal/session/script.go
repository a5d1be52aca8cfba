package session

// This file handles --expect, --strict and --games. With the first two, a script that goes wrong gives a failing exit
// status.

import (
	"errors"
	"fmt"

	"bombs/internal/board"
)

// A Script holds the options for scripts. The zero value asks for nothing.
type Script struct {
	Expect board.Status // how every game must end, or ""
	Strict bool         // a line that is refused is an error
	Games  int          // how many to play one after another, or 0 if that was not said
}

// Unmet is the error for a script that did not meet --expect or --strict.
type Unmet string

func (u Unmet) Error() string { return string(u) }

// ErrLastAtTerminal is returned when a person would have to play without seeing the grid.
var ErrLastAtTerminal = errors.New("--last is for scripts; send the moves in from a file or a pipe")

// A scriptChecker counts the games of a script, and checks how each one ends.
type scriptChecker struct {
	Script
	played int   // the number of games so far, including the current one
	unmet  error // the first ending that was not the expected one
}

// checkEarlierGame checks how a game ended, just before another starts. It does so only if --games was given. A game
// that is not over was abandoned with "new", which counts as quitting.
func (r *scriptChecker) checkEarlierGame(ending board.Status) {
	switch {
	case r.Games == 0:
	case ending != board.Playing:
		r.checkEnding(ending)
	case r.Expect != "" && r.Expect != board.Quit && r.unmet == nil:
		r.unmet = Unmet(fmt.Sprintf("bombs: game %d was abandoned with new, but --expect is %s", r.played, r.Expect))
	}
}

func (r *scriptChecker) checkEnding(ending board.Status) {
	if r.Expect == "" || ending == r.Expect || r.unmet != nil {
		return
	}
	game := "the game"
	if r.Games > 1 {
		game = fmt.Sprintf("game %d", r.played)
	}
	r.unmet = Unmet(fmt.Sprintf("bombs: %s ended as %s, but --expect is %s", game, ending, r.Expect))
}
