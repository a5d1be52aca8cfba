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

// An emulator is a terminal emulator. It turns a program's output into the screen that a person would see.
type emulator struct {
	vt     vt10x.Terminal
	widest int
	lines  []string // the screen, or nil if it has changed since it was read
}

// newEmulator returns an emulator that writes to answers when a program asks the terminal something, such as where the
// cursor is.
func newEmulator(answers io.Writer) *emulator {
	return &emulator{vt: vt10x.New(vt10x.WithSize(screenCols, screenRows), vt10x.WithWriter(answers))}
}

var (
	code   = regexp.MustCompile("\x1b(\\[[0-9;?]*[@-~]|\\([0B]|[c78=>])")
	number = regexp.MustCompile("[0-9]{3,}")

	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

	errStrangeCodes = errors.New("it sends codes for the screen that the marker cannot follow")
)

// show draws output on the screen. It returns the same output as plain text, with a line end wherever an escape code
// moved the cursor.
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

// withinScreen limits the numbers in an escape code to the size of the screen. With a huge number, vt10x would loop for
// a long time, or panic.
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

// blankRun saves time, since reading every cell after every key would be the marker's slowest job. Reading stops this
// many blank lines below the cursor and the last text. On each line it stops this many columns past the middle of the
// screen and the widest line so far.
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

// Letters returns only the letters of a text, in capitals. It sees every line of output, so ASCII takes a short cut.
func Letters(text string) string {
	letters := make([]byte, 0, len(text))
	for _, c := range text {
		switch {
		case 'a' <= c && c <= 'z':
			letters = append(letters, byte(c-'a'+'A'))
		case c >= 'A' && unicode.IsLetter(c):
			letters = utf8.AppendRune(letters, unicode.ToUpper(c))
		}
	}
	return string(letters)
}
