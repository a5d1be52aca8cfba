package check

// This file marks a Bombs program, and holds the checks that need no whole game.

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/internal/words"
)

// A bombsMarker is what is known of one program.
type bombsMarker struct {
	*sheet
	host    *process.Host
	command process.Command

	// These are set before learnt is closed.
	learnt  chan struct{}
	stuck   error // why the program cannot be worked, or nil
	dialect dialect
	ruler   ruler
	blank   view
	cross   rune // what it draws for a mark

	games gameLog
}

func markBombs(host *process.Host, command process.Command, s *sheet) error {
	m := &bombsMarker{sheet: s, host: host, command: command, learnt: make(chan struct{})}
	var jobs sync.WaitGroup
	jobs.Go(m.playGames)
	m.stuck = m.learn()
	close(m.learnt)
	if m.stuck == nil {
		for name, run := range map[Name]func(*driver) error{
			badOption: m.onTrial(checkOptions), badRange: m.onTrial(checkRanges), quit: m.onTrial(checkQuit),
			lose: m.checkLoss, earlyWin: m.checkMarkingAll,
		} {
			jobs.Go(func() {
				evidence, err := m.run(run)
				m.note(name, err, evidence)
			})
		}
	}
	jobs.Wait()
	if m.stuck == nil {
		m.judgeGames()
	}
	return m.stuck
}

// launch starts the program. The driver must be closed, unless it is nil.
func (m *bombsMarker) launch() (*driver, error) {
	terminal, err := m.host.Open(m.command)
	if err != nil {
		return nil, err
	}
	d := &driver{Terminal: terminal, usual: map[string]bool{}}
	return d, d.open()
}

// run starts the program afresh for one check. It returns the check's verdict, and what was last seen.
func (m *bombsMarker) run(check func(*driver) error) (evidence string, err error) {
	d, err := m.launch()
	if d == nil {
		return "", err
	}
	defer d.Close()
	if err == nil {
		d.dialect = m.dialect
		err = check(d)
	}
	return d.evidence(), err
}

func square(col byte, row int) board.Square { return board.Square{Row: row - 1, Col: int(col - 'A')} }

// pictureAfter finds the grid after an exchange that the game should have gone on from.
func (m *bombsMarker) pictureAfter(d *driver, typed string) (*picture, error) {
	if d.Exited() {
		return nil, fault("after " + typed + " the program exits")
	}
	p := findPicture(d.Screen())
	if p == nil {
		return nil, during(typed, errNoGrid)
	}
	return p, nil
}

func (m *bombsMarker) viewAfter(d *driver, typed string) (view, error) {
	p, err := m.pictureAfter(d, typed)
	if err != nil {
		return view{}, err
	}
	return m.ruler.read(p), nil
}

func (m *bombsMarker) checkBlank(opening *picture) error {
	for s := range gridSize.Whole().Squares() {
		line, _ := opening.place(s)
		// A box may be drawn with underscores, and the exercise's own screens draw row 10 as the border.
		if c := m.blank.at(s); c != ' ' && c != '_' && (line < side-1 || !isFrame(c)) {
			return fault(fmt.Sprintf("%s starts as %q, but a hidden square should be blank", s, c))
		}
	}
	return nil
}

// expectMark marks or unmarks a square, which must then show the given character. No other may change.
func (m *bombsMarker) expectMark(d *driver, option string, s board.Square, want rune) error {
	before, err := m.viewAfter(d, "that")
	if err != nil {
		return err
	}
	return m.expectMarkFrom(before, d, option, s, want)
}

func (m *bombsMarker) expectMarkFrom(before view, d *driver, option string, s board.Square, want rune) error {
	typed := option + " " + s.String()
	if err := d.move(option, s); err != nil {
		return err
	}
	after, err := m.viewAfter(d, typed)
	if err != nil {
		return err
	}
	before[s.Row][s.Col] = want
	wrong := before.differences(&after)
	switch {
	case len(wrong) == 0, len(wrong) == 1 && wrong[0] == s && option == "U" && after.at(s) == ' ':
		return nil
	case wrong[0] == s && len(wrong) == 1:
		return fault(fmt.Sprintf("after %s that square shows %q, and not %q", typed, after.at(s), want))
	}
	return fault(fmt.Sprintf("after %s the grid is wrong at %s", typed, words.List(wrong)))
}

// A trial checks that some input changes nothing, and that the game then takes a mark.
type trial struct {
	*bombsMarker
	*driver
	want view
	next int // the square to mark, in reading order
}

// onTrial makes a check that starts from a grid with one mark.
func (m *bombsMarker) onTrial(check func(*trial, *driver) error) func(*driver) error {
	const first = 3*side + 1 // away from the squares that a bad reference is likely to be taken for
	return func(d *driver) error {
		t := &trial{bombsMarker: m, driver: d, want: m.blank, next: first}
		if err := t.markNext(); err != nil {
			return doubt(err)
		}
		return check(t, d)
	}
}

func (t *trial) markNext() error {
	s := gridSize.Square(t.next)
	t.next++
	err := t.expectMarkFrom(t.want, t.driver, "M", s, t.cross)
	t.want[s.Row][s.Col] = t.cross
	return err
}

// survives gets back to the menu if it can. The grid must be as it was, and a good move must work. If that
// move fails, the fault is the program's only if it was at its menu.
func (t *trial) survives(typed string) error {
	if err := t.nudge(); err != nil {
		return during(typed, err)
	}
	now, err := t.viewAfter(t.driver, typed)
	if isEvidence(err) { // a missing grid is none, since it may be drawn again only after a good move
		return err
	}
	if changed := t.want.differences(&now); err == nil && changed != nil {
		return fault(fmt.Sprintf("after %s the grid changes at %s", typed, words.List(changed)))
	}
	atMenu := t.atMenu()
	err = t.markNext()
	if err == nil {
		return nil
	}
	if !atMenu {
		return fmt.Errorf("after %s it asks something that could not be answered", typed)
	}
	return fmt.Errorf("the game does not go on as it should from %s: %w", typed, err)
}

func checkOptions(t *trial, d *driver) error {
	for _, option := range []string{"Z", "7"} {
		typed := "the option " + option
		inputs := d.inputs(option, square('B', 2))
		err := d.begin(inputs[0])
		// Some programs ask for the square before they look at the option.
		if err == nil && !d.Exited() && !d.atMenu() && d.promptEnd() == d.asks {
			err = d.begin(inputs[1:]...)
		}
		if err != nil {
			return during(typed, err)
		}
		if err := t.survives(typed); err != nil {
			return err
		}
	}
	return nil
}

func checkRanges(t *trial, d *driver) error {
	for _, move := range []string{"M K 1", "M A 11", "M A 0", "R K 5", "R J 11", "M A B", "M 5 5"} {
		parts := strings.Fields(move)
		typed := parts[0] + " " + parts[1] + parts[2]
		if err := d.begin(d.dialect.parts(parts[0], parts[1], parts[2])...); err != nil {
			return during(typed, err)
		}
		if t.wantsSquare() {
			return fault("after " + typed + " it asks for a square again, but it should ask for an option")
		}
		if err := t.survives(typed); err != nil {
			return err
		}
	}
	return nil
}

// wantsSquare reports whether the program is asking for a square by the words that it always uses.
func (t *trial) wantsSquare() bool {
	return !t.Exited() && !t.atMenu() && t.promptEnd() == t.asks && !pausePrompt.MatchString(t.Prompt())
}

func checkQuit(t *trial, d *driver) error {
	if err := d.begin("X"); err != nil {
		return during("X", err)
	}
	if d.Exited() {
		return fault("after X the program exits without asking")
	}
	if err := d.begin("N"); err != nil {
		return during("X and N", err)
	}
	if err := t.survives("X and N"); err != nil {
		return err
	}
	if err := d.begin("X", "Y"); err != nil {
		return during("X and Y", err)
	}
	if err := d.nudge(); err != nil || d.Exited() {
		return during("X and Y", err)
	}
	if d.atMenu() {
		return fault("after X and Y the game goes on")
	}
	return errors.New("after X and Y it asks something that could not be answered")
}
