package console

import (
	"fmt"
	"strings"
	"time"

	"bombs/internal/board"
)

// A Gesture is a key or a click that works a pointer.
type Gesture struct {
	Move    board.Square // by how much an arrow key moves it
	Play    bool         // Space, Tab or a click
	Marking bool         // it was Tab, or the right button
	Click   *Point
	At      time.Time // when the click was made
}

// A Point is the place of a character in the window, counted from 0 at the top left.
type Point struct{ X, Y int }

// The codes that ask for clicks in the SGR form, and that give the mouse back.
const (
	takeMouse    = "\x1b[?1000h\x1b[?1006h"
	releaseMouse = "\x1b[?1006l\x1b[?1000l"
)

// How the two forms of mouse report start. A terminal that lacks SGR sends three bytes after the old one.
const (
	mouseReport    = "\x1b[<"
	oldMouseReport = "\x1b[M"
)

func isMouse(key string) bool {
	return strings.HasPrefix(key, mouseReport) || strings.HasPrefix(key, oldMouseReport)
}

// The arrow keys, as ReadKey gives them.
const (
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	Right = "\x1b[C"
	Left  = "\x1b[D"
)

var arrows = map[string]board.Square{Up: {Row: -1}, Down: {Row: 1}, Right: {Col: 1}, Left: {Col: -1}}

func gestureOf(stroke keystroke) *Gesture {
	const leftButton, rightButton = 0, 2
	key := stroke.key
	if move, ok := arrows[editingKeys[key]]; ok {
		return &Gesture{Move: move}
	}
	if !stroke.pasted && (key == " " || key == "\t") {
		return &Gesture{Play: true, Marking: key == "\t"}
	}
	var button, x, y int
	_, err := fmt.Sscanf(key, mouseReport+"%d;%d;%dM", &button, &x, &y)
	if err != nil || button != leftButton && button != rightButton {
		return nil
	}
	return &Gesture{Play: true, Marking: button == rightButton, Click: &Point{x - 1, y - 1}, At: stroke.at}
}

// ReadGesture is ReadLine, except that on an empty line it takes a gesture too, if there is an editor.
func (c *Console) ReadGesture(prompt string) (string, *Gesture, error) {
	if c.editor == nil {
		line, err := c.ReadLine(prompt)
		return line, nil, err
	}
	window := WindowOf(c.std.Out)
	c.editor.pointing = true
	c.editor.scrolled = false
	line, err := c.ReadLine(prompt)
	gesture := c.editor.gesture
	c.editor.pointing = false
	c.editor.gesture = nil
	// If the grid may have moved since it was drawn, a click could hit the wrong square. It only draws it again.
	if gesture != nil && gesture.Click != nil && (c.editor.scrolled || window != WindowOf(c.std.Out)) {
		gesture = &Gesture{}
	}
	return line, gesture, err
}

// Bracket draws brackets round some characters of the window, and leaves the cursor where it was.
func (c *Console) Bracket(at Point, width int) {
	fmt.Fprintf(c, "\x1b7\x1b[%d;%dH[\x1b[%dC]\x1b8", at.Y+1, at.X, width)
}
