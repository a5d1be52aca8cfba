package session

// This file is --quick: lines of bare squares, and a pointer that types them.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/screen"
	"bombs/internal/words"
)

// squareSigns are the characters that a line of bare squares has, and a word has not.
const squareSigns = board.MarkSign + "0123456789"

// askQuickly stands in for the turn loop's first question. It plays bare squares itself, and hands
// back only the lines that are for the turn loop.
func (s *Session) askQuickly() (string, error) {
	line, gesture, err := s.console.ReadGesture(screen.ShortPrompt)
	if err != nil {
		return "", s.failedToRead(err)
	}
	if gesture != nil {
		line = s.point(*gesture)
	} else {
		s.turnPage(line)
	}
	word, _ := cutWord(line)
	if line == "" || findCommand(word) != nil || !strings.ContainsAny(line, squareSigns) {
		return line, nil
	}
	taps, err := s.readTaps(line)
	if err != nil && len(word) > len("ALL") && !strings.ContainsAny(word, squareSigns) {
		return line, nil // a mistyped command
	} else if err != nil {
		return "", err
	}
	return "", s.playTaps(taps)
}

// point moves the pointer, and returns the line that the gesture types, if any.
func (s *Session) point(g console.Gesture) string {
	to := board.Square{Row: s.pointer.Row + g.Move.Row, Col: s.pointer.Col + g.Move.Col}
	onGrid := s.Size().Contains(to)
	if g.Click != nil {
		to, onGrid = s.drawn.squareAt(*g.Click)
	}
	if onGrid {
		s.pointer = to
	}
	switch {
	case !g.Play || !onGrid:
		s.reply = s.shown // a hint or the odds stay while the pointer goes to them
		s.reply.pointing = true
		return ""
	case g.Marking:
		return board.MarkSign + to.String()
	}
	return to.String()
}

// A tap is a bare square.
type tap struct {
	square  board.Square
	marking bool
}

func (s *Session) readTaps(line string) (taps []tap, err error) {
	marked := map[board.Square]bool{}
	rest := strings.ReplaceAll(line, board.MarkSign, " "+board.MarkSign)
	for {
		rest = strings.TrimLeft(rest, " \t,")
		if rest == "" {
			return taps, nil
		}
		var t tap
		rest, t.marking = strings.CutPrefix(rest, board.MarkSign)
		if t.square, rest, err = s.lent.ReadSquare(rest, s.Size()); err != nil {
			return nil, err
		}
		if strings.HasPrefix(strings.TrimSpace(rest), ":") {
			return nil, fmt.Errorf("a rectangle needs its command, as in m %s%s", t.square, words.Clip(strings.TrimSpace(rest)))
		}
		if t.marking && marked[t.square] {
			return nil, fmt.Errorf("%s%s is on the line twice; keep one", board.MarkSign, t.square)
		}
		marked[t.square] = marked[t.square] || t.marking
		taps = append(taps, t)
	}
}

// playTaps makes one move of a line of bare squares.
func (s *Session) playTaps(taps []tap) error {
	field := s.game.Field
	var named []board.Square
	for _, tap := range taps {
		if !field.At(tap.square).Revealed() {
			named = append(named, tap.square)
		}
	}
	t := s.beginTurn()
	var refusal error
	for _, tap := range taps {
		if field.At(tap.square).Revealed() && slices.Contains(named, tap.square) { // this line has opened it
			continue
		}
		steps, err := field.Tap(tap.square, tap.marking)
		if t.Status() == board.Playing {
			refusal = cmp.Or(refusal, err)
		}
		for _, step := range steps {
			t.Step(step)
		}
	}
	err := s.endTurn(t, cmp.Or(refusal, t.Outcome.Refusal))
	s.reply.named = named
	if s.Status() == board.Playing {
		s.pointer = taps[len(taps)-1].square
	}
	return err
}
