package bombs

// This file plays the end of a game, once the marker knows where every bomb is. There are several ways to finish,
// called plans, and each looks for a different fault in winning or unmarking.

import (
	"fmt"
	"slices"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// A plan is a way to finish a game.
type plan int

const (
	byMark         plan = iota // reveal every safe square, and win with the last mark
	markTwice                  // mark one bomb twice, and leave another blank
	unmarkBomb                 // mark and unmark a bomb, and then reveal it
	byReveal                   // mark every bomb, and win with the last reveal
	afterWrongMark             // like byReveal, but first mark and unmark that last square
	markSafeSquare             // mark all the bombs but one, and then the last safe square, which must not win
	revealTwice                // mark every bomb, and reveal a square again in place of the last safe one
	planCount                  // the number of plans

	// noPlan stops the game as soon as every bomb is known. That is enough for the checks counts and random.
	noPlan = planCount
)

// inPlaceOf has a key for each plan that needs one safe square to be left hidden. Its value is the plan to use if none
// is left.
var inPlaceOf = map[plan]plan{byReveal: byMark, afterWrongMark: markTwice, markSafeSquare: unmarkBomb, revealTwice: byMark}

// A step makes some of the moves of a plan. An error stops the game.
type step func() error

// finish plays the game's plan. The list holds the one safe square that is still hidden, or is nil if there is none.
func (g *game) finish(safe []board.Square) error {
	switch {
	case !g.judge.canMark():
		return marksShow
	case !g.judge.reachesAll():
		return allSquaresReachable
	case len(g.bombs) < min(2, g.judge.Bombs):
		return countsAreRight
	}
	if other, needsSquare := inPlaceOf[g.plan]; needsSquare && safe == nil {
		g.plan = other
	}
	if _, needsSquare := inPlaceOf[g.plan]; !needsSquare {
		if err := g.revealAll(safe); err != nil || g.exploded != nil {
			g.checkNumbers()
			return err
		}
	}
	g.stage = finishing
	for _, next := range g.steps(safe) {
		if err := next(); err != nil || g.run.Ending() != drive.Playing {
			return err
		}
	}
	return nil
}

func (g *game) steps(safe []board.Square) []step {
	first, others := g.bombs[0], g.bombs[1:]
	markAllBombs, markOtherBombs := g.movesBeforeTheEnd(board.Mark, g.bombs), g.movesBeforeTheEnd(board.Mark, others)
	markSafe := g.mustNotWin(board.Mark, safe, func(s board.Square) string { return s.String() + " has no bomb" }, ignoresWrongMarks)
	switch g.plan {
	case byMark:
		return []step{markOtherBombs, g.mustWin(board.Mark, first)}
	case byReveal:
		return []step{markAllBombs, g.mustWin(board.Reveal, safe[0])}
	case afterWrongMark:
		return []step{markAllBombs, markSafe, g.movesBeforeTheEnd(board.Unmark, safe), g.mustWin(board.Reveal, safe[0])}
	case markSafeSquare:
		return []step{markOtherBombs, markSafe}
	case markTwice:
		because := func(s board.Square) string { return s.String() + " was marked already, and " + g.stillBlank(s) }
		return []step{markOtherBombs, g.mustNotWin(board.Mark, others[:min(len(others), 1)], because, countedTwice)}
	case revealTwice:
		because := func(s board.Square) string { return s.String() + " was revealed already, and " + g.stillBlank(s) }
		return []step{markAllBombs, g.mustNotWin(board.Reveal, []board.Square{g.first}, because, countedTwice)}
	}
	if len(others) == 0 { // marking the only bomb would win
		return nil
	}
	return []step{g.movesBeforeTheEnd(board.Mark, g.bombs[:1]), g.movesBeforeTheEnd(board.Unmark, g.bombs[:1]), markOtherBombs, g.mustExplode(first)}
}

// recordUnlessMiscounted records the fault, unless wrong or unreadable numbers in this game could explain it.
func (g *game) recordUnlessMiscounted(prerequisite report.Prerequisite, fault error) error {
	if g.isMiscounted() {
		return countsAreRight
	}
	return g.recordUnlessUnreadable(prerequisite, fault)
}

// move makes one move of a plan. It does not treat a win or a loss as an error, since only the caller knows whether one
// is due. If the program crashes or hangs on a mark or a reveal, it records a fault under finishedGameWins.
func (g *game) move(action board.Action, s board.Square) error {
	var err error
	if action == board.Unmark {
		err = g.judge.expect(g.run, action, s)
	} else {
		err = g.run.Move(action, s)
	}
	g.marked = lists.Without(g.marked, func(t board.Square) bool { return t == s })
	if action == board.Mark {
		g.marked = append(g.marked, s)
	}
	switch end := g.run.Ending(); {
	case action == board.Mark && end == drive.Exploded && g.judge.afterMarkingAll().explosion.Err != nil:
		return marksWork
	case end == drive.Exploded || end == drive.Won:
		return nil
	case report.IsFailure(err) && action == board.Unmark:
		return unmarksWork
	case report.IsFailure(err):
		return g.recordUnlessMiscounted(finishedGameWins, err)
	}
	return err
}

// movesBeforeTheEnd returns a step that makes a move on each square. Some other square is still blank after each, so
// none of them may win.
func (g *game) movesBeforeTheEnd(action board.Action, squares []board.Square) step {
	return g.mustNotWin(action, squares, g.stillBlank, ignoresBlanks)
}

// A whyUnfinished says why a game should not be won after a move on a square.
type whyUnfinished func(moved board.Square) string

// stillBlank is a whyUnfinished that names the squares that are neither revealed nor marked.
func (g *game) stillBlank(board.Square) string {
	blank := lists.Without(g.judge.squares(), func(s board.Square) bool { return g.position.At(s).Revealed() || slices.Contains(g.marked, s) })
	return words.List(blank) + words.Pick(len(blank), " is", " are") + " still blank"
}

// mustNotWin returns a step that makes a move on each square. It records a fault under noEarlyWin if one of them wins.
// A loss is not a fault, since a program may treat a full grid with a wrong mark as lost.
func (g *game) mustNotWin(action board.Action, squares []board.Square, because whyUnfinished, cause report.Advice) step {
	return func() error {
		for _, s := range squares {
			err := g.move(action, s)
			if err == nil && g.run.Ending() == drive.Won {
				fault := report.Faultf("after %s the game is won, but %s", drive.Name(action, s), because(s))
				return g.recordUnlessMiscounted(noEarlyWin, cause.Explains(fault))
			}
			if err != nil || g.run.Ending() != drive.Playing {
				return err
			}
		}
		return nil
	}
}

// mustWin returns a step that makes the move that finishes the game. Unless the program then says WELL DONE, it records
// a fault under finishedGameWins. If the square explodes, the fault is in unmarking or in the numbers, and is recorded
// there.
func (g *game) mustWin(action board.Action, s board.Square) step {
	return func() error {
		if err := g.move(action, s); err != nil {
			return err
		}
		g.stage = finished
		if g.run.Ending() != drive.Playing {
			g.stage = ended
		}
		exploded := action == board.Reveal && g.run.Ending() == drive.Exploded && !g.showsDigit(s)
		switch {
		case g.run.SaysWellDone():
			g.stage = won
			return nil
		case exploded && g.plan == afterWrongMark:
			fault := report.Faultf("the numbers show that %s has no bomb, but after %[1]s is marked and unmarked, revealing it loses the game", s)
			return g.recordUnlessMiscounted(unmarksWork, movesBombs.Explains(fault))
		case exploded:
			g.exploded = []board.Square{s}
			g.checkNumbers()
			return nil
		}
		return g.recordUnlessMiscounted(finishedGameWins, g.whyNotWon(drive.Name(action, s)))
	}
}

// whyNotWon returns the verdict on a finished game that did not say WELL DONE. If the game is still going on, it is a
// failure only when the screen confirms that no square is blank and every bomb is marked.
func (g *game) whyNotWon(move string) error {
	fault := g.run.MissingWords("WELL DONE", "after "+move+" every square is revealed or marked, and every mark is on a bomb, but")
	if g.stage == ended {
		return otherWords.Explains(fault)
	}
	now, err := g.run.Symbols(move)
	if err != nil {
		return report.Inconclusive(err)
	}
	for _, s := range g.judge.squares() {
		if now.At(s) == ' ' || slices.Contains(g.bombs, s) && now.At(s) != g.judge.profile.MarkSymbol {
			return fmt.Errorf("after %s the game should be finished, but the move on %s does not show on the grid", move, s)
		}
	}
	return fault
}

// mustExplode returns a step that reveals a bomb which has been marked and unmarked. If it does not explode, the step
// records a fault under unmarksWork, but only if other bombs in this program do end the game.
func (g *game) mustExplode(s board.Square) step {
	return func() error {
		if err := g.move(board.Reveal, s); err != nil || g.run.Ending() == drive.Exploded {
			return err
		}
		if (g.run.Ending() == drive.Won || g.showsDigit(s)) && g.judge.loss().ended {
			fault := report.Faultf("the numbers show that %s has a bomb, but after %[1]s is marked and unmarked, it can be revealed safely", s)
			return g.recordUnlessMiscounted(unmarksWork, movesBombs.Explains(fault))
		}
		return nil
	}
}

// showsDigit reports whether the screen that followed the last move had a number on a square.
func (g *game) showsDigit(s board.Square) bool {
	p := g.run.GridAfterMove()
	return p != nil && unicode.IsDigit(p.At(g.judge.profile.Geometry.Spot(p, s)))
}
