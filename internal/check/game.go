package check

// This file is one game against a stranger's program. Moves are chosen by the numbers alone where they
// can be, because a solver that assumed ten bombs would prove nonsense about a board of nine.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/internal/words"
)

// A record is what one game showed.
type record struct {
	first           board.Square   // the square that it opened on
	started, seeded time.Time      // the bombs were placed between these
	position        board.Position // its numbers, with no total
	fatal           []board.Square // the square that exploded, if one did
	bombs           []board.Square // all that are certain
	explored        bool           // every square that a move can reach is known
	partial         bool           // some squares cannot be reached
	miscount        finding        // its error is nil unless the numbers fit no ten bombs
}

func newRecord(first board.Square) record {
	cells := make([][]board.Cell, side)
	for row := range cells {
		cells[row] = slices.Repeat([]board.Cell{board.Hidden}, side)
	}
	return record{first: first, position: board.Position{Size: gridSize, Bombs: board.UnknownTotal, Cells: cells, First: board.FirstAny}}
}

// count counts the layouts that fit what has been seen, with the given total. It passes over the numbers
// on any squares that it is told to distrust.
func (r *record) count(total int, distrusted ...board.Square) (board.Odds, *solve.Tally) {
	position := r.position
	position.Bombs = total
	if distrusted != nil {
		position.Cells = newRecord(r.first).position.Cells
		for _, s := range allSquares {
			if !slices.Contains(distrusted, s) {
				position.Cells[s.Row][s.Col] = r.position.At(s)
			}
		}
	}
	solver := solve.For(position)
	for _, s := range distrusted {
		solver.Settle(solver.Spot(s), logic.Safe)
	}
	for _, s := range r.fatal {
		solver.Settle(solver.Spot(s), logic.Bomb)
	}
	tally := new(solve.Tally)
	solver.Count(tally, solve.Small)
	return solver.Odds(tally), tally
}

type game struct {
	*driver
	record
	marker  *bombsMarker
	avoid   []board.Square // to guess last
	shown   view
	stopped bool // its ending cannot go on
}

// errTooFew also ends a game whose verdict has been noted.
var errTooFew = errors.New("too few games could be played to their end")

func (g *game) judge(name Name, err error) error {
	g.marker.note(name, finding{err, g.evidence()})
	return errTooFew
}

// sorted lists the hidden squares that a move can reach, by what the numbers alone prove.
func (g *game) sorted(odds board.Odds) (safe, bombs, unknown []board.Square) {
	for _, s := range g.usable(allSquares) {
		switch {
		case g.position.At(s).Revealed():
		case odds.At(s) == 0:
			safe = append(safe, s)
		case odds.At(s) == 1:
			bombs = append(bombs, s)
		default:
			unknown = append(unknown, s)
		}
	}
	return safe, bombs, unknown
}

func (g *game) play() error {
	g.shown = g.blank()
	for next := []board.Square{g.first}; next != nil; {
		if err := g.revealAll(next); err != nil {
			return err
		}
		odds, possible := g.checkCounts()
		if !possible {
			return errTooFew
		}
		safe, bombs, unknown := g.sorted(odds)
		g.bombs = bombs
		switch {
		case g.fatal != nil:
			return nil
		case unknown == nil && len(safe) > 1: // one is kept for the ending
			next = safe[1:]
		case unknown == nil:
			g.explored = true
			g.partial = g.unusable != nil
			return g.finish(safe)
		case safe != nil:
			next = safe
		default:
			next = g.guess(odds, unknown)
		}
	}
	return nil
}

// guess chooses the safest square, or none if the total makes them all bombs: the total is what is being checked.
func (g *game) guess(odds board.Odds, unknown []board.Square) []board.Square {
	if withTotal, tally := g.count(bombTotal); tally.Possible {
		odds = withTotal
	}
	risk := func(s board.Square) float64 {
		if slices.Contains(g.avoid, s) {
			return 1
		}
		return odds.At(s)
	}
	safest := slices.MinFunc(unknown, func(s, t board.Square) int { return cmp.Compare(risk(s), risk(t)) })
	if odds.At(safest) == 1 {
		return nil
	}
	return []board.Square{safest}
}

// revealAll reveals squares until one explodes.
func (g *game) revealAll(squares []board.Square) error {
	for _, s := range squares {
		if g.fatal != nil || g.position.At(s).Revealed() {
			continue
		}
		err := g.reveal(s)
		if g.seeded.IsZero() {
			g.seeded = time.Now()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reveal reveals a square while others are still blank, and takes in what that shows.
func (g *game) reveal(s board.Square) error {
	typed := "R " + s.String()
	err := g.move("R", s)
	end := g.ending()
	switch {
	case end == exploded: // lose has the verdict on all that follows
		g.fatal = []board.Square{s}
		return nil
	case isEvidence(err) && isOnEdge(s) && !process.IsEndless(err):
		return g.judge(counts, advised{err, offTheEdge})
	case isEvidence(err):
		return g.judge(counts, err)
	case err != nil:
		return err
	case end == won:
		return g.judge(earlyWin, unless{fault("after " + typed + " the game is won, but not every bomb is marked"), counts})
	case end == stopped:
		return errors.New("after " + typed + " the game ended, and it was not clear why")
	}
	now, err := g.view(typed)
	if err != nil {
		return err
	}
	if !cellOf(now.at(s)).Revealed() {
		return g.noDigit(s, now)
	}
	g.learnUsual()
	changed := g.shown.differences(&now)
	g.shown = now
	for _, t := range changed {
		if cell := cellOf(now.at(t)); cell.Revealed() && !g.position.At(t).Revealed() {
			g.position.Cells[t.Row][t.Col] = cell
		} else {
			return g.judge(reveal, fault(fmt.Sprintf("after %s the grid changes at %s too", typed, t)))
		}
	}
	if !g.position.At(s).Revealed() {
		return restsOn(blankGrid) // it showed that digit from the start
	}
	if others := slices.DeleteFunc(changed, func(t board.Square) bool { return t == s }); len(others) > 0 {
		g.judge(reveal, fault(fmt.Sprintf("after %s it also reveals %s, but only the named square should open", typed, words.List(others))))
	}
	g.marker.games.sawDigit.Store(true)
	return nil
}

func cellOf(c rune) board.Cell { return board.Cell(min(c, unicode.MaxASCII)) }

func isOnEdge(s board.Square) bool { return s.Row%(side-1) == 0 || s.Col%(side-1) == 0 }

func (g *game) noDigit(s board.Square, now view) error {
	if lossWords().MatchString(g.news()) { // it was a bomb, and the game goes on
		return restsOn(lose)
	}
	noDigit := fault(fmt.Sprintf("after R %s that square shows %q, and not a digit from 0 to 8", s, now.at(s)))
	return g.judge(reveal, unless{noDigit, lose}) // it may have been a bomb that did not end the game
}
