package check

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"bombs/internal/board"
)

// This file finds where a Bombs program draws each square, by making moves and looking.

// spot gives the one character that a move changed.
func (p probe) spot(typed string) (spot, error) {
	switch {
	case p.err != nil:
		return spot{}, p.err
	case len(p.spots) == 0:
		return spot{}, fault(fmt.Sprintf("after %s no mark appears", typed))
	case len(p.spots) > 1:
		return spot{}, fmt.Errorf("after %s several characters of the grid changed, so its squares could not be told apart", typed)
	}
	return p.spots[0], nil
}

// measure makes the ruler from where moves appear, and reports whether it could.
func (m *bombsMarker) measure(option string, turned bool) bool {
	probes := m.tryEach(option, []board.Square{middle, offMiddle})
	var spots [2]spot
	for i, s := range []board.Square{middle, offMiddle} {
		var err error
		if spots[i], err = probes[i].spot(option + " " + s.String()); err != nil {
			m.note(mark, finding{err, probes[i].evidence})
			return false
		}
	}
	first := probes[0]
	if option == "M" {
		m.cross = first.after.at(spots[0])
	}
	line, along := first.after.place(middle)
	otherLine, otherAlong := first.after.place(offMiddle)
	misplaced := fault(fmt.Sprintf("after M %s the mark appears in %s", middle, first.after.lineName(spots[0].line)))
	shift := spots[0].line - line
	switch {
	case shift == 0 && spots[1].line == otherLine:
	case spots[0].line == along && spots[1].line == otherAlong:
		m.aim.swapped = true
		along, otherAlong = line, otherLine
		m.workRound(finding{advised{misplaced, swapped}, first.evidence})
	case !turned && spots[1].line-otherLine == shift && shift*shift == 1:
		m.aim.rowShift += shift
		m.workRound(finding{advised{misplaced, rowOffByOne}, first.evidence})
	default:
		m.note(mark, finding{misplaced, first.evidence})
		return false
	}
	step := (spots[1].at - spots[0].at) / (otherAlong - along)
	start := spots[0].at - along*step
	m.ruler = ruler{start: start, lastStart: start, step: step}
	switch {
	case step == 0 || start+otherAlong*step != spots[1].at:
		m.note(mark, finding{errUneven, probes[1].evidence})
		return false
	case step < 0:
		m.workRound(finding{fault(fmt.Sprintf("the mark for %s appears before the one for %s", offMiddle, middle)), probes[1].evidence})
	}
	return m.measureCorners(option)
}

var errUneven = errors.New("its marks are not evenly spaced, so its squares could not be told apart")

// workRound fails mark for moves that go astray. Any check that aims at squares could fail by the same fault.
func (m *bombsMarker) workRound(f finding) {
	m.note(mark, f)
	m.excuse(mark, unmark, reveal, counts, badRange, win, earlyWin)
}

func (m *bombsMarker) tryEach(option string, squares []board.Square) []probe {
	probes := make([]probe, len(squares))
	var runs sync.WaitGroup
	for i, s := range squares {
		runs.Go(func() { probes[i] = m.try(option, s) })
	}
	runs.Wait()
	return probes
}

// measureCorners finds where the tenth line starts, and which edges of the grid no move can reach.
func (m *bombsMarker) measureCorners(option string) bool {
	var missed []board.Square
	measured := false // the tenth line
	for i, p := range m.tryEach(option, corners) {
		s := corners[i]
		at, err := p.spot(option + " " + s.String())
		if err == nil {
			line, along := p.after.place(s)
			if line == side-1 && at.line == line && !measured {
				m.ruler.lastStart = at.at - along*m.ruler.step
				measured = true
			}
			err = m.checkLanding(s, p.after, at)
		}
		if err == errUneven {
			m.note(mark, finding{err, p.evidence})
			return false
		}
		if err != nil {
			missed = append(missed, s)
			m.workRound(finding{err, p.evidence})
		}
	}
	// Two corners that are both missed take the edge between them too.
	for _, a := range missed {
		for _, b := range missed {
			if a.Row == b.Row || a.Col == b.Col {
				m.unusable = slices.AppendSeq(m.unusable, board.Span(a, b).Squares())
			}
		}
	}
	return true
}

func (m *bombsMarker) checkLanding(s board.Square, after *picture, at spot) error {
	want := m.ruler.spot(after, s)
	switch {
	case at == want:
		return nil
	case at.line == want.line && (at.at-want.at)%m.ruler.step != 0:
		return errUneven
	}
	astray := fault(fmt.Sprintf("after M %s the mark appears in %s", s, after.lineName(at.line)))
	if at == m.ruler.spot(after, board.Square{Col: s.Col}) {
		return advised{astray, oneDigit}
	}
	if at.line == want.line {
		return fault(fmt.Sprintf("after M %s the mark appears on another square of %s", s, after.lineName(at.line)))
	}
	return astray
}
