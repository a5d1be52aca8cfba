package session

// This file implements --quick. The player can type "bare squares", which are squares with no command: e5 reveals E5,
// and /e5 marks it. The arrow keys and the mouse move a pointer, and playing the pointer's square is the same as typing
// it.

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

// squareSigns are the characters that tell a line of bare squares from a command word.
const squareSigns = board.MarkSign + "0123456789"

// askQuickly replaces the prompt for an option. It plays a line of bare squares itself, and then returns "". It returns
// any other line.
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

// askWithPointer reads a line or a gesture, which is an arrow key, a click or the like. A gesture that plays a square
// is returned as the text of that bare square. One that only moves the pointer returns "".
func (d *dialogue) askWithPointer(position board.Position) (string, error) {
	if d.ended {
		return "", d.err
	}
	d.viewport.drawPointer()
	d.viewport.clicks.show(d.viewport.drawn, time.Now())
	line, gesture, err := d.console.ReadGesture(screen.ShortPrompt)
	if gesture == nil || err != nil {
		return d.handleLine(line, err)
	}
	square, onGrid := d.viewport.point(*gesture, position)
	// A hint that says to mark a bomb moves the pointer to it. Space then marks that square, since revealing it would
	// lose the game.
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

// A tap is one bare square from a line.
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

// playTaps plays a line of bare squares as a single move.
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
