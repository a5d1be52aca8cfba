package process

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hinshun/vt10x"
)

// screenSide is both the width and the height, because vt10x mixes them up when it is reset.
const screenSide = 128

// An emulator turns what a program prints into a screen.
type emulator struct {
	vt    vt10x.Terminal
	lines []string // the screen, or nil if it has changed since it was read
}

func newEmulator() *emulator { return &emulator{vt: vt10x.New(vt10x.WithSize(screenSide, screenSide))} }

var (
	colourCode = regexp.MustCompile("\x1b(\\[[0-9;]*m|\\([0B])")
	otherCode  = regexp.MustCompile("\x1b(\\[[0-9;?]*[@-~]|[c78=>])|\r")
	hugeCount  = regexp.MustCompile("\x1b\\[[0-9]{5,}") // vt10x would loop that many times
)

// show puts output on the screen, and returns its text with a line end wherever the cursor jumped.
func (e *emulator) show(output []byte) (text string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("terminal emulator: %v", cause)
		}
	}()
	// The box-drawing bytes of DOS are not UTF-8, and each must still take one column.
	text = string([]rune(string(output)))
	text = strings.ReplaceAll(text, string(utf8.RuneError), "|")
	e.lines = nil
	e.vt.Write([]byte(hugeCount.ReplaceAllLiteralString(text, "\x1b[9999")))
	return otherCode.ReplaceAllString(colourCode.ReplaceAllString(text, ""), "\n"), nil
}

func (e *emulator) Screen() []string {
	if e.lines != nil {
		return e.lines
	}
	// Reading every cell after every key would take most of the marker's time.
	const blankRun = 8
	row := make([]rune, screenSide)
	used := 0
	for y := 0; y < screenSide && y <= max(e.vt.Cursor().Y, used)+blankRun; y++ {
		for x := range row {
			row[x] = max(e.vt.Cell(x, y).Char, ' ')
		}
		end := len(row)
		for end > 0 && row[end-1] == ' ' {
			end--
		}
		e.lines = append(e.lines, string(row[:end]))
		if end > 0 {
			used = y + 1
		}
	}
	e.lines = e.lines[:used]
	return e.lines
}

func (e *emulator) Cursor() (row int, left string) {
	cursor := e.vt.Cursor()
	cells := make([]rune, cursor.X)
	for x := range cells {
		cells[x] = max(e.vt.Cell(x, cursor.Y).Char, ' ')
	}
	return cursor.Y, string(cells)
}

func (e *emulator) Prompt() string {
	const fewestLetters = 3
	row, left := e.Cursor()
	screen := e.Screen()
	for _, line := range slices.Backward(append(slices.Clone(screen[:min(row, len(screen))]), left)) {
		if len(Letters(line)) >= fewestLetters {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// Letters is the letters of a text in capitals, and nothing else.
func Letters(text string) string {
	return strings.Map(func(c rune) rune {
		if !unicode.IsLetter(c) {
			return -1
		}
		return unicode.ToUpper(c)
	}, text)
}
