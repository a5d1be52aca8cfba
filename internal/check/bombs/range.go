package bombs

// This file checks that a reference that is off the grid is refused.

import (
	"slices"
	"strconv"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

// A badMove is a move on a square that is not on the grid.
type badMove struct {
	action      board.Action
	column, row string
	further     *badMove // if this move is just off the grid, one that is further off the same side. Otherwise nil
}

// badMoves returns the moves that range tries. If marks or reveals do not work in this program, it uses the other in
// their place.
func (j *Judge) badMoves() []badMove {
	last := j.Size.Whole().To
	marking, revealing := board.Mark, board.Reveal
	if !j.canMark() {
		marking = board.Reveal
	} else if !j.canReveal() {
		revealing = board.Mark
	}
	// A program may have its rows shifted by one. A row is tried only if it is off the grid both with that shift and
	// without.
	above, below := min(0, -j.profile.Correction.RowShift), j.Size.Rows+1+max(0, -j.profile.Correction.RowShift)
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
	// "mark" reports that, so rows with two digits are not tried.
	readsOneDigit := slices.Contains(j.profile.Unreachable, board.Square{Row: last.Row, Col: 1})
	return slices.DeleteFunc(moves, func(m badMove) bool { return readsOneDigit && len(m.row) > 1 })
}

// checkRange tests references that are off the grid, such as K1, A11 and AB.
//
// It fails if, after such a reference:
//   - The grid changes, or the program crashes, hangs or exits (refuses).
//   - The program asks for another square, and accepts one, when it should ask for an option (takesAnotherSquare).
//   - The menu comes back, but the next mark does not work.
//
// It is untested if the program asks something that the marker cannot answer. If some squares cannot be reached by a
// mark, it can pass but cannot fail, because that same mistake may be why a bad reference is accepted.
func (j *Judge) checkRange() report.Finding {
	moves := j.badMoves()
	var last badMove
	f := j.runBadInput(func(s *badInputRun) error {
		for _, last = range moves {
			if err := s.refuses(last); err != nil {
				return err
			}
		}
		return nil
	})
	if f.Err == nil { // the program may have taken the next mark as a second try at the square, so test for that
		last = moves[0]
	}
	if again := j.runBadInput(func(s *badInputRun) error { return s.takesAnotherSquare(last) }); report.IsFailure(again.Err) {
		return again
	}
	if report.IsFailure(f.Err) {
		f.Err = j.causeOfTaking(last).Explains(f.Err)
	}
	return f
}

func (m badMove) String() string { return drive.Letter(m.action) + " " + m.column + m.row }

func (s *badInputRun) typeMove(move badMove) error {
	return s.run.TypeInputs(s.judge.profile.Style.Inputs(drive.Letter(move.action), move.column, move.row)...)
}

func (s *badInputRun) refuses(move badMove) error {
	if err := s.typeMove(move); err != nil {
		return report.After(move.String(), err)
	}
	if s.run.AsksForSquare() {
		if err := s.changesGrid(move.String()); err != nil {
			return err
		}
		return unanswered(move.String())
	}
	return s.gameIsUnchanged(move.String())
}

// takesAnotherSquare types a bad reference and then a good one, with no option between them. It returns a fault if the
// good one is played. So it goes by what the program does, and not by the words of its prompt.
func (s *badInputRun) takesAnotherSquare(move badMove) error {
	good := s.judge.innerSquares()[1]
	inputs := s.judge.profile.Inputs(move.action, good)[1:]
	for skipped := range inputs { // the program may ask again for only the row
		if s.typeMove(move) != nil || s.run.Exited() || s.run.AtMenu() || s.run.TypeInputs(inputs[skipped:]...) != nil {
			return nil
		}
		now := s.run.GridAfterMove()
		isMade := now != nil && slices.Contains(s.before.Changes(now), s.judge.profile.Geometry.Spot(now, good))
		if isMade || move.action == board.Reveal && s.run.Ending() == drive.Exploded {
			const why = "after %s it asks for a square again, but it should ask for an option. The marker typed %s there, and it was played"
			return loopsForSquare.Explains(report.Faultf(why, move, good))
		}
	}
	return nil
}

// causeOfTaking returns the likely cause for a bad move that the program did not refuse.
func (j *Judge) causeOfTaking(move badMove) report.Advice {
	_, notANumber := strconv.Atoi(move.row)
	switch {
	case notANumber != nil:
		return uncheckedRead
	case move.further != nil && j.runBadInput(func(s *badInputRun) error { return s.refuses(*move.further) }).Err == nil:
		return offByOne
	}
	return noRangeTest
}
