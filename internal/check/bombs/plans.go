package bombs

// This file finishes a game in which every square is known. Each way of finishing looks for another fault.

import (
	"fmt"
	"slices"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

// A plan is a way to finish a game.
type plan int

const (
	byMark         plan = iota // reveal every safe square, and win with the last mark
	markTwice                  // mark one bomb twice, and leave another blank
	unmarkBomb                 // mark and unmark a bomb, and then reveal it
	byReveal                   // mark every bomb, and win with the last reveal
	afterWrongMark             // the same, but first mark and unmark that last square
	markAstray                 // put the last mark on the last safe square
	revealTwice                // reveal a number again, in place of the last safe square
	plans                      // how many there are

	// noPlan stops as soon as every bomb is known, which is all that it takes to count them and to see their spread.
	noPlan = plans
)

// finishing is all the games that may have been finished.
func (j *Judge) finishing() games { return slices.Concat(j.games(), j.charted()) }

func (j *Judge) checkWin() report.Finding {
	all := j.finishing()
	wonBy := func(p plan) bool { return all.count(func(g *game) bool { return g.won && g.plan == p }) > 0 }
	lastMark := wonBy(byMark)
	lastReveal := wonBy(byReveal) || wonBy(afterWrongMark)
	winsEarly := all.fault(earlyWin).Err != nil // and so may never get as far as one of those
	f := report.Worst(all.fault(win), all.passIf(lastMark && lastReveal || winsEarly && (lastMark || lastReveal)))
	switch {
	case lastMark != lastReveal && (lastMark || wonBy(byReveal)):
		f.Err = testedAfterOneKind.Explains(f.Err)
	case !lastMark && !lastReveal && all.count(func(g *game) bool { return g.ended }) == 0:
		f.Err = neverWon.Explains(f.Err)
	}
	if f.Err != nil && !report.IsEvidence(f.Err) && winsEarly {
		f.Err = report.RestsOn(earlyWin)
	}
	return f
}

// checkEarlyWin gives nothing for not winning early to a program that never wins at all.
func (j *Judge) checkEarlyWin() report.Finding {
	all := j.finishing()
	f := report.Worst(j.markingAll().win, all.fault(earlyWin), all.passIf(all.count(func(g *game) bool { return g.finished }) > 0))
	if f.Err == nil && all.count(func(g *game) bool { return g.ended || g.won }) == 0 {
		f.Err = report.RestsOn(win)
	}
	return f
}

// finish is given the one safe square that is hidden, if there is one.
func (g *game) finish(safe []board.Square) error {
	switch {
	case g.judge.lacks.Stops(marksShow) || g.judge.lacks.Stops(allReached):
		return report.RestsOn(mark)
	case len(g.bombs) < min(2, g.judge.Bombs):
		return report.RestsOn(counts)
	case safe == nil: // only the first plans can do without it
		g.plan %= byReveal
	}
	if g.plan < byReveal {
		if err := g.revealAll(safe); err != nil || g.fatal != nil {
			g.weighNumbers()
			return err
		}
	}
	g.finished = true
	first, others := g.bombs[0], g.bombs[1:]
	switch g.plan {
	case byMark:
		g.makeAll(board.Mark, others)
		g.mustWin(board.Mark, first)
	case byReveal:
		g.makeAll(board.Mark, g.bombs)
		g.mustWin(board.Reveal, safe[0])
	case afterWrongMark:
		g.makeAll(board.Mark, g.bombs)
		g.mustNotWin(board.Mark, safe[0], "that square is safe", ignoresWrongMarks)
		g.makeAll(board.Unmark, safe)
		g.mustWin(board.Reveal, safe[0])
	case markAstray:
		g.makeAll(board.Mark, others)
		g.mustNotWin(board.Mark, safe[0], "that square is safe", ignoresWrongMarks)
	case markTwice:
		g.makeAll(board.Mark, others)
		for _, again := range others[:min(len(others), 1)] {
			g.mustNotWin(board.Mark, again, "that square was marked already, and a bomb is still blank", countedTwice)
		}
	case revealTwice:
		g.makeAll(board.Mark, g.bombs)
		g.mustNotWin(board.Reveal, g.first, "that square was revealed already, and another is still blank", countedTwice)
	case unmarkBomb:
		if len(others) == 0 { // marking the only bomb would win
			break
		}
		g.makeAll(board.Mark, g.bombs[:1])
		g.makeAll(board.Unmark, g.bombs[:1])
		g.makeAll(board.Mark, others)
		g.mustExplode(first)
	}
	return g.cut
}

// blameIfCounted is blame for a fault that is one only if this game's numbers were true.
func (g *game) blameIfCounted(name report.Name, err error) {
	if g.faults[counts].Err != nil {
		g.cut = report.RestsOn(counts)
	} else {
		g.cut = g.blame(name, err)
	}
}

// make makes a move of the plan, unless the game has already stopped. It reports whether the move was made.
func (g *game) make(action board.Action, s board.Square) bool {
	if g.stopped {
		return false
	}
	var err error
	if action == board.Unmark {
		err = report.Doubt(g.judge.expect(g.run, action, s)) // unmark has the verdict on that
	} else {
		err = g.run.Move(action, s)
	}
	end := g.run.Ending()
	if report.IsEvidence(err) && end != drive.Exploded && end != drive.Won {
		g.blameIfCounted(win, err)
	}
	if action == board.Mark && end == drive.Exploded && g.judge.markingAll().explosion.Err != nil {
		g.cut = report.RestsOn(mark)
	}
	g.stopped = err != nil || end != drive.GoingOn
	return g.cut == nil && (err == nil || end != drive.Stopped)
}

func (g *game) makeAll(action board.Action, squares []board.Square) {
	for _, s := range squares {
		g.mustNotWin(action, s, "a square is still blank", ignoresBlanks)
	}
}

// mustNotWin lets the game end in another way, since a full grid with a wrong mark may be called a loss.
func (g *game) mustNotWin(action board.Action, s board.Square, because string, cause report.Advice) {
	if g.make(action, s) && g.run.Ending() == drive.Won {
		g.blameIfCounted(earlyWin, cause.Explains(report.Fault(fmt.Sprintf("after %s the game is won, but %s", drive.Name(action, s), because))))
	}
}

// mustWin makes the move that finishes the game.
func (g *game) mustWin(action board.Action, s board.Square) {
	if !g.make(action, s) {
		return
	}
	g.ended = g.run.Ending() != drive.GoingOn
	exploded := action == board.Reveal && g.run.Ending() == drive.Exploded && !g.showsDigit(s)
	switch {
	case g.run.SaysWellDone():
		g.won = true
	case exploded && g.plan == afterWrongMark:
		added := fmt.Sprintf("the numbers prove %s safe, but after it is marked and unmarked, revealing it loses the game", s)
		g.blameIfCounted(unmark, wrongArray.Explains(report.Fault(added)))
	case exploded:
		g.fatal = []board.Square{s}
		g.weighNumbers()
	default:
		after := fmt.Sprintf("after %s no square is blank and every mark is on a bomb, but", drive.Name(action, s))
		err := g.run.Lacks("WELL DONE", after)
		if g.ended {
			err = otherWords.Explains(err)
		}
		g.blameIfCounted(win, err)
	}
}

// mustExplode reveals a bomb that has been marked and unmarked. That proves nothing if no bomb ever explodes.
func (g *game) mustExplode(s board.Square) {
	if !g.make(board.Reveal, s) || g.run.Ending() == drive.Exploded {
		return
	}
	if (g.run.Ending() == drive.Won || g.showsDigit(s)) && g.judge.loss().ended {
		removed := fmt.Sprintf("the numbers prove %s a bomb, but after it is marked and unmarked, it can be revealed", s)
		g.blameIfCounted(unmark, wrongArray.Explains(report.Fault(removed)))
	}
}

// showsDigit reports whether the screen that followed the last move had a number on a square.
func (g *game) showsDigit(s board.Square) bool {
	p := g.run.Answer()
	return p != nil && unicode.IsDigit(p.At(g.judge.manual.Ruler.Spot(p, s)))
}
