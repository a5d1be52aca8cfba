package check

// This file learns how to start a Bombs program, and how to type moves into it.
// Where it finds a fault, it looks for a way round, so that the other checks can still be made.

import (
	"cmp"
	"errors"
	"fmt"

	"bombs/internal/board"
	"bombs/internal/check/process"
)

// The squares that are tried. The first two are away from the edges, and tell a shift from a swap.
var (
	middle, offMiddle = square('C', 5), square('G', 6)
	corners           = []board.Square{square('A', 10), square('J', 10), square('J', 1), square('A', 1)}
)

var (
	errNoMark   = errors.New("no way of typing a move was found that puts a mark on the grid")
	errExploded = errors.New("it exploded")
)

func (m *bombsMarker) learn() error {
	opening, shown := m.learnOpening()
	if shown.err != nil {
		m.note(blankGrid, shown)
		return restsOn(blankGrid)
	}
	if opening.flaw != "" {
		m.note(blankGrid, finding{fault(opening.flaw), shown.evidence})
		if opening.flaw != labelledFromZero {
			return restsOn(blankGrid)
		}
		m.aim.rowShift = 1
	}
	option, found := m.learnDialect()
	if !found || !m.measure(option, opening.turned) {
		if opening.isEmpty() {
			m.note(blankGrid, finding{})
		}
		return restsOn(mark)
	}
	m.note(blankGrid, finding{m.checkBlank(opening), shown.evidence})
	m.learnSure()
	return nil
}

// learnOpening finds the first grid. A program may take only one of the ways to say that the player is ready.
func (m *bombsMarker) learnOpening() (opening *picture, shown finding) {
	var first finding
	for i, ready := range usualYes {
		m.ready = ready
		shown = m.run(func(d *driver) error {
			opening = d.start
			return nil
		})
		if i == 0 {
			first = shown
		}
		if shown.err == nil {
			return opening, shown
		}
		if shown.err != errNoGrid || !question().MatchString(shown.evidence) {
			break
		}
	}
	return nil, first
}

func (m *bombsMarker) checkBlank(opening *picture) error {
	blank := m.ruler.read(opening)
	for _, s := range m.usable(allSquares) {
		line, _ := opening.place(s)
		// A box may be drawn with underscores, and the exercise's own screens draw row 10 as the border.
		if c := blank.at(s); c != ' ' && c != '_' && (line < side-1 || !isFrame(c)) {
			return fault(fmt.Sprintf("%s starts as %q, but a hidden square should be blank", s, c))
		}
	}
	return nil
}

// A probe is one move on a fresh grid, and what it changed.
type probe struct {
	finding
	spots []spot
	after *picture
	asked bool   // the program printed a prompt for the square
	query string // what it asked after the square, if anything

	promptsAlike bool // the one for the square read as the one for the option
}

// try makes one move in a run of its own. If that is a reveal which hits a bomb, it tries again.
func (m *bombsMarker) try(option string, s board.Square) (p probe) {
	const tries = 4
	for range tries {
		p.finding = m.run(func(d *driver) (err error) {
			if err := d.move(option, s); err != nil {
				return err
			}
			p.asked = squarePrompt().MatchString(d.news())
			p.query = d.query
			p.promptsAlike = d.asks == d.menu
			if option == "R" && d.ending() == exploded {
				return errExploded
			}
			if p.after, err = d.picture(option + " " + s.String()); err == nil {
				p.spots = d.start.changes(p.after)
			}
			return err
		})
		if p.err != errExploded {
			break
		}
	}
	return p
}

// learnDialect finds a way of typing a move that shows on the grid, and returns the option that does so.
func (m *bombsMarker) learnDialect() (option string, found bool) {
	const mostSpins = 3 // each may take seconds
	var first finding
	spins := 0
	all := dialects()
	for i, d := range all {
		m.dialect = d
		m.sure = d.spell("Y")
		p := m.try("M", middle)
		if p.err == nil && p.spots != nil {
			m.noteRunTogether(p, first)
			m.learnPrompt(p)
			return "M", true
		}
		if i == 0 {
			first = p.finding
		}
		if process.IsEndless(p.err) {
			spins++
		}
		if spins == mostSpins || errors.Is(p.err, process.Deaf) {
			break
		}
	}
	m.dialect = all[0]
	m.sure = "Y"
	if p := m.try("R", middle); p.spots != nil && p.err == nil || p.err == errExploded {
		first.err = cmp.Or[error](first.err, fault(fmt.Sprintf("after M %s nothing is drawn on the grid, though R works", middle)))
		m.note(mark, first)
		return "R", true
	}
	// Nothing shows that the program expects such a move, so it is not blamed for what one did to it.
	first.err = cmp.Or(doubt(first.err), errNoMark)
	m.note(mark, first)
	return "", false
}

// learnPrompt takes in the line above each prompt, if only that tells one question from another.
func (m *bombsMarker) learnPrompt(p probe) {
	if !p.promptsAlike {
		return
	}
	m.linesAbove = 1
	p = m.try("M", middle)
	if p.err != nil || p.promptsAlike || p.query != "" {
		m.linesAbove = 0
	}
}

// noteRunTogether fails a program that asks for a square, but takes it only on the line of the option.
func (m *bombsMarker) noteRunTogether(p probe, usual finding) {
	if m.dialect.pattern != runTogether || !p.asked {
		return
	}
	why := fmt.Sprintf("it asks for a square, but no mark appears after M and %s unless they are typed on one line", middle)
	m.note(mark, finding{advised{fault(why), readsEnter}, usual.evidence})
	m.excuse(mark, unmark, reveal, counts, badRange, badOption, quit, lose, win, earlyWin)
}

// learnSure finds the way to say yes, if a reveal does nothing until a question has been answered.
func (m *bombsMarker) learnSure() {
	works := func(p probe) bool { return p.spots != nil || p.err == errExploded }
	first := m.try("R", middle)
	if first.query == "" || works(first) || first.err != nil || pausePrompt().MatchString(first.query) && !question().MatchString(first.query) {
		return
	}
	usual := m.manual
	m.alwaysAsks = true
	for _, m.sure = range yesWords(first.query) {
		if works(m.try("R", middle)) {
			return
		}
	}
	m.manual = usual
	m.note(reveal, finding{errors.New("it asks a question before a reveal, and no answer was found that it takes"), first.evidence})
	m.excuse(reveal, reveal, counts, lose, win)
}
