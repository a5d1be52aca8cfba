package check

// This file types at a stranger's game as a patient person would, and keeps what it says.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/internal/words"
)

// A dialect is how a program wants a move typed: one string for each prompt.
type dialect struct {
	lower bool
	parts func(option, column, row string) []string
}

// dialects lists them, the exercise's own first.
func dialects() (all []dialect) {
	for _, parts := range []func(option, column, row string) []string{
		func(option, column, row string) []string { return []string{option, column + row} },
		func(option, column, row string) []string { return []string{option, column, row} },
		func(option, column, row string) []string { return []string{option, row, column} },
		func(option, column, row string) []string { return []string{option, column + " " + row} },
		func(option, column, row string) []string { return []string{option + " " + column + row} },
	} {
		all = append(all, dialect{false, parts}, dialect{true, parts})
	}
	return all
}

const enter = "\r"

// nudges get a program past a wait for a key. Enter alone does nothing to scanf, and N declines another game.
var nudges = []string{"", "N", "", "N"}

var (
	pausePrompt = regexp.MustCompile(`(?i)any key|(press|hit) +(enter|return|a key|space)|to (continue|start|begin)`)
	menuPrompt  = regexp.MustCompile(`(?i)eveal|nmark|option|choice|choose`)

	errNoGrid = errors.New("no grid labelled A-J and 1-10 could be found on its screen")
)

// A driver is one run of a game.
type driver struct {
	process.Terminal
	dialect dialect
	menu    string // the end of the prompt for an option
	asks    string // and of the prompt for a square, once it has been seen
	// These hold lines, by their letters: those of its opening screens, and all that it prints while a game goes on.
	opening, usual map[string]bool

	typed   []string // every input
	printed string   // since the last move began
	nudged  int      // keys that were pressed since then
	screen  []string // as it stood before any of those
}

// open gets from the start of a program to its first menu.
func (d *driver) open() error {
	starters := []string{"", "Y", "1", "S", "", "P"}
	if err := d.press(""); err != nil {
		return err
	}
	for {
		prompt := d.Prompt()
		pausing := pausePrompt.MatchString(prompt) && !menuPrompt.MatchString(prompt)
		hasGrid := findPicture(d.Screen()) != nil
		switch {
		case d.Exited() && len(d.typed) == 0:
			return fault("it exited without asking for anything")
		case hasGrid && !d.Exited() && (!pausing || len(starters) == 0):
			d.menu = d.promptEnd()
			d.learnUsual()
			d.opening = maps.Clone(d.usual)
			return nil
		case d.Exited() || len(starters) == 0:
			return errNoGrid
		}
		if err := d.send(starters[0]); err != nil {
			return doubt(err) // nothing says that it should take these keys
		}
		starters = starters[1:]
	}
}

// doubt keeps the text of an error, but not its weight as evidence.
func doubt(err error) error {
	if !isEvidence(err) {
		return err
	}
	return errors.New(err.Error())
}

func (d *driver) learnUsual() {
	for line := range strings.Lines(d.printed) {
		d.usual[process.Letters(line)] = true
	}
}

// news is the letters of the lines since the last move began that are not part of every screen.
func (d *driver) news() string { return d.apartFrom(d.usual) }

func (d *driver) apartFrom(lines map[string]bool) (letters string) {
	for line := range strings.Lines(d.printed) {
		if !lines[process.Letters(line)] {
			letters += process.Letters(line)
		}
	}
	return letters
}

func (d *driver) promptEnd() string {
	const length = 16
	letters := process.Letters(d.Prompt())
	return letters[max(len(letters)-length, 0):]
}

func (d *driver) atMenu() bool {
	return !d.Exited() && strings.HasSuffix(process.Letters(d.Prompt()), d.menu)
}

func (d *driver) press(keys string) error {
	printed, err := d.Type(keys)
	d.printed += printed
	return err
}

// send types a text. A program that takes single keys gets Enter only if it has done no more than echo them.
func (d *driver) send(text string) error {
	if d.dialect.lower {
		text = strings.ToLower(text)
	}
	d.typed = append(d.typed, text)
	if !d.TakesKeys() {
		return d.press(text + enter)
	}
	row, left := d.Cursor()
	screen := slices.Clone(d.Screen())
	for i := range text {
		if !d.TakesKeys() {
			return d.press(text[i:] + enter)
		}
		if err := d.press(text[i : i+1]); err != nil || d.Exited() {
			return err
		}
	}
	nowRow, nowLeft := d.Cursor()
	above := min(row, len(screen), len(d.Screen()))
	echoed := nowRow == row && (nowLeft == left || strings.EqualFold(nowLeft, left+text)) && slices.Equal(screen[:above], d.Screen()[:above])
	if text == "" || echoed && d.TakesKeys() {
		return d.press(enter)
	}
	return nil
}

// begin starts a new exchange with the given inputs. It stops early if the program turns one down.
func (d *driver) begin(inputs ...string) error {
	d.printed = ""
	d.nudged = 0
	for i, input := range inputs {
		if d.Exited() || i > 1 && d.atMenu() && d.asks != d.menu {
			break
		}
		if i == 1 && d.asks == "" {
			d.asks = d.promptEnd()
		}
		if err := d.send(input); err != nil {
			d.screen = d.Screen()
			return err
		}
	}
	d.screen = d.Screen()
	return nil
}

// nudge presses keys until the menu is back or the program exits, but only a few.
func (d *driver) nudge() error {
	for ; d.nudged < len(nudges) && !d.Exited() && !d.atMenu(); d.nudged++ {
		if err := d.send(nudges[d.nudged]); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) inputs(option string, s board.Square) []string {
	return d.dialect.parts(option, board.ColumnName(s.Col), fmt.Sprint(s.Row+1))
}

// move makes a move, and gets back to the menu if it can.
func (d *driver) move(option string, s board.Square) error {
	if err := d.begin(d.inputs(option, s)...); err != nil {
		return during(option+" "+s.String(), err)
	}
	return during(option+" "+s.String(), d.nudge())
}

// during says what had been typed when something went wrong.
func during(typed string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("after %s %w", typed, err)
}

// evidence is the latest inputs, and the screen that followed them.
func (d *driver) evidence() string {
	const mostInputs, mostLines = 12, 34
	var inputs []string
	typed := d.typed[:len(d.typed)-min(d.nudged, len(d.typed))]
	if len(typed) > mostInputs {
		inputs = append(inputs, "...")
		typed = typed[len(typed)-mostInputs:]
	}
	for _, input := range typed {
		inputs = append(inputs, cmp.Or(input, "(Enter)"))
	}
	screen := d.screen
	if screen == nil {
		screen = d.Screen()
	}
	screen = screen[max(len(screen)-mostLines, 0):]
	return words.Lines("Typed: "+cmp.Or(strings.Join(inputs, ", "), "nothing"), strings.Trim(strings.Join(screen, "\n"), "\n"))
}
