package bombs

// This file checks that the program keeps asking for options, even after one that it does not know.

import "bombs/internal/check/report"

// checkOption tests that the program keeps asking for options. It types the unknown options Z and 7.
//
// It fails if:
//   - The program exits after any one move, which measure finds out.
//   - After an unknown option, the program crashes, hangs or exits, or the grid changes (gameIsUnchanged).
//   - The menu comes back, but the next mark does not work.
//
// It is untested if the program asks something that the marker cannot answer, or if the mark that comes first goes
// wrong.
func (j *Judge) checkOption() report.Finding {
	if p := j.exitsAfter; p != nil {
		return p.WithVerdict(noLoop.Explains(report.Faultf("it exits after one move, such as %s, and never asks for another option", p.move)))
	}
	return j.runBadInput(func(s *badInputRun) error {
		for _, option := range []string{"Z", "7"} {
			typed := "the option " + option
			if err := s.choose(option); err != nil {
				return noDefault.Explains(report.After(typed, err))
			}
			if err := s.gameIsUnchanged(typed); err != nil {
				return noDefault.Explains(err)
			}
		}
		return nil
	})
}
