package bombs

// This file checks that a reveal shows a digit.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/check/report"
)

func (j *Judge) checkReveal() report.Finding {
	first := j.firstReveal
	switch {
	case j.revealing == revealsNothing:
		return first.Because(first.whyNotShown())
	case j.revealing == revealsExplode:
		const why = "the first reveal set off a bomb in each of %d games, on %[1]d different squares"
		first.NeedsManyRuns = true
		return first.Because(alwaysABomb.Explains(report.Faultf(why, len(j.tooManyForBombs()))))
	case j.revealing == revealsAreQuestioned:
		return first.Because(fmt.Errorf("after %s it asks %q, and the marker found no answer that reveals the square", first.move, first.query))
	case j.onlyMove != nil:
		return j.revealOnce()
	}
	all := j.games()
	sawDigit := all.count(func(g *game) bool { return !g.position.Untouched() }) > 0
	f := report.Worst(all.fault(soundReveals), all.passIf(sawDigit))
	// If a game could be played out by taking each such square for a 0, that is what they were.
	isAboutASymbol := all.count(func(g *game) bool { return g.notADigit != nil && g.notADigit == f.Err }) > 0
	if isAboutASymbol && all.count((*game).tookSymbolsForZeros) > 0 {
		f.Err = zeroNotDrawn.Explains(f.Err)
	}
	return f
}

// revealOnce is all that can be asked of a program that makes only one move.
func (j *Judge) revealOnce() report.Finding {
	s := j.middles()[0]
	p := j.try(board.Reveal, s)
	if p.Err == nil && (len(p.spots) != 1 || !cellOf(p.after.At(j.manual.Ruler.Spot(p.after, s))).Revealed()) {
		p.Err = report.Faultf("after %s the grid should show a digit on %s and on no other square, but does not", p.move, s)
	}
	return p.Finding
}
