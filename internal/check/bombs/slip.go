package bombs

// This file makes a slip of the player's, and sees that it changes nothing. The checks range, option and quit all use it.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// A slip is a run in which some input must change nothing, and the game must then take a mark.
type slip struct {
	judge  *Judge
	run    *drive.Run
	before *drive.Picture
	marks  int
}

// runSlip works the program from a grid that has one mark, if marks show.
func (j *Judge) runSlip(work func(*slip) error) report.Finding {
	return j.run(firstSeed, func(r *drive.Run) error {
		s := &slip{judge: j, run: r, before: r.Start}
		if err := s.markNext(); err != nil {
			return report.Doubt(err)
		}
		return work(s)
	})
}

// markNext keeps away from the squares that a bad reference is likely to be taken for.
func (s *slip) markNext() error {
	j := s.judge
	square := j.Size.Square((j.Size.Rows/3)*j.Size.Cols + 1 + s.marks)
	s.marks++
	if !j.canMark() && !s.run.AtMenu() {
		return report.Fault("it does not ask for an option")
	}
	if !j.canMark() {
		return nil
	}
	err := j.expect(s.run, board.Mark, square)
	if err == nil {
		s.before, err = s.run.Picture("")
	}
	return err
}

// survives gets back to the menu if it can. The grid must be as it was, and a good move must work. If that
// move fails, the fault is the program's only if it was at its menu.
func (s *slip) survives(typed string) error {
	if err := s.run.Nudge(); err != nil {
		return report.During(typed, err)
	}
	if err := s.changesGrid(typed); err != nil {
		return err
	}
	atMenu := s.run.AtMenu()
	err := s.markNext()
	if err == nil {
		return nil
	}
	if !atMenu {
		return unanswered(typed)
	}
	return fmt.Errorf("the next move after %s goes wrong: %w", typed, err)
}

// changesGrid gives evidence or nil. A missing grid is no evidence, since it may be drawn again only after a good move.
func (s *slip) changesGrid(typed string) error {
	now, err := s.run.Symbols(typed)
	if report.IsEvidence(err) {
		return err
	}
	before := s.judge.manual.Ruler.Read(s.before, s.judge.Size)
	if changed := before.Differences(&now); err == nil && changed != nil {
		return report.Faultf("after %s the grid changes at %s", typed, words.List(changed))
	}
	return nil
}

func unanswered(typed string) error {
	return fmt.Errorf("after %s it asks a question that the marker could not answer", typed)
}

// choose types an option that needs no square. Some programs ask for one all the same, before they look at the option.
func (s *slip) choose(option string) error {
	manual := s.judge.manual
	inputs := manual.Style.Inputs(option, "A", "2")
	if len(inputs) == 1 {
		return s.run.Begin(manual.Style.Spell(option))
	}
	err := s.run.Begin(inputs[0])
	if err == nil && s.run.AsksForSquare() {
		err = s.run.Begin(inputs[1:]...)
	}
	return err
}
