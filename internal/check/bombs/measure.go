package bombs

// This file finds where a program draws each square, by making moves and looking.

import (
	"errors"
	"fmt"
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

var errUneven = errors.New("its marks are not evenly spaced, so its squares could not be told apart")

// spot gives the one character that a move changed.
func (p probe) spot() (drive.Spot, error) {
	switch {
	case p.Err != nil:
		return drive.Spot{}, p.Err
	case len(p.spots) == 0:
		return drive.Spot{}, lastRefused.Explains(report.Fault("after " + p.move + " no mark appears"))
	case p.marksMany():
		return drive.Spot{}, marksALine.Explains(report.Fault("after " + p.move + " more than one square is marked"))
	case len(p.spots) > 1:
		return drive.Spot{}, errors.New("after " + p.move + " several characters of the grid changed, so its squares could not be told apart")
	}
	return p.spots[0], nil
}

// marksMany reports whether two crosses have appeared that cannot be the halves of one wide square.
func (p probe) marksMany() bool {
	crosses := slices.DeleteFunc(slices.Clone(p.spots), func(s drive.Spot) bool { return p.after.At(s) != 'X' })
	if len(crosses) < 2 {
		return false
	}
	first, last := crosses[0], crosses[len(crosses)-1]
	return last.Line > first.Line+1 || last.At-first.At >= max(len(crosses), p.after.Step) || first.At-last.At >= p.after.Step
}

// landsIn says where a move appeared, when that was the wrong place.
func (p probe) landsIn() error {
	return report.Fault(fmt.Sprintf("after %s the mark appears in %s", p.move, p.after.LineName(p.spots[0].Line)))
}

func (j *Judge) tryEach(action board.Action, squares []board.Square) []probe {
	return report.Together(len(squares), func(i int) probe { return j.try(action, squares[i]) })
}

// measure makes the ruler from where moves appear, and reports whether it could.
func (j *Judge) measure(action board.Action) bool {
	middles := j.middles()
	probes := j.tryEach(action, middles)
	for _, p := range probes {
		if _, err := p.spot(); err != nil {
			j.note(mark, p.Finding, err)
			return false
		}
	}
	j.noteIfLast(probes)
	first, spot, other := probes[0], probes[0].spots[0], probes[1].spots[0]
	line, along := first.after.Place(middles[0])
	otherLine, otherAlong := first.after.Place(middles[1])
	shift := spot.Line - line
	switch {
	case shift == 0 && other.Line == otherLine:
	case spot.Line == along && other.Line == otherAlong:
		j.manual.Aim.Swapped = true
		along, otherAlong = line, otherLine
		j.workRound(first, swapped.Explains(first.landsIn()))
	case !first.after.Turned && other.Line-otherLine == shift && shift*shift == 1:
		j.manual.Aim.RowShift += shift
		j.workRound(first, rowOffByOne.Explains(first.landsIn()))
	default:
		j.note(mark, first.Finding, first.landsIn())
		return false
	}
	step := (other.At - spot.At) / (otherAlong - along)
	start := spot.At - along*step
	switch {
	case step == 0 || start+otherAlong*step != other.At:
		j.note(mark, probes[1].Finding, errUneven)
		return false
	case step < 0:
		j.workRound(probes[1], report.Fault(fmt.Sprintf("the mark for %s appears before the one for %s", middles[1], middles[0])))
	}
	ruler, measured := j.measureCorners(action, drive.Ruler{Start: start, WideStart: start, Step: step})
	if measured {
		j.manual.Ruler = ruler
	}
	if measured && action == board.Mark {
		j.manual.Cross = first.after.At(spot)
	}
	return measured
}

// workRound fails mark for moves that go astray. Any check that aims at squares could fail by the same fault.
func (j *Judge) workRound(p probe, err error) {
	j.note(mark, p.Finding, err)
	j.lacks.WorkRound(mark, trueAim)
}

// measureCorners finds where the lines with wide labels start, and which edges of the grid no move can reach.
func (j *Judge) measureCorners(action board.Action, ruler drive.Ruler) (drive.Ruler, bool) {
	var missed []board.Square
	corners := j.corners()
	wideIsKnown := false
	for i, p := range j.tryEach(action, corners) {
		spot, err := p.spot()
		if err == nil {
			line, along := p.after.Place(corners[i])
			if line >= drive.FirstWideLine && spot.Line == line && !wideIsKnown {
				ruler.WideStart = spot.At - along*ruler.Step
				wideIsKnown = true
			}
			err = p.checkLanding(ruler, corners[i])
		}
		if err == errUneven {
			j.note(mark, p.Finding, err)
			return ruler, false
		}
		if action == board.Reveal && (p.Err == errExploded || p.Err == nil && p.spots == nil) {
			continue // the corner may hold a bomb in every run, or a 0 that is not drawn
		}
		if err != nil {
			missed = append(missed, corners[i])
			j.workRound(p, err)
			j.lacks.Add(mark, allReached)
		}
	}
	// Two corners that are both missed take the edge between them too.
	for _, a := range missed {
		for _, b := range missed {
			if a.Row == b.Row || a.Col == b.Col {
				j.manual.Unusable = slices.AppendSeq(j.manual.Unusable, board.Span(a, b).Squares())
			}
		}
	}
	return ruler, true
}

func (p probe) checkLanding(ruler drive.Ruler, s board.Square) error {
	got, want := p.spots[0], ruler.Spot(p.after, s)
	switch {
	case got == want:
		return nil
	case got.Line == want.Line && (got.At-want.At)%ruler.Step != 0:
		return errUneven
	case s.Row >= drive.FirstWideLine && got == ruler.Spot(p.after, board.Square{Row: (s.Row+1)/10 - 1, Col: s.Col}):
		return oneDigit.Explains(p.landsIn())
	case got.Line == want.Line:
		return report.Fault(fmt.Sprintf("after %s the mark appears on another square of %s", p.move, p.after.LineName(got.Line)))
	}
	return p.landsIn()
}
