package bombs

// This file makes one reveal of a game, and reads what it shows.

import (
	"cmp"
	"errors"
	"strings"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// reveal reveals a square while others are still blank, and takes in what that shows.
func (g *game) reveal(s board.Square) error {
	move := drive.Name(board.Reveal, s)
	err := g.run.Move(board.Reveal, s)
	end := g.run.Ending()
	wonTooSoon := report.Faultf("after %s the game is won, but no bomb has been marked", move)
	switch {
	case end == drive.Exploded: // lose has the verdict on all that follows
		g.fatal = []board.Square{s}
		return nil
	case process.IsEndless(err):
		return errors.Join(g.record(soundReveals, err), err)
	case report.IsEvidence(err) && g.judge.isOnEdge(s) && !g.judge.loss().cutInside:
		return g.record(trueCounts, offTheEdge.Explains(err))
	case report.IsEvidence(err):
		return g.record(soundReveals, err)
	case err != nil:
		return err
	case end == drive.Won && g.isExplored():
		return g.recordIfRead(noEarlyWin, ignoresMarks.Explains(wonTooSoon))
	case end == drive.Won:
		return g.recordIfRead(noEarlyWin, wonTooSoon)
	case end == drive.Stopped:
		return errors.New("after " + move + " the game ended, and it was not clear why")
	}
	now, err := g.run.Symbols(move)
	if err != nil {
		return err
	}
	number := g.run.NumberAt(s)
	g.reading = max(g.reading, readingOf(now.At(s), g.shown.At(s), number))
	switch {
	case g.guide == byChart:
		g.shown = now
		g.position.Cells[s.Row][s.Col] = '0'
		return nil
	case len(number) > 1:
		return g.record(soundReveals, report.Faultf("after %s, the square %s shows %s, but should show one digit from 0 to 8", move, s, number))
	}
	return g.takeIn(s, now)
}

// readingOf is given what a square shows, what it showed while it was hidden, and the whole number that it is part of.
func readingOf(symbol, hidden rune, number string) reading {
	switch {
	case len(number) > 1:
		return unreadable
	case cellOf(symbol).Revealed():
		return onlyDigits
	case symbol != hidden && (unicode.IsPunct(symbol) || unicode.IsSymbol(symbol)):
		return oddZeros
	}
	return unreadable
}

// recordIfRead is record for a sign that is one only if this game's squares are what they seem.
func (g *game) recordIfRead(need report.Need, sign error) error {
	switch {
	case g.reading != unreadable:
		return g.record(need, sign)
	case g.guide == byChart && !report.IsEvidence(g.judge.games().fault(soundReveals).Err):
		return trueCounts
	}
	return soundReveals
}

// takeIn adds to the position the numbers that the reveal of a square has shown.
func (g *game) takeIn(s board.Square, now drive.Symbols) error {
	if !cellOf(now.At(s)).Revealed() {
		if err := g.takeForZero(s, now.At(s)); err != nil {
			return err
		}
		g.shown[s.Row][s.Col] = now.At(s)
	}
	g.run.LearnUsual()
	changed := g.shown.Differences(&now)
	g.shown = now
	for _, t := range changed {
		cell := cellOf(now.At(t))
		if !cell.Revealed() || g.position.At(t).Revealed() {
			return g.record(soundReveals, report.Faultf("after R %s the grid changes at %s too", s, t))
		}
		g.position.Cells[t.Row][t.Col] = cell
	}
	if !g.position.At(s).Revealed() {
		return blankStart // it showed that digit from the start
	}
	if others := lists.Without(changed, func(t board.Square) bool { return t == s }); others != nil {
		sign := report.Faultf("after R %s it also reveals %s, but only the named square should open", s, words.List(others))
		if g.position.At(s).Number() == 0 {
			sign = opensMore.Explains(sign)
		}
		g.record(soundReveals, sign)
	}
	return nil
}

func cellOf(c rune) board.Cell { return board.Cell(min(c, unicode.MaxASCII)) }

// takeForZero records a reveal that shows no digit, but goes on as if it had shown a 0, which is the likeliest to be
// drawn in another way. It allows that the square may have been a bomb, if bombs do not end this program's games.
func (g *game) takeForZero(s board.Square, symbol rune) error {
	if g.run.SpeaksOfABomb() || !g.judge.loss().ended && symbol != g.shown.At(s) {
		return bombsExplode
	}
	sign := report.Faultf("after R %s, the square %[1]s shows %q, but should show a digit from 0 to 8", s, symbol)
	if strings.ContainsFunc(g.run.Printed, func(c rune) bool { return c < '\a' }) {
		sign = report.Faultf("after R %s, the square %[1]s is drawn with a character that cannot be printed, but should show a digit", s)
		sign = notACharacter.Explains(sign)
	}
	g.record(soundReveals, sign)
	g.notADigit = cmp.Or(g.notADigit, sign)
	g.position.Cells[s.Row][s.Col] = '0'
	return nil
}
