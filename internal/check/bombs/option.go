package bombs

// This file checks that the program keeps asking for options, even after one that it does not know.

import "bombs/internal/check/report"

func (j *Judge) checkOption() report.Finding {
	if p := j.onlyMove; p != nil {
		return p.Because(noLoop.Explains(report.Faultf("it exits after one move, such as %s, and never asks for another option", p.move)))
	}
	return j.runSlip(func(s *slip) error {
		for _, option := range []string{"Z", "7"} {
			typed := "the option " + option
			if err := s.choose(option); err != nil {
				return noDefault.Explains(report.During(typed, err))
			}
			if err := s.survives(typed); err != nil {
				return noDefault.Explains(err)
			}
		}
		return nil
	})
}
