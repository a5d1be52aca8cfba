package bombs

// This file checks the grid that a game starts with.

import (
	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/lists"
)

func (j *Judge) checkGrid() report.Finding {
	switch {
	case j.opening == nil:
		return j.start
	case j.opening.Flaw == drive.FromZero:
		err := report.Faultf("the rows are labelled 0 to %d, but should be 1 to %d", j.Size.Rows-1, j.Size.Rows)
		return j.start.Because(labelFromZero.Explains(err))
	case j.opening.Flaw == drive.TooManyColumns:
		return j.start.Because(oneTooMany.Explains(report.Faultf("the grid has more than %d columns", j.Size.Cols)))
	case j.opening.Flaw == drive.TooManyRows:
		return j.start.Because(oneTooMany.Explains(report.Faultf("the grid has more than %d rows", j.Size.Rows)))
	case !j.hasRuler() && j.opening.IsEmpty():
		return j.start
	case !j.hasRuler():
		return report.Finding{Err: marksShow}
	}
	shown := j.manual.Ruler.Read(j.opening, j.Size)
	drawn := j.drawnOn(&shown)
	if drawn == nil {
		return j.start
	}
	if j.standingOut(&shown) == nil {
		return j.start.Because(notSpaces.Explains(notBlank(drawn[0], &shown)))
	}
	return report.Worst(j.revealWhatStandsOut(), j.start.Because(notBlank(drawn[0], &shown)))
}

func notBlank(s board.Square, shown *drive.Symbols) error {
	return report.Faultf("%s starts as %q, but a hidden square should be blank", s, shown.At(s))
}

// revealWhatStandsOut finds nothing, unless a few squares look different from the rest and one of them holds a bomb.
func (j *Judge) revealWhatStandsOut() (f report.Finding) {
	j.run(firstSeed, func(r *drive.Run) error {
		shown := r.Blank()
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

// standingOut lists the squares that are drawn with a character that most squares do not have.
func (j *Judge) standingOut(shown *drive.Symbols) []board.Square {
	drawn := j.drawnOn(shown)
	return lists.Filter(drawn, func(s board.Square) bool {
		alike := lists.Filter(drawn, func(t board.Square) bool { return shown.At(t) == shown.At(s) })
		return 2*len(alike) < j.Size.Squares()
	})
}

// drawnOn lists the squares that are not blank. A box may be drawn with underscores, and the exercise's own
// screens draw the last row as the border.
func (j *Judge) drawnOn(shown *drive.Symbols) []board.Square {
	return lists.Without(j.manual.Usable(j.squares()), func(s board.Square) bool {
		c := shown.At(s)
		return c == ' ' || c == '_' || s.Row == j.Size.Rows-1 && drive.IsFrame(c)
	})
}
