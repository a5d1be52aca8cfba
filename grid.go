package main

// This file is the rules of the game. It reads no input, prints nothing, and has no clock or
// randomness, so the same moves on the same bombs always give the same grid.

import (
	"fmt"

	"bombs/internal/board"
)

// A Grid is the state of one game. As the assignment recommends, it is two arrays indexed by row
// and column: where the bombs are, and what the player sees.
type Grid struct {
	kind  board.Kind
	bombs [][]bool       // nil until the bombs are laid
	shown [][]board.Cell // hidden, marked, or a number

	// These are kept up to date by show, so that no move has to count the whole grid.
	marks, revealed int

	moved    bool         // the player has chosen a square
	last     board.Square // the last square chosen
	exploded bool         // that square was a bomb
}

// newGrid makes a grid with every square hidden and no bombs laid.
func newGrid(kind board.Kind) *Grid {
	g := &Grid{kind: kind, shown: board.Table[board.Cell](kind.Size)}
	for _, row := range g.shown {
		for col := range row {
			row[col] = board.Hidden
		}
	}
	return g
}

// lay puts the bombs in place, which must be done before the first reveal. Marks stay as they are.
func (g *Grid) lay(layout *board.Layout) {
	g.bombs = layout.Bombs
	if layout.Start != nil {
		g.Play(board.Reveal, *layout.Start)
	}
}

// clone makes a copy that later moves do not change.
func (g *Grid) clone() *Grid {
	twin := *g
	twin.shown = board.Table[board.Cell](g.kind.Size)
	for row := range g.shown {
		copy(twin.shown[row], g.shown[row])
	}
	return &twin
}

// Position is what the player can see, and so all that the solver is given.
func (g *Grid) Position() board.Position {
	return board.Position{Size: g.kind.Size, Bombs: g.kind.Bombs, Cells: g.shown, First: g.kind.First}
}

// Status says whether the game is won, lost or still being played.
//
// The assignment's game is won when no square is blank and every mark is on a bomb. That is the
// same as saying that every safe square is revealed and all the others are marked. Modern rules
// do not ask for the marks.
func (g *Grid) Status() board.Status {
	cleared := g.revealed == g.kind.Size.Squares()-g.kind.Bombs
	switch {
	case g.exploded:
		return board.Lost
	case cleared && (g.modern() || g.marks == g.kind.Bombs):
		return board.Won
	}
	return board.Playing
}

// overmarked reports whether a wrong mark is all that keeps the game from being won.
func (g *Grid) overmarked() bool {
	return g.Status() == board.Playing && g.revealed+g.marks == g.kind.Size.Squares()
}

func (g *Grid) modern() bool { return g.kind.Rules == board.Modern }

func (g *Grid) at(s board.Square) board.Cell { return g.shown[s.Row][s.Col] }

// Play does one action on one square, for a caller that needs no account of it.
func (g *Grid) Play(action board.Action, s board.Square) {
	g.apply(board.Step{Action: action, Area: board.Single(s)}, nil)
}

// apply does one step, square by square, until the game ends. It reports whether anything changed,
// and adds an account of what did, or why nothing did, to the outcome if there is one.
func (g *Grid) apply(step board.Step, outcome *board.Outcome) (changed bool) {
	for s := range step.Area.Squares() {
		if g.Status() != board.Playing {
			return changed
		}
		if !g.allows(step, s) {
			continue
		}
		switch changed = true; step.Action {
		case board.Reveal:
			g.reveal(s, outcome)
		case board.Mark:
			g.setMark(s, board.Marked, outcome)
		case board.Unmark:
			g.setMark(s, board.Hidden, outcome)
		case board.Chord:
			g.chord(s, outcome)
		}
	}
	if !changed && outcome != nil && outcome.Refusal == "" {
		outcome.Refusal = g.refusal(step)
	}
	return changed
}

// allows reports whether the step has anything to do on one of its squares.
func (g *Grid) allows(step board.Step, s board.Square) bool {
	cell := g.at(s)
	switch step.Action {
	case board.Reveal:
		// In the assignment a mark does not protect a square that is named by itself.
		return cell == board.Hidden || cell == board.Marked && !g.modern() && !step.Area.Block
	case board.Mark:
		return cell == board.Hidden
	case board.Unmark:
		return cell == board.Marked
	}
	return cell.Revealed() && g.around(s, board.Marked) == cell.Number() && g.around(s, board.Hidden) > 0
}

// firstReveal is the first square that the step would reveal, if it would reveal any.
func (g *Grid) firstReveal(step board.Step) (board.Square, bool) {
	for s := range step.Area.Squares() {
		if step.Action == board.Reveal && g.allows(step, s) {
			return s, true
		}
	}
	return board.Square{}, false
}

// refusal says why a step has nothing to do.
func (g *Grid) refusal(step board.Step) string {
	s := step.Area.From
	switch cell := g.at(s); {
	case step.Area.Block:
		return fmt.Sprintf("There is nothing to %s in %s.", step.Action, step.Area)
	case step.Action == board.Chord && !cell.Revealed():
		return fmt.Sprintf("%s is not revealed. Chord a number whose bombs are all marked.", s)
	case step.Action == board.Chord && g.around(s, board.Marked) != cell.Number():
		return fmt.Sprintf("%s shows %c, but the marks next to it add up to %d.", s, cell, g.around(s, board.Marked))
	case step.Action == board.Chord:
		return fmt.Sprintf("There is nothing left to reveal next to %s.", s)
	case cell.Revealed():
		return fmt.Sprintf("%s is already revealed, so it stays as it is.", s)
	case step.Action == board.Unmark:
		return fmt.Sprintf("%s is not marked.", s)
	case step.Action == board.Mark:
		return fmt.Sprintf("%s is already marked.", s)
	}
	return fmt.Sprintf("%s is marked. To reveal it, first unmark it with U %s.", s, s)
}

// reveal opens a square that the player chose. A bomb ends the game.
func (g *Grid) reveal(s board.Square, outcome *board.Outcome) {
	g.moved, g.last = true, s
	outcome.NoteChosen(s)
	if g.bombs[s.Row][s.Col] {
		outcome.NoteOpened(s)
		g.explode()
	} else if g.open(s, outcome) == 0 && g.modern() {
		g.cascade(s, outcome)
	}
}

// open shows how many of a safe square's neighbours are bombs, and returns that count.
func (g *Grid) open(s board.Square, outcome *board.Outcome) int {
	count, block := 0, g.kind.Size.Around(s) // the 3x3 block round s, cut off at the edges
	for _, row := range g.bombs[block.From.Row : block.To.Row+1] {
		for _, bomb := range row[block.From.Col : block.To.Col+1] {
			if bomb {
				count++
			}
		}
	}
	g.show(s, board.Zero+board.Cell(count))
	outcome.NoteOpened(s)
	return count
}

// cascade opens the unmarked squares round a zero, and round every zero that it finds. It spreads
// in waves, because recursion would need a stack as deep as the grid is large.
func (g *Grid) cascade(zero board.Square, outcome *board.Outcome) {
	var next []board.Square
	for wave := []board.Square{zero}; len(wave) > 0; wave, next = next, wave[:0] {
		for _, s := range wave {
			for n := range g.kind.Size.Around(s).Squares() {
				if g.at(n) == board.Hidden && g.open(n, outcome) == 0 {
					next = append(next, n)
				}
			}
		}
	}
}

// chord reveals the unmarked neighbours of a number.
func (g *Grid) chord(s board.Square, outcome *board.Outcome) {
	for n := range g.kind.Size.Neighbours(s) {
		if g.at(n) == board.Hidden && !g.exploded {
			g.reveal(n, outcome)
		}
	}
}

// explode ends the game and shows every bomb, marked or not. Any mark still showing is wrong.
func (g *Grid) explode() {
	g.exploded = true
	for s := range g.kind.Size.Whole().Squares() {
		if g.bombs[s.Row][s.Col] {
			g.shown[s.Row][s.Col] = board.Bomb
		}
	}
}

// setMark puts a mark on a square, or takes it off.
func (g *Grid) setMark(s board.Square, cell board.Cell, outcome *board.Outcome) {
	g.moved, g.last = true, s
	g.show(s, cell)
	outcome.NoteMark(s, cell)
}

// show changes what a square that is not yet revealed shows, and keeps the counts true.
func (g *Grid) show(s board.Square, cell board.Cell) {
	if g.at(s) == board.Marked {
		g.marks--
	}
	if cell == board.Marked {
		g.marks++
	} else if cell.Revealed() {
		g.revealed++
	}
	g.shown[s.Row][s.Col] = cell
}

// around counts the neighbours of s that show the given cell.
func (g *Grid) around(s board.Square, cell board.Cell) int {
	count := 0
	for n := range g.kind.Size.Neighbours(s) {
		if g.at(n) == cell {
			count++
		}
	}
	return count
}
