package bombs

// This file checks that a reference that is off the grid is refused.

import (
	"cmp"
	"slices"
	"strconv"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

// A badMove is one on a square that is not on the grid.
type badMove struct {
	action      board.Action
	column, row string
	further     *badMove // one that is further off the same side, if this is only just off it
}

// badMoves uses only the actions that work.
func (j *Judge) badMoves() []badMove {
	last := j.Size.Whole().To
	marking, revealing := board.Mark, board.Reveal
	if !j.canMark() {
		marking = board.Reveal
	} else if !j.canReveal() {
		revealing = board.Mark
	}
	// A row is tried only if it is off the grid both as the exercise counts rows and as the program does.
	above, below := min(0, -j.manual.Aim.RowShift), j.Size.Rows+1+max(0, -j.manual.Aim.RowShift)
	pastColumn, pastRow := board.ColumnName(j.Size.Cols), strconv.Itoa(below)
	moves := []badMove{
		{marking, pastColumn, "1", &badMove{marking, board.ColumnName(j.Size.Cols + 1), "1", nil}},
		{marking, "A", pastRow, &badMove{marking, "A", strconv.Itoa(below + 1), nil}},
		{marking, "A", strconv.Itoa(above), &badMove{marking, "B", strconv.Itoa(above - 1), nil}},
		{revealing, pastColumn, "5", nil},
		{revealing, board.ColumnName(last.Col), pastRow, nil},
		{marking, "A", "B", nil},
		{marking, "5", "5", nil},
	}
	readsOneDigit := slices.Contains(j.manual.Unusable, board.Square{Row: last.Row, Col: 1}) // and mark says so
	return slices.DeleteFunc(moves, func(m badMove) bool { return readsOneDigit && len(m.row) > 1 })
}

func (j *Judge) checkRange() report.Finding {
	moves := j.badMoves()
	var last badMove
	f := j.runSlip(func(s *slip) error {
		for _, last = range moves {
			if err := s.refuses(last); err != nil {
				return err
			}
		}
		return nil
	})
	if f.Err == nil { // a move that follows may have been taken for a second square, and have seemed to work
		last = moves[0]
	}
	if again := j.runSlip(func(s *slip) error { return s.takesAnotherSquare(last) }); report.IsEvidence(again.Err) {
		return again
	}
	if report.IsEvidence(f.Err) {
		f.Err = j.causeOfTaking(last).Explains(f.Err)
	}
	return f
}

func (m badMove) String() string { return drive.Letter(m.action) + " " + m.column + m.row }

func (s *slip) make(move badMove) error {
	return s.run.Begin(s.judge.manual.Style.Inputs(drive.Letter(move.action), move.column, move.row)...)
}

func (s *slip) refuses(move badMove) error {
	if err := s.make(move); err != nil {
		return report.During(move.String(), err)
	}
	if s.run.AsksForSquare() {
		return cmp.Or(s.changesGrid(move.String()), unanswered(move.String()))
	}
	return s.survives(move.String())
}

// takesAnotherSquare goes by what a prompt does, and not by its words: it types a good square after a bad one,
// and looks for the move.
func (s *slip) takesAnotherSquare(move badMove) error {
	good := s.judge.middles()[1]
	inputs := s.judge.manual.Inputs(move.action, good)[1:]
	for skipped := range inputs { // it may ask again for only the row
		if s.make(move) != nil || s.run.Exited() || s.run.AtMenu() || s.run.Begin(inputs[skipped:]...) != nil {
			return nil
		}
		now := s.run.Answer()
		isMade := now != nil && slices.Contains(s.before.Changes(now), s.judge.manual.Ruler.Spot(now, good))
		if isMade || move.action == board.Reveal && s.run.Ending() == drive.Exploded {
			return loopsForSquare.Explains(report.Faultf("after %s it asks for a square again, but it should ask for an option", move))
		}
	}
	return nil
}

// causeOfTaking is for the first bad move that was not refused.
func (j *Judge) causeOfTaking(move badMove) report.Advice {
	_, notANumber := strconv.Atoi(move.row)
	switch {
	case notANumber != nil:
		return uncheckedRead
	case move.further != nil && j.runSlip(func(s *slip) error { return s.refuses(*move.further) }).Err == nil:
		return oneOut
	}
	return noRangeTest
}
