package drive

// This file types input into a running game, and keeps what the program prints.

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

// A Run is one run of a student's program.
type Run struct {
	Start         *Picture // the grid before any move
	Printed       string   // the output since the last move began
	Question      string   // the prompt that followed the last move, if it was not the menu
	KeysPressed   int      // how many keys SkipPrompts has pressed since the last move
	Declined      bool     // one of those keys turned down another game
	SkippedSquare bool     // the last move's option led straight back to the menu, with no prompt for a square

	OffersLetters bool // its first screen names R and M

	terminal        process.Terminal
	program         *Program
	profile         Profile
	seed            int
	menuPromptEnd   string // the end of the prompt for an option
	squarePromptEnd string // the end of the prompt for a square, once it has been seen
	// These are sets of lines, each reduced to its letters. opening has the lines up to the first menu, and usual also
	// has those that the program prints during an ordinary move.
	opening, usual map[string]bool

	title map[string]string // the number that was last chosen at each prompt before the game

	searched []string // the screen that gridNow last searched
	found    *Picture // the grid that it found there

	typed    []string // every input
	appeared string   // the lines that the last move changed on the screen, if it did not lead back to the menu
	exchange string   // the prompt at which the last move was typed, and all that was printed in answer to it
	screen   []string // the screen straight after the last move, before SkipPrompts pressed any key
}

// Exited reports whether the program has ended.
func (r *Run) Exited() bool { return r.terminal.Exited() }

// WaitForExit gives the program a few seconds to exit by itself, unless it is known to be waiting for input.
func (r *Run) WaitForExit() { r.terminal.WaitForExit() }

// Prompt is the question that the program is waiting at.
func (r *Run) Prompt() string { return r.terminal.Prompt(1 + r.profile.LinesAbove) }

// promptEnd returns the last few letters of the prompt. The start is left out, because it may hold a score or a message
// that changes.
func (r *Run) promptEnd() string {
	const length = 16
	letters := process.Letters(r.Prompt())
	return letters[max(len(letters)-length*(1+r.profile.LinesAbove), 0):]
}

// AtMenu reports whether the program is asking for an option.
func (r *Run) AtMenu() bool {
	return !r.Exited() && strings.HasSuffix(process.Letters(r.Prompt()), r.menuPromptEnd)
}

// AsksForSquare reports whether the program is asking for a square, in the words that it always uses.
func (r *Run) AsksForSquare() bool {
	return !r.Exited() && !r.AtMenu() && r.promptEnd() == r.squarePromptEnd && !pausePrompt.MatchString(r.Prompt())
}

// HasAskedMore reports whether an option has ever brought a prompt of its own, in any words.
func (r *Run) HasAskedMore() bool { return r.squarePromptEnd != "" && !r.PromptsAlike() }

// PromptsAlike reports whether the prompt for a square has read the same as the one for an option.
func (r *Run) PromptsAlike() bool { return r.squarePromptEnd == r.menuPromptEnd }

func (r *Run) press(keys string) error {
	printed, err := r.terminal.Type(keys)
	r.Printed += printed
	return err
}

// withExitReason replaces an error with a better one, if the program has exited and printed an exception or another
// reason.
func (r *Run) withExitReason(err error) error {
	if r.Exited() {
		return cmp.Or(r.program.runnable.WhyStopped(r.Printed), err)
	}
	return err
}

// send types a text and Enter. If the program reads single keys, it presses Enter only if the program ignored the keys
// or merely echoed them.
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

// TypeInputs forgets the output so far, and types each input in turn. It stops early if the program exits, or goes back
// to its menu part of the way through a square.
func (r *Run) TypeInputs(inputs ...string) (err error) {
	r.Printed = ""
	r.appeared = ""
	r.KeysPressed = 0
	r.Declined = false
	r.SkippedSquare = false
	before := r.terminal.Screen()
	_, prompt := r.terminal.Cursor()
	for i, input := range inputs {
		if err != nil || r.Exited() || i > 1 && r.AtMenu() && !r.PromptsAlike() {
			break
		}
		if i == 1 {
			if r.squarePromptEnd == "" {
				r.squarePromptEnd = r.promptEnd()
			}
			r.SkippedSquare = r.AtMenu() && !r.PromptsAlike()
		}
		err = r.send(input)
	}
	r.exchange = prompt + r.Printed
	r.screen = r.terminal.Screen()
	if !r.AtMenu() { // a program that redraws only what has changed may print a word in pieces, so read the screen too
		isOld := func(line string) bool { return slices.Contains(before, line) }
		r.appeared = strings.Join(lists.Without(r.screen, isOld), "\n")
	}
	return r.withExitReason(err)
}

// continueKeys are pressed in turn to get past a wait for a key. N is among them because scanf ignores Enter by itself.
var continueKeys = []string{"", "N", "", "N", "", "N"}

// SkipPrompts presses a few keys, until the menu is back or the program exits. It turns down any offer of another game.
func (r *Run) SkipPrompts() error {
	for refusals := 0; r.KeysPressed < len(continueKeys) && !r.Exited() && !r.AtMenu(); {
		key := continueKeys[r.KeysPressed]
		if ways := declineAnswers(r.Prompt(), r.terminal.Screen(), r.title[r.promptEnd()]); ways != nil {
			key = ways[refusals%len(ways)]
			refusals++
			r.Declined = true
		}
		r.KeysPressed++
		if err := r.send(r.profile.Style.Spell(key)); err != nil {
			return InconclusiveAfterGuess(err)
		}
	}
	return nil
}

// TypeMove types a move, and answers yes if the program asks for confirmation.
func (r *Run) TypeMove(action board.Action, s board.Square) error {
	err := r.TypeInputs(r.profile.Inputs(action, s)...)
	r.Question = ""
	if err == nil && !r.Exited() && !r.AtMenu() && !r.saysItIsOver() {
		r.Question = r.Prompt()
	}
	if IsQuestion(r.Question) || r.Question != "" && r.profile.AlwaysAsks && action == board.Reveal {
		r.RememberAsUsual()
		err = r.TypeInputs(r.profile.YesAnswer)
	}
	return report.After(Name(action, s), err)
}

// Move types a move, and then presses keys to get back to the menu, if it can.
func (r *Run) Move(action board.Action, s board.Square) error {
	if err := r.TypeMove(action, s); err != nil {
		return err
	}
	return report.After(Name(action, s), r.SkipPrompts())
}

// Picture returns the grid on the screen, at a time when the game should be going on. It is a fault if the program has
// exited. The text typed names the last input, for use in an error.
func (r *Run) Picture(typed string) (*Picture, error) {
	if r.Exited() {
		return nil, report.Fault("after " + typed + " the program exits")
	}
	p := r.gridNow()
	if p == nil || p.Turned != r.Start.Turned {
		return nil, report.After(typed, ErrNoGrid)
	}
	return p, nil
}

// gridNow returns the grid on the screen, or nil. The search is slow, so it is repeated only if the screen has changed.
func (r *Run) gridNow() *Picture {
	if screen := r.terminal.Screen(); !slices.Equal(screen, r.searched) {
		r.searched = screen
		r.found = r.program.Find(screen)
	}
	return r.found
}

// Symbols is like Picture, but returns the character on each square.
func (r *Run) Symbols(typed string) (Symbols, error) {
	p, err := r.Picture(typed)
	if err != nil {
		return Symbols{}, err
	}
	return r.profile.Geometry.Read(p, r.program.Size), nil
}

// NumberAt returns the number that has appeared on a square, including any digits that overflow it. It returns "" if
// there is none, or if the squares have no gaps between them.
func (r *Run) NumberAt(s board.Square) string {
	p := r.gridNow()
	if p == nil || r.profile.Geometry.Step*r.profile.Geometry.Step == 1 { // with no gap, the next digit is the next square's
		return ""
	}
	spot := r.profile.Geometry.Spot(p, s)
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

// StartingSymbols returns what each square showed before any move in this run. That differs between runs if the program
// shows its bombs.
func (r *Run) StartingSymbols() Symbols { return r.profile.Geometry.Read(r.Start, r.program.Size) }

// GridAfterMove returns the grid as it was straight after the last move, even if that ended the game. It returns nil if
// there was none.
func (r *Run) GridAfterMove() *Picture {
	if p := r.program.Find(r.screen); p != nil && p.Turned == r.Start.Turned {
		return p
	}
	return nil
}

// Finding returns a verdict with its evidence: the latest inputs, and the screen that followed them.
func (r *Run) Finding(err error) report.Finding {
	const mostInputs = 12
	var inputs []string
	typed := r.typed[:len(r.typed)-r.KeysPressed]
	if len(typed) > mostInputs {
		inputs = append(inputs, "...")
		typed = typed[len(typed)-mostInputs:]
	}
	for _, input := range typed {
		inputs = append(inputs, cmp.Or(input, "(Enter)"))
	}
	typing := "Typed: " + cmp.Or(strings.Join(inputs, ", "), "nothing")
	evidence := words.Lines(r.profile.Correction.key(), typing, r.excerpt())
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
	start := max(len(lines)-room, 0)
	for at := start - 1; at >= max(start-r.program.Size.Rows-1, 0); at-- { // do not start in the middle of a grid
		if r.program.gridAt(lines[at:]) != nil {
			start = at
			break
		}
	}
	return strings.Trim(strings.Join(lines[start:], "\n"), "\n")
}
