package main

// This file draws a game. It changes nothing, and writes only to the io.Writer that it is given.

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/coach"
	"bombs/internal/screen"
)

const (
	title = "Bombs Game"
	// squareStep is the width of a square on the screen: its character and a space.
	squareStep = 2
)

// A picture is everything that one screen shows.
type picture struct {
	grid    *Grid
	message string
	hint    *coach.Hint  // picked out on the grid, if not nil
	odds    board.Odds   // drawn in place of the grid, if not nil
	focus   board.Square // kept in view when the whole grid does not fit
	palette screen.Palette
	window  screen.Window
}

// draw writes one screen: the heading, the grid, and the message that stands above the prompt.
func (p picture) draw(w io.Writer) {
	size := p.grid.kind.Size
	part := p.visiblePart()
	io.WriteString(w, p.heading())
	if p.odds != nil {
		io.WriteString(w, p.palette.HeatMap(p.grid.Position(), p.odds, part))
	} else {
		p.drawGrid(w, part)
	}
	io.WriteString(w, p.window.Caption(size, part)+p.footing())
}

// heading is the assignment's underlined title, or the modern line of title and status.
func (p picture) heading() string {
	g := p.grid
	if !g.modern() {
		return title + "\n" + strings.Repeat("=", len(title)) + "\n\n"
	}
	status := fmt.Sprintf("Bombs left: %d", g.kind.Bombs-g.marks)
	switch {
	case g.Status() == board.Won:
		status = "Bombs left: 0"
	case g.exploded:
		status += "   Bomb hit: " + g.last.String()
	case g.moved:
		status += "   Last move: " + g.last.String()
	}
	return p.window.Lines(title + "   " + status)
}

// footing is what stands between the grid and the prompt.
func (p picture) footing() string {
	if p.grid.modern() {
		return p.window.Lines(p.message)
	}
	return "\n" + p.window.Lines(p.message)
}

// visiblePart is as much of the grid as fits in the window with all that goes round it.
func (p picture) visiblePart() board.Area {
	const borders, prompt = 2, 1
	size, room := p.grid.kind.Size, p.window
	step, labelLines := squareStep, len(board.ColumnName(size.Cols-1))
	if p.odds != nil {
		step, labelLines = screen.HeatStep, 1
	}
	abovePrompt, _ := room.Prompt(optionPrompt)
	room.Height -= strings.Count(p.heading()+p.footing()+abovePrompt, "\n") + labelLines + borders + prompt
	return room.Fit(size, p.focus, step)
}

// drawGrid writes the column labels, then the rows between two borders.
func (p picture) drawGrid(w io.Writer, part board.Area) {
	margin := screen.Margin(p.grid.kind.Size)
	border := strings.Repeat("-", margin) + "+" + strings.Repeat("-", part.Size().Cols*squareStep-1)
	p.drawLabels(w, part, margin)
	fmt.Fprintln(w, border)
	for row := part.From.Row; row <= part.To.Row; row++ {
		label := p.palette.Paint(labelStyle(row == p.picked().Row), fmt.Sprintf("%*d", margin, row+1))
		drawLine(w, label+"|", part, func(col int) string { return p.square(board.Square{Row: row, Col: col}) })
	}
	fmt.Fprintln(w, border)
}

// drawLabels writes the column names. Those of two or three letters are stacked, to be read downwards.
func (p picture) drawLabels(w io.Writer, part board.Area, margin int) {
	for fromEnd := len(board.ColumnName(part.To.Col)); fromEnd > 0; fromEnd-- {
		drawLine(w, strings.Repeat(" ", margin+1), part, func(col int) string {
			name := board.ColumnName(col)
			if len(name) < fromEnd {
				return " "
			}
			style := labelStyle(col == p.picked().Col).With(p.band(col))
			return p.palette.Paint(style, name[len(name)-fromEnd:][:1])
		})
	}
}

// drawLine writes start and then each column's text, with spaces between them but none at the end.
func drawLine(w io.Writer, start string, part board.Area, column func(col int) string) {
	line := []byte(start)
	for col := part.From.Col; col <= part.To.Col; col++ {
		line = append(append(line, column(col)...), ' ')
	}
	fmt.Fprintln(w, strings.TrimRight(string(line), " "))
}

// square is the character of one square, in its colour. A hidden square is a space in the
// assignment's game, and a dot under modern rules.
func (p picture) square(s board.Square) string {
	cell := p.grid.at(s)
	if cell == board.Hidden && !p.grid.modern() {
		cell = ' '
	}
	if !p.palette.Colour {
		return cell.String()
	}
	return p.palette.Paint(p.squareStyle(s, cell), cell.String())
}

// squareStyle chooses a square's colour. Whatever a colour says, the text on the screen says too.
func (p picture) squareStyle(s board.Square, cell board.Cell) screen.Style {
	var style screen.Style
	isPicked := s == p.picked()
	switch {
	case p.hint != nil && isPicked:
		return screen.Advised
	case p.hint != nil && slices.Contains(p.hint.Clues, s):
		return screen.Clue
	case cell == board.Bomb && isPicked:
		return screen.Fatal
	case cell == board.Marked && p.grid.exploded:
		return screen.Mistake
	case cell == board.Bomb:
		style = screen.Danger
	case cell == board.Marked:
		style = screen.Mark
	case cell.Revealed():
		style = screen.Numbers[cell.Number()]
	case cell == board.Hidden:
		style = p.band(s.Col)
	}
	if isPicked {
		return style.With(screen.Inverse)
	}
	return style
}

// picked is the square that stands out, with its labels: a hint's, or else the last move's. Before
// either there is none, and it is off the grid.
func (p picture) picked() board.Square {
	switch {
	case p.hint != nil:
		return p.hint.Square
	case p.grid.moved:
		return p.grid.last
	}
	return board.Square{Row: -1, Col: -1}
}

func labelStyle(isPicked bool) screen.Style {
	if isPicked {
		return screen.Inverse
	}
	return ""
}

// band tints every other five columns, so that the eye can follow one up to its label.
func (p picture) band(col int) screen.Style {
	const bandWidth = 5
	if p.grid.modern() && col/bandWidth%2 == 1 {
		return screen.Band
	}
	return ""
}
