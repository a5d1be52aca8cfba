package bombs

// This file checks how a game is lost.

import (
	"errors"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

// A loss is what came of revealing one square after another.
type loss struct {
	report.Finding
	ended   bool // the game did
	wasSafe bool // it went wrong on a square that may have been safe
}

func (j *Judge) checkLose() report.Finding {
	l := j.loss()
	switch {
	case !l.ended && j.lacks.Stops(reveals):
		return report.Finding{Err: report.RestsOn(reveal)}
	case l.wasSafe && report.IsEvidence(j.checkCounts().Err):
		return report.Finding{Err: report.RestsOn(counts)}
	}
	return l.Finding
}

func (j *Judge) playToLose() (l loss) {
	l.Finding = j.run(firstSeed, func(r *drive.Run) error {
		for _, s := range j.manual.Usable(j.squares()) {
			err := r.Order(board.Reveal, s)
			if err != nil {
				l.ended = true
				l.wasSafe = !r.SpeaksOfABomb()
				return err
			}
			l.ended, err = judgeEnding(r, drive.Name(board.Reveal, s))
			if l.ended {
				return err
			}
		}
		if last, _ := r.Symbols(""); last == r.Blank() {
			return report.RestsOn(reveal)
		}
		l.wasSafe = true
		return report.Fault("every square was revealed, and the game did not end")
	})
	return l
}

// judgeEnding follows a reveal, and judges the ending if there is one.
func judgeEnding(r *drive.Run, typed string) (over bool, err error) {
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
		return true, errors.New(after + " it says that the game is won")
	case !r.Exited() && !r.AtMenu() && end == drive.Stopped:
		return true, unanswered(typed)
	case !r.SaysGameOver():
		return true, r.Lacks("GAME OVER", after+" ends the game,")
	case r.Exited() && r.Nudged == 0:
		return true, leftOverEnter.Explains(report.Fault(after + " it says GAME OVER, but exits without waiting for a key"))
	case r.AtMenu() && !r.Declined:
		return true, report.Fault(after + " it says GAME OVER, but goes on to ask for an option")
	case !r.Exited():
		return true, unanswered(typed)
	}
	return true, nil
}
