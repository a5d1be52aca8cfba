package session

import (
	"bombs/internal/board"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
	"bombs/internal/variant"
	"bombs/internal/words"
)

// A replyKind is the category of a reply. Some categories are displayed differently.
type replyKind int

const (
	remark  replyKind = iota
	refused           // the text says why nothing changed
	opening           // it is the first reply of a game
	undone            // a move was taken back
	page              // the text matters more than the grid, if the window cannot hold both
)

// A reply is the answer to the last line that was typed. Each form of output uses the fields that suit it.
type reply struct {
	kind     replyKind
	text     string
	lines    []coach.Line // the same text line by line, if it names squares that must be in view
	notice   string       // goes under the text
	lookAt   *board.Area  // the view scrolls to the nearest square of this area
	repeated bool         // it has been shown before
	unranked bool         // it ends a game that is not in the scores
	advice
	move *moveReport
}

// advice is the solver's part of a reply. Scripts rely on its JSON keys, so they must not change.
type advice struct {
	Hint  *coach.Hint    `json:"hint,omitempty"`
	Why   *coach.Account `json:"why,omitempty"`
	Nudge *coach.Nudge   `json:"nudge,omitempty"`
	Odds  board.Odds     `json:"odds,omitempty"`
	Exact *bool          `json:"exact,omitempty"` // the odds are not estimates
}

// A moveReport says what a move did.
type moveReport struct {
	changes *variant.Changes
	named   []board.Square // the hidden squares that its line named one by one
	typed   string         // in a replay, a line that makes the move
	verdict coach.Verdict  // in a replay, whether the move was certain, a guess or a mistake
}

// A scene is everything that is needed to show one reply, in any form.
type scene struct {
	reply
	game     *game.Game
	status   board.Status
	prompt   string // the prompt that will follow
	closing  bool   // the closing message must be shown, because no prompt will carry it
	offer    string // the list of commands that follows the closing message
	lookWith string // the command that moves the view at that prompt, or ""
	footer   string // what the state of the game adds to the reply's text
}

// message is a text with the scene's notice and footer under it.
func (sc scene) message(text string) string { return words.Lines(text, sc.notice, sc.footer) }
