package session

// This file is the commands that look at the position, and help with it.

import (
	"fmt"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/solver/coach"
	"bombs/internal/speech"
	"bombs/internal/words"
)

// isPlain reports whether the session is one whose every refusal scripts rely on: the assignment's
// own screens, or JSON.
func (s *Session) isPlain() bool {
	manner := s.form.manner()
	return !s.quick && (manner == console.Bare || manner == console.Edited && !s.game.Field.Modern())
}

// lookAt keeps a square in view.
func (s *Session) lookAt(square board.Square) {
	s.focus = square
	s.pointer = square
	s.drawn = drawing{}
}

func (s *Session) look(rest string) error {
	position := s.game.Field.Position()
	if rest == "" && !s.isPlain() {
		s.reply.text = speech.Overview(position)
		s.reply.page = true
		return nil
	}
	if line, ok := s.lent.ReadSquare.Line(rest, position.Size); ok {
		s.reply.text = speech.Line(position, line)
		s.lookAt(line.Nearest(s.focus))
		return nil
	}
	areas, err := s.lent.ReadSquare.Areas(rest, position.Size)
	switch {
	case err != nil || len(areas) > 1 || s.isPlain() && (areas[0].Block || strings.HasSuffix(rest, ",")):
		return fmt.Errorf("look at one square, row or column: look A1, look 1 or look A. %s", position.Size.Allowed())
	case areas[0].Block:
		s.reply.text = speech.Rectangle(position, areas[0])
		s.reply.page = true
	default:
		s.reply.text = speech.Square(position, areas[0].From)
	}
	s.lookAt(areas[0].Centre())
	return nil
}

// helped ends the ranking of a game, and returns the position to help with. After a loss, that is
// the one before the fatal move.
func (s *Session) helped() board.Position {
	switch s.game.Field.Status() {
	case board.Lost:
		return s.game.Before().Position()
	case board.Playing:
		s.unrank()
	}
	return s.game.Field.Position()
}

// hint leaves the pointer where it is, or Space could reveal a bomb that was to be marked.
func (s *Session) hint(string) error {
	hint := coach.Advise(s.helped())
	s.reply = reply{text: hint.Text(), hint: &hint}
	return nil
}

func (s *Session) why(rest string) error {
	if rest == "" {
		return fmt.Errorf("name a square, as in why A1. %s", s.Size().Allowed())
	}
	square, err := s.lent.ReadSquare.One(rest, s.Size())
	if err != nil {
		return err
	}
	if s.game.Field.At(square).Revealed() && (s.Status() != board.Lost || s.game.Before().At(square).Revealed()) {
		return fmt.Errorf("%s is already revealed; ask about a hidden square", square)
	}
	account := coach.Why(s.helped(), square)
	s.reply = reply{text: account.Text(), why: &account}
	return nil
}

func (s *Session) nudge(string) error {
	nudge := coach.PointOut(s.helped())
	s.reply = reply{text: nudge.Text, nudge: &nudge}
	return nil
}

func (s *Session) odds(rest string) error {
	var asked *board.Square
	if rest != "" {
		square, err := s.lent.ReadSquare.One(rest, s.Size())
		if err != nil {
			return err
		}
		s.lookAt(square)
		asked = &square
	}
	position := s.helped()
	chances, exact := coach.Odds(position)
	caveat := coach.Caveat(position, exact)
	s.reply = reply{text: words.Lines(coach.OddsLegend, caveat), odds: &oddsReply{chances, exact, caveat, asked}}
	return nil
}
