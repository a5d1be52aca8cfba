package bombs

// This file types input that must not change the game, and checks that it does not. The checks range, option and quit
// use it.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// A badInputRun is a run in which some input must leave the grid unchanged. A mark must still work afterwards.
type badInputRun struct {
	judge  *Judge
	run    *drive.Run
	before *drive.Picture
	marks  int
}

// runBadInput starts the program, makes one mark, and then calls work. The mark makes it possible to see whether the
// grid is reset. If that first mark goes wrong, the check is untested.
func (j *Judge) runBadInput(work func(*badInputRun) error) report.Finding {
	return j.run(firstSeed, func(r *drive.Run) error {
		s := &badInputRun{judge: j, run: r, before: r.Start}
		if err := s.markNext(); err != nil {
			return report.Inconclusive(err)
		}
		return work(s)
	})
}

// markNext marks another square, away from those that a bad reference might be mistaken for. If this program's marks do
// not show, it only checks that the program is at its menu.
func (s *badInputRun) markNext() error {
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

// gameIsUnchanged presses keys to get back to the menu. It returns a fault if the grid has changed, or if the next mark
// does not work. If the menu never came back, the marker may have typed that mark at the wrong prompt, so the check is
// only untested.
func (s *badInputRun) gameIsUnchanged(typed string) error {
	if err := s.run.SkipPrompts(); err != nil {
		return report.After(typed, err)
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

// changesGrid returns a fault if the grid has changed or the program has exited, and otherwise nil. It is not a fault
// if no grid is on the screen, since some programs redraw it only after a valid move.
func (s *badInputRun) changesGrid(typed string) error {
	now, err := s.run.Symbols(typed)
	if report.IsFailure(err) {
		return err
	}
	before := s.judge.profile.Geometry.Read(s.before, s.judge.Size)
	if changed := before.Differences(&now); err == nil && changed != nil {
		return report.Faultf("after %s the grid changes at %s", typed, words.List(changed))
	}
	return nil
}

func unanswered(typed string) error {
	return fmt.Errorf("after %s it asks a question that the marker could not answer", typed)
}

// choose types an option that needs no square. Some programs ask for one all the same, before they look at the option.
func (s *badInputRun) choose(option string) error {
	profile := s.judge.profile
	inputs := profile.Style.Inputs(option, "A", "2")
	if len(inputs) == 1 {
		return s.run.TypeInputs(profile.Style.Spell(option))
	}
	err := s.run.TypeInputs(inputs[0])
	if err == nil && s.run.AsksForSquare() {
		err = s.run.TypeInputs(inputs[1:]...)
	}
	return err
}
