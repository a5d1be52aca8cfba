package bombs

// This file makes one reveal during a game, reads the grid, and records any fault that it sees.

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

// reveal reveals a square, at a time when no bomb is marked and the game must not be won. It adds the number to the
// game's position, and records any fault. It returns an error if the game cannot go on.
func (g *game) reveal(s board.Square) error {
	move := drive.Name(board.Reveal, s)
	err := g.run.Move(board.Reveal, s)
	end := g.run.Ending()
	wonTooSoon := report.Faultf("after %s the game is won, but no bomb has been marked", move)
	switch {
	case end == drive.Exploded: // the check "lose" judges what follows an explosion
		g.exploded = []board.Square{s}
		return nil
	case process.IsEndless(err):
		return errors.Join(g.record(revealsShowOneDigit, err), err)
	case report.IsFailure(err) && g.judge.isOnEdge(s) && !g.judge.loss().failedInside:
		return g.record(countsAreRight, offTheEdge.Explains(err))
	case report.IsFailure(err):
		return g.record(revealsShowOneDigit, err)
	case err != nil:
		return err
	case end == drive.Won && g.isExplored():
		return g.recordUnlessUnreadable(noEarlyWin, ignoresMarks.Explains(wonTooSoon))
	case end == drive.Won:
		return g.recordUnlessUnreadable(noEarlyWin, wonTooSoon)
	case end == drive.Stopped:
		return errors.New("after " + move + " the game ended, and it was not clear why")
	}
	now, err := g.run.Symbols(move)
	if err != nil {
		return err
	}
	number := g.run.NumberAt(s)
	g.readability = max(g.readability, readabilityOf(now.At(s), g.shown.At(s), number))
	switch {
	case g.guide == byKnownBoard:
		g.shown = now
		g.position.Cells[s.Row][s.Col] = '0'
		return nil
	case len(number) > 1:
		fault := report.Faultf("after %s, the square %s shows %s, but should show one digit from 0 to 8", move, s, number)
		if number[0] != '-' {
			fault = countTooLarge.Explains(fault)
		}
		return g.record(revealsShowOneDigit, fault)
	}
	return g.addNumbers(s, now)
}

// readabilityOf judges one revealed square. It is given the character there now, the character that was there before,
// and the whole run of digits that the square is part of.
func readabilityOf(symbol, hidden rune, number string) readability {
	switch {
	case len(number) > 1:
		return unreadable
	case cellOf(symbol).Revealed():
		return onlyDigits
	case symbol != hidden && (unicode.IsPunct(symbol) || unicode.IsSymbol(symbol)):
		return hasSymbols
	}
	return unreadable
}

// recordUnlessUnreadable records the fault, unless the marker may have misread this game's grid. It then records
// nothing, and returns the prerequisite that is to blame.
func (g *game) recordUnlessUnreadable(prerequisite report.Prerequisite, fault error) error {
	switch {
	case g.readability != unreadable:
		return g.record(prerequisite, fault)
	case g.guide == byKnownBoard && !report.IsFailure(g.judge.games().fault(revealsShowOneDigit).Err):
		return countsAreRight
	}
	return revealsShowOneDigit
}

// addNumbers adds to the position every number that appeared when a square was revealed. It records a fault if that
// square shows no digit, or if any other square changed.
func (g *game) addNumbers(s board.Square, now drive.Symbols) error {
	if !cellOf(now.At(s)).Revealed() {
		if err := g.takeForZero(s, now.At(s)); err != nil {
			return err
		}
		g.shown[s.Row][s.Col] = now.At(s)
	}
	g.run.RememberAsUsual()
	changed := g.shown.Differences(&now)
	g.shown = now
	for _, t := range changed {
		cell := cellOf(now.At(t))
		if !cell.Revealed() || g.position.At(t).Revealed() {
			return g.record(revealsShowOneDigit, report.Faultf("after R %s the grid changes at %s too", s, t))
		}
		g.position.Cells[t.Row][t.Col] = cell
	}
	if !g.position.At(s).Revealed() {
		return gridStartsBlank // the square showed that digit before it was revealed
	}
	if others := lists.Without(changed, func(t board.Square) bool { return t == s }); others != nil {
		fault := report.Faultf("after R %s it also reveals %s, but only the named square should open", s, words.List(others))
		if g.position.At(s).Number() == 0 {
			fault = opensMore.Explains(fault)
		}
		g.record(revealsShowOneDigit, fault)
	}
	return nil
}

func cellOf(c rune) board.Cell { return board.Cell(min(c, unicode.MaxASCII)) }

// takeForZero handles a revealed square that shows no digit. It records the fault, and then treats the square as a 0,
// since 0 is the number that is most often drawn in another way. If the square may really be a bomb that failed to end
// the game, it records nothing and stops the game.
func (g *game) takeForZero(s board.Square, symbol rune) error {
	if g.run.SpeaksOfABomb() || !g.judge.loss().ended && symbol != g.shown.At(s) {
		return bombsEndTheGame
	}
	fault := report.Faultf("after R %s, the square %[1]s shows %q, but should show a digit from 0 to 8", s, symbol)
	if strings.ContainsFunc(g.run.Printed, func(c rune) bool { return c < '\a' }) {
		fault = report.Faultf("after R %s, the square %[1]s is drawn with a character that cannot be printed, but should show a digit", s)
		fault = notACharacter.Explains(fault)
	}
	g.record(revealsShowOneDigit, fault)
	g.notADigit = cmp.Or(g.notADigit, fault)
	g.position.Cells[s.Row][s.Col] = '0'
	return nil
}
