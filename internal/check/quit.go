package check

// This file checks the way out of a game. The rules do not say how the question is to be answered, so the
// likely answers are tried in turn, each in a run of its own.

import (
	"cmp"
	"errors"
	"strings"

	"bombs/internal/check/process"
	"bombs/internal/lazy"
	"bombs/internal/words"
)

var (
	asksToStay  = lazy.MustCompile(`(?i)(continue|keep playing|carry on|stay)[^.?]*\?`)
	asksToLeave = lazy.MustCompile(`(?i)(sure|really|quit|exit|leave)[^.?]*\?`)
)

func (m *bombsMarker) checkQuit() {
	var asked string
	var skipped bool
	f := m.runTrial(func(t *trial) error {
		if err := t.choose("X"); err != nil {
			return during("X", err)
		}
		t.Linger()
		if t.Exited() {
			return fault("after X the program exits without asking")
		}
		asked = t.question()
		skipped = t.atMenu() && question().MatchString(t.news())
		return nil
	})
	if f.err != nil {
		m.note(quit, f)
		return
	}
	stay := noWords(asked)
	leave := withoutRepeats(usualYes, []string{"X", "x"}, wordsOf(asked), []string{"Q", "q"})
	if asksToStay().MatchString(asked) && !asksToLeave().MatchString(asked) {
		stay, leave = yesWords(asked), withoutRepeats(stay, wordsOf(asked))
	}
	f = m.tryAnswers(stay, (*trial).survives)
	if f.err != nil && !isEvidence(f.err) { // it may insist on a word of its own
		f = m.tryAnswers(withoutRepeats(stay[:1], wordsOf(asked)), (*trial).survives)
	}
	if f.err == nil {
		f = m.tryAnswers(leave, (*trial).exits)
	}
	if isEvidence(f.err) {
		f.evidence = words.Lines("The question: "+asked, f.evidence)
		if skipped {
			f.err = advised{f.err, readsEnter}
		}
	}
	m.note(quit, f)
}

// question is the lines that the program has just printed, apart from those of every screen.
func (t *trial) question() string {
	const mostLines = 4
	var lines []string
	for line := range strings.Lines(t.printed) {
		if letters := process.Letters(line); len(letters) > 1 && !t.usual[letters] {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return cmp.Or(strings.Join(lines[max(len(lines)-mostLines, 0):], " "), t.prompt())
}

// tryAnswers passes if any answer has the wanted effect. Otherwise it gives the verdict on the first, which is the likeliest.
func (m *bombsMarker) tryAnswers(answers []string, effect func(t *trial, typed string) error) (verdict finding) {
	for i, answer := range answers {
		typed := "X and " + answer
		f := m.runTrial(func(t *trial) error {
			if err := t.choose("X"); err != nil {
				return during("X", err)
			}
			if err := t.begin(answer); err != nil {
				return during(typed, unlessProvoked(err))
			}
			return effect(t, typed)
		})
		if f.err == nil {
			return f
		}
		if i == 0 {
			verdict = f
		}
	}
	return verdict
}

// exits gets past any farewell, and expects the program to be gone.
func (t *trial) exits(typed string) error {
	if err := t.nudge(); err != nil || t.Exited() {
		return during(typed, err)
	}
	if t.atMenu() && !t.declined {
		return fault("after " + typed + " the game goes on, and no other likely answer ends it")
	}
	return errors.New("after " + typed + " it asks something that could not be answered")
}
