package bombs

// This file finds where on the screen a program draws each square, by making moves and seeing what changes.

import (
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/lists"
)

// A measuringMove is a move that was made to locate the squares, with where it appeared.
type measuringMove struct {
	probe
	landing landing
}

// A landing says where a move appeared, compared with the square that was typed.
type landing int

const (
	onTarget  landing = iota
	runFailed         // the run stopped with an error
	nowhere
	onManySquares
	severalCharacters // several characters changed, which may be one wide square
	uneven            // it is between two squares, by the spacing of the earlier moves
	rowForColumn
	rowShifted
	mirrored
	onFirstDigit // in the row that the first digit names, such as row 1 for row 10
	elsewhere
)

func (j *Judge) tryEach(action board.Action, squares []board.Square) []measuringMove {
	return report.InParallel(len(squares), func(i int) measuringMove {
		p := j.try(action, squares[i])
		switch {
		case p.Err != nil:
			return measuringMove{p, runFailed}
		case len(p.spots) == 0:
			return measuringMove{p, nowhere}
		case p.marksMany():
			return measuringMove{p, onManySquares}
		case len(p.spots) > 1:
			return measuringMove{p, severalCharacters}
		}
		return measuringMove{p, onTarget}
	})
}

// marksMany reports whether two Xs have appeared that are too far apart to be parts of one wide square.
func (p probe) marksMany() bool {
	crosses := lists.Filter(p.spots, func(s drive.Spot) bool { return p.after.At(s) == 'X' })
	if len(crosses) < 2 {
		return false
	}
	first, last := crosses[0], crosses[len(crosses)-1]
	return last.Line > first.Line+1 || last.At-first.At >= max(len(crosses), p.after.Step) || first.At-last.At >= p.after.Step
}

// measure makes moves on two inner squares and the corners, each in a new run. From where they appear, it sets the
// profile's Geometry, and its Correction if they land on the wrong squares. It returns the moves.
func (j *Judge) measure(action board.Action) []measuringMove {
	innerSquares := j.innerSquares()
	moves := j.tryEach(action, innerSquares)
	first, second := &moves[0], &moves[1]
	if first.landing != onTarget || second.landing != onTarget {
		return moves
	}
	if first.exited && second.exited {
		j.exitsAfter = &first.probe
	}
	spot, other := first.spots[0], second.spots[0]
	line, along := first.after.Place(innerSquares[0])
	otherLine, otherAlong := first.after.Place(innerSquares[1])
	shift := spot.Line - line
	switch {
	case shift == 0 && other.Line == otherLine:
	case spot.Line == along && other.Line == otherAlong:
		j.profile.Correction.Swapped = true
		along, otherAlong = line, otherLine
		first.landing = rowForColumn
	case !first.after.Turned && other.Line-otherLine == shift && shift*shift == 1:
		j.profile.Correction.RowShift = shift
		if isByItsLabels := first.after.Flaw == drive.FromZero && shift == 1; !isByItsLabels {
			first.landing = rowShifted
		}
	default:
		first.landing = elsewhere
		return moves
	}
	step := (other.At - spot.At) / (otherAlong - along)
	start := spot.At - along*step
	if step == 0 || start+otherAlong*step != other.At {
		second.landing = uneven
		return moves
	}
	if step < 0 {
		second.landing = mirrored
	}
	return append(moves, j.measureCorners(action, drive.Geometry{Start: start, WideStart: start, Step: step})...)
}

// measureCorners makes a move on each corner. That shows whether a two-digit label pushes its row to the right, and
// which edges of the grid no move can reach.
func (j *Judge) measureCorners(action board.Action, geometry drive.Geometry) []measuringMove {
	var missed []board.Square
	corners := j.corners()
	moves := j.tryEach(action, corners)
	wideIsKnown := false
	for i, corner := range corners {
		s := &moves[i]
		if s.landing == onTarget {
			line, along := s.after.Place(corner)
			if line >= drive.FirstWideLine && s.spots[0].Line == line && !wideIsKnown {
				geometry.WideStart = s.spots[0].At - along*geometry.Step
				wideIsKnown = true
			}
			s.landing = s.landingBy(geometry, corner)
		}
		if s.landing == uneven {
			return moves[:i+1]
		}
		// A reveal that draws no digit may still have landed: the corner may hold a bomb in every run, or a 0 that is
		// not drawn.
		mayHaveLanded := action == board.Reveal && (s.Err == errExploded || s.landing == nowhere)
		if s.landing != onTarget && !mayHaveLanded {
			missed = append(missed, corner)
		}
	}
	// If both ends of an edge cannot be reached, the whole edge is treated as unreachable.
	for _, a := range missed {
		for _, b := range missed {
			if a.Row == b.Row || a.Col == b.Col {
				j.profile.Unreachable = slices.AppendSeq(j.profile.Unreachable, board.Span(a, b).Squares())
			}
		}
	}
	j.profile.Geometry = geometry
	return moves
}

func (p probe) landingBy(geometry drive.Geometry, s board.Square) landing {
	got, want := p.spots[0], geometry.Spot(p.after, s)
	switch {
	case got == want:
		return onTarget
	case got.Line == want.Line && (got.At-want.At)%geometry.Step != 0:
		return uneven
	case s.Row >= drive.FirstWideLine && got == geometry.Spot(p.after, board.Square{Row: (s.Row+1)/10 - 1, Col: s.Col}):
		return onFirstDigit
	}
	return elsewhere
}
