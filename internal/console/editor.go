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
	"bombs/internal/screen"
)

// maxTyped bounds the characters in one edited line. readline redraws the whole line for each,
// so a long paste would look like a hang.
const maxTyped = 4096

// editingKeys are the escape sequences that readline is given, each in a form that it knows.
var editingKeys = map[string]string{
	"\x1b[A": "\x1b[A", "\x1b[B": "\x1b[B", "\x1b[C": "\x1b[C", "\x1b[D": "\x1b[D",
	"\x1bOA": "\x1b[A", "\x1bOB": "\x1b[B", "\x1bOC": "\x1b[C", "\x1bOD": "\x1b[D",
	"\x1b[H": "\x1b[H", "\x1bOH": "\x1b[H", "\x1b[1~": "\x1b[H", "\x1b[7~": "\x1b[H",
	"\x1b[F": "\x1b[F", "\x1bOF": "\x1b[F", "\x1b[4~": "\x1b[F", "\x1b[8~": "\x1b[F",
	"\x1bb": "\x1bb", "\x1b[1;5D": "\x1bb", "\x1bf": "\x1bf", "\x1b[1;5C": "\x1bf",
	"\x1b[1;3D": "\x1bb", "\x1b[1;3C": "\x1bf", altLeft: "\x1bb", altRight: "\x1bf",
	"\x1bd": "\x1bd", altBackspace: altBackspace,
}

// editingControls are the control keys that readline is given. Others, such as Ctrl-Space and
// Ctrl-S, make it hang or swallow a line.
const editingControls = "\x01\x02\x04\x05\x06\b\n\x0b\r\x0e\x10\x12\x15\x17\x19\x7f"

// lineEndKey is harmless whatever readline is doing, so it is sent to carry an edit of our own.
const lineEndKey = string(rune(readline.CharLineEnd))

// An editor is readline, fed only the keys that it handles well. readline panics on a goroutine of
// its own, where nothing can recover, so it must never reach the states in which it does.
//
// Keys go in one at a time: the next waits until readline has said what the last did to the line.
// The editor is never closed, because Close can hang and the terminal is restored without it.
type editor struct {
	terminal *terminal
	words    []string
	readline *readline.Instance // made at the first prompt
	resized  func()

	line    line            // after the last key
	edit    func(line) line // to be done in place of the key that is on its way, or nil
	waiting bool            // a key is on its way
	handled chan struct{}   // readline has dealt with it
	listed  string          // the completions that were last listed for this line

	pointing bool     // an empty line takes gestures
	gesture  *Gesture // that ended the line
	scrolled bool     // the line may have moved the screen up

	muted         atomic.Bool
	width, indent atomic.Int64 // of the window, and of the prompt
}

func (e *editor) start() (err error) {
	leaveMode := func() error { return nil }
	e.handled = make(chan struct{}, 1)
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin:              io.NopCloser(e),
		Stdout:             e,
		Stderr:             e,
		Listener:           e,
		Painter:            e,
		EOFPrompt:          "\n",
		FuncMakeRaw:        leaveMode,
		FuncExitRaw:        leaveMode,
		FuncIsTerminal:     func() bool { return true },
		FuncGetWidth:       e.windowWidth,
		FuncOnWidthChanged: func(resized func()) { e.resized = resized },
	})
	if err == nil {
		e.terminal.mu.Lock()
		e.terminal.refresh = e.readline.Refresh
		e.terminal.mu.Unlock()
	}
	return err
}

func (e *editor) windowWidth() int { return int(e.width.Load()) }

func (e *editor) readLine(prompt string, width int) (string, error) {
	const leastRoom = 2 // readline loops for ever on a line that is no wider than its prompt
	e.width.Store(int64(max(width, len(prompt)+leastRoom)))
	e.indent.Store(int64(len(prompt)))
	if e.readline == nil {
		if err := e.start(); err != nil {
			return "", err
		}
	}
	e.resized()
	e.readline.SetPrompt(prompt)
	text, err := e.readline.Readline()
	e.muted.Store(false)
	if utf8.RuneCountInString(text) > maxTyped {
		return text, &textfile.BadLine{Cause: fmt.Sprintf("a typed line can have at most %d characters", maxTyped)}
	}
	return strings.Join(strings.FieldsFunc(strings.TrimSpace(text), isOddSpace), " "), err
}

func isOddSpace(c rune) bool { return c != ' ' && unicode.IsSpace(c) }

// Read gives readline one key, so that it holds none that is meant for another prompt.
func (e *editor) Read(p []byte) (int, error) {
	if e.waiting {
		<-e.handled
	}
	key := e.nextKey()
	e.waiting = key != ""
	if key == "" {
		return 0, io.EOF
	}
	return copy(p, key), nil
}

// nextKey waits for a key that readline has something to do with, and gives "" at the end of input.
func (e *editor) nextKey() string {
	for stroke := range e.terminal.keys {
		key := stroke.key
		first, _ := utf8.DecodeRuneInString(key)
		e.edit = e.ownEdit(key)
		gesture := gestureOf(stroke)
		switch {
		case e.pointing && gesture != nil && len(e.line.text) == 0:
			e.edit = nil
			e.gesture = gesture
			e.muted.Store(true) // its Enter would scroll the screen
			return "\r"
		case e.pointing && gesture != nil && gesture.Move.Row != 0: // history is on Ctrl-P and Ctrl-N
		case e.edit != nil:
			return lineEndKey
		case key == ctrlL:
			e.terminal.redraw()
		case (key == ctrlW || key == altBackspace) && e.line.isInFirstWord(): // readline would wipe the rest of the line too
			return ctrlU
		case editingKeys[key] != "":
			return editingKeys[key]
		case strings.ContainsRune(editingControls, first):
			return key
		case unicode.IsGraphic(first) && len(e.line.text) <= maxTyped:
			return string(first)
		}
	}
	// The terminal has gone. readline would take a half-typed line as entered, so it is wiped first.
	if len(e.line.text) > 0 {
		e.edit = func(line) line { return line{} }
		return lineEndKey
	}
	return ""
}

// ownEdit gives the edit for a key that readline cannot be trusted with, or nil. Its Delete ends
// the input on an empty line, and its Ctrl-T and its menu of completions lead to panics.
func (e *editor) ownEdit(key string) func(line) line {
	switch key {
	case deleteKey:
		return line.deleted
	case ctrlT:
		return line.transposed
	case "\t":
		return e.complete
	}
	return nil
}

// OnChange is how readline reports the line after each key. It may answer with another line.
func (e *editor) OnChange(text []rune, cursor int, key rune) ([]rune, int, bool) {
	if key == 0 { // a prompt is starting
		return nil, 0, false
	}
	replaced := e.edit != nil || len(text) > maxTyped+1
	if e.edit != nil {
		e.line = e.edit(e.line)
	} else {
		// One character past the limit is kept, to show that the line is too long.
		text = text[:min(len(text), maxTyped+1)]
		e.line = line{text, min(cursor, len(text))}
		e.listed = ""
	}
	text = slices.Clone(e.line.text)
	cursor = e.line.cursor
	if len(text) > 0 || key == readline.CharBckSearch {
		e.noteScrolling(key)
	}
	e.handled <- struct{}{}
	return text, cursor, replaced
}

// complete extends the first word as far as is certain, and lists the choices if that is no further.
func (e *editor) complete(l line) line {
	extended, choices := l.completed(e.words)
	list := strings.Join(choices, "  ") + "\n"
	if len(choices) > 1 && extended.cursor == l.cursor && list != e.listed {
		e.listed = list
		io.WriteString(e.readline, list)
	}
	return extended
}

// Paint moves the cursor to the next row when the line ends at the window's edge. readline counts on
// that, but on Windows does not do it, and so would wipe the row above at the next key.
func (e *editor) Paint(text []rune, _ int) []rune {
	rows := readline.SplitByLine(int(e.indent.Load()), e.windowWidth(), text)
	if len(rows) > 1 && rows[len(rows)-1] == "" {
		return append(slices.Clone(text), ' ', '\b')
	}
	return text
}

// noteScrolling watches for what takes a second row: a search, a list of completions, or a long line.
func (e *editor) noteScrolling(key rune) {
	const widest = 2 // columns for a character
	if key == readline.CharBckSearch || e.listed != "" || widest*(len(e.line.text)+len(screen.ShortPrompt)) > e.windowWidth() {
		e.scrolled = true
	}
}

func (e *editor) Write(p []byte) (int, error) {
	if e.muted.Load() {
		return len(p), nil
	}
	return e.terminal.draw(p)
}
