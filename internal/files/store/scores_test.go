package store

import (
	"strings"
	"sync"
	"testing"
	"time"

	"bombs/internal/game"
	"bombs/tests/testkit"
)

const lostGame = "2026-01-02 a lost 0.000 5 classic 10x10/10 first any"

func TestGamesThatEndAtOnceAreEachScoredOnce(t *testing.T) {
	// A file with no last line end has to be replaced, and an empty one started.
	for _, start := range []string{"", "bombs-scores 1"} {
		home := newHome(t)
		testkit.WriteFile(t, home.scoresPath(), start)
		var games sync.WaitGroup
		for i := range 20 {
			games.Go(func() {
				r := newRecorder(t, true)
				record := played(r, game.Random, time.Duration(20-i)*time.Second)
				r.Score(record, true)
				r.Score(record, false)
				r.Close()
			})
		}
		games.Wait()
		results, _, err := home.Results()
		if err != nil {
			t.Fatal(err)
		}
		if s := Standings(results)[0]; s.Played != 20 || s.Streak != 20 || len(s.Best) != 10 || s.Best[9].Time != 10*time.Second {
			t.Errorf("got %+v", s)
		}
	}
}

func TestALossEndsAStreakButTheLongestIsKept(t *testing.T) {
	s := Standings([]Result{{Won: true}, {Won: true}, {}, {Won: true}})[0]
	if s.Streak != 1 || s.LongestStreak != 2 {
		t.Errorf("got %+v", s)
	}
}

// scoreAfter wins a game when the scores file holds the given text, and returns the warnings.
func scoreAfter(t *testing.T, home Home, text string) (warnings []string) {
	testkit.WriteFile(t, home.scoresPath(), text)
	r := newRecorder(t, true)
	r.Warn = func(more ...string) { warnings = append(warnings, more...) }
	record := played(r, game.Random, time.Second)
	r.Score(record, true)
	r.Score(record, true)
	r.Close()
	return warnings
}

func TestScoresThatCannotBeReadAreLeftAlone(t *testing.T) {
	home := newHome(t)
	for _, text := range []string{"bombs-scores 2\n", "bombs-scores 1\nrubbish\n", "something else"} {
		warnings := scoreAfter(t, home, text)
		after := testkit.ReadFile(t, home.scoresPath())
		if after != text || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Warning: this game is not in the scores. ") {
			t.Errorf("%q became %q, with %q", text, after, warnings)
		}
	}
}

func TestALastScoreWithNoLineEndIsKeptIfItIsWhole(t *testing.T) {
	home := newHome(t)
	for tail, wantWarnings := range map[string]int{"": 0, "\n2026-01-02 b wo": 1} {
		warnings := scoreAfter(t, home, "bombs-scores 1\n"+lostGame+tail)
		results, _, err := home.Results()
		if len(results) != 2 || len(warnings) != wantWarnings || !strings.Contains(strings.Join(warnings, ""), strings.TrimSpace(tail)) {
			t.Errorf("%q: got %v, %q, %v", tail, results, warnings, err)
		}
	}
}
