package bombs

// This file checks the option X. The assignment does not say how its question must be answered, so the marker tries the
// likely answers in turn, each in a new run.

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

// checkQuit tests the option X.
//
// It fails if:
//   - The program exits straight after X, whether or not it printed a question, or it crashes or hangs there.
//   - The answer "no" makes it exit or changes the grid, and no other form of "no" keeps the game going (stays).
//   - The answer "yes" leads back to the menu, and no other likely answer makes it exit (exits).
//
// It is untested if the program asks something more that the marker cannot answer, or if the mark that comes first goes
// wrong.
func (j *Judge) checkQuit() report.Finding {
	var asked, question string
	var cause report.Advice // the advice for any failure, if X led straight back to the menu
	f := j.runBadInput(func(s *badInputRun) error {
		if err := s.choose("X"); err != nil {
			return report.After("X", err)
		}
		s.run.WaitForExit()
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
	f = j.tryAnswers(stay, (*badInputRun).stays)
	if f.Err != nil && !report.IsFailure(f.Err) { // it may accept only a word from its own question
		f = j.tryAnswers(drive.WithoutRepeats(stay[:1], drive.WordsOf(asked)), (*badInputRun).stays)
	}
	if f.Err == nil {
		f = j.tryAnswers(leave, (*badInputRun).exits)
	}
	f.Evidence = words.Lines(question, f.Evidence)
	return f.WithVerdict(cause.Explains(f.Err))
}

// tryAnswers types X and then an answer, for each answer in turn. It passes if any has the wanted effect. Otherwise it
// returns the verdict on the first answer, which is the likeliest.
func (j *Judge) tryAnswers(answers []string, effect func(s *badInputRun, typed string) error) (verdict report.Finding) {
	for i, answer := range answers {
		typed := "X and " + answer
		f := j.runBadInput(func(s *badInputRun) error {
			if err := s.choose("X"); err != nil {
				return report.After("X", err)
			}
			if err := s.run.TypeInputs(answer); err != nil && !s.run.Exited() {
				return report.After(typed, drive.InconclusiveAfterGuess(err))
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

// stays returns a fault unless the game goes on unchanged.
func (s *badInputRun) stays(typed string) error {
	err := s.gameIsUnchanged(typed)
	if s.run.Exited() {
		return alwaysQuits.Explains(err)
	}
	return err
}

// exits presses keys to get past any goodbye message, and returns an error unless the program has then exited.
func (s *badInputRun) exits(typed string) error {
	if err := s.run.SkipPrompts(); err != nil || s.run.Exited() {
		return report.After(typed, err)
	}
	if s.run.AtMenu() && !s.run.Declined {
		return neverQuits.Explains(report.Faultf("after %s the game goes on, and no other usual answer, such as y or yes, ends it either", typed))
	}
	return unanswered(typed)
}
