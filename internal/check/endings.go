package check

// This file is about how a game ends.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/check/process"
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
	winWords  = regexp.MustCompile(wellDone + `|YOU(HAVE|VE)?(WIN|WON)|CONGRAT|WINNER|VICTORY`)
	lossWords = regexp.MustCompile(gameOver + `|BOOM|BANG|YOU(HAVE|VE)?(LOSE|LOST|DIED)|EXPLO|HITA(BOMB|MINE)`)
)

// ending reads what followed the last move. Praise for a move is no win if the game goes on.
func (d *driver) ending() ending {
	news := d.news()
	over := !d.atMenu() || strings.Contains(news, gameOver)
	switch {
	case !over:
		return goingOn
	case winWords.MatchString(news):
		return won
	case lossWords.MatchString(news):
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
func (m *bombsMarker) checkLoss(d *driver) error {
	for s := range gridSize.Whole().Squares() {
		before, err := m.viewAfter(d, "the last move")
		if err != nil {
			return doubt(err)
		}
		if before.at(s) != m.blank.at(s) {
			continue
		}
		after := "after R " + s.String()
		if err := d.move("R", s); err != nil {
			return err
		}
		end := d.ending()
		switch {
		case end == goingOn:
			continue
		case end == won:
			return errors.New(after + " it says that the game is won")
		case !d.Exited() && !d.atMenu() && end == stopped:
			return errors.New(after + " it asks something that could not be answered")
		case !strings.Contains(d.news(), gameOver):
			return d.lacks("GAME OVER", after+" ends the game,")
		case d.Exited() && d.nudged == 0:
			return fault(after + " it says GAME OVER, but exits without waiting for a key")
		case d.atMenu():
			return fault(after + " it says GAME OVER, but goes on to ask for an option")
		case !d.Exited():
			return errors.New(after + " it asks something that could not be answered")
		}
		return nil
	}
	return fault("every square was revealed, and the game did not end")
}

// checkMarkingAll marks every square, which must not win.
func (m *bombsMarker) checkMarkingAll(d *driver) error {
	for s := range gridSize.Whole().Squares() {
		if err := d.move("M", s); err != nil {
			return err
		}
		if end := d.ending(); end == won {
			return fault(fmt.Sprintf("marking A1 to %s, with nothing revealed, wins the game", s))
		} else if end != goingOn {
			break
		}
	}
	return nil
}
