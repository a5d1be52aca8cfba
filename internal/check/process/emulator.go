package process

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"bombs/internal/board"

	"github.com/hinshun/vt10x"
)

// The size of the screen, which is as large as a game could want.
const (
	screenCols = 120
	screenRows = 60
)

// An emulator turns what a program prints into a screen.
type emulator struct {
	vt     vt10x.Terminal
	widest int
	lines  []string // the screen, or nil if it has changed since it was read
}

// newEmulator makes an emulator that answers a program's questions, such as where the cursor is.
func newEmulator(answers io.Writer) *emulator {
	return &emulator{vt: vt10x.New(vt10x.WithSize(screenCols, screenRows), vt10x.WithWriter(answers))}
}

var (
	code   = regexp.MustCompile("\x1b(\\[[0-9;?]*[@-~]|\\([0B]|[c78=>])")
	number = regexp.MustCompile("[0-9]{3,}")

	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

	errStrangeCodes = errors.New("it sends codes for the screen that the marker cannot follow")
)

// show puts output on the screen, and returns its text with a line end wherever the cursor jumped.
func (e *emulator) show(output string) (text string, err error) {
	defer func() {
		if recover() != nil {
			err = errStrangeCodes
		}
	}()
	// The box-drawing bytes of DOS are not UTF-8, and each must still take one column.
	text = output
	if !utf8.ValidString(text) {
		text = strings.ReplaceAll(string([]rune(text)), string(utf8.RuneError), "|")
	}
	var drawn, plain []byte
	done := 0
	for _, span := range append(code.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		between, code := text[done:span[0]], text[span[0]:span[1]]
		done = span[1]
		drawn = append(drawn, between...)
		plain = append(plain, lineEnds.Replace(between)...)
		if code == "" || strings.HasSuffix(code, "m") { // a colour
			continue
		}
		drawn = append(drawn, withinScreen(code)...)
		if code[1] != '(' {
			plain = append(plain, '\n')
		}
	}
	e.lines = nil
	e.vt.Write(drawn)
	return string(plain), nil
}

// withinScreen cuts a code's distances down to the size of the screen. vt10x would loop over a huge one, or panic.
func withinScreen(code string) string {
	switch {
	case code == "\x1bc": // at a reset, vt10x mixes up its width and its height
		return "\x1b[H\x1b[2J"
	case strings.Contains(code, "?"): // its numbers name modes
		return code
	}
	return number.ReplaceAllStringFunc(code, func(digits string) string {
		n, _ := board.Natural(digits)
		return strconv.Itoa(min(n, screenCols))
	})
}

func (e *emulator) Screen() []string {
	if e.lines != nil {
		return e.lines
	}
	used := 0
	for y := 0; y < screenRows && y <= max(e.vt.Cursor().Y, used)+blankRun; y++ {
		e.lines = append(e.lines, e.line(y))
		if e.lines[y] != "" {
			used = y + 1
		}
	}
	e.lines = e.lines[:used]
	return e.lines
}

// Reading every cell after every key would take most of the marker's time. So a screen is taken to end at
// so many blank lines below the cursor, and a line at so many blanks past the middle and the widest line so far.
const blankRun = 8

func (e *emulator) line(y int) string {
	text := make([]byte, 0, screenCols)
	end := 0
	for x := 0; x < screenCols && x <= max(e.widest, screenCols/2)+blankRun; x++ {
		c := max(e.vt.Cell(x, y).Char, ' ')
		text = utf8.AppendRune(text, c)
		if c != ' ' {
			end = len(text)
			e.widest = max(e.widest, x+1)
		}
	}
	return string(text[:end])
}

func (e *emulator) Cursor() (row int, left string) {
	cursor := e.vt.Cursor()
	cells := make([]rune, cursor.X)
	for x := range cells {
		cells[x] = max(e.vt.Cell(x, cursor.Y).Char, ' ')
	}
	return cursor.Y, string(cells)
}

func (e *emulator) Prompt(lines int) (prompt string) {
	const fewestLetters = 3
	row, line := e.Cursor()
	for y := row; y >= 0 && lines > 0; y-- {
		if y < row {
			line = e.line(y)
		}
		if len(Letters(line)) >= fewestLetters {
			prompt = strings.TrimSpace(line + " " + prompt)
			lines--
		}
	}
	return prompt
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
