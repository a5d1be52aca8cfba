package bombs

// This file plays one game against a student's program. It chooses moves from the numbers alone wherever it can. It
// does not assume the total of bombs, because the program may have placed the wrong number.

import (
	"cmp"
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

// A game is the state of one game while it is played, and afterwards the record of what it showed.
type game struct {
	judge *Judge
	run   *drive.Run
	first board.Square   // the first square to reveal
	avoid []board.Square // squares that exploded in earlier games, which are guessed last
	plan  plan
	guide guide

	stage       stage
	readability readability
	shown       drive.Symbols
	position    board.Position // the numbers revealed so far, with no total of bombs
	exploded    []board.Square // the square that exploded, if one did
	bombs       []board.Square // the squares that are known to be bombs
	marked      []board.Square // the squares that its plan has marked

	faults    map[report.Prerequisite]report.Finding // the faults seen so far, each under the prerequisite that it breaks
	notADigit error                                  // the first fault that takeForZero recorded, or nil
	trial     report.Trial
	stoppedBy error // the error that stopped the game early, or nil
}

// A guide says how the marker knows which squares are safe.
type guide int

const (
	byNumbers    guide = iota
	byKnownBoard       // findBombs has found the bombs beforehand, so the numbers need not be right
)

// A stage is how far a game has got. The stages are in order, so they can be compared with < and >.
type stage int

const (
	exploring stage = iota
	explored        // every square that a move can reach is known to be safe or a bomb
	finishing       // its plan has been begun
	finished        // the move that should win has been made
	ended           // the game ended after that move
	won             // the program said WELL DONE, whether or not the game then ended
)

// A readability says how far the marker can trust what it reads from a game's revealed squares.
type readability int

const (
	onlyDigits readability = iota
	hasSymbols             // a square shows a symbol such as a dash, which may stand for 0
	unreadable             // a square shows a letter, a blank or several digits, so the grid may be misread
)

func (g *game) isExplored() bool          { return g.stage >= explored }
func (g *game) tookSymbolsForZeros() bool { return g.readability != onlyDigits && g.isExplored() }

// isMiscounted reports whether the game has any verdict under countsAreRight, so that its numbers cannot be trusted.
func (g *game) isMiscounted() bool { return g.faults[countsAreRight].Err != nil }

func (j *Judge) newGame(first board.Square) *game {
	cells := make([][]board.Cell, j.Size.Rows)
	for row := range cells {
		cells[row] = slices.Repeat([]board.Cell{board.Hidden}, j.Size.Cols)
	}
	position := board.Position{Size: j.Size, Bombs: board.UnknownTotal, Cells: cells, First: board.FirstAny}
	return &game{judge: j, first: first, position: position, faults: map[report.Prerequisite]report.Finding{}}
}

// record stores a fault under the prerequisite that it breaks, with the screen as it is now. It keeps an earlier
// failure if there is one. It returns the prerequisite, which the caller can return to stop the game.
func (g *game) record(prerequisite report.Prerequisite, fault error) error {
	if !report.IsFailure(g.faults[prerequisite].Err) {
		g.faults[prerequisite] = g.run.Finding(fault)
	}
	return prerequisite
}

// classifyHidden divides the hidden squares that a move can reach into those that the numbers prove safe, those that they prove
// to be bombs, and the rest.
func (g *game) classifyHidden(odds board.Odds) (safe, bombs, unknown []board.Square) {
	for _, s := range g.judge.profile.Reachable(g.judge.squares()) {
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

// play reveals squares until it knows where every bomb is, and then finishes the game by its plan. It returns nil if
// the game ends normally, as it does after an unlucky guess.
func (g *game) play() error {
	g.shown = g.run.StartingSymbols()
	for next := []board.Square{g.first}; next != nil; {
		if err := g.revealAll(next); err != nil {
			return err
		}
		odds, possible := g.checkNumbers()
		if !possible {
			return countsAreRight
		}
		safe, bombs, unknown := g.classifyHidden(odds)
		g.bombs = bombs
		switch {
		case g.exploded != nil:
			return nil
		case unknown == nil && g.plan == noPlan:
			g.stage = explored
			g.recordBombPlaces()
			return nil
		case unknown == nil && len(safe) > 1: // one safe square is kept for the plan
			next = safe[1:]
		case unknown == nil:
			g.stage = explored
			g.recordBombPlaces()
			return g.finish(safe)
		case safe != nil:
			next = safe
		default:
			next = g.guess(odds, unknown)
		}
	}
	return nil
}

// guess returns the safest square to reveal. It uses the assignment's total of bombs for the odds, if that fits. If the
// total makes every unknown square a bomb, it returns nil, and the game stops there.
func (g *game) guess(odds board.Odds, unknown []board.Square) []board.Square {
	if withTotal, tally := g.solve(g.judge.Bombs); tally.Possible {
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

// revealAll reveals each square that is still hidden, and stops if one explodes.
func (g *game) revealAll(squares []board.Square) error {
	for _, s := range squares {
		if g.exploded != nil || g.position.At(s).Revealed() {
			continue
		}
		if err := g.reveal(s); err != nil {
			return err
		}
	}
	return nil
}
