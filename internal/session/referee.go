package session

// This file is what a script can ask of a session, so that a build can fail on it.

import (
	"errors"
	"fmt"

	"bombs/internal/board"
)

// A Script holds the options for scripts. The zero value asks for nothing.
type Script struct {
	Expect board.Status // how every game must end, or ""
	Strict bool         // every line must be taken
	Games  int          // how many to play one after another, or 0 if that was not said
}

// Unmet says how a script fell short of what was asked of it.
type Unmet string

func (u Unmet) Error() string { return string(u) }

// ErrLastAtTerminal is returned when a person would have to play without seeing the grid.
var ErrLastAtTerminal = errors.New("--last is for scripts; send the moves in from a file or a pipe")

// A referee counts the games of a script, and checks how each one ends.
type referee struct {
	Script
	played int   // games, the current one included
	unmet  error // the first ending that was not the expected one
}

// checkEarlierGame checks a game that another is about to follow, if the script said how many it would
// play. A game that is not over has been abandoned with new, which is a way to quit it.
func (r *referee) checkEarlierGame(ending board.Status) {
	switch {
	case r.Games == 0:
	case ending != board.Playing:
		r.checkEnding(ending)
	case r.Expect != "" && r.Expect != board.Quit && r.unmet == nil:
		r.unmet = Unmet(fmt.Sprintf("bombs: game %d was abandoned with new, but --expect is %s", r.played, r.Expect))
	}
}

func (r *referee) checkEnding(ending board.Status) {
	if r.Expect == "" || ending == r.Expect || r.unmet != nil {
		return
	}
	game := "the game"
	if r.Games > 1 {
		game = fmt.Sprintf("game %d", r.played)
	}
	r.unmet = Unmet(fmt.Sprintf("bombs: %s ended as %s, but --expect is %s", game, ending, r.Expect))
}
