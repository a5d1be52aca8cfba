package check

// This file holds the checks of single inputs: marks, bad options and bad references.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/words"
)

// expect marks or unmarks a square, which must then show the given character. No other may change.
func (d *driver) expect(before view, option string, s board.Square, want rune) (view, error) {
	typed := option + " " + s.String()
	if err := d.move(option, s); err != nil {
		return before, err
	}
	after, err := d.view(typed)
	if err != nil {
		return before, err
	}
	before[s.Row][s.Col] = want
	wrong := before.differences(&after)
	switch {
	case len(wrong) == 0, len(wrong) == 1 && wrong[0] == s && option == "U" && after.at(s) == ' ':
		return after, nil
	case wrong[0] == s && len(wrong) == 1:
		return after, fault(fmt.Sprintf("after %s that square shows %q, and not %q", typed, after.at(s), want))
	}
	return after, fault(fmt.Sprintf("after %s the grid is wrong at %s", typed, words.List(wrong)))
}

// checkMarks marks several squares, and then unmarks them.
func (m *bombsMarker) checkMarks() {
	if m.cross == 0 {
		m.note(unmark, finding{err: restsOn(mark)})
		return
	}
	squares := m.usable(append(slices.Clone(corners), middle))
	var marked finding
	unmarked := m.run(func(d *driver) (err error) {
		blank := d.blank()
		shown := blank
		for _, s := range squares {
			if shown, err = d.expect(shown, "M", s, m.cross); err != nil {
				marked = finding{err, d.evidence()}
				return restsOn(mark)
			}
		}
		marked = finding{evidence: d.evidence()}
		if unicode.ToUpper(m.cross) != 'X' {
			marked.err = fault(fmt.Sprintf("a mark is drawn as %q, and not as X", m.cross))
		}
		for _, s := range squares {
			if shown, err = d.expect(shown, "U", s, blank.at(s)); err != nil {
				return err
			}
		}
		return nil
	})
	m.note(mark, marked)
	m.note(unmark, unmarked)
}

// A trial checks that some input changes nothing, and that the game then takes a mark.
type trial struct {
	*driver
	want view
	next int // the square to mark, in reading order
}

// runTrial works the program from a grid that has one mark.
func (m *bombsMarker) runTrial(work func(*trial) error) finding {
	const first = 3*side + 1 // away from the squares that a bad reference is likely to be taken for
	return m.run(func(d *driver) error {
		t := &trial{driver: d, want: d.blank(), next: first}
		if err := t.markNext(); err != nil {
			return doubt(err)
		}
		return work(t)
	})
}

func (t *trial) markNext() (err error) {
	s := gridSize.Square(t.next)
	t.next++
	if t.cross != 0 {
		t.want, err = t.expect(t.want, "M", s, t.cross)
		return err
	}
	// Marks do not show, so it is enough that the program comes back to its menu.
	if err := t.move("M", s); err != nil || t.atMenu() {
		return doubt(err)
	}
	return restsOn(mark)
}

// survives gets back to the menu if it can. The grid must be as it was, and a good move must work. If that
// move fails, the fault is the program's only if it was at its menu.
func (t *trial) survives(typed string) error {
	if err := t.nudge(); err != nil {
		return during(typed, err)
	}
	now, err := t.view(typed)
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

// choose types an option that needs no square. Some programs ask for one all the same, before they look at the option.
func (t *trial) choose(option string) error {
	inputs := t.inputs(option, square('B', 2))
	if len(inputs) == 1 {
		return t.begin(t.dialect.spell(option))
	}
	err := t.begin(inputs[0])
	if err == nil && t.asksForSquare() {
		err = t.begin(inputs[1:]...)
	}
	return err
}

func (m *bombsMarker) checkOptions() {
	m.note(badOption, m.runTrial(func(t *trial) error {
		for _, option := range []string{"Z", "7"} {
			typed := "the option " + option
			if err := t.choose(option); err != nil {
				return during(typed, err)
			}
			if err := t.survives(typed); err != nil {
				return err
			}
		}
		return nil
	}))
}

func (m *bombsMarker) checkRanges() {
	if m.aim.rowShift != 0 && m.status(mark) != Fail {
		m.excuse(blankGrid, badRange)
	}
	m.note(badRange, m.runTrial(func(t *trial) error {
		for _, move := range []string{"M K 1", "M A 11", "M A 0", "R K 5", "R J 11", "M A B", "M 5 5"} {
			parts := strings.Fields(move)
			if parts[2] == "11" && slices.Contains(m.unusable, square('E', 10)) { // it cannot read two digits, and mark says so
				continue
			}
			if err := t.refuses(parts[0], parts[1], parts[2]); err != nil {
				return err
			}
		}
		return nil
	}))
}

// refuses types a move on a square that is not on the grid.
func (t *trial) refuses(option, column, row string) error {
	typed := option + " " + column + row
	if err := t.begin(t.dialect.inputs(option, column, row)...); err != nil {
		return during(typed, err)
	}
	if t.asksForSquare() {
		return fault("after " + typed + " it asks for a square again, but it should ask for an option")
	}
	return t.survives(typed)
}
