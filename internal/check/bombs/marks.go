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

// expect marks or unmarks a square. It returns a fault unless that square then shows the mark or is blank again, and no
// other square has changed.
func (j *Judge) expect(r *drive.Run, action board.Action, s board.Square) error {
	move := drive.Name(action, s)
	want, err := r.Symbols("the last move")
	if err != nil {
		want = r.StartingSymbols()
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
	blank := r.StartingSymbols()
	want[s.Row][s.Col] = j.profile.MarkSymbol
	if action == board.Unmark && got.At(s) == ' ' {
		want[s.Row][s.Col] = ' '
	} else if action == board.Unmark {
		want[s.Row][s.Col] = blank.At(s)
	}
	wrong := want.Differences(&got)
	switch {
	case len(wrong) == 0:
		return nil
	case len(wrong) > 1 || wrong[0] != s:
		return report.Faultf("after %s the grid is wrong at %s", move, words.List(wrong))
	case action == board.Mark:
		return report.Faultf("after %s, the square %s shows %q, but should show %q", move, s, got.At(s), want.At(s))
	}
	cause := notBlanked
	if r.SkippedSquare {
		cause = notWritten
	}
	return cause.Explains(report.Faultf("after %s, the square %s shows %q, but should look as it did before it was marked", move, s, got.At(s)))
}

// expectEach calls expect for the corners and one inner square. It uses fewer squares than there are bombs, because
// some programs limit the marks to that number, or end the game there.
func (j *Judge) expectEach(r *drive.Run, action board.Action) error {
	squares := j.profile.Reachable(append(j.corners(), j.innerSquares()[0]))
	for _, s := range squares[:min(len(squares), max(j.Bombs-1, 1))] {
		if err := j.expect(r, action, s); err != nil {
			return err
		}
	}
	return nil
}

// checkMark tests the option M. Most of it reads the marks that learnMark and measure made.
//
// It fails if:
//   - The program draws a grid, but exits, crashes or hangs before it asks for anything.
//   - It asks for an option and a square, but then draws no mark, crashes, hangs or exits.
//   - A mark works only when the option and the square are typed on one line.
//   - A mark appears on the wrong square or on several, or is not an X (whyMisplaced).
//   - A second or later mark changes another square (expectEach), or a mark sets off a bomb (markAll).
//
// It is untested if the marker finds no way to type a move that the program clearly accepts, or cannot tell from the
// marks where each square is drawn.
func (j *Judge) checkMark() report.Finding {
	first := j.firstMark
	switch {
	case j.noPromptErr != nil:
		return j.start.WithVerdict(report.After("it drew the grid,", j.noPromptErr))
	case !j.takesMoves: // the marker may be typing the wrong thing, so what the program did cannot fail it
		return first.WithVerdict(cmp.Or(report.Inconclusive(first.Err), errNoMark))
	case !first.shows():
		return first.WithVerdict(first.whyNotShown())
	case j.markOnTwoLines != nil:
		err := report.Faultf("it asks for a square, but no mark appears after M and %s unless they are typed on one line", j.innerSquares()[0])
		return j.markOnTwoLines.WithVerdict(readsEnter.Explains(err))
	}
	var misplaced report.Finding
	for _, s := range j.marks {
		misplaced = report.Worst(misplaced, s.WithVerdict(j.whyMisplaced(s)))
	}
	switch {
	case misplaced.Err != nil:
		return misplaced
	case unicode.ToUpper(j.profile.MarkSymbol) != 'X':
		return j.marks[0].WithVerdict(wrongSymbol.Explains(report.Faultf("a mark is drawn as %q, but should be X", j.profile.MarkSymbol)))
	case j.exitsAfter != nil: // each corner has been marked already, in a run of its own
		return report.Finding{}
	}
	several := j.run(firstSeed, func(r *drive.Run) error { return j.expectEach(r, board.Mark) })
	return report.Worst(several, j.afterMarkingAll().explosion)
}

var errNoMark = errors.New("the marker tried many ways to type a move, and none put a mark on the grid")

// whyMisplaced returns the verdict on where one mark appeared. It is nil if that was the right square.
func (j *Judge) whyMisplaced(s measuringMove) error {
	switch s.landing {
	case onTarget, runFailed:
		return s.Err
	case nowhere:
		return notReached.Explains(report.Faultf("after %s no mark appears", s.move))
	case onManySquares:
		return marksALine.Explains(report.Faultf("after %s more than one square is marked", s.move))
	case severalCharacters:
		return fmt.Errorf("after %s several characters of the grid changed, so the marker could not tell where each square is drawn", s.move)
	case uneven:
		return errors.New("its marks are not evenly spaced, so the marker could not tell where each square is drawn")
	case mirrored:
		const why = "the columns are drawn in reverse order: the mark for %s appears to the left of the one for %s"
		return report.Faultf(why, j.innerSquares()[1], j.innerSquares()[0])
	}
	cause := map[landing]report.Advice{rowForColumn: swapped, rowShifted: rowOffByOne, onFirstDigit: oneDigit}[s.landing]
	return cause.Explains(report.Faultf("after %s the mark appears %s", s.move, j.whereMarked(s)))
}

// whereMarked names the square on which a mark appeared. It names only the row if the squares have not been located,
// or if the rows have the wrong labels.
func (j *Judge) whereMarked(s measuringMove) string {
	for _, square := range j.squares() {
		if j.hasGeometry() && s.after.Flaw != drive.FromZero && j.profile.Geometry.Spot(s.after, square) == s.spots[0] {
			return "on " + square.String()
		}
	}
	return "on the wrong square, in " + s.after.LineName(s.spots[0].Line)
}

// checkUnmark tests the option U.
//
// It fails if:
//   - In a run of its own, which marks up to five squares and then unmarks them, an unmarked square shows neither a
//     space nor what it showed at first, another square changes, or the program crashes, hangs or exits (expect).
//   - In a game, a safe square explodes after it has been marked and unmarked (mustWin).
//   - In a game, a bomb shows a digit or wins the game when it is revealed after being marked and unmarked. That counts
//     only if other bombs do end the game (mustExplode).
//
// The games record those last two faults under unmarksWork, unless their numbers were wrong or unreadable. Nothing else
// that U does in a game fails this check. If no game gets far enough to try them, its own run is enough to pass.
//
// It is untested if the marks in its own run go wrong, which "mark" reports, or if the grid cannot be found after a
// move.
func (j *Judge) checkUnmark() report.Finding {
	several := j.run(firstSeed, func(r *drive.Run) error {
		err := j.expectEach(r, board.Mark)
		if report.IsFailure(err) {
			return marksWork
		} else if err != nil {
			return err
		}
		return j.expectEach(r, board.Unmark)
	})
	return report.Worst(several, j.everyGame().fault(unmarksWork))
}

// A markAllResult is the result of marking every square with nothing revealed. That must neither lose the game nor win it.
// Each field has a nil Err unless that happened.
type markAllResult struct{ explosion, win report.Finding }

func (j *Judge) markAll() (all markAllResult) {
	const tries = 3
	squares := j.profile.Reachable(j.squares())
	for seed := firstSeed; seed <= tries; seed++ {
		mayBeAnswer := false
		j.run(seed, func(r *drive.Run) error {
			for i, s := range squares {
				if r.Move(board.Mark, s) != nil {
					break
				}
				// A program may treat its last allowed mark, the one after that, or a full grid as the player's final
				// answer. A loss then is no fault.
				mayBeAnswer = i+1 == j.Bombs || i == j.Bombs || i+1 == len(squares)
				switch end := r.Ending(); {
				case end == drive.Playing:
					mayBeAnswer = false
					continue
				case end == drive.Won:
					why := fmt.Sprintf("marking the first %s, row by row, with nothing revealed, wins the game", words.Count(i+1, "square"))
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
