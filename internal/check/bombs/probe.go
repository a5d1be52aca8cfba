package bombs

// This file makes one move on a fresh grid, and says what it did.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// A probe is one move on a fresh grid, and what it changed.
type probe struct {
	report.Finding
	move   string
	spots  []drive.Spot
	after  *drive.Picture
	ending drive.Ending
	exited bool
	query  string // what it asked after the square, if anything

	offered      bool // its menu names the usual letters
	asked        bool // it printed a prompt for the square
	prompted     bool // it printed a prompt after the option, in any words
	promptsAlike bool // the prompt for the square read as the one for the option
}

func (p probe) shows() bool { return p.Err == nil && p.spots != nil }

// isExpected reports whether the program plainly took the move. One that goes round and round, or asks
// something more, may want it in a form that was not tried.
func (p probe) isExpected() bool {
	isSettled := p.Err == nil && p.ending == drive.GoingOn || report.IsEvidence(p.Err) && !process.IsEndless(p.Err)
	return (p.asked && p.prompted || p.offered) && isSettled
}

// whyNotShown is the verdict on a move that the program expects, and that does not show.
func (p probe) whyNotShown() error {
	nothing := report.Fault("after " + p.move + " nothing is drawn on the grid")
	switch {
	case p.Err == errExploded:
		return markTestsBomb.Explains(report.Fault("after " + p.move + " the game is lost, but a mark should never set off a bomb"))
	case p.Err != nil:
		return p.Err
	case p.ending != drive.GoingOn:
		return fmt.Errorf("after %s it asks a question that the marker could not answer", p.move)
	case p.prompted:
		return notStored.Explains(nothing)
	}
	return notWritten.Explains(nothing)
}

// try makes one move in a run of its own. If that hits a bomb, or may have revealed a 0 that is not drawn, it
// tries again on another board.
func (j *Judge) try(action board.Action, s board.Square) probe {
	const tries = 6
	p := j.tryOnce(action, s, firstSeed)
	mayBeZero := func() bool { return action == board.Reveal && p.Err == nil && p.spots == nil && p.query == "" }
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
		p.query = r.Query
		p.promptsAlike = r.PromptsAlike()
		p.ending = r.Ending()
		p.exited = r.Exited()
		if err != nil {
			return err
		}
		if p.ending == drive.Exploded {
			return errExploded
		}
		if last := r.Answer(); p.exited && last != nil && r.Start.Changes(last) != nil {
			p.after = last
		} else if p.after, err = r.Picture(p.move); err != nil {
			return err
		}
		p.spots = r.Start.Changes(p.after)
		return nil
	})
	return p
}
