package check

// This file checks that a game's numbers fit ten bombs, and says why not.

import (
	"fmt"
	"slices"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

// checkCounts records the first sign that ten bombs do not fit the numbers and the explosion. It gives the
// odds by the numbers alone, and reports whether any bombs fit them.
func (g *game) checkCounts() (board.Odds, bool) {
	odds, tally := g.count(board.UnknownTotal)
	if !tally.Possible {
		g.miscount = finding{fault(g.whyNoLayout()), g.evidence()}
	} else if _, ten := g.count(bombTotal); !ten.Possible && g.miscount.err == nil {
		g.miscount = finding{fault(g.whyNotTen()), g.evidence()}
	}
	return odds, tally.Possible
}

func (g *game) whyNotTen() string {
	var totals []int
	for total := range gridSize.Squares() {
		if _, tally := g.count(total); tally.Possible {
			totals = append(totals, total)
		}
	}
	fits := fmt.Sprint("exactly ", totals[0])
	most := totals[len(totals)-1]
	switch {
	case len(totals) == 1:
	case totals[0] > bombTotal:
		fits = fmt.Sprint("at least ", totals[0])
	case most < bombTotal:
		fits = fmt.Sprint("at most ", most)
	default:
		fits = fmt.Sprint(totals)
	}
	return fmt.Sprintf("this game has %s bombs by its own numbers, and not ten", fits)
}

// whyNoLayout says why the numbers fit no bombs at all, as simply as it can.
func (g *game) whyNoLayout() string {
	known := board.NewLayout(gridSize)
	for _, s := range g.shownBombs() {
		known.Bombs[s.Row][s.Col] = true
	}
	for _, s := range allSquares {
		cell := g.position.At(s)
		if bombs := known.Touching(s); cell.Revealed() && len(bombs) > cell.Number() {
			return fmt.Sprintf("%s shows %s, but touches the %s at %s", s, cell, words.Pick(len(bombs), "bomb", "bombs"), words.List(bombs))
		}
	}
	if _, err := coach.Solve(g.position); err != nil {
		return "no bombs fit its numbers, so " + err.Error()
	}
	return fmt.Sprintf("%s exploded, but the numbers prove it safe. %s", g.fatal[0], coach.Why(g.position, g.fatal[0]).Reason)
}

// shownBombs lists the square that exploded, and any that the last screen draws in the same way.
func (g *game) shownBombs() []board.Square {
	p := findPicture(g.screen)
	if g.fatal == nil || p == nil {
		return g.fatal
	}
	last := g.ruler.read(p)
	changed := g.shown.differences(&last)
	symbol := last.at(g.fatal[0])
	if !slices.Contains(changed, g.fatal[0]) || unicode.IsDigit(symbol) {
		return g.fatal
	}
	return slices.DeleteFunc(changed, func(s board.Square) bool { return last.at(s) != symbol })
}

// adviseOnCounts looks for one cause of all the games whose numbers were wrong. It gives "" if there is none.
func adviseOnCounts(records []record) advice {
	const fewestGames = 2
	wrong, clashes, mendedByEdges, tooFew, right := 0, 0, 0, 0, 0
	for _, r := range records {
		if r.miscount.err == nil {
			if r.explored {
				right++
			}
			continue
		}
		wrong++
		if _, tally := r.count(board.UnknownTotal); !tally.Possible {
			clashes++
		} else if len(r.bombs) < bombTotal {
			tooFew++
		}
		edges := slices.DeleteFunc(slices.Clone(allSquares), func(s board.Square) bool { return !isOnEdge(s) || !r.position.At(s).Revealed() })
		if _, tally := r.count(bombTotal, edges...); tally.Possible {
			mendedByEdges++
		}
	}
	switch {
	case clashes >= fewestGames && mendedByEdges == wrong:
		return offTheEdge
	case clashes > 0:
		return ""
	case right > 0 && tooFew == wrong:
		return sharedSquare
	case right == 0 && wrong >= fewestGames:
		return wrongTotal
	}
	return ""
}
