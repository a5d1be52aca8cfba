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

// A loss is what came of revealing one square after another.
type loss struct {
	report.Finding
	ended     bool // a bomb ended the game
	cutInside bool // a reveal went wrong, away from the edges
}

func (j *Judge) checkLose() report.Finding {
	l := j.loss()
	hasBombs := func(g *game) bool { return len(g.bombs) > 0 }
	switch {
	case l.ended:
	case !j.canReveal():
		return report.Finding{Err: reveals}
	case report.IsEvidence(l.Err) && j.games().count(hasBombs) == 0 && report.IsEvidence(j.games().fault(trueCounts).Err):
		return report.Finding{Err: trueCounts} // it has no bombs to set off
	}
	return l.Finding
}

// playToLose starts again whenever a run ends with no word of a bomb, since that is for other checks to judge.
// The edges come last, because most such faults are there.
func (j *Judge) playToLose() (l loss) {
	const mostRuns = 30
	all := j.manual.Usable(j.squares())
	left := slices.Concat(lists.Without(all, j.isOnEdge), lists.Filter(all, j.isOnEdge))
	for runs := 0; runs < mostRuns && len(left) > 0; runs++ {
		cut := false
		l.Finding = j.run(firstSeed+runs, func(r *drive.Run) error {
			for len(left) > 0 {
				s := left[0]
				left = left[1:]
				err := r.Order(board.Reveal, s)
				cut = err != nil && !r.SpeaksOfABomb() || j.onlyMove != nil && r.Ending() != drive.Exploded
				if cut {
					l.cutInside = l.cutInside || !j.isOnEdge(s)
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
			if last, _ := r.Symbols(""); last == r.Blank() || runs > 0 {
				return soundReveals
			}
			return noEnd.Explains(report.Fault("every square was revealed, and the game did not end"))
		})
		if !cut || l.Err != nil && !report.IsEvidence(l.Err) {
			return l
		}
		if process.IsEndless(l.Err) {
			break
		}
	}
	switch {
	case j.onlyMove != nil:
		l.Err = goesOn
	case l.cutInside:
		l.Err = soundReveals
	default:
		l.Err = trueCounts
	}
	return l
}

// judgeEnding follows a reveal, and judges the ending if there is one.
func (j *Judge) judgeEnding(r *drive.Run, typed string) (over bool, err error) {
	if r.Ending() == drive.Exploded {
		r.Linger()
	}
	if err := r.Nudge(); err != nil {
		return true, report.During(typed, err)
	}
	after := "after " + typed
	end := r.Ending()
	switch {
	case end == drive.GoingOn:
		return false, nil
	case end == drive.Won:
		return true, noEarlyWin
	case !r.Exited() && !r.AtMenu() && end == drive.Stopped:
		return true, unanswered(typed)
	case !r.SaysGameOver():
		return true, otherWords.Explains(r.Lacks("GAME OVER", after+" ends the game,"))
	case r.Exited() && r.Nudged == 0:
		return true, noWait.Explains(report.Fault(after + " it says GAME OVER, but exits without waiting for a key"))
	case r.AtMenu() && !r.Declined:
		return true, noEnd.Explains(report.Fault(after + " it says GAME OVER, but goes on to ask for an option"))
	case !r.Exited():
		return true, unanswered(typed)
	}
	return true, nil
}
