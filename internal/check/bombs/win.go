package bombs

// This file checks that a game is won when it is finished, and not before.

import (
	"slices"

	"bombs/internal/check/report"
)

// everyGame returns the ordinary games, and any that were played on a known board.
func (j *Judge) everyGame() games { return slices.Concat(j.games(), j.knownBoardGames()) }

// checkWin tests that a finished game is won. A game is finished when every safe square is revealed and every bomb is
// marked. To pass, one game that ended with a mark and one that ended with a reveal must both print WELL DONE. If the
// program also wins too early, which "early-win" reports, one of the two is enough. The program need not exit.
//
// It fails if any game recorded one of these under finishedGameWins (plans.go):
//   - The finishing move does not bring the words WELL DONE, whether the game goes on or ends (mustWin). If that move
//     is a reveal that explodes, the fault goes to "unmark" or "counts" instead.
//   - The program crashes or hangs on a mark or a reveal of the plan, before it has announced a win or a loss
//     (game.move).
//
// They are not recorded in a game whose numbers were wrong or unreadable. Such a program is also played on a known
// board, where they are recorded if it has the right total of bombs and its grid can be read.
//
// It is untested if the wins that it needs were not seen. It is also untested if, in any finished game, the words may
// be drawn as a picture, or the grid does not show every move (whyNotWon). See also unlessUnrepeatable.
func (j *Judge) checkWin() report.Finding {
	all := j.everyGame()
	wonByMark := all.hasWonBy(byMark)
	wonByReveal := all.hasWonBy(byReveal) || all.hasWonBy(afterWrongMark)
	isShown := wonByMark && wonByReveal
	if j.earlyWin().Err != nil { // an early win may end every game of one of the two kinds, so either kind is enough
		isShown = wonByMark || wonByReveal
	}
	f := report.Worst(all.fault(finishedGameWins), all.passOrUntested(isShown))
	switch {
	case report.IsFailure(f.Err):
		f.Err = all.causeOfNoWin(f.Err).Explains(f.Err)
	case f.Err != nil && all.fault(noEarlyWin).Err != nil:
		f.Err = noEarlyWin // the games were won before they could be finished, which early-win reports
	}
	return j.unlessUnrepeatable(f)
}

// hasWonBy reports whether any game that followed a plan ended with WELL DONE.
func (all games) hasWonBy(p plan) bool {
	return all.count(func(g *game) bool { return g.stage == won && g.plan == p }) > 0
}

// causeOfNoWin returns the likely cause of the fault that fails win, or "". It names one only if the game with that
// fault went on asking for moves after it was finished. Any other fault was given its cause when it was recorded.
func (all games) causeOfNoWin(fault error) report.Advice {
	wentOn := all.count(func(g *game) bool { return g.stage == finished && g.faults[finishedGameWins].Err == fault }) > 0
	onlyMarksWin := all.hasWonBy(byMark) && !all.hasWonBy(byReveal) && !all.hasWonBy(afterWrongMark)
	onlyRevealsWin := all.hasWonBy(byReveal) && !all.hasWonBy(byMark)
	switch {
	case !wentOn:
		return ""
	case onlyMarksWin || onlyRevealsWin:
		return testedAfterOneKind
	case all.reached(ended) == 0:
		return neverWon
	}
	return ""
}

// earlyWin returns the first fault in which an unfinished game was won. Its Err is nil if there is none.
func (j *Judge) earlyWin() report.Finding {
	return report.Worst(j.afterMarkingAll().win, j.everyGame().fault(noEarlyWin))
}

// checkEarlyWin tests that an unfinished game is not won. Here a win is WELL DONE or words such as "you win", together
// with the end of the game. Praise that is followed by the menu is not a win, unless it says GAME OVER too (drive's
// Run.Ending).
//
// It fails if the program gives a win:
//   - After its first move, and then exits (measure).
//   - While M is used on one square after another, with nothing revealed (markAll).
//   - After a reveal, while no bomb is marked (game.reveal). This is ignored if the grid may have been misread.
//   - While a square is blank, while a safe square is marked, or after a square is played twice (mustNotWin). This is
//     ignored if the grid may have been misread, or the game's numbers were wrong.
//
// The games record the last two under noEarlyWin.
//
// It is untested if no game got as far as its plan; see also unlessUnrepeatable. It is untested too if every finished
// game just went on without WELL DONE. A program with no test for a win should not earn credit for not winning early.
func (j *Judge) checkEarlyWin() report.Finding {
	if p := j.exitsAfter; j.winsAtOnce() {
		return p.WithVerdict(alwaysWon.Explains(report.Faultf("after %s, its first move, the game is won", p.move)))
	}
	all := j.everyGame()
	f := report.Worst(j.earlyWin(), all.passOrUntested(all.reached(finishing) > 0))
	if f.Err == nil && all.reached(ended) == 0 {
		f.Err = finishedGameWins
	}
	return j.unlessUnrepeatable(f)
}
