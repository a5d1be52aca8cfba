// Package screen holds what the assignment's drawing leaves out: colours, odds, the size of the
// window, and which part of a large board fits in it.
package screen

import "bombs/internal/board"

// Clear moves the cursor to the top left, and wipes the window.
const Clear = "\x1b[H\x1b[2J"

// ClearLine moves the cursor to the start of its line, and wipes the line.
const ClearLine = "\r\x1b[K"

// A Style is the parameters of an ANSI colour code. The zero value is the terminal's own look.
type Style string

// The styles. The colours are mid-tones from the 256-colour table, which can be read on both black
// and white.
const (
	Strong  Style = "1"
	Faint   Style = "38;5;244"
	Band    Style = "38;5;67"
	Mark    Style = "1;38;5;166"
	Danger  Style = "1;38;5;196"
	Fatal   Style = "1;38;5;231;48;5;160"
	Mistake Style = "1;38;5;16;48;5;220"
	Advised Style = "1;38;5;16;48;5;82"
	Clue    Style = "1;38;5;16;48;5;153"
	Inverse Style = "7"
)

// Numbers holds the usual colour of each number: blue, green, red, violet for navy, maroon, teal,
// the terminal's own for black, and grey.
var Numbers = [board.MaxNumber + 1]Style{
	Faint, "1;38;5;33", "1;38;5;28", "1;38;5;160", "1;38;5;99", "1;38;5;131", "1;38;5;30", Strong, "1;38;5;244",
}

// With is both styles at once.
func (s Style) With(other Style) Style {
	if s == "" || other == "" {
		return s + other
	}
	return s + ";" + other
}

// A Palette paints text, or leaves it plain.
type Palette struct{ Colour bool }

// Paint returns text in the given style.
func (p Palette) Paint(style Style, text string) string {
	if !p.Colour || style == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
