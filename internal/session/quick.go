package session

// This file is --quick: lines of bare squares, and a pointer that types them.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bombs/internal/board"
	"bombs/internal/screen"
	"bombs/internal/words"
)

// squareSigns are the characters that a line of bare squares has, and a word has not.
const squareSigns = board.MarkSign + "0123456789"

// askQuickly stands in for the turn loop's first question. It plays bare squares itself, and hands
// back only the lines that are for the turn loop.
func (s *Session) askQuickly() (string, error) {
	line, err := s.dialogue.askWithPointer(s.match.game.Field.Position())
	word, _ := cutWord(line)
	if line == "" || findCommand(word) != nil || !strings.ContainsAny(line, squareSigns) {
		return line, err
	}
	taps, err := readTaps(s.match, line)
	if err != nil && len(word) > len("ALL") && !strings.ContainsAny(word, squareSigns) {
		return line, nil // a mistyped command
	} else if err != nil {
		return "", err
	}
	err = s.answer(playTaps(s.match, taps))
	if s.match.status() == board.Playing {
		s.dialogue.viewport.pointer = taps[len(taps)-1].square
	}
	return "", err
}

// askWithPointer reads a line, or a gesture. A gesture moves the pointer, and may stand for a bare square.
func (d *dialogue) askWithPointer(position board.Position) (string, error) {
	if d.ended {
		return "", d.err
	}
	d.viewport.drawPointer()
	d.viewport.clicks.show(d.viewport.drawn, time.Now())
	line, gesture, err := d.console.ReadGesture(screen.ShortPrompt)
	if gesture == nil || err != nil {
		return d.take(line, err)
	}
	square, onGrid := d.viewport.point(*gesture, position)
	// A hint puts the pointer on a bomb that it has proved, where Space would otherwise lose the game.
	hint := d.lastReply.Hint
	onHintedBomb := hint != nil && hint.Action == board.Mark && hint.Square == square && gesture.Click == nil
	switch {
	case !gesture.Play || !onGrid:
		d.repeat() // a hint or the odds stay while the pointer goes to them
		return "", nil
	case gesture.Marking || onHintedBomb:
		return board.MarkSign + square.String(), nil
	}
	return square.String(), nil
}

// A tap is a bare square.
type tap struct {
	square  board.Square
	marking bool
}

func readTaps(m *match, line string) (taps []tap, err error) {
	marked := map[board.Square]bool{}
	rest := strings.ReplaceAll(line, board.MarkSign, " "+board.MarkSign)
	for {
		rest = strings.TrimLeft(rest, " \t,")
		if rest == "" {
			return taps, nil
		}
		var t tap
		rest, t.marking = strings.CutPrefix(rest, board.MarkSign)
		if t.square, rest, err = m.readSquare(rest, m.game.Kind.Size); err != nil {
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
func playTaps(m *match, taps []tap) (reply, error) {
	field := m.game.Field
	var named []board.Square
	for _, tap := range taps {
		if !field.At(tap.square).Revealed() {
			named = append(named, tap.square)
		}
	}
	t := m.game.Begin(m.deal)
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
	return m.endTurn(t, cmp.Or(refusal, t.Changes.Refusal), named)
}
