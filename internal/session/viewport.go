package session

// This file keeps track of what the player is looking at: the part of the grid, the pointer, and the
// page of an explanation.

import (
	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/screen"
	"bombs/internal/solver/coach"
	"bombs/internal/variant"
)

// A viewport is the state of the screen between one reply and the next.
type viewport struct {
	console    *console.Console
	drawGrid   func(board.Grid) string              // the assignment's
	drawScreen func(picture, message string) string // the assignment's

	hasPointer bool
	pointer    board.Square
	focus      board.Square // the square to keep in view
	drawn      drawing
	clicks     clickGuard
	pageText   string       // the part of the last reply that is on the screen
	heldBack   []coach.Line // the later pages of that reply
}

// A drawing says where the grid is in the window.
type drawing struct {
	part   board.Area
	corner console.Point // the position in the window of the first square that is drawn
	step   int           // the width of a square, or 0 if no grid is shown
}

func (d drawing) squareAt(p console.Point) (board.Square, bool) {
	if d.step == 0 || p.X < d.corner.X {
		return board.Square{}, false
	}
	s := board.Square{Row: d.part.From.Row + p.Y - d.corner.Y, Col: d.part.From.Col + (p.X-d.corner.X)/d.step}
	return s, d.part.Contains(s)
}

// followReply moves the view and the pointer to the square that a new reply is about.
func (v *viewport) followReply(r reply, field *variant.Field) {
	changed := r.kind == opening || r.kind == undone || r.move != nil
	switch {
	case r.lookAt != nil:
		v.centreOn(r.lookAt.Nearest(v.focus))
	case r.Hint != nil:
		v.pointer = r.Hint.Square
	case changed && v.hasPointer && !field.Moved:
		v.centreOn(field.Kind.Size.Centre())
	case r.kind == opening:
		v.centreOn(field.Last)
	case changed:
		v.focus = field.Last
		v.pointer = field.Last
	}
}

func (v *viewport) centreOn(s board.Square) {
	v.focus = s
	v.pointer = s
	v.drawn = drawing{}
}

// point moves the pointer for a gesture. It returns the pointer's new square, and false if a click was off the grid or
// must be ignored.
func (v *viewport) point(g console.Gesture, position board.Position) (board.Square, bool) {
	page := v.drawn.part.Size().Rows
	to := position.Size.Whole().Nearest(board.Square{Row: v.pointer.Row + g.Move.Row + g.Pages*page, Col: v.pointer.Col + g.Move.Col})
	onGrid := true
	if g.Click != nil {
		to, onGrid = v.clicks.aim(g, position)
	}
	if onGrid {
		v.pointer = to
	}
	return to, onGrid
}

// drawPointer puts brackets round the pointer, on the screen that has just been drawn.
func (v *viewport) drawPointer() {
	d := v.drawn
	if d.step == 0 || !d.part.Contains(v.pointer) {
		return
	}
	x := d.corner.X + (v.pointer.Col-d.part.From.Col)*d.step
	y := d.corner.Y + v.pointer.Row - d.part.From.Row
	v.console.Bracket(console.Point{X: x, Y: y}, d.step-1)
}

// show lays out a scene, and draws it.
func (v *viewport) show(sc scene) {
	f := v.newFrame(sc)
	if !sc.repeated {
		v.pageText = sc.text
		v.heldBack = nil
		if sc.lines != nil && f.window != screen.Unbounded {
			v.pageText, v.heldBack = f.firstPage(sc.lines)
		}
	}
	part := f.fit(v.pageText)
	v.drawn = drawing{}
	if sc.kind == page && part.Size().Rows < min(f.size.Rows, f.window.Height/2) {
		v.console.WriteString(f.clearing() + f.textAlone())
		return
	}
	f.crop(part)
	picture := f.picture()
	if f.noBorders {
		picture = screen.WithoutBorders(picture)
	}
	text := f.compose(picture)
	if v.hasPointer {
		v.drawn = f.locate(picture, text)
	}
	v.console.WriteString(f.clearing())
	v.console.WriteString(text)
}
