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
	text    string
	refused bool             // the text says why nothing changed
	opening bool             // it is the first of a game
	closing bool             // no prompt follows that could carry the closing message
	page    bool             // the text matters more than the grid, if the window cannot hold both
	undone  bool             // a move was taken back
	outcome *variant.Outcome // of the move that was made
	hint    *coach.Hint
	odds    *oddsReply
	move    string        // in a replay, the move just made
	verdict coach.Verdict // and the verdict on it
}

type oddsReply struct {
	chances board.Odds
	exact   bool
	caveat  string
}

// answer shows the reply, once.
func (s *Session) answer() {
	s.console.NewPage()
	s.asked = ""
	s.form.answer(s)
	if s.reply.refused {
		s.rejectLine(s.reply.text)
	}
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
