package bombs

// This file checks how a game is lost.

import (
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/lists"
)

// A loss is the result of playToLose, which reveals one square after another until a bomb ends the game.
type loss struct {
	report.Finding
	ended        bool // a bomb ended the game
	failedInside bool // revealing a square that is not on the edge crashed the program, or went wrong in another way
}

// checkLose tests what happens when a bomb is revealed. playToLose finds a bomb, and judgeEnding judges what follows.
//
// It fails if:
//   - The game ends without the words GAME OVER.
//   - The program says GAME OVER, but exits without waiting for a key, or goes on to ask for an option.
//   - The program crashes or hangs after it has said that a bomb was hit.
//   - Every square is revealed, and the game never ends.
//
// It is untested if the words may be drawn as a picture, or the program asks something that the marker cannot answer.
// It is also untested if reveals go wrong before any bomb is found, if the board has no bombs, or if a bomb gives a
// win. Other checks report those.
func (j *Judge) checkLose() report.Finding {
	l := j.loss()
	hasBombs := func(g *game) bool { return len(g.bombs) > 0 }
	switch {
	case l.ended:
	case !j.canReveal():
		return report.Finding{Err: revealIsPossible}
	case report.IsFailure(l.Err) && j.games().count(hasBombs) == 0 && report.IsFailure(j.games().fault(countsAreRight).Err):
		return report.Finding{Err: countsAreRight} // the board has no bombs to set off, which counts reports
	}
	return l.Finding
}

// playToLose reveals squares until one is a bomb. If a run goes wrong without any mention of a bomb, that is another
// check's fault, so it restarts the program and goes on with the next square. Edge squares come last, because most such
// faults are there.
func (j *Judge) playToLose() (l loss) {
	const mostRuns = 30
	all := j.profile.Reachable(j.squares())
	left := slices.Concat(lists.Without(all, j.isOnEdge), lists.Filter(all, j.isOnEdge))
	for runs := 0; runs < mostRuns && len(left) > 0; runs++ {
		wentWrong := false
		l.Finding = j.run(firstSeed+runs, func(r *drive.Run) error {
			for len(left) > 0 {
				s := left[0]
				left = left[1:]
				err := r.TypeMove(board.Reveal, s)
				wentWrong = err != nil && !r.SpeaksOfABomb() || j.exitsAfter != nil && r.Ending() != drive.Exploded
				if wentWrong {
					l.failedInside = l.failedInside || !j.isOnEdge(s)
					return err
				}
				l.ended = err != nil
				if l.ended {
					return err
				}
				l.ended, err = j.judgeEnding(r, drive.Name(board.Reveal, s))
				if l.ended {
					return err
				}
			}
			if last, _ := r.Symbols(""); last == r.StartingSymbols() || runs > 0 {
				return revealsShowOneDigit
			}
			return noEnd.Explains(report.Fault("every square was revealed, and the game did not end"))
		})
		if !wentWrong || l.Err != nil && !report.IsFailure(l.Err) {
			return l
		}
		if process.IsEndless(l.Err) {
			break
		}
	}
	switch {
	case j.exitsAfter != nil:
		l.Err = gameContinues
	case l.failedInside:
		l.Err = revealsShowOneDigit
	default:
		l.Err = countsAreRight
	}
	return l
}

// judgeEnding is called after a reveal. It reports whether the game is over, and if so returns the verdict on how it
// ended.
func (j *Judge) judgeEnding(r *drive.Run, typed string) (over bool, err error) {
	if r.Ending() == drive.Exploded {
		r.WaitForExit()
	}
	if err := r.SkipPrompts(); err != nil {
		return true, report.After(typed, err)
	}
	after := "after " + typed
	end := r.Ending()
	switch {
	case end == drive.Playing:
		return false, nil
	case end == drive.Won:
		return true, noEarlyWin
	case !r.Exited() && !r.AtMenu() && end == drive.Stopped:
		return true, unanswered(typed)
	case !r.SaysGameOver():
		return true, otherWords.Explains(r.MissingWords("GAME OVER", after+" ends the game,"))
	case r.Exited() && r.KeysPressed == 0:
		return true, noWait.Explains(report.Fault(after + " it says GAME OVER, but exits without waiting for a key"))
	case r.AtMenu() && !r.Declined:
		return true, noEnd.Explains(report.Fault(after + " it says GAME OVER, but goes on to ask for an option"))
	case !r.Exited():
		return true, unanswered(typed)
	}
	return true, nil
}
