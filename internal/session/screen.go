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
	window := s.console.Window()
	message := s.message(s.reply.text)
	view := s.view()
	view.Message = window.Lines(message)
	part := s.visiblePart(view, window)
	if s.reply.page && part.Size().Rows < min(s.Size().Rows, window.Height/2) {
		s.lent.ClearScreen(s.console, view.AtTerminal)
		s.console.WriteString(window.Lines(words.Lines(message, "Press Enter to see the grid again.")))
		return
	}
	view.Crop(part)
	view.Caption = window.Caption(s.Size(), part)
	s.draw(s.console, view, window)
}

func (s *Session) view() *screen.View {
	field := s.game.Field
	view := screen.NewView(field.Position())
	view.AtTerminal = s.console.Edits()
	view.Palette = s.console.Palette
	view.Dotted = field.Modern()
	view.Lost = field.Status() == board.Lost
	if s.reply.odds != nil {
		view.Odds = s.reply.odds.chances
	}
	if hint := s.reply.hint; hint != nil {
		view.Picked = &hint.Square
		view.Advised = true
		view.Clues = hint.Clues
	} else if field.Moved {
		view.Picked = &field.Last
	}
	return view
}

// draw draws the assignment's screen, or the tighter one that lets Expert fit an 80x24 window.
func (s *Session) draw(out io.Writer, view *screen.View, window screen.Window) {
	if !s.game.Field.Modern() {
		s.lent.DrawScreen(out, view)
		return
	}
	s.lent.ClearScreen(out, view.AtTerminal)
	io.WriteString(out, window.Lines(programName+"   "+s.standing()))
	s.lent.DrawGrid(out, view)
	io.WriteString(out, view.Caption+view.Message)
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

// visiblePart is as much of the grid as fits in the window. It finds how many lines go round the
// grid by drawing a screen of just one square, whose column has the longest name.
func (s *Session) visiblePart(view *screen.View, window screen.Window) board.Area {
	size := s.Size()
	if window == screen.Unbounded {
		return size.Whole()
	}
	var frame strings.Builder
	view.Crop(board.Single(board.Square{Col: size.Cols - 1}))
	s.draw(&frame, view, window)
	abovePrompt, _ := window.Prompt(s.lent.Prompt)
	// The one row of the frame stands for the prompt's own line.
	window.Height -= strings.Count(frame.String()+abovePrompt, "\n")
	return window.Fit(size, s.focus, view.Step())
}
