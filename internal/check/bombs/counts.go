package bombs

// This file checks that a game's numbers fit the right total of bombs, and says why not.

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

func (j *Judge) checkCounts() report.Finding {
	const fewestExplored = 4
	all := j.games()
	if f := all.fault(trueCounts); f.Err != nil {
		// A game that was explored to its end can say where its bombs are.
		f = report.Worst(lists.Filter(all, (*game).isExplored).fault(trueCounts), f)
		cause, wasSeen := j.causeByChart()
		if !wasSeen {
			cause = all.causeOfMiscounts()
		}
		return f.Because(cause.Explains(f.Err))
	}
	return all.passIf(all.reached(explored) >= fewestExplored)
}

// count counts the layouts that fit what has been seen, with the given total. It passes over the numbers
// on any squares that it is told to distrust.
func (g *game) count(total int, distrusted ...board.Square) (board.Odds, *solve.Tally) {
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
	for _, s := range g.fatal {
		solver.Settle(solver.Spot(s), logic.Bomb)
	}
	tally := new(solve.Tally)
	solver.Count(tally, solve.Small)
	return solver.Odds(tally), tally
}

func (g *game) fits(total int, distrusted ...board.Square) bool {
	_, tally := g.count(total, distrusted...)
	return tally.Possible
}

// weighNumbers keeps the first sign that the right total does not fit the numbers and the explosion. It gives
// the odds by the numbers alone, and reports whether any bombs fit them.
func (g *game) weighNumbers() (board.Odds, bool) {
	odds, tally := g.count(board.UnknownTotal)
	if g.reading != onlyDigits && !g.fits(g.judge.Bombs) { // the numbers may be the marker's own
		g.faults[trueCounts] = report.Finding{Err: soundReveals}
		return odds, false
	}
	if !tally.Possible {
		g.faults[trueCounts] = g.run.Finding(report.Fault(g.whyNoLayout(g.shownBombs())))
	} else if !g.isMiscounted() && !g.fits(g.judge.Bombs) {
		g.record(trueCounts, report.Fault(g.whyWrongTotal()))
	}
	return odds, tally.Possible
}

// placeWrongTotal says where the bombs are, once a game with the wrong total has been explored.
func (g *game) placeWrongTotal() {
	if !g.isMiscounted() || !g.judge.reachesAll() {
		return
	}
	why := fmt.Sprintf("the numbers in this game add up to %s, but there should be %d", words.Count(len(g.bombs), "bomb"), g.judge.Bombs)
	var places []string
	for _, s := range g.bombs {
		places = append(places, s.String())
	}
	if places != nil {
		why += ". " + words.Pick(len(places), "The bomb is at ", "The bombs are at ") + words.Join(places, "and")
	}
	g.faults[trueCounts] = g.run.Finding(report.Fault(why))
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
		fits = fmt.Sprintf("some total from %d to %d bombs, though not %d", totals[0], most, g.judge.Bombs)
	}
	return fmt.Sprintf("the numbers in this game add up to %s, but there should be %d", fits, g.judge.Bombs)
}

// whyNoLayout says why the numbers fit no bombs at all, as simply as it can.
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
	return fmt.Sprintf("%s exploded, but the numbers show that it has no bomb. %s", g.fatal[0], coach.Why(g.position, g.fatal[0]).Reason)
}

// shownBombs lists the square that exploded, and any that the last screen draws in the same way.
func (g *game) shownBombs() []board.Square {
	p := g.run.Answer()
	if g.fatal == nil || p == nil {
		return g.fatal
	}
	last := g.judge.manual.Ruler.Read(p, g.judge.Size)
	changed := g.shown.Differences(&last)
	symbol := last.At(g.fatal[0])
	if !slices.Contains(changed, g.fatal[0]) || unicode.IsDigit(symbol) {
		return g.fatal
	}
	return lists.Filter(changed, func(s board.Square) bool { return last.At(s) == symbol })
}

// causeOfMiscounts looks for one cause of all the games whose numbers were wrong. It gives "" if there is none.
func (all games) causeOfMiscounts() report.Advice {
	const fewestGames = 2
	j := all[0].judge
	wrong := all.count((*game).isMiscounted)
	var totals []int // of the games in which every bomb was found
	for _, g := range lists.Filter(all, (*game).isExplored) {
		totals = append(totals, len(g.bombs))
	}
	clashes := all.count(func(g *game) bool { return !g.fits(board.UnknownTotal) })
	wrongTotals := all.count(func(g *game) bool { return !g.fits(j.Bombs) })
	mendedByEdges := all.count(func(g *game) bool {
		edges := lists.Filter(j.squares(), func(s board.Square) bool { return j.isOnEdge(s) && g.position.At(s).Revealed() })
		return g.isMiscounted() && g.fits(j.Bombs, edges...)
	})
	switch {
	case clashes >= fewestGames && mendedByEdges == wrong:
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

// seedsEachTime reports whether rand follows srand in a program, with no loop that starts between them.
func seedsEachTime(source string) bool {
	return slices.ContainsFunc(seedToDraw.FindAllString(source, -1), func(code string) bool { return !loopWord.MatchString(code) })
}
