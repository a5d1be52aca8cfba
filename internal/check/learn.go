package check

// This file learns how to type moves into a Bombs program, and where it draws each square.

import (
	"cmp"
	"errors"
	"fmt"
	"unicode"

	"bombs/internal/board"
)

// These are marked first. Row 10 comes before row 1, in case it is taken for it.
var (
	middle  = square('C', 5)
	corners = []board.Square{square('A', 10), square('J', 10), square('J', 1), square('A', 1)}
)

var errNoMark = errors.New("no way of typing a move was found that puts a mark on the grid")

// learn finds the program's dialect and where it draws each square, and so checks grid, mark and unmark.
func (m *bombsMarker) learn() error {
	var firstErr error
	var firstEvidence string
	for _, m.dialect = range dialects() {
		d, err := m.launch()
		if d == nil {
			return err
		}
		defer d.Close()
		if err != nil {
			m.note(blankGrid, err, d.evidence())
			return restsOn(blankGrid)
		}
		d.dialect = m.dialect
		opening := findPicture(d.Screen())
		openingEvidence := d.evidence()
		if opening.flaw != "" {
			m.note(blankGrid, fault(opening.flaw), openingEvidence)
			return restsOn(blankGrid)
		}
		err = d.move("M", middle)
		if marked := findPicture(d.Screen()); err == nil && marked != nil && opening.changes(marked) != nil {
			return m.learnFrom(d, opening, openingEvidence)
		}
		if firstErr == nil {
			firstErr = cmp.Or(err, errNoMark)
			firstEvidence = d.evidence()
		}
	}
	m.dialect = dialects()[0]
	if firstErr == errNoMark && m.revealsWork() {
		firstErr = fault(fmt.Sprintf("after M %s nothing is drawn on the grid, though R works", middle))
	}
	m.note(mark, firstErr, firstEvidence)
	return restsOn(mark)
}

// revealsWork reports whether the usual way of typing a reveal does anything.
func (m *bombsMarker) revealsWork() (works bool) {
	m.run(func(d *driver) error {
		before := findPicture(d.Screen())
		err := d.move("R", middle)
		after := findPicture(d.screen)
		works = err == nil && (d.ending() == exploded || after != nil && before.changes(after) != nil)
		return err
	})
	return works
}

// learnFrom goes on from a first mark that showed.
func (m *bombsMarker) learnFrom(d *driver, opening *picture, openingEvidence string) error {
	if err := m.measure(d, opening); err != nil {
		m.note(mark, err, d.evidence())
		return restsOn(mark)
	}
	m.blank = m.ruler.read(opening)
	m.note(blankGrid, m.checkBlank(opening), openingEvidence)
	err := m.expectMark(d, "M", square('F', 8), m.cross)
	if err == nil && unicode.ToUpper(m.cross) != 'X' {
		m.note(mark, fault(fmt.Sprintf("a mark is drawn as %q, and not as X", m.cross)), d.evidence())
	}
	m.note(mark, err, d.evidence())
	if err != nil {
		return restsOn(mark)
	}
	for _, s := range append(corners, middle) {
		if err = m.expectMark(d, "U", s, m.blank.at(s)); err != nil {
			break
		}
	}
	m.note(unmark, err, d.evidence())
	return nil
}

// measure marks the corners, and makes the ruler from where the marks appear.
func (m *bombsMarker) measure(d *driver, before *picture) error {
	found := map[[2]int]int{} // by line and place along it
	for i, s := range append([]board.Square{middle}, corners...) {
		if i > 0 {
			if err := d.move("M", s); err != nil {
				return err
			}
		}
		after, err := m.pictureAfter(d, "M "+s.String())
		if err != nil {
			return err
		}
		spots := before.changes(after)
		line, along := after.place(s)
		switch {
		case len(spots) == 0:
			return fault(fmt.Sprintf("after M %s no mark appears", s))
		case len(spots) > 1:
			return fmt.Errorf("after M %s several characters of the grid changed, so its squares could not be told apart", s)
		case spots[0].line != line:
			return fault(fmt.Sprintf("after M %s the mark appears in %s", s, after.lineName(spots[0].line)))
		}
		found[[2]int{line, along}] = spots[0].at
		m.cross = after.at(spots[0])
		before = after
	}
	const last = side - 1
	width := found[[2]int{0, last}] - found[[2]int{0, 0}]
	m.ruler = ruler{start: found[[2]int{0, 0}], lastStart: found[[2]int{last, 0}], step: width / last}
	if width < 0 {
		return fault("the mark for J1 appears before the one for A1")
	}
	for place, at := range found {
		s := board.Square{Row: place[0], Col: place[1]}
		if before.turned {
			s = board.Square{Row: place[1], Col: place[0]}
		}
		if m.ruler.spot(before, s).at != at {
			return errors.New("its marks are not evenly spaced, so its squares could not be told apart")
		}
	}
	return nil
}
