package bombs

// This file finds where a program draws each square, by making moves and looking.

import (
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/lists"
)

// A shot is a move that was made to measure the grid, and how it landed.
type shot struct {
	probe
	landing landing
}

type landing int

const (
	onTarget landing = iota
	cutShort         // its run went wrong
	nowhere
	onManySquares
	smeared // several characters changed, which may be one wide square
	uneven  // between two squares, by the ruler
	rowForColumn
	oneRowOut
	mirrored
	onFirstDigit // in the row that the first digit of its own names
	alongTheLine
	elsewhere
)

func (j *Judge) shoot(action board.Action, squares []board.Square) []shot {
	return report.Together(len(squares), func(i int) shot {
		p := j.try(action, squares[i])
		switch {
		case p.Err != nil:
			return shot{p, cutShort}
		case len(p.spots) == 0:
			return shot{p, nowhere}
		case p.marksMany():
			return shot{p, onManySquares}
		case len(p.spots) > 1:
			return shot{p, smeared}
		}
		return shot{p, onTarget}
	})
}

// marksMany reports whether two crosses have appeared that cannot be the halves of one wide square.
func (p probe) marksMany() bool {
	crosses := lists.Filter(p.spots, func(s drive.Spot) bool { return p.after.At(s) == 'X' })
	if len(crosses) < 2 {
		return false
	}
	first, last := crosses[0], crosses[len(crosses)-1]
	return last.Line > first.Line+1 || last.At-first.At >= max(len(crosses), p.after.Step) || first.At-last.At >= p.after.Step
}

// measure gives the manual its ruler and its aim, if it can, and says how each move landed.
func (j *Judge) measure(action board.Action) []shot {
	middles := j.middles()
	shots := j.shoot(action, middles)
	first, second := &shots[0], &shots[1]
	if first.landing != onTarget || second.landing != onTarget {
		return shots
	}
	if first.exited && second.exited {
		j.onlyMove = &first.probe
	}
	spot, other := first.spots[0], second.spots[0]
	line, along := first.after.Place(middles[0])
	otherLine, otherAlong := first.after.Place(middles[1])
	shift := spot.Line - line
	switch {
	case shift == 0 && other.Line == otherLine:
	case spot.Line == along && other.Line == otherAlong:
		j.manual.Aim.Swapped = true
		along, otherAlong = line, otherLine
		first.landing = rowForColumn
	case !first.after.Turned && other.Line-otherLine == shift && shift*shift == 1:
		j.manual.Aim.RowShift = shift
		if isByItsLabels := first.after.Flaw == drive.FromZero && shift == 1; !isByItsLabels {
			first.landing = oneRowOut
		}
	default:
		first.landing = elsewhere
		return shots
	}
	step := (other.At - spot.At) / (otherAlong - along)
	start := spot.At - along*step
	if step == 0 || start+otherAlong*step != other.At {
		second.landing = uneven
		return shots
	}
	if step < 0 {
		second.landing = mirrored
	}
	return append(shots, j.measureCorners(action, drive.Ruler{Start: start, WideStart: start, Step: step})...)
}

// measureCorners finds where the lines with wide labels start, and which edges of the grid no move can reach.
func (j *Judge) measureCorners(action board.Action, ruler drive.Ruler) []shot {
	var missed []board.Square
	corners := j.corners()
	shots := j.shoot(action, corners)
	wideIsKnown := false
	for i, corner := range corners {
		s := &shots[i]
		if s.landing == onTarget {
			line, along := s.after.Place(corner)
			if line >= drive.FirstWideLine && s.spots[0].Line == line && !wideIsKnown {
				ruler.WideStart = s.spots[0].At - along*ruler.Step
				wideIsKnown = true
			}
			s.landing = s.landingBy(ruler, corner)
		}
		if s.landing == uneven {
			return shots[:i+1]
		}
		// A corner may hold a bomb in every run, or a 0 that is not drawn.
		mayHaveLanded := action == board.Reveal && (s.Err == errExploded || s.landing == nowhere)
		if s.landing != onTarget && !mayHaveLanded {
			missed = append(missed, corner)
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
	j.manual.Ruler = ruler
	return shots
}

func (p probe) landingBy(ruler drive.Ruler, s board.Square) landing {
	got, want := p.spots[0], ruler.Spot(p.after, s)
	switch {
	case got == want:
		return onTarget
	case got.Line == want.Line && (got.At-want.At)%ruler.Step != 0:
		return uneven
	case s.Row >= drive.FirstWideLine && got == ruler.Spot(p.after, board.Square{Row: (s.Row+1)/10 - 1, Col: s.Col}):
		return onFirstDigit
	case got.Line == want.Line:
		return alongTheLine
	}
	return elsewhere
}
