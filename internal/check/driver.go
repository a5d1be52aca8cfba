package check

// This file types at a stranger's game as a patient person would, and keeps what it says.

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/internal/words"
)

const enter = "\r"

var errNoGrid = errors.New("no grid labelled A-J and 1-10 could be found on its screen")

// A driver is one run of a game.
type driver struct {
	process.Terminal
	manual
	start *picture // the grid before any move
	menu  string   // the end of the prompt for an option
	asks  string   // and of the prompt for a square, once it has been seen
	// These hold lines, by their letters: those of its opening screens, and all that it prints while a game goes on.
	opening, usual map[string]bool

	typed    []string // every input
	printed  string   // since the last move began
	appeared string   // the lines that the move changed on the screen, if it did not lead back to the menu
	nudged   int      // keys that were pressed since then
	declined bool     // one of them said no to another game
	screen   []string // as it stood before any of those
	query    string   // the prompt that followed the last move, if it was not the menu
	spun     bool     // the program has gone round and round

	marks      int   // that have been asked for
	lostByMark error // the fault, if one of them has set off a bomb
}

// open gets from the start of a program to its first menu.
func (d *driver) open() error {
	const mostInputs, mostUnderTheGrid = 24, 3
	if err := d.press(""); err != nil {
		return err
	}
	if d.Exited() {
		return cmp.Or[error](missingLibrary(d.printed), fault("it exited without asking for anything"))
	}
	asked := map[string]int{} // how often each prompt has come
	for !d.Exited() && len(d.typed) < mostInputs {
		prompt, times := d.prompt(), asked[d.promptEnd()]
		d.start = findPicture(d.Screen())
		if d.start != nil && (!comesBeforeTheMenu(prompt) || times >= mostUnderTheGrid) {
			d.menu = d.promptEnd()
			d.learnUsual()
			d.opening = maps.Clone(d.usual)
			return nil
		}
		asked[d.promptEnd()]++
		answers := starters(prompt, d.Screen(), d.ready)
		if times >= len(answers) {
			break
		}
		if err := d.send(answers[times]); err != nil {
			return unlessProvoked(err)
		}
	}
	return errNoGrid
}

// unlessProvoked weighs what followed a key that the program may not have expected.
func unlessProvoked(err error) error {
	if errors.Is(err, process.Deaf) {
		return err
	}
	return doubt(err)
}

func (d *driver) learnUsual() {
	for line := range strings.Lines(d.printed) {
		d.usual[process.Letters(line)] = true
	}
}

// news is the letters of the lines since the last move began that are not part of every screen.
func (d *driver) news() string { return d.apartFrom(d.usual) }

func (d *driver) apartFrom(lines map[string]bool) (news string) {
	for line := range strings.Lines(d.printed + "\n" + d.appeared) {
		if letters := process.Letters(line); !lines[letters] {
			news += letters
		}
	}
	return news
}

func (d *driver) prompt() string { return d.Prompt(1 + d.linesAbove) }

// promptEnd leaves out the start of the prompt, where a score or a message may be.
func (d *driver) promptEnd() string {
	const length = 16
	letters := process.Letters(d.prompt())
	return letters[max(len(letters)-length*(1+d.linesAbove), 0):]
}

func (d *driver) atMenu() bool {
	return !d.Exited() && strings.HasSuffix(process.Letters(d.prompt()), d.menu)
}

// asksForSquare reports whether the program is asking for a square, in the words that it always uses.
func (d *driver) asksForSquare() bool {
	return !d.Exited() && !d.atMenu() && d.promptEnd() == d.asks && !pausePrompt().MatchString(d.prompt())
}

func (d *driver) press(keys string) error {
	printed, err := d.Type(keys)
	d.printed += printed
	d.spun = d.spun || process.IsEndless(err)
	return err
}

// send types a text. A program that takes single keys gets Enter only if it has done no more than echo them.
func (d *driver) send(text string) error {
	d.typed = append(d.typed, text)
	if !d.TakesKeys() {
		return d.press(text + enter)
	}
	row, left := d.Cursor()
	screen := d.Screen()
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
	sameWords := func(a, b string) bool { return process.Letters(a) == process.Letters(b) } // a timer may have ticked
	echoed := nowRow == row && strings.EqualFold(nowLeft, left+text) && slices.EqualFunc(screen[:above], d.Screen()[:above], sameWords)
	ignored := nowRow == row && nowLeft == left && slices.Equal(screen, d.Screen())
	if text == "" || (echoed || ignored) && d.TakesKeys() {
		return d.press(enter)
	}
	return nil
}

// begin starts a new exchange with the given inputs. It stops early if the program turns one down.
func (d *driver) begin(inputs ...string) (err error) {
	d.printed, d.appeared = "", ""
	d.nudged, d.declined = 0, false
	before := d.Screen()
	for i, input := range inputs {
		if err != nil || d.Exited() || i > 1 && d.atMenu() && d.asks != d.menu {
			break
		}
		if i == 1 && d.asks == "" {
			d.asks = d.promptEnd()
		}
		err = d.send(input)
	}
	d.screen = d.Screen()
	if !d.atMenu() { // a program that draws only what has changed may print a word in pieces
		isOld := func(line string) bool { return slices.Contains(before, line) }
		d.appeared = strings.Join(slices.DeleteFunc(slices.Clone(d.screen), isOld), "\n")
	}
	return err
}

// nudges get a program past a wait for a key. Enter alone does nothing to scanf.
var nudges = []string{"", "N", "", "N", "", "N"}

// nudge presses keys until the menu is back or the program exits, but only a few. It declines another game.
func (d *driver) nudge() error {
	for refusals := 0; d.nudged < len(nudges) && !d.Exited() && !d.atMenu(); d.nudged++ {
		key := d.dialect.spell(nudges[d.nudged])
		prompt := d.prompt()
		if againPrompt().MatchString(prompt) {
			refusal := noWords(prompt)
			key = d.dialect.spell(refusal[refusals%len(refusal)])
			refusals++
			d.declined = true
		} else if exit := item(exitItem(), d.Screen()); exit != "" && item(playItem(), d.Screen()) != "" && !pausePrompt().MatchString(prompt) {
			key = exit // it is back at its title
			d.declined = true
		}
		if err := d.send(key); err != nil {
			d.nudged++
			return unlessProvoked(err)
		}
	}
	return nil
}

func (d *driver) inputs(option string, s board.Square) []string {
	column, row := d.aim.at(s)
	return d.dialect.inputs(option, column, row)
}

func (d *driver) saysItIsOver() bool {
	news := d.news()
	return strings.Contains(news, gameOver) || winWords().MatchString(news) || againPrompt().MatchString(d.prompt())
}

// order types a move, and says yes if the program asks whether the player is sure.
func (d *driver) order(option string, s board.Square) error {
	err := d.begin(d.inputs(option, s)...)
	d.query = ""
	if err == nil && !d.Exited() && !d.atMenu() && !d.saysItIsOver() {
		d.query = d.prompt()
	}
	if question().MatchString(d.query) || d.query != "" && d.alwaysAsks && option == "R" {
		d.learnUsual()
		err = d.begin(d.sure)
	}
	return during(option+" "+s.String(), err)
}

// move makes a move, and gets back to the menu if it can.
func (d *driver) move(option string, s board.Square) error {
	if err := d.order(option, s); err != nil {
		return err
	}
	err := d.nudge()
	if option == "M" {
		d.marks++
		// Ten marks may be taken for the player's final answer.
		if d.marks < bombTotal && d.ending() == exploded && (d.Exited() || d.declined) {
			d.lostByMark = fault("after M " + s.String() + " the game is lost, but a mark should never set off a bomb")
			return restsOn(mark)
		}
	}
	return during(option+" "+s.String(), err)
}

// picture finds the grid after an exchange that the game should have gone on from.
func (d *driver) picture(typed string) (*picture, error) {
	if d.Exited() {
		return nil, fault("after " + typed + " the program exits")
	}
	p := findPicture(d.Screen())
	if p == nil {
		return nil, during(typed, errNoGrid)
	}
	return p, nil
}

func (d *driver) view(typed string) (view, error) {
	p, err := d.picture(typed)
	if err != nil {
		return view{}, err
	}
	return d.ruler.read(p), nil
}

// blank is what this run showed before any move. A program that shows its bombs has another in each run.
func (d *driver) blank() view { return d.ruler.read(d.start) }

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
