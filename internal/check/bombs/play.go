package bombs

// This file is one game against a stranger's program. Moves are chosen by the numbers alone where they
// can be, because a solver that assumed ten bombs would prove nonsense about a board of nine.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// A game is one that is being played, and afterwards what it showed.
type game struct {
	judge *Judge
	run   *drive.Run
	first board.Square   // the square that it opens on
	avoid []board.Square // to guess last
	plan  plan
	known bool // its bombs were found beforehand, so its numbers need not be true

	shown    drive.Symbols
	position board.Position // its numbers, with no total
	fatal    []board.Square // the square that exploded, if one did
	bombs    []board.Square // all that are certain
	explored bool           // every square that a move can reach is known
	stopped  bool           // its plan cannot go on
	finished bool           // its plan was begun
	ended    bool           // and ended with the move that should win
	won      bool           // in the right words
	guessed  bool           // a square that shows no digit has been taken for a 0

	faults map[report.Name]report.Finding
	trial  report.Trial
	cut    error // why it was cut short, if it was
}

func (j *Judge) newGame(first board.Square) *game {
	cells := make([][]board.Cell, j.Size.Rows)
	for row := range cells {
		cells[row] = slices.Repeat([]board.Cell{board.Hidden}, j.Size.Cols)
	}
	position := board.Position{Size: j.Size, Bombs: board.UnknownTotal, Cells: cells, First: board.FirstAny}
	return &game{judge: j, first: first, position: position, faults: map[report.Name]report.Finding{}}
}

// blame keeps a fault for a check, and gives the error that ends the game.
func (g *game) blame(name report.Name, err error) error {
	if !report.IsEvidence(g.faults[name].Err) {
		g.faults[name] = g.run.Finding(err)
	}
	return report.RestsOn(name)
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
			return report.RestsOn(counts)
		}
		safe, bombs, unknown := g.sorted(odds)
		g.bombs = bombs
		switch {
		case g.fatal != nil:
			return nil
		case unknown == nil && g.plan == noPlan:
			g.explored = true
			g.placeWrongTotal()
			return nil
		case unknown == nil && len(safe) > 1: // one is kept for the ending
			next = safe[1:]
		case unknown == nil:
			g.explored = true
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

// reveal reveals a square while others are still blank, and takes in what that shows.
func (g *game) reveal(s board.Square) error {
	move := drive.Name(board.Reveal, s)
	err := g.run.Move(board.Reveal, s)
	end := g.run.Ending()
	switch {
	case end == drive.Exploded: // lose has the verdict on all that follows
		g.fatal = []board.Square{s}
		return nil
	case process.IsEndless(err):
		g.blame(reveal, err)
		return errors.Join(report.RestsOn(reveal), err)
	case report.IsEvidence(err) && g.judge.isOnEdge(s) && !g.judge.loss().cutInside:
		return g.blame(counts, offTheEdge.Explains(err))
	case report.IsEvidence(err):
		return g.blame(reveal, err)
	case err != nil:
		return err
	case end == drive.Won && g.explored:
		return g.blame(earlyWin, ignoresMarks.Explains(report.Fault("after "+move+" the game is won, but not every bomb is marked")))
	case end == drive.Won:
		return g.blame(earlyWin, report.Fault("after "+move+" the game is won, but not every bomb is marked"))
	case end == drive.Stopped:
		return errors.New("after " + move + " the game ended, and it was not clear why")
	}
	now, err := g.run.Symbols(move)
	if err != nil {
		return err
	}
	if g.known {
		g.shown = now
		g.position.Cells[s.Row][s.Col] = '0'
		return nil
	}
	if !cellOf(now.At(s)).Revealed() {
		if err := g.takeForZero(s, now.At(s)); err != nil {
			return err
		}
		g.shown[s.Row][s.Col] = now.At(s)
	}
	g.run.LearnUsual()
	changed := g.shown.Differences(&now)
	g.shown = now
	for _, t := range changed {
		cell := cellOf(now.At(t))
		if !cell.Revealed() || g.position.At(t).Revealed() {
			return g.blame(reveal, report.Fault(fmt.Sprintf("after %s the grid changes at %s too", move, t)))
		}
		g.position.Cells[t.Row][t.Col] = cell
	}
	if !g.position.At(s).Revealed() {
		return report.RestsOn(grid) // it showed that digit from the start
	}
	if others := slices.DeleteFunc(changed, func(t board.Square) bool { return t == s }); len(others) > 0 {
		why := fmt.Sprintf("after %s it also reveals %s, but only the named square should open", move, words.List(others))
		g.blame(reveal, opensMore.Explains(report.Fault(why)))
	}
	return nil
}

func cellOf(c rune) board.Cell { return board.Cell(min(c, unicode.MaxASCII)) }

// takeForZero fails a reveal that shows no digit, but goes on as if it had shown a 0, which is the likeliest to be
// drawn in another way. It allows that the square may have been a bomb, if bombs do not end this program's games.
func (g *game) takeForZero(s board.Square, symbol rune) error {
	if g.run.SpeaksOfABomb() || !g.judge.loss().ended && symbol != g.shown.At(s) {
		return report.RestsOn(lose)
	}
	err := report.Fault(fmt.Sprintf("after R %s that square shows %q, and not a digit from 0 to 8", s, symbol))
	if strings.ContainsFunc(g.run.Printed, func(c rune) bool { return c < '\a' }) {
		err = notACharacter.Explains(report.Fault(fmt.Sprintf("after R %s that square is drawn with a character that cannot be printed, and not a digit", s)))
	}
	g.blame(reveal, err)
	g.guessed = true
	g.position.Cells[s.Row][s.Col] = '0'
	return nil
}
