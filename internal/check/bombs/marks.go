package bombs

// This file checks marking and unmarking.

import (
	"cmp"
	"errors"
	"fmt"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// expect marks or unmarks a square. It must then show a cross or be blank, and no other square may change.
func (j *Judge) expect(r *drive.Run, action board.Action, s board.Square) error {
	move := drive.Name(action, s)
	want, err := r.Symbols("the last move")
	if err != nil {
		want = r.Blank()
	}
	if err := r.Move(action, s); err != nil {
		return err
	}
	if action == board.Mark && r.Ending() == drive.Exploded {
		return errMarkExploded
	}
	got, err := r.Symbols(move)
	if err != nil {
		return err
	}
	blank := r.Blank()
	want[s.Row][s.Col] = j.manual.Cross
	if action == board.Unmark && got.At(s) == ' ' {
		want[s.Row][s.Col] = ' '
	} else if action == board.Unmark {
		want[s.Row][s.Col] = blank.At(s)
	}
	wrong := want.Differences(&got)
	switch {
	case len(wrong) == 0:
		return nil
	case len(wrong) == 1 && wrong[0] == s:
		var cause report.Advice
		if action == board.Unmark && r.SkippedSquare {
			cause = notWritten
		} else if action == board.Unmark {
			cause = notBlanked
		}
		return cause.Explains(report.Faultf("after %s, the square %s shows %q, but should show %q", move, s, got.At(s), want.At(s)))
	}
	return report.Faultf("after %s the grid is wrong at %s", move, words.List(wrong))
}

// expectEach does that for the corners and a square in the middle, but for fewer squares than there are bombs.
func (j *Judge) expectEach(r *drive.Run, action board.Action) error {
	squares := j.manual.Usable(append(j.corners(), j.middles()[0]))
	for _, s := range squares[:min(len(squares), max(j.Bombs-1, 1))] {
		if err := j.expect(r, action, s); err != nil {
			return err
		}
	}
	return nil
}

func (j *Judge) checkMark() report.Finding {
	first := j.firstMark
	switch {
	case j.unasked != nil:
		return j.start.Because(report.During("it drew the grid,", j.unasked))
	case !j.takesMoves: // so what it did is no evidence
		return first.Because(cmp.Or(report.Doubt(first.Err), errNoMark))
	case !first.shows():
		return first.Because(first.whyNotShown())
	case j.onTwoLines != nil:
		err := report.Faultf("it asks for a square, but no mark appears after M and %s unless they are typed on one line", j.middles()[0])
		return j.onTwoLines.Because(readsEnter.Explains(err))
	}
	var astray report.Finding
	for _, s := range j.marks {
		astray = report.Worst(astray, s.Because(j.whyAstray(s)))
	}
	switch {
	case astray.Err != nil:
		return astray
	case unicode.ToUpper(j.manual.Cross) != 'X':
		return j.marks[0].Because(wrongSymbol.Explains(report.Faultf("a mark is drawn as %q, but should be X", j.manual.Cross)))
	case j.onlyMove != nil: // each corner has been marked already, in a run of its own
		return report.Finding{}
	}
	several := j.run(firstSeed, func(r *drive.Run) error { return j.expectEach(r, board.Mark) })
	return report.Worst(several, j.markingAll().explosion)
}

var errNoMark = errors.New("the marker tried many ways to type a move, and none put a mark on the grid")

// whyAstray is the verdict on where one mark landed.
func (j *Judge) whyAstray(s shot) error {
	switch s.landing {
	case onTarget, cutShort:
		return s.Err
	case nowhere:
		return notReached.Explains(report.Faultf("after %s no mark appears", s.move))
	case onManySquares:
		return marksALine.Explains(report.Faultf("after %s more than one square is marked", s.move))
	case smeared:
		return fmt.Errorf("after %s several characters of the grid changed, so the marker could not tell where each square is drawn", s.move)
	case uneven:
		return errors.New("its marks are not evenly spaced, so the marker could not tell where each square is drawn")
	case mirrored:
		return report.Faultf("the columns are drawn in reverse order: the mark for %s appears to the left of the one for %s", j.middles()[1], j.middles()[0])
	}
	cause := map[landing]report.Advice{rowForColumn: swapped, oneRowOut: rowOffByOne, onFirstDigit: oneDigit}[s.landing]
	return cause.Explains(report.Faultf("after %s the mark appears %s", s.move, j.whereMarked(s)))
}

// whereMarked names the square on which a mark appeared. It names only the row if the squares have not been located,
// or if the rows have the wrong labels.
func (j *Judge) whereMarked(s shot) string {
	for _, square := range j.squares() {
		if j.hasRuler() && s.after.Flaw != drive.FromZero && j.manual.Ruler.Spot(s.after, square) == s.spots[0] {
			return "on " + square.String()
		}
	}
	return "on the wrong square, in " + s.after.LineName(s.spots[0].Line)
}

func (j *Judge) checkUnmark() report.Finding {
	several := j.run(firstSeed, func(r *drive.Run) error {
		err := j.expectEach(r, board.Mark)
		if report.IsEvidence(err) {
			return soundMarks
		} else if err != nil {
			return err
		}
		return j.expectEach(r, board.Unmark)
	})
	return report.Worst(several, j.everyGame().fault(soundUnmarks))
}

// A markingAll is what came of marking every square, which must neither lose nor win.
type markingAll struct{ explosion, win report.Finding }

func (j *Judge) markAll() (all markingAll) {
	const tries = 3
	squares := j.manual.Usable(j.squares())
	for seed := firstSeed; seed <= tries; seed++ {
		mayBeAnswer := false
		j.run(seed, func(r *drive.Run) error {
			for i, s := range squares {
				if r.Move(board.Mark, s) != nil {
					break
				}
				// As many marks as there are bombs, or a full grid, may be taken for the player's final answer.
				mayBeAnswer = i+1 == j.Bombs || i == j.Bombs || i+1 == len(squares)
				switch end := r.Ending(); {
				case end == drive.GoingOn:
					mayBeAnswer = false
					continue
				case end == drive.Won:
					why := fmt.Sprintf("marking %s to %s, with nothing revealed, wins the game", squares[0], s)
					all.win = r.Finding(j.causeOfWinAt(i + 1).Explains(report.Fault(why)))
				case end == drive.Exploded && !mayBeAnswer:
					why := fmt.Sprintf("after M %s the game is lost, but a mark should never set off a bomb", s)
					all.explosion = r.Finding(markTestsBomb.Explains(report.Fault(why)))
				}
				break
			}
			return nil
		})
		if !mayBeAnswer || all.win.Err != nil {
			break
		}
	}
	return all
}

func (j *Judge) causeOfWinAt(marks int) report.Advice {
	switch marks {
	case j.Bombs:
		return countsMarks
	case j.Size.Squares():
		return ignoresWrongMarks
	}
	return ignoresBlanks
}
