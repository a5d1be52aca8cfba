package bombs

// This file checks the way out of a game. The rules do not say how the question is to be answered, so the
// likely answers are tried in turn, each in a run of its own.

import (
	"regexp"

	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

var (
	asksToStay  = regexp.MustCompile(`(?i)(continue|keep playing|carry on|stay)[^.?]*\?`)
	asksToLeave = regexp.MustCompile(`(?i)(sure|really|quit|exit|leave)[^.?]*\?`)
)

func (j *Judge) checkQuit() report.Finding {
	var asked, question string
	var cause report.Advice // of any failure, if X has not even waited for an answer
	f := j.runSlip(func(s *slip) error {
		if err := s.choose("X"); err != nil {
			return report.During("X", err)
		}
		s.run.Linger()
		asked = s.run.Said()
		switch exited, asks := s.run.Exited(), s.run.HasAsked(); {
		case exited && asks:
			return skipsAnswer.Explains(report.Fault("after X it asks a question, but exits without waiting for the answer"))
		case exited:
			return noQuestion.Explains(report.Fault("after X the program exits without asking"))
		case s.run.AtMenu() && asks:
			cause = skipsAnswer
		case s.run.AtMenu():
			cause = noQuestion
		default:
			question = "After X it asks: " + s.run.Prompt()
		}
		return nil
	})
	if f.Err != nil {
		return f
	}
	stay := drive.NoWords(asked)
	leave := drive.WithoutRepeats(drive.UsualYes, []string{"X", "x"}, drive.WordsOf(asked), []string{"Q", "q"})
	if asksToStay.MatchString(asked) && !asksToLeave.MatchString(asked) {
		leave = drive.WithoutRepeats(stay, drive.WordsOf(asked))
		stay = drive.YesWords(asked)
	}
	f = j.tryAnswers(stay, (*slip).stays)
	if f.Err != nil && !report.IsEvidence(f.Err) { // it may insist on a word of its own
		f = j.tryAnswers(drive.WithoutRepeats(stay[:1], drive.WordsOf(asked)), (*slip).stays)
	}
	if f.Err == nil {
		f = j.tryAnswers(leave, (*slip).exits)
	}
	f.Evidence = words.Lines(question, f.Evidence)
	return f.Because(cause.Explains(f.Err))
}

// tryAnswers passes if any answer has the wanted effect. Otherwise it gives the verdict on the first, which is the likeliest.
func (j *Judge) tryAnswers(answers []string, effect func(s *slip, typed string) error) (verdict report.Finding) {
	for i, answer := range answers {
		typed := "X and " + answer
		f := j.runSlip(func(s *slip) error {
			if err := s.choose("X"); err != nil {
				return report.During("X", err)
			}
			if err := s.run.Begin(answer); err != nil && !s.run.Exited() {
				return report.During(typed, drive.UnlessProvoked(err))
			}
			return effect(s, typed)
		})
		if f.Err == nil {
			return f
		}
		if i == 0 {
			verdict = f
		}
	}
	return verdict
}

// stays expects the game to go on as it was.
func (s *slip) stays(typed string) error {
	err := s.survives(typed)
	if s.run.Exited() {
		return alwaysQuits.Explains(err)
	}
	return err
}

// exits gets past any farewell, and expects the program to be gone.
func (s *slip) exits(typed string) error {
	if err := s.run.Nudge(); err != nil || s.run.Exited() {
		return report.During(typed, err)
	}
	if s.run.AtMenu() && !s.run.Declined {
		return neverQuits.Explains(report.Faultf("after %s the game goes on, and no other usual answer, such as y or yes, ends it either", typed))
	}
	return unanswered(typed)
}
