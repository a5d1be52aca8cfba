package session

// This file lays out one screen, so that the grid, the message and the prompt all fit in the window.

import (
	"fmt"
	"strings"
	"time"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/screen"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

// programName is the title of a modern game's screen, and the first words for a screen reader.
const programName = "Bombs Game"

const morePrompt = " (Enter for more)"

// A frame is one screen that is being laid out.
type frame struct {
	scene
	viewport  *viewport
	size      board.Size
	window    screen.Window
	view      screen.View
	below     string // the message under the grid, as whole lines
	bare      bool   // the title and the blank lines are left out, to make room for rows
	noBorders bool   // the grid's top and bottom borders are left out too
}

func (v *viewport) newFrame(sc scene) frame {
	field := sc.game.Field
	f := frame{scene: sc, viewport: v}
	f.size = field.Kind.Size
	f.window = v.console.Window()
	view := screen.NewView(f.size)
	view.Palette = v.console.Palette
	view.Dotted = field.Modern()
	view.Lost = field.Status() == board.Lost
	view.Odds = sc.Odds
	account := sc.Why
	if sc.Hint != nil {
		account = &sc.Hint.Account
	}
	if sc.Nudge != nil {
		view.Clues = sc.Nudge.Clues
	}
	switch {
	case account != nil:
		view.Picked = &account.Square
		view.Advised = true
		view.Clues = account.Clues
	case v.hasPointer && field.Status() == board.Playing:
		view.Picked = &v.pointer
	case field.Moved:
		view.Picked = &field.Last
	}
	f.view = view
	return f
}

// picture draws the grid. The assignment's own drawing is used wherever it can show what is wanted.
func (f *frame) picture() string {
	field := f.game.Field
	position := field.Position()
	switch {
	case f.view.IsClassic():
		return f.view.AddColour(f.viewport.drawGrid(field.Grid()), position.Cells)
	case field.Modern() && field.Status() == board.Won:
		return f.view.DrawGrid(withBombsMarked(position))
	}
	return f.view.DrawGrid(position.Cells)
}

// compose returns a whole screen, given the text of the grid. A classic game has the assignment's layout. A modern game
// has a more compact one, so that Expert fits an 80x24 window.
func (f *frame) compose(picture string) string {
	if f.game.Field.Modern() {
		return f.window.Lines(programName+"   "+f.standing()+f.clock()+f.rank()) + picture + f.below
	}
	if f.bare {
		return picture + f.below
	}
	return f.viewport.drawScreen(picture, strings.TrimSuffix(f.below, "\n"))
}

// withBombsMarked returns the cells of a won game, with a mark on every hidden square.
func withBombsMarked(won board.Position) [][]board.Cell {
	cells := board.Table[board.Cell](won.Size)
	for s := range won.Size.Whole().Squares() {
		cells[s.Row][s.Col] = board.Marked
		if won.At(s).Revealed() {
			cells[s.Row][s.Col] = won.At(s)
		}
	}
	return cells
}

// textAlone returns the screen for a text that leaves too little room for the grid.
func (f *frame) textAlone() string {
	return f.window.Lines(words.Lines(f.message(f.text), "Press Enter to see the grid again."))
}

func (f *frame) clearing() string {
	if f.viewport.console.Edits() {
		return screen.Clear
	}
	return "\n"
}

// standing returns the part of a modern game's top line that gives the bombs left and the last move.
func (f *frame) standing() string {
	field := f.game.Field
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

// clock returns the part of the top line that gives the time of the last move. It is "" in a pipe, so that transcripts
// can be compared.
func (f *frame) clock() string {
	if !f.viewport.console.Attended {
		return ""
	}
	return fmt.Sprintf("   Time: %d s", f.game.Moves.Elapsed()/time.Second)
}

func (f *frame) rank() string {
	if f.unranked {
		return "   Game unranked"
	}
	return ""
}

// roomForRows is the part of the window that is left for the rows of the grid, once all else is drawn.
func (f *frame) roomForRows() screen.Window {
	const promptLine = 1
	abovePrompt, _ := f.window.Prompt(f.prompt)
	room := f.window
	room.Height -= strings.Count(f.compose("")+abovePrompt, "\n") + promptLine + 2*f.borderHeight() + f.view.NameHeight(f.size.Cols-1)
	return room
}

func (f *frame) borderHeight() int {
	if f.noBorders {
		return 0
	}
	return 1
}

// dropDecoration makes room for the rows of a classic game in a short window. The title and the blank lines go first.
// The borders follow, unless there is a line to spare: a second prompt would scroll the column letters away.
func (f *frame) dropDecoration() {
	f.bare = false
	f.noBorders = false
	if f.game.Field.Modern() || f.roomForRows().Height >= f.size.Rows {
		return
	}
	f.bare = true
	f.noBorders = f.roomForRows().Height <= f.size.Rows && f.size.Rows < f.window.Height
}

// fit sets the message under the grid, and returns the part of the grid that then fits in the window.
func (f *frame) fit(text string) board.Area {
	f.below = f.window.Lines(f.message(text))
	if f.window == screen.Unbounded {
		return f.size.Whole()
	}
	f.dropDecoration()
	room := f.roomForRows()
	part := room.Fit(f.size, f.viewport.focus, f.view.Step())
	if !f.viewport.hasPointer || f.lines != nil && !f.repeated {
		return part
	}
	// The view stays where it was if it can, or the grid would jump from under the mouse.
	if before := f.viewport.drawn; before.step > 0 {
		half := part.Size().Centre()
		corner := before.part.From
		part = room.Fit(f.size, board.Square{Row: corner.Row + half.Row, Col: corner.Col + half.Col}, f.view.Step())
	}
	return part.Holding(f.viewport.pointer)
}

// crop sets the part of the grid that is drawn, and the caption under it.
func (f *frame) crop(part board.Area) {
	command := f.lookWith
	if f.Odds != nil {
		command = "odds"
	}
	f.view.Part = part
	f.view.Caption = f.window.Caption(f.size, part, command)
}

// locate returns where the grid is in the text of a screen, for the pointer and the mouse. It returns the zero value if
// the screen is so long that it will scroll.
func (f *frame) locate(picture, text string) drawing {
	if strings.Count(text, "\n") >= f.window.Height {
		return drawing{}
	}
	above, _, _ := strings.Cut(text, picture)
	top := strings.Count(above, "\n") + f.view.NameHeight(f.view.Part.To.Col) + f.borderHeight()
	return drawing{part: f.view.Part, corner: console.Point{X: f.view.Margin + len("|"), Y: top}, step: f.view.Step()}
}

// firstPage splits an explanation into pages. It returns the text of as many lines as fit while every square that they
// name is in view, and the remaining lines.
func (f *frame) firstPage(lines []coach.Line) (text string, rest []coach.Line) {
	for n := min(len(lines), max(f.window.Height, 1)); n > 0; n-- {
		text = coach.Join(lines[:n], "\n")
		if n < len(lines) {
			text += morePrompt
			rest = lines[n:]
		}
		if f.showsAllOf(text, lines[:n]) {
			break
		}
	}
	return text, rest
}

// showsAllOf centres the view on the squares that some lines name, and reports whether those squares all fit in the
// window with the text.
func (f *frame) showsAllOf(text string, lines []coach.Line) bool {
	var squares []board.Square
	for _, line := range lines {
		squares = append(squares, line.Squares...)
	}
	if len(squares) == 0 {
		return true
	}
	bounds := board.Single(squares[0])
	for _, s := range squares {
		bounds = bounds.Including(s)
	}
	f.viewport.focus = bounds.Centre()
	part := f.fit(text)
	// A number means little unless the rows above and below it are in view too.
	const fewestRows = 5
	rowsNeeded := min(bounds.Size().Rows+2, fewestRows, f.size.Rows)
	return part.Contains(bounds.From) && part.Contains(bounds.To) && part.Size().Rows >= rowsNeeded
}
