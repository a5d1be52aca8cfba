package check

// This file is about how a game ends.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/internal/lazy"
)

// An ending is what a program says of its game after a move.
type ending int

const (
	goingOn ending = iota
	exploded
	won
	stopped // it ended, and did not say why in words that are known
)

// These are matched against letters alone.
const (
	gameOver = "GAMEOVER"
	wellDone = "WELLDONE"
)

var (
	winWords  = lazy.MustCompile(wellDone + `|YOU(HAVE|VE)?(WIN|WON)|CONGRAT|WINNER|VICTORY`)
	lossWords = lazy.MustCompile(gameOver + `|BOOM|BANG|YOU(HAVE|VE)?(LOSE|LOST|DIED)|EXPLO|HITA(BOMB|MINE)`)
)

// ending reads what followed the last move. Praise for a move is no win if the game goes on.
func (d *driver) ending() ending {
	news := d.news()
	over := !d.atMenu() || d.declined || strings.Contains(news, gameOver)
	switch {
	case !over:
		return goingOn
	case winWords().MatchString(news):
		return won
	case lossWords().MatchString(news):
		return exploded
	}
	return stopped
}

// lacks says that some words did not appear. That is no evidence if they may have been drawn in large letters.
func (d *driver) lacks(what, after string) error {
	const fewestLines, fewestStrokes = 3, 10
	drawn := 0
	for line := range strings.Lines(d.printed) {
		strokes := len([]rune(strings.Join(strings.Fields(line), "")))
		isRule := strings.TrimFunc(line, func(c rune) bool { return isFrame(c) && c != '_' || c == '\n' }) == ""
		if strokes >= fewestStrokes && !isRule && !strings.ContainsFunc(line, unicode.IsDigit) && isDrawing(line) {
			drawn++
		}
	}
	if drawn >= fewestLines {
		return fmt.Errorf("%s it draws a picture, which could not be read as %s", after, what)
	}
	return fault(fmt.Sprintf("%s it does not say %s", after, what))
}

// isDrawing reports whether a line has too few letters, or too few kinds of them, to be words.
func isDrawing(line string) bool {
	const mostKinds = 7
	letters := []rune(process.Letters(line))
	hasGaps := strings.Contains(strings.TrimSpace(line), " ")
	return hasGaps && (len(letters) < 3 || len(slices.Compact(letters)) <= mostKinds && len(process.Letters(line)) > 2*mostKinds)
}

// checkLoss reveals one square after another until the game ends.
func (m *bombsMarker) checkLoss() {
	m.note(lose, m.run(func(d *driver) error {
		blank := d.blank()
		for _, s := range m.usable(allSquares) {
			before, err := d.view("the last move")
			if err != nil {
				return doubt(err)
			}
			if before.at(s) != blank.at(s) {
				continue
			}
			if over, err := d.revealToLose(s); over || err != nil {
				return err
			}
		}
		if last, _ := d.view(""); last == blank {
			return restsOn(reveal)
		}
		return unless{fault("every square was revealed, and the game did not end"), counts}
	}))
}

// revealToLose reveals a square, and judges the ending if there is one.
func (d *driver) revealToLose(s board.Square) (over bool, err error) {
	typed := "R " + s.String()
	if err := d.order("R", s); err != nil {
		if lossWords().MatchString(d.news()) {
			return true, err
		}
		return true, unless{err, counts} // it may have gone wrong on a safe square
	}
	if d.ending() == exploded {
		d.Linger()
	}
	if err := d.nudge(); err != nil {
		return true, during(typed, err)
	}
	after := "after " + typed
	unanswered := errors.New(after + " it asks something that could not be answered")
	end := d.ending()
	switch {
	case end == goingOn:
		return false, nil
	case end == won:
		return true, errors.New(after + " it says that the game is won")
	case !d.Exited() && !d.atMenu() && end == stopped:
		return true, unanswered
	case !strings.Contains(d.news(), gameOver):
		return true, d.lacks("GAME OVER", after+" ends the game,")
	case d.Exited() && d.nudged == 0:
		return true, advised{fault(after + " it says GAME OVER, but exits without waiting for a key"), leftOverEnter}
	case d.atMenu() && !d.declined:
		return true, fault(after + " it says GAME OVER, but goes on to ask for an option")
	case !d.Exited():
		return true, unanswered
	}
	return true, nil
}

// checkMarkingAll marks every square, which must not win.
func (m *bombsMarker) checkMarkingAll() {
	f := m.run(func(d *driver) error {
		for _, s := range m.usable(allSquares) {
			if err := d.move("M", s); err != nil {
				return unless{err, mark}
			}
			if end := d.ending(); end == won {
				return fault(fmt.Sprintf("marking A1 to %s, with nothing revealed, wins the game", s))
			} else if end != goingOn {
				break
			}
		}
		return nil
	})
	m.note(earlyWin, f)
}
