package session

import (
	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/solver/coach"
	"bombs/internal/variant"
	"bombs/internal/words"
)

// A Form is a way of answering the player: Screen, Speech or JSON.
type Form interface {
	manner() console.Manner
	// answer writes the session's reply, and whatever goes with it.
	answer(*Session)
}

// A reply is the answer to the last thing typed. Each form takes from it what it can use.
type reply struct {
	text     string
	refused  bool             // the text says why nothing changed
	opening  bool             // it is the first of a game
	closing  bool             // no prompt follows that could carry the closing message
	page     bool             // the text matters more than the grid, if the window cannot hold both
	undone   bool             // a move was taken back
	outcome  *variant.Outcome // of the move that was made
	named    []board.Square   // the hidden squares that its line named one by one
	pointing bool             // it is an old one, and only the pointer has moved
	hint     *coach.Hint
	why      *coach.Account
	nudge    *coach.Nudge
	odds     *oddsReply
	move     string        // in a replay, the move just made
	verdict  coach.Verdict // and the verdict on it
}

type oddsReply struct {
	chances board.Odds
	exact   bool
	caveat  string
	asked   *board.Square // or nil
}

// account is what a reply says of one square, or nil.
func (r reply) account() *coach.Account {
	if r.hint != nil {
		return &r.hint.Account
	}
	return r.why
}

// explains reports whether the text names squares that the player will want to look at.
func (r reply) explains() bool { return r.account() != nil || r.nudge != nil }

// answer shows the reply, once.
func (s *Session) answer() {
	s.console.NewPage()
	s.asked = ""
	s.form.answer(s)
	if s.reply.refused && !s.reply.pointing {
		s.rejectLine(s.reply.text)
	}
	s.shown = s.reply
	s.reply = reply{}
}

// message is a reply's text, and whatever the state of the game adds to it. The assignment's
// closing messages are part of its last prompt.
func (s *Session) message(text string) string {
	field := s.game.Field
	switch {
	case field.Overmarked():
		return words.Lines(text, "No square is blank, but at least one mark is not on a bomb.")
	case field.Modern() || s.reply.closing:
		return words.Lines(text, s.lent.ClosingMessage(field.Status()))
	}
	return text
}
