package console

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"bombs/internal/files/textfile"
)

// maxTyped bounds the characters in one edited line. readline redraws the whole line for each,
// so a long paste would look like a hang.
const maxTyped = 4096

// deleteKey is what Delete is sent to readline as. Sent as itself, it would end the input on an
// empty line. readline does nothing with this character, and onKey does the deleting.
const deleteKey = string(rune(readline.CharBell))

// editingKeys are the escape sequences that readline is given, each in a form that it knows.
var editingKeys = map[string]string{
	"\x1b[A": "\x1b[A", "\x1b[B": "\x1b[B", "\x1b[C": "\x1b[C", "\x1b[D": "\x1b[D",
	"\x1bOA": "\x1b[A", "\x1bOB": "\x1b[B", "\x1bOC": "\x1b[C", "\x1bOD": "\x1b[D",
	"\x1b[H": "\x1b[H", "\x1bOH": "\x1b[H", "\x1b[1~": "\x1b[H", "\x1b[7~": "\x1b[H",
	"\x1b[F": "\x1b[F", "\x1bOF": "\x1b[F", "\x1b[4~": "\x1b[F", "\x1b[8~": "\x1b[F",
	"\x1bb": "\x1bb", "\x1b[1;5D": "\x1bb", "\x1bf": "\x1bf", "\x1b[1;5C": "\x1bf",
	"\x1bd": "\x1bd", "\x1b\x7f": "\x1b\x7f", "\x1b[3~": deleteKey,
}

// editingControls are the control keys that readline is given. Others, such as Ctrl-Space and
// Ctrl-S, make it hang or swallow a line.
const editingControls = "\x01\x02\x04\x05\x06\b\t\n\x0b\r\x0e\x10\x12\x14\x15\x17\x19\x7f"

// An editor is readline, fed only the keys that it handles well. It is never closed, because Close
// can hang and the terminal is restored without it.
type editor struct {
	terminal *terminal
	words    []string
	read     LineReader
	readline *readline.Instance // made at the first prompt
	resized  func()
	typed    atomic.Int64 // characters sent to the current line
}

func (e *editor) start() (err error) {
	leaveMode := func() error { return nil }
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin:              io.NopCloser(e),
		Stdout:             e,
		Stderr:             e,
		AutoComplete:       e,
		Listener:           readline.FuncListener(onKey),
		EOFPrompt:          "\n",
		FuncMakeRaw:        leaveMode,
		FuncExitRaw:        leaveMode,
		FuncIsTerminal:     func() bool { return true },
		FuncGetWidth:       e.width,
		FuncOnWidthChanged: func(resized func()) { e.resized = resized },
	})
	if err == nil {
		e.terminal.mu.Lock()
		e.terminal.refresh = e.readline.Refresh
		e.terminal.mu.Unlock()
	}
	return err
}

// width is never less than the short prompt needs: readline loops for ever on a narrower line.
func (e *editor) width() int {
	const narrowest = 4
	return max(WindowOf(e.terminal.out).Width, narrowest)
}

func (e *editor) readLine(prompt string) (string, error) {
	if e.readline == nil {
		if err := e.start(); err != nil {
			return "", err
		}
	}
	e.resized()
	line, err := e.read(e.readline, prompt)
	if e.typed.Swap(0) > maxTyped {
		return line, &textfile.BadLine{Cause: fmt.Sprintf("a typed line can have at most %d characters", maxTyped)}
	}
	return strings.Join(strings.FieldsFunc(strings.TrimSpace(line), isOddSpace), " "), err
}

func isOddSpace(c rune) bool { return c != ' ' && unicode.IsSpace(c) }

// Read gives readline one key at a time, so that it holds none that is meant for another prompt.
func (e *editor) Read(p []byte) (int, error) {
	for key := range e.terminal.keys {
		first, _ := utf8.DecodeRuneInString(key)
		switch {
		case key == ctrlL:
			e.terminal.redraw()
		case editingKeys[key] != "":
			return copy(p, editingKeys[key]), nil
		case strings.ContainsRune(editingControls, first):
			return copy(p, key), nil
		case unicode.IsGraphic(first) && e.typed.Add(1) <= maxTyped:
			return copy(p, string(first)), nil
		}
	}
	// The terminal has gone. readline would take a half-typed line as entered, so it is wiped first.
	const wipeLine = "\x05\x15"
	if e.typed.Swap(0) > 0 {
		return copy(p, wipeLine), nil
	}
	return 0, io.EOF
}

func (e *editor) Write(p []byte) (int, error) { return e.terminal.draw(p) }

func onKey(line []rune, cursor int, key rune) ([]rune, int, bool) {
	if string(key) != deleteKey || cursor >= len(line) {
		return nil, 0, false
	}
	return slices.Delete(line, cursor, cursor+1), cursor, true
}

// Do completes the first word of the line, whatever its case.
func (e *editor) Do(line []rune, cursor int) (endings [][]rune, typed int) {
	start := strings.ToLower(strings.TrimLeft(string(line[:cursor]), " "))
	for _, word := range e.words {
		if ending, ok := strings.CutPrefix(word, start); ok {
			endings = append(endings, []rune(ending+" "))
		}
	}
	// readline divides by the number of choices that fit on a line, so there must be room for one.
	const roomForMenu = 20
	if len(endings) > 1 && e.width() < roomForMenu {
		return nil, 0
	}
	return endings, len(start)
}
