package bombs

// This file checks the grid that a game starts with.

import (
	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/lists"
)

// checkGrid tests the first grid that the program draws, which learnOpening has found.
//
// It fails if:
//   - The program crashes, hangs, prints without end or exits before it draws a grid (drive's Run.open).
//   - The rows are labelled from 0, or there is an extra row or column.
//   - A hidden square is drawn as anything but a space or an underscore.
//
// It is untested if no grid with the right labels can be found, or if the program stopped in a way that the machine may
// have caused. It is also untested if something is drawn inside the grid, but no move shows where the squares are.
func (j *Judge) checkGrid() report.Finding {
	switch {
	case j.opening == nil:
		return j.start
	case j.opening.Flaw == drive.FromZero:
		err := report.Faultf("the rows are labelled 0 to %d, but should be 1 to %d", j.Size.Rows-1, j.Size.Rows)
		return j.start.WithVerdict(labelFromZero.Explains(err))
	case j.opening.Flaw == drive.TooManyColumns:
		return j.start.WithVerdict(oneTooMany.Explains(report.Faultf("the grid has more than %d columns", j.Size.Cols)))
	case j.opening.Flaw == drive.TooManyRows:
		return j.start.WithVerdict(oneTooMany.Explains(report.Faultf("the grid has more than %d rows", j.Size.Rows)))
	case !j.hasGeometry() && j.opening.IsEmpty():
		return j.start
	case !j.hasGeometry():
		return report.Finding{Err: marksShow}
	}
	shown := j.profile.Geometry.Read(j.opening, j.Size)
	drawn := j.drawnOn(&shown)
	if drawn == nil {
		return j.start
	}
	if j.standingOut(&shown) == nil {
		return j.start.WithVerdict(notSpaces.Explains(notBlank(drawn[0], &shown)))
	}
	return report.Worst(j.revealWhatStandsOut(), j.start.WithVerdict(notBlank(drawn[0], &shown)))
}

func notBlank(s board.Square, shown *drive.Symbols) error {
	return report.Faultf("%s starts as %q, but a hidden square should be blank", s, shown.At(s))
}

// revealWhatStandsOut tests whether the bombs can be seen from the start. If a few squares look different from the
// rest, it reveals one of them, and returns a failure if that explodes. Otherwise it returns a pass.
func (j *Judge) revealWhatStandsOut() (f report.Finding) {
	j.run(firstSeed, func(r *drive.Run) error {
		shown := r.StartingSymbols()
		odd := j.standingOut(&shown)
		if odd == nil || len(odd) > 2*j.Bombs || !j.canReveal() {
			return nil
		}
		before := r.Finding(bombsShow.Explains(notBlank(odd[0], &shown)))
		err := r.Move(board.Reveal, odd[0])
		if r.Ending() == drive.Exploded {
			f = before
		}
		return err
	})
	return f
}

// standingOut returns the squares that are not blank, and whose character is on fewer than half of the squares.
func (j *Judge) standingOut(shown *drive.Symbols) []board.Square {
	drawn := j.drawnOn(shown)
	return lists.Filter(drawn, func(s board.Square) bool {
		alike := lists.Filter(drawn, func(t board.Square) bool { return shown.At(t) == shown.At(s) })
		return 2*len(alike) < j.Size.Squares()
	})
}

// drawnOn returns the squares that are not blank. An underscore counts as blank, since boxes are drawn with it. So does
// a border character in the last row, since the assignment's own sample screens draw that row as the border.
func (j *Judge) drawnOn(shown *drive.Symbols) []board.Square {
	return lists.Without(j.profile.Reachable(j.squares()), func(s board.Square) bool {
		c := shown.At(s)
		return c == ' ' || c == '_' || s.Row == j.Size.Rows-1 && drive.IsFrame(c)
	})
}
