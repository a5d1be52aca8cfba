package drive

// This file types at a game, and keeps what it says.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

const enter = "\r"

// A Run is one run of a game.
type Run struct {
	Start         *Picture // the grid before any move
	Printed       string   // since the last move began
	Query         string   // the prompt that followed the last move, if it was not the menu
	Nudged        int      // keys that were pressed since then
	Declined      bool     // one of them said no to another game
	SkippedSquare bool     // the last move's option led straight back to the menu, with no prompt for a square

	OffersLetters bool // its first screen names R and M

	terminal process.Terminal
	program  *Program
	manual   Manual
	seed     int
	menu     string // the end of the prompt for an option
	asks     string // and of the prompt for a square, once it has been seen
	// These hold lines, by their letters: those of its opening screens, and all that it prints while a game goes on.
	opening, usual map[string]bool

	title map[string]string // the number that was last chosen at each prompt before the game

	typed    []string // every input
	appeared string   // the lines that the last move changed on the screen, if it did not lead back to the menu
	exchange string   // the prompt at which the last move was typed, and all that was printed in answer to it
	screen   []string // as it stood before any key was pressed after that move
}

// Exited reports whether the program has ended.
func (r *Run) Exited() bool { return r.terminal.Exited() }

// Linger gives the program a few seconds to exit by itself, unless it is known to be waiting for input.
func (r *Run) Linger() { r.terminal.Linger() }

// Prompt is the question that the program is waiting at.
func (r *Run) Prompt() string { return r.terminal.Prompt(1 + r.manual.LinesAbove) }

// promptEnd leaves out the start of the prompt, where a score or a message may be.
func (r *Run) promptEnd() string {
	const length = 16
	letters := process.Letters(r.Prompt())
	return letters[max(len(letters)-length*(1+r.manual.LinesAbove), 0):]
}

// AtMenu reports whether the program is asking for an option.
func (r *Run) AtMenu() bool {
	return !r.Exited() && strings.HasSuffix(process.Letters(r.Prompt()), r.menu)
}

// AsksForSquare reports whether the program is asking for a square, in the words that it always uses.
func (r *Run) AsksForSquare() bool {
	return !r.Exited() && !r.AtMenu() && r.promptEnd() == r.asks && !pausePrompt.MatchString(r.Prompt())
}

// HasAskedMore reports whether an option has ever brought a prompt of its own, in any words.
func (r *Run) HasAskedMore() bool { return r.asks != "" && r.asks != r.menu }

// PromptsAlike reports whether the prompt for a square has read the same as the one for an option.
func (r *Run) PromptsAlike() bool { return r.asks == r.menu }

func (r *Run) press(keys string) error {
	printed, err := r.terminal.Type(keys)
	r.Printed += printed
	return err
}

// explained replaces an error by what the program said as it exited, if that says more.
func (r *Run) explained(err error) error {
	if r.Exited() {
		return cmp.Or(r.program.runnable.WhyStopped(r.Printed), err)
	}
	return err
}

// send types a text. A program that takes single keys gets Enter only if it has done no more than echo them.
func (r *Run) send(text string) error {
	t := r.terminal
	r.typed = append(r.typed, text)
	if !t.TakesKeys() {
		return r.press(text + enter)
	}
	row, left := t.Cursor()
	screen := t.Screen()
	for i := range text {
		if !t.TakesKeys() {
			return r.press(text[i:] + enter)
		}
		if err := r.press(text[i : i+1]); err != nil || r.Exited() {
			return err
		}
	}
	nowRow, nowLeft := t.Cursor()
	above := min(row, len(screen), len(t.Screen()))
	sameWords := func(a, b string) bool { return process.Letters(a) == process.Letters(b) } // a timer may have ticked
	echoed := nowRow == row && strings.EqualFold(nowLeft, left+text) && slices.EqualFunc(screen[:above], t.Screen()[:above], sameWords)
	ignored := nowRow == row && nowLeft == left && slices.Equal(screen, t.Screen())
	if text == "" || (echoed || ignored) && t.TakesKeys() {
		return r.press(enter)
	}
	return nil
}

// Begin starts a new exchange with the given inputs. It stops early if the program turns one down.
func (r *Run) Begin(inputs ...string) (err error) {
	r.Printed = ""
	r.appeared = ""
	r.Nudged = 0
	r.Declined = false
	r.SkippedSquare = false
	before := r.terminal.Screen()
	_, prompt := r.terminal.Cursor()
	for i, input := range inputs {
		if err != nil || r.Exited() || i > 1 && r.AtMenu() && r.asks != r.menu {
			break
		}
		if i == 1 && r.asks == "" {
			r.asks = r.promptEnd()
		}
		if i == 1 {
			r.SkippedSquare = r.AtMenu() && r.asks != r.menu
		}
		err = r.send(input)
	}
	r.exchange = prompt + r.Printed
	r.screen = r.terminal.Screen()
	if !r.AtMenu() { // a program that draws only what has changed may print a word in pieces
		isOld := func(line string) bool { return slices.Contains(before, line) }
		r.appeared = strings.Join(lists.Without(r.screen, isOld), "\n")
	}
	return r.explained(err)
}

// nudges get a program past a wait for a key. Enter alone does nothing to scanf.
var nudges = []string{"", "N", "", "N", "", "N"}

// Nudge presses keys until the menu is back or the program exits, but only a few. It declines another game.
func (r *Run) Nudge() error {
	for refusals := 0; r.Nudged < len(nudges) && !r.Exited() && !r.AtMenu(); {
		key := nudges[r.Nudged]
		if ways := waysOut(r.Prompt(), r.terminal.Screen(), r.title[r.promptEnd()]); ways != nil {
			key = ways[refusals%len(ways)]
			refusals++
			r.Declined = true
		}
		r.Nudged++
		if err := r.send(r.manual.Style.Spell(key)); err != nil {
			return UnlessProvoked(err)
		}
	}
	return nil
}

// Order types a move, and says yes if the program asks whether the player is sure.
func (r *Run) Order(action board.Action, s board.Square) error {
	err := r.Begin(r.manual.Inputs(action, s)...)
	r.Query = ""
	if err == nil && !r.Exited() && !r.AtMenu() && !r.saysItIsOver() {
		r.Query = r.Prompt()
	}
	if IsQuestion(r.Query) || r.Query != "" && r.manual.AlwaysAsks && action == board.Reveal {
		r.LearnUsual()
		err = r.Begin(r.manual.Sure)
	}
	return report.During(Name(action, s), err)
}

// Move makes a move, and gets back to the menu if it can.
func (r *Run) Move(action board.Action, s board.Square) error {
	if err := r.Order(action, s); err != nil {
		return err
	}
	return report.During(Name(action, s), r.Nudge())
}

// Picture finds the grid after an exchange that the game should have gone on from.
func (r *Run) Picture(typed string) (*Picture, error) {
	if r.Exited() {
		return nil, report.Fault("after " + typed + " the program exits")
	}
	p := r.program.Find(r.terminal.Screen())
	if p == nil || p.Turned != r.Start.Turned {
		return nil, report.During(typed, ErrNoGrid)
	}
	return p, nil
}

// Symbols reads the squares of that grid.
func (r *Run) Symbols(typed string) (Symbols, error) {
	p, err := r.Picture(typed)
	if err != nil {
		return Symbols{}, err
	}
	return r.manual.Ruler.Read(p, r.program.Size), nil
}

// NumberAt gives the digits that have appeared on a square, with any that have spilt out of it.
func (r *Run) NumberAt(s board.Square) string {
	p := r.program.Find(r.terminal.Screen())
	if p == nil || r.manual.Ruler.Step*r.manual.Ruler.Step == 1 { // with no gap, the next digit is the next square's
		return ""
	}
	spot := r.manual.Ruler.Spot(p, s)
	isPart := func(at int) bool {
		c := p.At(Spot{spot.Line, at})
		return c != r.Start.At(Spot{spot.Line, at}) && (unicode.IsDigit(c) || c == '-' && at == spot.At)
	}
	if !isPart(spot.At) {
		return ""
	}
	from, to := spot.At, spot.At
	for isPart(from - 1) {
		from--
	}
	for isPart(to + 1) {
		to++
	}
	return string(p.lines[spot.Line][from : to+1])
}

// Blank is what this run showed before any move. A program that shows its bombs has another in each run.
func (r *Run) Blank() Symbols { return r.manual.Ruler.Read(r.Start, r.program.Size) }

// Answer is the grid as it stood straight after the last move, even if that ended the game. It may be nil.
func (r *Run) Answer() *Picture {
	if p := r.program.Find(r.screen); p != nil && p.Turned == r.Start.Turned {
		return p
	}
	return nil
}

// Finding backs a verdict with the latest inputs, and the screen that followed them.
func (r *Run) Finding(err error) report.Finding {
	const mostInputs = 12
	var inputs []string
	typed := r.typed[:len(r.typed)-r.Nudged]
	if len(typed) > mostInputs {
		inputs = append(inputs, "...")
		typed = typed[len(typed)-mostInputs:]
	}
	for _, input := range typed {
		inputs = append(inputs, cmp.Or(input, "(Enter)"))
	}
	typing := "Typed: " + cmp.Or(strings.Join(inputs, ", "), "nothing")
	evidence := words.Lines(r.manual.Aim.key(), typing, r.excerpt())
	trial := report.Trial{Typed: slices.Clone(r.typed), Seed: r.seed, Screen: strings.Join(r.terminal.Screen(), "\n"), Said: r.Printed}
	return report.Finding{Err: err, Evidence: evidence, Trial: trial}
}

// excerpt returns the end of the screen, with room for two grids. If the last move printed more than that, it returns the
// start of that output in its place, so that the move and the program's answer are not cut off.
func (r *Run) excerpt() string {
	const linesRoundGrids = 14
	room := 2*r.program.Size.Rows + linesRoundGrids
	lines := r.screen
	if lines == nil {
		lines = r.terminal.Screen()
	}
	if exchange := strings.Split(r.exchange, "\n"); len(lines) > room && len(exchange) > room {
		return strings.ReplaceAll(strings.Join(exchange[:room], "\n"), "\t", "    ") + "\n..."
	}
	return strings.Trim(strings.Join(lines[max(len(lines)-room, 0):], "\n"), "\n")
}
