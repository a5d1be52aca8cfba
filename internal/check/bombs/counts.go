package bombs

// This file checks that the numbers in a game fit the right total of bombs, and explains why they do not.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/solver/coach"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/internal/words"
)

// checkCounts tests that the numbers are right. It reads the faults that games record under countsAreRight.
//
// It fails if, in any game:
//   - No placing of bombs fits the numbers and the square that exploded (checkNumbers).
//   - The numbers fit some bombs, but not the assignment's total (checkNumbers and recordBombPlaces).
//   - Revealing an edge square crashes the program, and playToLose saw no inner square go wrong (game.reveal).
//   - The program crashes, hangs or exits before its first move on some boards only (playedWith).
//
// A game in which some revealed square showed no digit cannot fail it by its numbers, since the marker had to guess
// that one. If its numbers do not fit, the check is untested. It is also untested if there was no fault, but fewer than
// four games got as far as finding every bomb.
func (j *Judge) checkCounts() report.Finding {
	const fewestExplored = 4
	all := j.games()
	if f := all.fault(countsAreRight); f.Err != nil {
		// Prefer a game in which every bomb was found, since its reason can say where they are.
		f = report.Worst(lists.Filter(all, (*game).isExplored).fault(countsAreRight), f)
		cause, wasSeen := j.causeFromKnownBoard()
		if !wasSeen {
			cause = all.causeOfMiscounts()
		}
		return f.WithVerdict(cause.Explains(f.Err))
	}
	return all.passOrUntested(all.reached(explored) >= fewestExplored)
}

// solve runs the solver on what this game has shown, with the given total of bombs. It returns each square's odds, and
// whether any layout fits. It ignores the numbers on the distrusted squares, and treats those squares only as safe.
func (g *game) solve(total int, distrusted ...board.Square) (board.Odds, *solve.Tally) {
	position := g.position
	position.Bombs = total
	position.Cells = board.Copy(position.Cells)
	for _, s := range distrusted {
		position.Cells[s.Row][s.Col] = board.Hidden
	}
	solver := solve.For(position)
	for _, s := range distrusted {
		solver.Settle(solver.Spot(s), logic.Safe)
	}
	for _, s := range g.exploded {
		solver.Settle(solver.Spot(s), logic.Bomb)
	}
	tally := new(solve.Tally)
	solver.Count(tally, solve.Small)
	return solver.Odds(tally), tally
}

func (g *game) fits(total int, distrusted ...board.Square) bool {
	_, tally := g.solve(total, distrusted...)
	return tally.Possible
}

// checkNumbers records a fault under countsAreRight if the numbers and the explosion so far do not fit the assignment's
// total of bombs. It returns the odds that the numbers give without any total, and whether any layout fits them.
func (g *game) checkNumbers() (board.Odds, bool) {
	odds, tally := g.solve(board.UnknownTotal)
	if g.readability != onlyDigits && !g.fits(g.judge.Bombs) { // the marker's own guess of 0 may be what does not fit
		g.faults[countsAreRight] = report.Finding{Err: revealsShowOneDigit}
		return odds, false
	}
	if !tally.Possible {
		g.faults[countsAreRight] = g.run.Finding(report.Fault(g.whyNoLayout(g.shownBombs())))
	} else if !g.isMiscounted() && !g.fits(g.judge.Bombs) {
		g.record(countsAreRight, report.Fault(g.whyWrongTotal()))
	}
	return odds, tally.Possible
}

// recordBombPlaces rewrites a fault about the total of bombs to list where they are, once the game has found them all.
func (g *game) recordBombPlaces() {
	if !g.isMiscounted() || !g.judge.reachesAll() {
		return
	}
	why := g.describeTotal(words.Count(len(g.bombs), "bomb"))
	var places []string
	for _, s := range g.bombs {
		places = append(places, s.String())
	}
	if places != nil {
		why += ". " + words.Pick(len(places), "The bomb is at ", "The bombs are at ") + words.Join(places, "and")
	}
	g.faults[countsAreRight] = g.run.Finding(report.Fault(why))
}

func (g *game) whyWrongTotal() string {
	var totals []int
	for total := range g.judge.Size.Squares() {
		if g.fits(total) {
			totals = append(totals, total)
		}
	}
	fits := "exactly " + words.Count(totals[0], "bomb")
	most := totals[len(totals)-1]
	switch {
	case len(totals) == 1:
	case totals[0] > g.judge.Bombs:
		fits = "at least " + words.Count(totals[0], "bomb")
	case most < g.judge.Bombs:
		fits = "at most " + words.Count(most, "bomb")
	default:
		fits = "a different total of bombs"
	}
	return g.describeTotal(fits)
}

// describeTotal compares the total that the numbers imply, such as "9 bombs", with the assignment's.
func (g *game) describeTotal(implied string) string {
	return fmt.Sprintf("the numbers in this game imply %s, but there should be %d", implied, g.judge.Bombs)
}

// whyNoLayout returns the simplest explanation of why no placing of bombs fits the numbers.
func (g *game) whyNoLayout(knownBombs []board.Square) string {
	for _, s := range g.judge.squares() {
		cell := g.position.At(s)
		bombs := lists.Filter(knownBombs, func(bomb board.Square) bool { return touches(s, bomb) })
		if cell.Revealed() && len(bombs) > cell.Number() {
			return fmt.Sprintf("%s shows %s, but touches the %s at %s", s, cell, words.Pick(len(bombs), "bomb", "bombs"), words.List(bombs))
		}
	}
	if _, err := coach.Solve(g.position); err != nil {
		return cmp.Or(errors.Unwrap(err), err).Error() // without the words "the position is impossible"
	}
	return fmt.Sprintf("%s exploded, but the numbers show that it has no bomb. So at least one number on the grid is wrong", g.exploded[0])
}

// shownBombs returns the square that exploded, and any others that the last screen draws with the same symbol.
func (g *game) shownBombs() []board.Square {
	p := g.run.GridAfterMove()
	if g.exploded == nil || p == nil {
		return g.exploded
	}
	last := g.judge.profile.Geometry.Read(p, g.judge.Size)
	changed := g.shown.Differences(&last)
	symbol := last.At(g.exploded[0])
	if !slices.Contains(changed, g.exploded[0]) || unicode.IsDigit(symbol) {
		return g.exploded
	}
	return lists.Filter(changed, func(s board.Square) bool { return last.At(s) == symbol })
}

// causeOfMiscounts returns a likely cause that explains all the games whose numbers were wrong, or "" if there is none.
func (all games) causeOfMiscounts() report.Advice {
	const fewestGames = 2
	j := all[0].judge
	wrong := all.count((*game).isMiscounted)
	var totals []int // the number of bombs in each game in which they were all found
	for _, g := range lists.Filter(all, (*game).isExplored) {
		totals = append(totals, len(g.bombs))
	}
	clashes := all.count(func(g *game) bool { return !g.fits(board.UnknownTotal) })
	wrongTotals := all.count(func(g *game) bool { return !g.fits(j.Bombs) })
	wrongOnlyAtEdges := all.count(func(g *game) bool {
		edges := lists.Filter(j.squares(), func(s board.Square) bool { return j.isOnEdge(s) && g.position.At(s).Revealed() })
		return g.isMiscounted() && g.fits(j.Bombs, edges...)
	})
	switch {
	case clashes >= fewestGames && wrongOnlyAtEdges == wrong:
		return wrongAtEdges
	case clashes > 0 || wrongTotals < wrong:
		return ""
	case all.count(func(g *game) bool { return len(g.bombs) > 1 }) == 0 && seedsEachTime(j.source):
		return seededEachTime
	case len(totals) < fewestGames || !j.reachesAll():
		return ""
	case slices.Min(totals) == slices.Max(totals) && totals[0] != j.Bombs:
		return wrongTotal
	case slices.Min(totals) < slices.Max(totals) && slices.Max(totals) <= j.Bombs:
		return lostBomb
	}
	return ""
}

var seedToDraw = regexp.MustCompile(`\bsrand \([^{}]*?\brand \(`)
var loopWord = regexp.MustCompile(`\b(for|while|do)\b`)

// seedsEachTime reports whether the source calls rand after srand with no loop starting between them. Both are then in
// the same loop.
func seedsEachTime(source string) bool {
	return slices.ContainsFunc(seedToDraw.FindAllString(source, -1), func(code string) bool { return !loopWord.MatchString(code) })
}
