package bombs

// This file checks that a reveal shows a digit.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/check/report"
)

// checkReveal tests that R shows one digit on the named square. Whether the digit is right is for checkCounts.
//
// It fails if learn found that:
//   - No mark shows, and the first reveal also draws nothing, crashes or exits.
//   - The first reveal explodes on more different squares than there are bombs.
//
// It also fails if any game recorded one of these under revealsShowOneDigit (reading.go):
//   - The revealed square shows more than one digit, or a negative number.
//   - It shows a blank, a letter or a symbol. That is not recorded if the square may be a bomb that failed to end the
//     game, which "lose" reports (takeForZero).
//   - Another square opens or changes too, as when a 0 opens its neighbours.
//   - A reveal makes the program hang, print without end or crash. But a crash on an edge square is recorded for
//     "counts" instead, unless playToLose also saw an inner square go wrong.
//
// A game does not record a silent exit after a reveal, since that may be a loss. A program that always exits after one
// move is judged by revealOnce.
//
// It is untested if the program asks a question that the marker cannot answer, or if no game got as far as a digit.
func (j *Judge) checkReveal() report.Finding {
	first := j.firstReveal
	switch {
	case j.revealing == revealsNothing:
		return first.WithVerdict(first.whyNotShown())
	case j.revealing == revealsExplode:
		const why = "the first reveal set off a bomb in each of %d games, on %[1]d different squares"
		first.NeedsManyRuns = true
		return first.WithVerdict(alwaysABomb.Explains(report.Faultf(why, len(j.moreSquaresThanBombs()))))
	case j.revealing == revealsAreQuestioned:
		return first.WithVerdict(fmt.Errorf("after %s it asks %q, and the marker found no answer that reveals the square", first.move, first.question))
	case j.exitsAfter != nil:
		return j.revealOnce()
	}
	all := j.games()
	sawDigit := all.count(func(g *game) bool { return !g.position.Untouched() }) > 0
	f := report.Worst(all.fault(revealsShowOneDigit), all.passOrUntested(sawDigit))
	// If a game reached its end with every such symbol read as 0, then 0 is the only number that is drawn wrongly.
	isAboutASymbol := all.count(func(g *game) bool { return g.notADigit != nil && g.notADigit == f.Err }) > 0
	if isAboutASymbol && all.count((*game).tookSymbolsForZeros) > 0 {
		f.Err = zeroNotDrawn.Explains(f.Err)
	}
	return f
}

// revealOnce tests a program that exits after one move. That move must change only the named square, to a digit.
func (j *Judge) revealOnce() report.Finding {
	s := j.innerSquares()[0]
	p := j.try(board.Reveal, s)
	if p.Err == nil && (len(p.spots) != 1 || !cellOf(p.after.At(j.profile.Geometry.Spot(p.after, s))).Revealed()) {
		p.Err = report.Faultf("after %s the grid should show a digit on %s and on no other square, but does not", p.move, s)
	}
	return p.Finding
}
