package bombs

// This file checks that a game is won when it is finished, and not before.

import (
	"slices"

	"bombs/internal/check/report"
)

// everyGame is all the games that may have been finished.
func (j *Judge) everyGame() games { return slices.Concat(j.games(), j.charted()) }

func (j *Judge) checkWin() report.Finding {
	all := j.everyGame()
	wonBy := func(p plan) bool { return all.count(func(g *game) bool { return g.stage == won && g.plan == p }) > 0 }
	lastMark := wonBy(byMark)
	lastReveal := wonBy(byReveal) || wonBy(afterWrongMark)
	winsEarly := j.earlyWin().Err != nil // and so may never get as far as one of those
	f := report.Worst(all.fault(aWin), all.passIf(lastMark && lastReveal || winsEarly && (lastMark || lastReveal)))
	switch {
	case f.Err != nil && !report.IsEvidence(f.Err) && all.fault(noEarlyWin).Err != nil:
		f.Err = noEarlyWin
	case all.count(func(g *game) bool { return g.stage == finished && g.faults[aWin].Err == f.Err }) == 0:
		// The causes below are those of a game that goes on.
	case lastMark != lastReveal && (lastMark || wonBy(byReveal)):
		f.Err = testedAfterOneKind.Explains(f.Err)
	case all.reached(ended) == 0:
		f.Err = neverWon.Explains(f.Err)
	}
	return j.unlessUnrepeatable(f)
}

// earlyWin is the first sign of a win in a game that was not finished.
func (j *Judge) earlyWin() report.Finding {
	return report.Worst(j.markingAll().win, j.everyGame().fault(noEarlyWin))
}

// checkEarlyWin gives nothing for not winning early to a program that never wins at all.
func (j *Judge) checkEarlyWin() report.Finding {
	if p := j.onlyMove; j.winsAtOnce() {
		return p.Because(alwaysWon.Explains(report.Faultf("after %s, its first move, the game is won", p.move)))
	}
	all := j.everyGame()
	f := report.Worst(j.earlyWin(), all.passIf(all.reached(finishing) > 0))
	if f.Err == nil && all.reached(ended) == 0 {
		f.Err = aWin
	}
	return j.unlessUnrepeatable(f)
}
