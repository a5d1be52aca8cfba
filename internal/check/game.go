package check

// This file is one game against a stranger's program. Moves are chosen by the numbers alone where they
// can be, because a solver that assumed ten bombs would prove nonsense about a board of nine.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/solver/coach"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/internal/words"
)

type game struct {
	*driver
	record
	marker   *bombsMarker
	plan     plan
	first    board.Square
	avoid    []board.Square
	position board.Position // with no total
	view     view
	fatal    []board.Square // the square that exploded, if one has
	checking Name           // what a crash would count against, if not counts
}

func newGame(m *bombsMarker, p plan, opening board.Square, avoid []board.Square) *game {
	hidden := func() (cells [][]board.Cell) {
		for range side {
			cells = append(cells, slices.Repeat([]board.Cell{board.Hidden}, side))
		}
		return cells
	}
	return &game{
		record: record{started: time.Now(), cells: hidden()}, marker: m, plan: p, first: opening, avoid: avoid,
		position: board.Position{Size: gridSize, Bombs: board.UnknownTotal, Cells: hidden(), First: board.FirstAny},
	}
}

// errTooFew also ends a game whose verdict has been noted.
var errTooFew = errors.New("too few games could be played to their end")

func (g *game) judge(name Name, err error) error {
	g.marker.note(name, err, g.evidence())
	return errTooFew
}

// count counts the layouts that fit what has been seen, with the given total.
func (g *game) count(total int) (board.Odds, *solve.Tally) {
	position := g.position
	position.Bombs = total
	solver := solve.For(position)
	for _, s := range g.fatal {
		solver.Settle(solver.Spot(s), logic.Bomb)
	}
	tally := new(solve.Tally)
	solver.Count(tally, solve.Small)
	return solver.Odds(tally), tally
}

// sorted lists the hidden squares by what the numbers alone prove.
func (g *game) sorted(odds board.Odds) (safe, bombs, unknown []board.Square) {
	for s := range gridSize.Whole().Squares() {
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
	g.view = g.marker.blank
	for next := g.first; ; {
		if err := g.reveal(next); err != nil {
			return err
		}
		if err := g.checkCounts(); err != nil || g.fatal != nil {
			return err
		}
		odds, _ := g.count(board.UnknownTotal)
		safe, bombs, unknown := g.sorted(odds)
		switch {
		case unknown == nil && (len(safe) == 0 || len(safe) == 1 && g.plan != byMark):
			return g.finish(safe, bombs)
		case safe != nil:
			next = safe[0]
		default:
			odds, _ = g.count(bombTotal)
			next = slices.MinFunc(unknown, func(s, t board.Square) int { return cmp.Compare(g.wariness(odds, s), g.wariness(odds, t)) })
			if odds.At(next) == 1 { // only the total says so, and that is what is being checked
				return nil
			}
		}
	}
}

func (g *game) wariness(odds board.Odds, s board.Square) float64 {
	if slices.Contains(g.avoid, s) {
		return 1
	}
	return odds.At(s)
}

// reveal reveals a square while others are still blank, and takes in what that shows.
func (g *game) reveal(s board.Square) error {
	typed := "R " + s.String()
	if err := g.move("R", s); err != nil {
		return err
	}
	switch g.ending() {
	case exploded:
		g.fatal = []board.Square{s}
		g.cells[s.Row][s.Col] = board.Bomb
		return nil
	case won:
		return g.judge(earlyWin, fault("after "+typed+" the game is won, but not every bomb is marked"))
	case stopped:
		return errors.New("after " + typed + " the game ended, and it was not clear why")
	}
	now, err := g.marker.viewAfter(g.driver, typed)
	if err != nil {
		return err
	}
	if !board.Cell(min(now.at(s), unicode.MaxASCII)).Revealed() {
		return g.noDigit(s, now)
	}
	g.learnUsual()
	changed := g.view.differences(&now)
	g.view = now
	for _, t := range changed {
		if cell := board.Cell(min(now.at(t), unicode.MaxASCII)); cell.Revealed() && !g.position.At(t).Revealed() {
			g.position.Cells[t.Row][t.Col] = cell
			g.cells[t.Row][t.Col] = cell
		} else {
			return g.judge(reveal, fault(fmt.Sprintf("after %s the grid changes at %s too", typed, t)))
		}
	}
	if others := slices.DeleteFunc(changed, func(t board.Square) bool { return t == s }); len(others) > 0 {
		g.judge(reveal, fault(fmt.Sprintf("after %s it also reveals %s, but only the named square should open", typed, words.List(others))))
	}
	g.marker.note(reveal, nil, "")
	return nil
}

func (g *game) noDigit(s board.Square, now view) error {
	if lossWords.MatchString(g.news()) { // it was a bomb, and lose has the verdict on going on
		return errors.New("the game goes on after a bomb")
	}
	return g.judge(reveal, fault(fmt.Sprintf("after R %s that square shows %q, and not a digit from 0 to 8", s, now.at(s))))
}

// checkCounts fails counts unless ten bombs fit the numbers, and the explosion if there has been one.
func (g *game) checkCounts() error {
	if _, tally := g.count(bombTotal); tally.Possible {
		return nil
	}
	if _, tally := g.count(board.UnknownTotal); !tally.Possible {
		return g.judge(counts, fault(g.whyNoLayout()))
	}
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
	return g.judge(counts, fault(fmt.Sprintf("this game has %s bombs by its own numbers, and not ten", fits)))
}

// whyNoLayout says why the numbers fit no bombs at all, as simply as it can.
func (g *game) whyNoLayout() string {
	known := board.NewLayout(gridSize)
	for _, s := range g.shownBombs() {
		known.Bombs[s.Row][s.Col] = true
	}
	for s := range gridSize.Whole().Squares() {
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
	last := g.marker.ruler.read(p)
	changed := g.view.differences(&last)
	symbol := last.at(g.fatal[0])
	if !slices.Contains(changed, g.fatal[0]) || unicode.IsDigit(symbol) {
		return g.fatal
	}
	return slices.DeleteFunc(changed, func(s board.Square) bool { return last.at(s) != symbol })
}

// finish ends a game in which every square is known, and at most one safe square is hidden.
func (g *game) finish(safe, bombs []board.Square) error {
	type step struct {
		option string
		square board.Square
	}
	g.whole = true
	g.checking = win
	var steps []step
	for _, s := range bombs {
		g.cells[s.Row][s.Col] = board.Bomb
		steps = append(steps, step{"M", s})
	}
	if safe == nil {
		g.plan = byMark
	} else if g.plan == afterWrongMark && g.marker.status(unmark) == Pass {
		steps = append(steps, step{"M", safe[0]}, step{"U", safe[0]}, step{"R", safe[0]})
	} else {
		steps = append(steps, step{"R", safe[0]})
	}
	for i, s := range steps {
		typed := "after " + s.option + " " + s.square.String()
		if err := g.move(s.option, s.square); err != nil {
			return err
		}
		end := g.ending()
		switch {
		case i == len(steps)-1:
			return g.checkWin(typed, s.square)
		case end == won && i == len(bombs):
			return g.judge(earlyWin, fault(typed+" the game is won, but that square is safe"))
		case end == won:
			return g.judge(earlyWin, fault(typed+" the game is won, but a square is still blank"))
		case end != goingOn: // a full grid with a wrong mark may be called a loss
			return nil
		}
	}
	return nil
}

// checkWin reads what follows the move that finishes a game.
func (g *game) checkWin(after string, last board.Square) error {
	// A program may use the same words to praise a move, and then they count only if the game is over.
	if strings.Contains(g.news(), wellDone) || g.ending() != goingOn && strings.Contains(g.apartFrom(g.opening), wellDone) {
		g.wonBy = &g.plan
		return nil
	}
	if g.plan != byMark && g.ending() == exploded && g.exploded(last) {
		g.fatal = []board.Square{last}
		return g.checkCounts()
	}
	return g.judge(win, g.lacks("WELL DONE", after+" no square is blank and every mark is on a bomb, but"))
}

// exploded reports whether a square that was revealed last is not shown as a number.
func (g *game) exploded(s board.Square) bool {
	p := findPicture(g.screen)
	return p == nil || !unicode.IsDigit(p.at(g.marker.ruler.spot(p, s)))
}
