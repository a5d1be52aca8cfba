package screen

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"bombs/internal/board"
)

// A Window is room to draw in, measured in characters.
type Window struct{ Width, Height int }

// Unbounded is the window of a transcript, which everything fits.
var Unbounded = Window{math.MaxInt32, math.MaxInt32}

// Wrap breaks text into lines that fit, at spaces where it can. No text gives no lines.
func (w Window) Wrap(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		rest := []rune(strings.TrimSuffix(line, "\n"))
		for len(rest) > w.Width {
			end := w.Width
			for end > 0 && rest[end] != ' ' {
				end--
			}
			next := end + 1
			if end == 0 {
				end, next = w.Width, w.Width
			}
			lines = append(lines, string(rest[:end]))
			rest = rest[next:]
		}
		lines = append(lines, string(rest))
	}
	return lines
}

// Lines is the wrapped text, with a line end after each line.
func (w Window) Lines(text string) string {
	return strings.Join(append(w.Wrap(text), ""), "\n")
}

// ShortPrompt fits any window.
const ShortPrompt = "> "

// Prompt splits a prompt into lines that stand above the cursor, and what stands beside it. The line
// editor repeats a prompt that fills the line on every key, so such a prompt goes above.
func (w Window) Prompt(prompt string) (above, beside string) {
	const roomToType = 8
	if len(prompt)+roomToType > w.Width && prompt != ShortPrompt {
		return w.Lines(strings.TrimSpace(prompt)), ShortPrompt
	}
	return "", prompt
}

const narrowestMargin = len("10")

// Margin is the width of the row labels of a board.
func Margin(z board.Size) int { return max(len(strconv.Itoa(z.Rows)), narrowestMargin) }

// Fit chooses the part of a board to draw, when each square takes step characters. If that is not
// the whole board, it is centred on focus, leaves a line for Caption, and is at least one square.
func (w Window) Fit(z board.Size, focus board.Square, step int) board.Area {
	cols := min(max((w.Width-Margin(z)-1)/step, 1), z.Cols)
	if cols == z.Cols && z.Rows <= w.Height {
		return z.Whole()
	}
	rows := min(max(w.Height-1, 1), z.Rows)
	from := board.Square{
		Row: min(max(focus.Row-rows/2, 0), z.Rows-rows),
		Col: min(max(focus.Col-cols/2, 0), z.Cols-cols),
	}
	return board.Span(from, board.Square{Row: from.Row + rows - 1, Col: from.Col + cols - 1})
}

// CaptionStart is how a Caption begins.
const CaptionStart = "Showing "

// Caption is the line that goes under part of a board, or "" if the part is the whole. It
// names the command that moves the view, if there is one.
func (w Window) Caption(z board.Size, part board.Area, command string) string {
	if part == z.Whole() {
		return ""
	}
	advice := " To see another part: " + command + " SQUARE."
	caption := fmt.Sprintf("%s%s of %s.", CaptionStart, part, z)
	if command != "" && len(caption+advice) <= w.Width {
		caption += advice
	}
	return w.Wrap(caption)[0] + "\n"
}
