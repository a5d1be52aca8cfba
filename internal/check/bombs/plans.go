package bombs

// This file finishes a game in which every square is known. Each way of finishing looks for another fault.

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
	afterWrongMark             // the same, but first mark and unmark that last square
	markAstray                 // put the last mark on the last safe square
	revealTwice                // reveal a number again, in place of the last safe square
	plans                      // how many there are

	// noPlan stops as soon as every bomb is known, which is all that it takes to count them and to see their spread.
	noPlan = plans
)

// inPlaceOf gives a plan that needs no safe square at the end, for each plan that does.
var inPlaceOf = map[plan]plan{byReveal: byMark, afterWrongMark: markTwice, markAstray: unmarkBomb, revealTwice: byMark}

// A step is some moves of a plan.
type step func() error

// finish is given the one safe square that is hidden, if there is one.
func (g *game) finish(safe []board.Square) error {
	switch {
	case !g.judge.canMark():
		return marksShow
	case !g.judge.reachesAll():
		return allReached
	case len(g.bombs) < min(2, g.judge.Bombs):
		return trueCounts
	}
	if other, needsSquare := inPlaceOf[g.plan]; needsSquare && safe == nil {
		g.plan = other
	}
	if _, needsSquare := inPlaceOf[g.plan]; !needsSquare {
		if err := g.revealAll(safe); err != nil || g.fatal != nil {
			g.weighNumbers()
			return err
		}
	}
	g.stage = finishing
	for _, next := range g.steps(safe) {
		if err := next(); err != nil || g.run.Ending() != drive.GoingOn {
			return err
		}
	}
	return nil
}

func (g *game) steps(safe []board.Square) []step {
	first, others := g.bombs[0], g.bombs[1:]
	markAll, markOthers := g.leaveBlanks(board.Mark, g.bombs), g.leaveBlanks(board.Mark, others)
	markSafe := g.mustNotWin(board.Mark, safe, func(s board.Square) string { return s.String() + " has no bomb" }, ignoresWrongMarks)
	switch g.plan {
	case byMark:
		return []step{markOthers, g.mustWin(board.Mark, first)}
	case byReveal:
		return []step{markAll, g.mustWin(board.Reveal, safe[0])}
	case afterWrongMark:
		return []step{markAll, markSafe, g.leaveBlanks(board.Unmark, safe), g.mustWin(board.Reveal, safe[0])}
	case markAstray:
		return []step{markOthers, markSafe}
	case markTwice:
		because := func(s board.Square) string { return s.String() + " was marked already, and " + g.stillBlank(s) }
		return []step{markOthers, g.mustNotWin(board.Mark, others[:min(len(others), 1)], because, countedTwice)}
	case revealTwice:
		because := func(s board.Square) string { return s.String() + " was revealed already, and " + g.stillBlank(s) }
		return []step{markAll, g.mustNotWin(board.Reveal, []board.Square{g.first}, because, countedTwice)}
	}
	if len(others) == 0 { // marking the only bomb would win
		return nil
	}
	return []step{g.leaveBlanks(board.Mark, g.bombs[:1]), g.leaveBlanks(board.Unmark, g.bombs[:1]), markOthers, g.mustExplode(first)}
}

// recordIfSound is record for a sign that is one only if this game's numbers were true.
func (g *game) recordIfSound(need report.Need, sign error) error {
	if g.isMiscounted() {
		return trueCounts
	}
	return g.recordIfRead(need, sign)
}

// make makes a move of the plan. A loss or a win is no error, since only the plan knows whether it is due.
func (g *game) make(action board.Action, s board.Square) error {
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
	case action == board.Mark && end == drive.Exploded && g.judge.markingAll().explosion.Err != nil:
		return soundMarks
	case end == drive.Exploded || end == drive.Won:
		return nil
	case report.IsEvidence(err) && action == board.Unmark:
		return soundUnmarks
	case report.IsEvidence(err):
		return g.recordIfSound(aWin, err)
	}
	return err
}

func (g *game) leaveBlanks(action board.Action, squares []board.Square) step {
	return g.mustNotWin(action, squares, g.stillBlank, ignoresBlanks)
}

// A whyUnfinished says why a game should not be won after a move on a square.
type whyUnfinished func(moved board.Square) string

// stillBlank is a whyUnfinished that names the squares that are neither revealed nor marked.
func (g *game) stillBlank(board.Square) string {
	blank := lists.Without(g.judge.squares(), func(s board.Square) bool { return g.position.At(s).Revealed() || slices.Contains(g.marked, s) })
	return words.List(blank) + words.Pick(len(blank), " is", " are") + " still blank"
}

// mustNotWin lets the game end in another way, since a full grid with a wrong mark may be called a loss.
func (g *game) mustNotWin(action board.Action, squares []board.Square, because whyUnfinished, cause report.Advice) step {
	return func() error {
		for _, s := range squares {
			err := g.make(action, s)
			if err == nil && g.run.Ending() == drive.Won {
				sign := report.Faultf("after %s the game is won, but %s", drive.Name(action, s), because(s))
				return g.recordIfSound(noEarlyWin, cause.Explains(sign))
			}
			if err != nil || g.run.Ending() != drive.GoingOn {
				return err
			}
		}
		return nil
	}
}

// mustWin makes the move that finishes the game.
func (g *game) mustWin(action board.Action, s board.Square) step {
	return func() error {
		if err := g.make(action, s); err != nil {
			return err
		}
		g.stage = finished
		if g.run.Ending() != drive.GoingOn {
			g.stage = ended
		}
		exploded := action == board.Reveal && g.run.Ending() == drive.Exploded && !g.showsDigit(s)
		switch {
		case g.run.SaysWellDone():
			g.stage = won
			return nil
		case exploded && g.plan == afterWrongMark:
			sign := report.Faultf("the numbers show that %s has no bomb, but after %[1]s is marked and unmarked, revealing it loses the game", s)
			return g.recordIfSound(soundUnmarks, movesBombs.Explains(sign))
		case exploded:
			g.fatal = []board.Square{s}
			g.weighNumbers()
			return nil
		}
		return g.recordIfSound(aWin, g.whyNotWon(drive.Name(action, s)))
	}
}

// whyNotWon is evidence only if the screen bears out that the game is finished.
func (g *game) whyNotWon(move string) error {
	sign := g.run.Lacks("WELL DONE", "after "+move+" every square is revealed or marked, and every mark is on a bomb, but")
	if g.stage == ended {
		return otherWords.Explains(sign)
	}
	now, err := g.run.Symbols(move)
	if err != nil {
		return report.Doubt(err)
	}
	for _, s := range g.judge.squares() {
		if now.At(s) == ' ' || slices.Contains(g.bombs, s) && now.At(s) != g.judge.manual.Cross {
			return fmt.Errorf("after %s the game should be finished, but the move on %s does not show on the grid", move, s)
		}
	}
	return sign
}

// mustExplode reveals a bomb that has been marked and unmarked. That proves nothing if no bomb ever explodes.
func (g *game) mustExplode(s board.Square) step {
	return func() error {
		if err := g.make(board.Reveal, s); err != nil || g.run.Ending() == drive.Exploded {
			return err
		}
		if (g.run.Ending() == drive.Won || g.showsDigit(s)) && g.judge.loss().ended {
			sign := report.Faultf("the numbers show that %s has a bomb, but after %[1]s is marked and unmarked, it can be revealed safely", s)
			return g.recordIfSound(soundUnmarks, movesBombs.Explains(sign))
		}
		return nil
	}
}

// showsDigit reports whether the screen that followed the last move had a number on a square.
func (g *game) showsDigit(s board.Square) bool {
	p := g.run.Answer()
	return p != nil && unicode.IsDigit(p.At(g.judge.manual.Ruler.Spot(p, s)))
}
