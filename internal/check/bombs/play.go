package bombs

// This file is one game against a stranger's program. Moves are chosen by the numbers alone where they
// can be, because a solver that assumed ten bombs would prove nonsense about a board of nine.

import (
	"cmp"
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

// A game is one that is being played, and afterwards what it showed.
type game struct {
	judge *Judge
	run   *drive.Run
	first board.Square   // the square that it opens on
	avoid []board.Square // to guess last
	plan  plan
	guide guide

	stage    stage
	reading  reading
	shown    drive.Symbols
	position board.Position // its numbers, with no total
	fatal    []board.Square // the square that exploded, if one did
	bombs    []board.Square // all that are certain
	marked   []board.Square // by its plan

	faults    map[report.Need]report.Finding // what has shown a need not to be met
	notADigit error                          // the first fault that takeForZero recorded, or nil
	trial     report.Trial
	cut       error // why it was cut short, if it was
}

// A guide is what a game's moves are chosen by.
type guide int

const (
	byNumbers guide = iota
	byChart         // its bombs were found beforehand, so its numbers need not be true
)

// A stage is how far a game has got. Each takes in those before it.
type stage int

const (
	exploring stage = iota
	explored        // every square that a move can reach is known
	finishing       // its plan has been begun
	finished        // the move that should win has been made
	ended           // and the game did not go on
	won             // and it said so, in the right words
)

// A reading is how well a game's revealed squares can be read.
type reading int

const (
	onlyDigits reading = iota
	oddZeros           // a square shows some other sign, such as a dash, which may stand for 0
	unreadable         // one shows a letter, a blank or a wide number, so the squares may not be what they seem
)

func (g *game) isExplored() bool          { return g.stage >= explored }
func (g *game) tookSymbolsForZeros() bool { return g.reading != onlyDigits && g.isExplored() }
func (g *game) isMiscounted() bool        { return g.faults[trueCounts].Err != nil }

func (j *Judge) newGame(first board.Square) *game {
	cells := make([][]board.Cell, j.Size.Rows)
	for row := range cells {
		cells[row] = slices.Repeat([]board.Cell{board.Hidden}, j.Size.Cols)
	}
	position := board.Position{Size: j.Size, Bombs: board.UnknownTotal, Cells: cells, First: board.FirstAny}
	return &game{judge: j, first: first, position: position, faults: map[report.Need]report.Finding{}}
}

// record keeps a sign that a need is not met, and gives the error that ends the game.
func (g *game) record(need report.Need, sign error) error {
	if !report.IsEvidence(g.faults[need].Err) {
		g.faults[need] = g.run.Finding(sign)
	}
	return need
}

// sorted lists the hidden squares that a move can reach, by what the numbers alone prove.
func (g *game) sorted(odds board.Odds) (safe, bombs, unknown []board.Square) {
	for _, s := range g.judge.manual.Usable(g.judge.squares()) {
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
	g.shown = g.run.Blank()
	for next := []board.Square{g.first}; next != nil; {
		if err := g.revealAll(next); err != nil {
			return err
		}
		odds, possible := g.weighNumbers()
		if !possible {
			return trueCounts
		}
		safe, bombs, unknown := g.sorted(odds)
		g.bombs = bombs
		switch {
		case g.fatal != nil:
			return nil
		case unknown == nil && g.plan == noPlan:
			g.stage = explored
			g.placeWrongTotal()
			return nil
		case unknown == nil && len(safe) > 1: // one is kept for the ending
			next = safe[1:]
		case unknown == nil:
			g.stage = explored
			g.placeWrongTotal()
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
	if withTotal, tally := g.count(g.judge.Bombs); tally.Possible {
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
		if err := g.reveal(s); err != nil {
			return err
		}
	}
	return nil
}
