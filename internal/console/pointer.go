package console

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"bombs/internal/board"
)

// A Gesture is a key or a click that works a pointer.
type Gesture struct {
	Move    board.Square // by how many squares it moves the pointer, at most
	Pages   int          // and by how many screens, downwards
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

// Some keys, as ReadKey gives them.
const (
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	Right = "\x1b[C"
	Left  = "\x1b[D"
	Home  = "\x1b[H"
	End   = "\x1b[F"

	pageUp   = "\x1b[5~"
	pageDown = "\x1b[6~"
)

var movingKeys = map[string]Gesture{
	Up: {Move: board.Square{Row: -1}}, Down: {Move: board.Square{Row: 1}},
	Left: {Move: board.Square{Col: -1}}, Right: {Move: board.Square{Col: 1}},
	Home: {Move: board.Square{Col: -board.MaxSide}}, End: {Move: board.Square{Col: board.MaxSide}},
	pageUp: {Pages: -1}, pageDown: {Pages: 1},
}

// The buttons of a mouse report.
const (
	leftButton  = 0
	rightButton = 2
	wheelUp     = 64
	wheelDown   = 65
)

func gestureOf(stroke keystroke) *Gesture {
	const wheelRows = 3
	key := stroke.key
	if gesture, ok := movingKeys[cmp.Or(editingKeys[key], key)]; ok {
		return &gesture
	}
	if !stroke.pasted && (key == " " || key == "\t") {
		return &Gesture{Play: true, Marking: key == "\t"}
	}
	var button, x, y int
	if _, err := fmt.Sscanf(key, mouseReport+"%d;%d;%dM", &button, &x, &y); err != nil {
		return nil
	}
	switch button {
	case leftButton, rightButton:
		return &Gesture{Play: true, Marking: button == rightButton, Click: &Point{x - 1, y - 1}, At: stroke.at}
	case wheelUp:
		return &Gesture{Move: board.Square{Row: -wheelRows}}
	case wheelDown:
		return &Gesture{Move: board.Square{Row: wheelRows}}
	}
	return nil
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
