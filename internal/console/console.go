// Package console is the game's side of a conversation, with a person at a terminal or with a
// script on a pipe. It hides the difference, and puts the terminal back on every way out.
package console

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"golang.org/x/term"

	"bombs/internal/files/textfile"
	"bombs/internal/screen"
	"bombs/internal/words"
)

// ColourMode says when to use colour.
type ColourMode string

// The values of --color. The zero value means the same as auto.
const (
	auto   ColourMode = "auto"
	always ColourMode = "always"
	never  ColourMode = "never"
)

// ColourModes lists the values of --color.
var ColourModes = []ColourMode{auto, always, never}

// Palette is the palette for output that does, or does not, go to a capable terminal.
func (m ColourMode) Palette(capable bool) screen.Palette {
	return screen.Palette{Colour: m == always || m != never && capable && os.Getenv("NO_COLOR") == ""}
}

// A Form is a kind of conversation.
type Form int

// The forms.
const (
	Screen Form = iota // for a person, with a line editor where the terminal allows one
	Speech             // for a screen reader: no escape codes, so no line editor either
	JSON               // for a bot: no prompts, no echo, and a terminal is treated as a pipe
)

// Options says what kind of conversation is wanted.
type Options struct {
	Form     Form
	Colour   ColourMode
	Quick    bool // a line may be bare squares, and a line editor takes the mouse too
	LastOnly bool // hold back all output, and drop it at each new page
}

// A Console prints screens and reads answers. A failure to write is reported by the next read, or
// by Flush.
type Console struct {
	*bufio.Writer
	Options
	Palette screen.Palette
	Words   []string // that Tab completes at the next prompt
	// AtTerminal is true when input and output are both terminals, and Attended when that is taken
	// to mean that a person is there.
	AtTerminal, Attended bool

	std      Streams
	lines    *textfile.Reader // not used when there is an editor
	terminal *terminal        // nil unless Attended
	busy     *Busy            // the same
	editor   *editor
	warnings []string
	held     *bytes.Buffer // the latest page, if only the last is wanted
	edited   int           // lines
}

// Open opens a console on the given streams. Until Start is called, its form can still change from Screen
// to Speech.
func Open(std Streams, options Options) *Console {
	c := &Console{std: std, Options: options}
	out, outOK := asTerminal(std.Out)
	c.AtTerminal = IsKeyboard(std.In) && outOK
	c.Attended = c.AtTerminal && c.Form != JSON
	output := std.Out
	if c.Attended {
		c.terminal = newTerminal(std.In.(*os.File), out, std.Guard)
		c.busy = c.terminal.busy
		c.busy.Start()
		output = c.terminal
		c.std.In = c.terminal
	}
	if options.LastOnly && !c.AtTerminal {
		c.held = new(bytes.Buffer)
		output = c.held
	}
	c.Writer = bufio.NewWriterSize(output, textfile.MaxCommand)
	c.lines = textfile.NewReader(flushFirst{c}, textfile.MaxCommand)
	return c
}

// Start begins the conversation, with a line editor if there can be one.
func (c *Console) Start() {
	if c.Attended && c.Form == Screen && IsCapable(c.std.Out) {
		c.terminal.modesOn, c.terminal.modesOff = markPastes, unmarkPastes
		if c.Quick {
			c.terminal.modesOn += takeMouse
			c.terminal.modesOff += releaseMouse
		}
		if c.terminal.goRaw() == nil {
			c.editor = &editor{terminal: c.terminal}
		}
	}
	c.Palette = c.Colour.Palette(c.editor != nil)
}

// flushFirst sends pending output just before input is waited for, and no sooner.
type flushFirst struct{ c *Console }

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.c.Flush(); err != nil {
		return 0, err
	}
	return f.c.std.In.Read(p)
}

func asTerminal(w io.Writer) (*os.File, bool) {
	file, ok := w.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd()))
}

// IsKeyboard reports whether r is a terminal.
func IsKeyboard(r io.Reader) bool {
	file, ok := r.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// IsCapable reports whether w is a terminal that obeys escape codes.
func IsCapable(w io.Writer) bool {
	file, ok := asTerminal(w)
	return ok && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// WindowOf is the size of the terminal that w goes to. One that does not say is taken as 80x24.
func WindowOf(w io.Writer) screen.Window {
	if file, ok := asTerminal(w); ok {
		if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 && height > 0 {
			return screen.Window{Width: width, Height: height}
		}
	}
	return screen.Window{Width: 80, Height: 24}
}

// Window is the room that the next screen has, above any warnings. A transcript has no bounds.
func (c *Console) Window() screen.Window {
	if c.editor == nil {
		return screen.Unbounded
	}
	window := WindowOf(c.std.Out)
	for _, warning := range c.warnings {
		window.Height -= len(window.Wrap(warning))
	}
	return window
}

// Edits reports whether there is a line editor, and so a terminal that obeys escape codes.
func (c *Console) Edits() bool { return c.editor != nil }

// NewPage marks the start of a screen, from which a suspended game is drawn again.
func (c *Console) NewPage() {
	if c.editor != nil {
		c.Flush()
		c.terminal.newPage()
	} else if c.held != nil {
		c.Flush()
		c.held.Reset()
	}
}

// Finish sends the last of the output.
func (c *Console) Finish() error {
	c.showWarnings()
	err := c.Flush()
	if c.held != nil {
		_, err = c.held.WriteTo(c.std.Out)
	}
	return err
}

// LineNumber is the number of the last line that was read.
func (c *Console) LineNumber() int {
	if c.editor != nil {
		return c.edited
	}
	return c.lines.Number()
}

// LeftOver reads a script's next line without a prompt, and reports whether there was one.
func (c *Console) LeftOver() (string, bool) {
	line, err := c.nextLine()
	_, bad := errors.AsType[*textfile.BadLine](err)
	return line, err == nil || bad
}

// Warn holds diagnostics until the next prompt, where clearing the screen cannot wipe them unread.
func (c *Console) Warn(warnings ...string) {
	for _, warning := range warnings {
		c.warnings = append(c.warnings, words.Visible(warning))
	}
}

// Tell prints a diagnostic now. It may be called from any goroutine, and so does not flush.
func (c *Console) Tell(text string) {
	c.busy.Stop()
	io.WriteString(c.std.Err, text)
}

// showWarnings prints the warnings that are being held.
func (c *Console) showWarnings() {
	warnings := c.warnings
	c.warnings = nil
	for _, warning := range warnings {
		c.Flush()
		c.Tell(c.Window().Lines(warning))
	}
}

// ReadLine prompts for a line and returns it without the spaces around it. Comments and blank
// lines are skipped in a script. The error is io.EOF at the end of input, and a *textfile.BadLine
// for a line that cannot be used.
func (c *Console) ReadLine(prompt string) (string, error) {
	c.busy.Stop()
	defer c.busy.Start()
	c.showWarnings()
	if c.editor != nil {
		return c.edit(prompt)
	}
	if c.Form == JSON {
		prompt = ""
	}
	if _, err := c.WriteString(prompt); err != nil {
		return "", err
	}
	line, err := c.nextLine()
	_, bad := errors.AsType[*textfile.BadLine](err)
	switch {
	case c.Form == JSON:
	case err != nil && !bad:
		c.WriteByte('\n')
	case c.Attended: // the terminal has echoed it
	case bad:
		c.WriteString(words.Clip(line) + "\n")
	default:
		c.WriteString(words.Visible(line) + "\n")
	}
	return line, err
}

// nextLine skips a script's blank lines and comments. From a person, a blank line is an answer too.
func (c *Console) nextLine() (string, error) {
	for {
		line, err := c.lines.Line()
		if err != nil || c.Attended || line != "" && !textfile.IsComment(line) {
			return line, err
		}
	}
}

func (c *Console) edit(prompt string) (string, error) {
	window := c.Window()
	above, prompt := window.Prompt(prompt)
	c.WriteString(above)
	if err := c.Flush(); err != nil {
		return "", err
	}
	c.edited++
	c.editor.words = c.Words
	return c.editor.readLine(prompt, window.Width)
}

// ReadKey prompts for one key and returns it. A script is not waited for, and gives "".
func (c *Console) ReadKey(prompt string) (key string, err error) {
	c.busy.Stop()
	defer c.busy.Start()
	c.showWarnings()
	c.WriteString(prompt)
	defer c.Flush()
	defer c.WriteByte('\n')
	if !c.Attended {
		return "", nil
	}
	if c.editor == nil {
		if err := c.terminal.goRaw(); err != nil {
			return "", err
		}
		defer c.terminal.restore()
	}
	if err := c.Flush(); err != nil {
		return "", err
	}
	return c.terminal.nextKey()
}
