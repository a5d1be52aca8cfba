package bombs

// This file checks marking and unmarking.

import (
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
		if action == board.Unmark {
			cause = notBlanked
		}
		return cause.Explains(report.Fault(fmt.Sprintf("after %s that square shows %q, and not %q", move, got.At(s), want.At(s))))
	}
	return report.Fault(fmt.Sprintf("after %s the grid is wrong at %s", move, words.List(wrong)))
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
	if unicode.ToUpper(j.manual.Cross) != 'X' {
		f := j.try(board.Mark, j.middles()[0]).Finding
		f.Err = wrongSymbol.Explains(report.Fault(fmt.Sprintf("a mark is drawn as %q, and not as X", j.manual.Cross)))
		return f
	}
	if j.lacks.Stops(goesOn) { // each corner has been marked already, in a run of its own
		return report.Finding{}
	}
	several := j.run(firstSeed, func(r *drive.Run) error { return j.expectEach(r, board.Mark) })
	return report.Worst(several, j.markingAll().explosion)
}

func (j *Judge) checkUnmark() report.Finding {
	several := j.run(firstSeed, func(r *drive.Run) error {
		err := j.expectEach(r, board.Mark)
		if report.IsEvidence(err) {
			return report.RestsOn(mark)
		} else if err != nil {
			return err
		}
		return j.expectEach(r, board.Unmark)
	})
	return report.Worst(several, j.finishing().fault(unmark))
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
