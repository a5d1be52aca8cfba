// Package variant adds rectangles, chords and the modern rules to the assignment's grid. It builds
// them from the grid's own three moves and the visible squares, and never looks at a bomb.
package variant

import (
	"fmt"

	"bombs/internal/board"
)

// A Field is a grid, played by the rules of some kind of game.
type Field struct {
	Kind  board.Kind
	Laid  bool         // the bombs are in place
	Moved bool         // the player has chosen a square
	Begun bool         // and has revealed one
	Last  board.Square // the last square chosen, which after a loss is the bomb

	grid   board.Grid
	cells  [][]board.Cell
	status board.Status
}

// New makes a field from a blank grid.
func New(kind board.Kind, grid board.Grid) *Field {
	f := &Field{Kind: kind, grid: grid, cells: grid.Cells()}
	f.updateStatus()
	return f
}

// Lay puts the bombs in place, and reveals the layout's start square. Marks stay as they are.
func (f *Field) Lay(layout *board.Layout) {
	f.grid.Lay(layout.Bombs)
	f.Laid = true
	if layout.Start != nil {
		f.Play(board.Reveal, *layout.Start)
		f.Begun = false
	}
}

// Clone makes a copy that later moves do not change.
func (f *Field) Clone() *Field {
	twin := *f
	twin.grid = f.grid.Clone()
	twin.cells = twin.grid.Cells()
	return &twin
}

// Restore makes the field a copy of another. It keeps its own grid, which the turn loop holds too.
func (f *Field) Restore(saved *Field) {
	grid := f.grid
	*f = *saved
	grid.Restore(saved.grid)
	f.grid = grid
	f.cells = grid.Cells()
}

// Grid is the grid that the moves are made on.
func (f *Field) Grid() board.Grid { return f.grid }

// Position is what the player can see, and so all that the solver is given.
func (f *Field) Position() board.Position {
	return board.Position{Size: f.Kind.Size, Bombs: f.Kind.Bombs, Cells: f.cells, First: f.Kind.First}
}

// At is what a square shows.
func (f *Field) At(s board.Square) board.Cell { return f.cells[s.Row][s.Col] }

// Modern reports whether the rules are the modern ones.
func (f *Field) Modern() bool { return f.Kind.Rules == board.Modern }

// Marks is the number of marks.
func (f *Field) Marks() int {
	_, marks := f.grid.Counts()
	return marks
}

// Status says whether the game is won, lost or still being played.
func (f *Field) Status() board.Status { return f.status }

// updateStatus takes the grid's word, except that modern rules do not ask for the marks.
func (f *Field) updateStatus() {
	f.status = f.grid.Status()
	revealed, _ := f.grid.Counts()
	cleared := revealed == f.Kind.Size.Squares()-f.Kind.Bombs
	if cleared && f.status == board.Playing && f.Modern() {
		f.status = board.Won
	}
}

// Overmarked reports whether a wrong mark is all that keeps the game from being won.
func (f *Field) Overmarked() bool {
	revealed, marks := f.grid.Counts()
	return f.status == board.Playing && revealed+marks == f.Kind.Size.Squares()
}

// Play does one action on one square, for a caller that needs no account of it.
func (f *Field) Play(action board.Action, s board.Square) {
	if f.status == board.Playing {
		f.act(action, s, nil)
	}
}

// Apply does one step, square by square, until the game ends. It reports whether anything changed,
// and adds an account of what did, or why nothing did, to changes if that is not nil.
func (f *Field) Apply(step board.Step, changes *Changes) (changed bool) {
	if f.status != board.Playing {
		return false
	}
	if !step.Area.Block {
		err := f.act(step.Action, step.Area.From, changes)
		changes.noteRefusal(err)
		return err == nil
	}
	for s := range step.Area.Squares() {
		if f.suits(step.Action, s) && f.act(step.Action, s, changes) == nil {
			changed = true
			if f.status != board.Playing {
				break
			}
		}
	}
	if !changed {
		changes.noteRefusal(fmt.Errorf("there is nothing to %s in %s", step.Action, step.Area))
	}
	return changed
}

// suits reports whether a square of a rectangle is one that the action is meant for.
func (f *Field) suits(action board.Action, s board.Square) bool {
	switch action {
	case board.Unmark:
		return f.At(s) == board.Marked
	case board.Chord:
		return f.canChord(s)
	}
	return f.At(s) == board.Hidden
}

// FirstReveal is the first square that the step would reveal, if it would reveal any.
func (f *Field) FirstReveal(step board.Step) (board.Square, bool) {
	if step.Action != board.Reveal {
		return board.Square{}, false
	}
	protected := f.Modern() || step.Area.Block
	for s := range step.Area.Squares() {
		if f.At(s) == board.Hidden || f.At(s) == board.Marked && !protected {
			return s, true
		}
	}
	return board.Square{}, false
}

func (f *Field) act(action board.Action, s board.Square, changes *Changes) error {
	if action == board.Chord {
		return f.chord(s, changes)
	}
	if action == board.Reveal && f.At(s) == board.Marked && f.Modern() {
		return fmt.Errorf("%s is marked. To reveal it, first unmark it with U %s", s, s)
	}
	if err := f.grid.Play(action, s); err != nil {
		return err
	}
	f.Moved = true
	f.Begun = f.Begun || action == board.Reveal
	f.Last = s
	changes.noteChoice(action, s)
	if f.At(s) == board.Zero && f.Modern() {
		f.cascade(s, changes)
	}
	f.updateStatus()
	return nil
}

// cascade opens the unmarked squares round a zero, and round every zero that it finds. It spreads
// in waves, because recursion would need a stack as deep as the grid is large.
func (f *Field) cascade(zero board.Square, changes *Changes) {
	wave := []board.Square{zero}
	var next []board.Square
	for len(wave) > 0 {
		for _, s := range wave {
			for n := range f.Kind.Size.Around(s).Squares() {
				if f.At(n) != board.Hidden {
					continue
				}
				f.grid.Play(board.Reveal, n)
				changes.noteOpened(n)
				if f.At(n) == board.Zero {
					next = append(next, n)
				}
			}
		}
		wave, next = next, wave[:0]
	}
}

// Tap gives the steps for a bare square, which may have the sign for a mark. On a number it does the obvious.
func (f *Field) Tap(s board.Square, marking bool) ([]board.Step, error) {
	one := func(action board.Action) ([]board.Step, error) {
		return []board.Step{{Action: action, Area: board.Single(s)}}, nil
	}
	cell := f.At(s)
	marks := f.around(s, board.Marked)
	hidden := f.around(s, board.Hidden)
	switch {
	case cell == board.Hidden && marking:
		return one(board.Mark)
	case cell == board.Marked && marking:
		return one(board.Unmark)
	case cell == board.Marked:
		return nil, fmt.Errorf("%s is marked. To reveal it, first unmark it with %s%s", s, board.MarkSign, s)
	case !cell.Revealed():
		return one(board.Reveal)
	case hidden == 0 || marks+hidden != cell.Number():
		return one(board.Chord)
	}
	var steps []board.Step
	for _, n := range f.Position().Around(s, board.Hidden) {
		steps = append(steps, board.Step{Action: board.Mark, Area: board.Single(n)})
	}
	return steps, nil
}

func (f *Field) canChord(s board.Square) bool {
	cell := f.At(s)
	return cell.Revealed() && f.around(s, board.Marked) == cell.Number() && f.around(s, board.Hidden) > 0
}

// chord reveals the unmarked neighbours of a number whose marks add up, until one is a bomb.
func (f *Field) chord(s board.Square, changes *Changes) error {
	if !f.canChord(s) {
		return f.whyNoChord(s)
	}
	for n := range f.Kind.Size.Neighbours(s) {
		if f.At(n) == board.Hidden && f.status != board.Lost {
			f.act(board.Reveal, n, changes)
		}
	}
	return nil
}

func (f *Field) whyNoChord(s board.Square) error {
	cell := f.At(s)
	marks := f.around(s, board.Marked)
	switch {
	case !cell.Revealed():
		return fmt.Errorf("%s is not revealed. Chord a number whose bombs are all marked", s)
	case marks != cell.Number():
		return fmt.Errorf("%s shows %c, but the marks next to it add up to %d", s, cell, marks)
	}
	return fmt.Errorf("there is nothing left to reveal next to %s", s)
}

func (f *Field) around(s board.Square, cell board.Cell) int { return len(f.Position().Around(s, cell)) }
