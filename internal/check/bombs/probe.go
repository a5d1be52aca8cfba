package bombs

// This file makes one move in a new run of the program, and records what it did.

import (
	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// A probe is the result of making one move in a new run. The marker uses probes to learn how to operate a program.
type probe struct {
	report.Finding
	move     string
	spots    []drive.Spot
	after    *drive.Picture
	ending   drive.Ending
	exited   bool
	question string // the question that the program asked after the square, or ""

	offered      bool // its first screen names the letters R and M
	asked        bool // it asked for a square, in words that the marker knows
	prompted     bool // it printed a prompt after the option, in any words
	promptsAlike bool // the prompts for the square and for the option ended in the same words
}

func (p probe) shows() bool { return p.Err == nil && p.spots != nil }

// wasAccepted reports whether the program clearly wanted the move in the form that was typed. If it hung or asked for
// something more, it may want a form that the marker has not tried.
func (p probe) wasAccepted() bool {
	isSettled := p.Err == nil && p.ending == drive.Playing || report.IsFailure(p.Err) && !process.IsEndless(p.Err)
	return (p.asked && p.prompted || p.offered) && isSettled
}

// whyNotShown returns the verdict on a move that the program accepted, but that changed nothing on the grid.
func (p probe) whyNotShown() error {
	nothing := report.Fault("after " + p.move + " nothing new is drawn on the grid")
	switch {
	case p.Err == errExploded:
		return markTestsBomb.Explains(report.Fault("after " + p.move + " the game is lost, but a mark should never set off a bomb"))
	case p.Err != nil:
		return p.Err
	case p.ending != drive.Playing:
		return unanswered(p.move)
	case p.prompted:
		return notStored.Explains(nothing)
	}
	return notWritten.Explains(nothing)
}

// try makes one move in a new run. It tries again on another board if the move hits a bomb, or if a reveal changes
// nothing, which may be a 0 that is drawn as a blank.
func (j *Judge) try(action board.Action, s board.Square) probe {
	const tries = 6
	p := j.tryOnce(action, s, firstSeed)
	mayBeZero := func() bool { return action == board.Reveal && p.Err == nil && p.spots == nil && p.question == "" }
	for seed := firstSeed + 1; seed <= tries && (p.Err == errExploded || mayBeZero()); seed++ {
		p = j.tryOnce(action, s, seed)
	}
	return p
}

func (j *Judge) tryOnce(action board.Action, s board.Square, seed int) (p probe) {
	p.move = drive.Name(action, s)
	p.Finding = j.run(seed, func(r *drive.Run) error {
		err := r.Move(action, s)
		p.offered = r.OffersLetters
		p.asked = r.SpeaksOfASquare()
		p.prompted = r.HasAskedMore()
		p.question = r.Question
		p.promptsAlike = r.PromptsAlike()
		p.ending = r.Ending()
		p.exited = r.Exited()
		if err != nil {
			return err
		}
		if p.ending == drive.Exploded {
			return errExploded
		}
		if last := r.GridAfterMove(); p.exited && last != nil && r.Start.Changes(last) != nil {
			p.after = last
		} else if p.after, err = r.Picture(p.move); err != nil {
			return err
		}
		p.spots = r.Start.Changes(p.after)
		return nil
	})
	return p
}
