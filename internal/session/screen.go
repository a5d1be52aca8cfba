package session

import (
	"fmt"
	"io"
	"strings"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/screen"
	"bombs/internal/words"
)

// programName opens a modern game's screen, and a spoken game.
const programName = "Bombs Game"

// Screen answers by drawing the grid.
type Screen struct{}

func (Screen) manner() console.Manner { return console.Edited }

func (Screen) answer(s *Session) {
	f := frame{Session: s, view: s.view(), window: s.console.Window(), before: s.drawn}
	s.drawn = drawing{}
	if s.reply.explains() && f.window != screen.Unbounded && !s.reply.pointing {
		f.paginate()
	}
	part := f.fit(s.reply.text)
	if s.reply.page && part.Size().Rows < min(s.Size().Rows, f.window.Height/2) {
		s.lent.ClearScreen(s.console, f.view.AtTerminal)
		s.console.WriteString(f.window.Lines(words.Lines(s.message(s.reply.text), "Press Enter to see the grid again.")))
		return
	}
	command := "look"
	if s.reply.odds != nil {
		command = "odds"
	}
	f.view.Crop(part)
	f.view.Caption = f.window.Caption(s.Size(), part, command)
	if !s.hasPointer() {
		f.draw(s.console)
		return
	}
	f.drawWithPointer(part)
}

func (s *Session) hasPointer() bool {
	return s.quick && s.console.Edits() && s.prompt == screen.ShortPrompt
}

func (s *Session) view() *screen.View {
	field := s.game.Field
	view := screen.NewView(field.Position())
	view.AtTerminal = s.console.Edits()
	view.Palette = s.console.Palette
	view.Dotted = field.Modern()
	view.Lost = field.Status() == board.Lost
	r := s.reply
	if r.odds != nil {
		view.Odds = r.odds.chances
	}
	if r.nudge != nil {
		view.Clues = r.nudge.Clues
	}
	account := r.account()
	switch {
	case account != nil:
		view.Picked = &account.Square
		view.Advised = true
		view.Clues = account.Clues
	case s.hasPointer() && field.Status() == board.Playing:
		view.Picked = &s.pointer
	case field.Moved:
		view.Picked = &field.Last
	}
	return view
}

// A frame is one screen that is being laid out.
type frame struct {
	*Session
	view   *screen.View
	window screen.Window
	before drawing // the last one, if the view should stay where that had it
}

// draw draws the assignment's screen, or the tighter one that lets Expert fit an 80x24 window.
func (f frame) draw(out io.Writer) {
	if !f.game.Field.Modern() {
		f.lent.DrawScreen(out, f.view)
		return
	}
	f.lent.ClearScreen(out, f.view.AtTerminal)
	io.WriteString(out, f.window.Lines(programName+"   "+f.standing()))
	f.lent.DrawGrid(out, f.view)
	io.WriteString(out, f.view.Caption+f.view.Message)
}

// standing is the rest of a modern screen's top line.
func (s *Session) standing() string {
	field := s.game.Field
	left := fmt.Sprintf("Bombs left: %d", field.Kind.Bombs-field.Marks())
	switch {
	case field.Status() == board.Won:
		return "Bombs left: 0"
	case field.Status() == board.Lost:
		return left + "   Bomb hit: " + field.Last.String()
	case field.Moved:
		return left + "   Last move: " + field.Last.String()
	}
	return left
}

// fit gives the view a text, and returns as much of the grid as then fits in the window. It finds how
// many lines go round the grid by drawing a screen of just one square, whose column has the longest name.
func (f frame) fit(text string) board.Area {
	size := f.Size()
	f.view.Message = f.window.Lines(f.message(text))
	if f.window == screen.Unbounded {
		return size.Whole()
	}
	var outline strings.Builder
	f.view.Crop(board.Single(board.Square{Col: size.Cols - 1}))
	f.draw(&outline)
	abovePrompt, _ := f.window.Prompt(f.prompt)
	room := f.window
	room.Height -= strings.Count(outline.String()+abovePrompt, "\n") // its one row stands for the prompt's own line
	part := room.Fit(size, f.focus, f.view.Step())
	if !f.hasPointer() || f.reply.explains() && !f.reply.pointing {
		return part
	}
	// The view moves only as far as it must, or the grid would jump from under the mouse.
	if f.before.step > 0 {
		half := part.Size().Centre()
		corner := f.before.part.From
		part = room.Fit(size, board.Square{Row: corner.Row + half.Row, Col: corner.Col + half.Col}, f.view.Step())
	}
	return part.Holding(f.pointer)
}

// A drawing says where the grid is in the window.
type drawing struct {
	part   board.Area
	corner console.Place // of the part's first square
	step   int           // 0 if no grid is shown
}

func (d drawing) squareAt(p console.Place) (board.Square, bool) {
	if d.step == 0 || p.X < d.corner.X {
		return board.Square{}, false
	}
	s := board.Square{Row: d.part.From.Row + p.Y - d.corner.Y, Col: d.part.From.Col + (p.X-d.corner.X)/d.step}
	return s, d.part.Contains(s)
}

// drawWithPointer notes where the grid comes to stand, and puts brackets round the pointer.
func (f frame) drawWithPointer(part board.Area) {
	var text strings.Builder
	d := drawing{part: part, corner: console.Place{X: f.view.Margin + len("|")}, step: f.view.Step()}
	f.view.AtFirstRow = func() { d.corner.Y = strings.Count(text.String(), "\n") }
	f.draw(&text)
	f.console.WriteString(text.String())
	if strings.Count(text.String(), "\n") >= f.window.Height { // it has scrolled
		return
	}
	f.drawn = d
	if part.Contains(f.pointer) && f.Status() == board.Playing {
		at := console.Place{X: d.corner.X + (f.pointer.Col-part.From.Col)*d.step, Y: d.corner.Y + f.pointer.Row - part.From.Row}
		f.console.Bracket(at, d.step-1)
	}
}
