package check

// This file finishes a game in which every square is known. Each way of finishing looks for another fault.

import (
	"fmt"
	"strings"
	"unicode"

	"bombs/internal/board"
)

// A plan is a way to finish a game.
type plan int

const (
	byMark         plan = iota // reveal every safe square, and win with the last mark
	markTwice                  // mark one bomb twice, and leave another blank
	unmarkBomb                 // mark and unmark a bomb, and then reveal it
	byReveal                   // mark every bomb, and win with the last reveal
	afterWrongMark             // the same, but first mark and unmark that last square
	markAstray                 // put the tenth mark on the last safe square
	revealTwice                // reveal a number again, in place of the last safe square
	plans
)

// needsSafeSquare reports whether a plan starts with one safe square hidden.
func (p plan) needsSafeSquare() bool { return p >= byReveal }

const stillBlank = "a square is still blank"

// finish is given the one safe square that is hidden, if there is one.
func (g *game) finish(safe []board.Square) error {
	if g.cross == 0 || g.unusable != nil || len(g.bombs) < 2 {
		return nil
	}
	p := g.marker.games.nextPlan(safe != nil)
	if !p.needsSafeSquare() {
		if err := g.revealAll(safe); err != nil || g.fatal != nil {
			g.checkCounts()
			return err
		}
	}
	first, others := g.bombs[0], g.bombs[1:]
	switch p {
	case byMark:
		g.makeAll("M", others)
		g.mustWin(p, "M", first)
	case byReveal:
		g.makeAll("M", g.bombs)
		g.mustWin(p, "R", safe[0])
	case afterWrongMark:
		g.makeAll("M", g.bombs)
		g.mustNotWin("M", safe[0], "that square is safe", "")
		g.makeAll("U", safe)
		g.mustWin(p, "R", safe[0])
	case markAstray:
		g.makeAll("M", others)
		g.mustNotWin("M", safe[0], "that square is safe", "")
	case markTwice:
		g.makeAll("M", others)
		g.mustNotWin("M", others[0], "that square was marked already, and a bomb is still blank", countedTwice)
	case revealTwice:
		g.makeAll("M", g.bombs)
		g.mustNotWin("R", g.first, "that square was revealed already, and another is still blank", countedTwice)
	case unmarkBomb:
		g.makeAll("M", g.bombs[:1])
		g.makeAll("U", g.bombs[:1])
		g.makeAll("M", others)
		g.mustExplode(first)
	}
	return nil
}

// make makes a move of the ending, unless the game has already stopped. It reports whether the move was made.
func (g *game) make(option string, s board.Square) bool {
	if g.stopped {
		return false
	}
	var err error
	if option == "U" {
		before, _ := g.view("")
		blank := g.blank()
		_, err = g.expect(before, option, s, blank.at(s))
		err = doubt(err) // unmark has the verdict on that
	} else {
		err = g.move(option, s)
	}
	if isEvidence(err) && !lossWords().MatchString(g.news()) && !winWords().MatchString(g.news()) {
		g.judge(win, unless{err, counts})
	}
	g.stopped = g.stopped || err != nil || g.ending() != goingOn
	return err == nil || g.ending() != stopped
}

func (g *game) makeAll(option string, squares []board.Square) {
	for _, s := range squares {
		g.mustNotWin(option, s, stillBlank, "")
	}
}

// mustNotWin lets the game end in another way, since a full grid with a wrong mark may be called a loss.
func (g *game) mustNotWin(option string, s board.Square, because string, cause advice) {
	if g.make(option, s) && g.ending() == won {
		early := fault(fmt.Sprintf("after %s %s the game is won, but %s", option, s, because))
		g.judge(earlyWin, unless{advised{early, cause}, counts})
	}
}

// mustWin makes the move that finishes the game.
func (g *game) mustWin(p plan, option string, s board.Square) {
	if !g.make(option, s) {
		return
	}
	// A program may use the same words to praise a move, and then they count only if the game is over.
	praised := strings.Contains(g.news(), wellDone) || g.ending() != goingOn && strings.Contains(g.apartFrom(g.opening), wellDone)
	exploded := option == "R" && g.ending() == exploded && !g.showsDigit(s)
	switch {
	case praised:
		g.marker.games.noteWin(p)
	case exploded && p == afterWrongMark:
		added := fault(fmt.Sprintf("the numbers prove %s safe, but after it is marked and unmarked, revealing it loses the game", s))
		g.judge(unmark, unless{advised{added, wrongArray}, counts})
	case exploded:
		g.fatal = []board.Square{s}
		g.checkCounts()
	default:
		after := fmt.Sprintf("after %s %s no square is blank and every mark is on a bomb, but", option, s)
		g.judge(win, unless{g.lacks("WELL DONE", after), counts})
	}
}

// mustExplode reveals a bomb that has been marked and unmarked.
func (g *game) mustExplode(s board.Square) {
	if g.make("R", s) && g.ending() != exploded && (g.ending() == won || g.showsDigit(s)) {
		removed := fault(fmt.Sprintf("the numbers prove %s a bomb, but after it is marked and unmarked, it can be revealed", s))
		g.judge(unmark, unless{unless{advised{removed, wrongArray}, lose}, counts})
	}
}

// showsDigit reports whether the screen that followed the last move had a number on a square.
func (g *game) showsDigit(s board.Square) bool {
	p := findPicture(g.screen)
	return p != nil && unicode.IsDigit(p.at(g.ruler.spot(p, s)))
}
