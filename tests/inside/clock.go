package inside

import (
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bombs/internal/testkit"
)

// A slowTypist takes ten seconds over each line, by a clock of its own.
type slowTypist struct {
	lines []string
	time  time.Time
}

func (s *slowTypist) now() time.Time { return s.time }

func (s *slowTypist) Read(p []byte) (int, error) {
	if len(s.lines) == 0 {
		return 0, io.EOF
	}
	s.time = s.time.Add(10 * time.Second)
	n := copy(p, s.lines[0]+"\n")
	s.lines = s.lines[1:]
	return n, nil
}

var moveTime = regexp.MustCompile(`(?m)^\d+\.\d+`)

// timesAfter types the lines slowly, and returns the time of each move in the game's file.
func (z Suite) timesAfter(t *testing.T, lines []string, path string, args ...string) string {
	typist := &slowTypist{lines: lines, time: time.Now()}
	if _, stderr, status := z.callAt(typist.now, typist, append(args, path)...); status != 0 {
		t.Fatal(stderr)
	}
	return strings.Join(moveTime.FindAllString(testkit.ReadFile(t, path), -1), " ")
}

func (z Suite) TestTheClockRunsFromTheFirstRevealAndOnlyWhileTheGameIsOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	got := z.timesAfter(t, []string{"?", "m a1", "r e5", "u a1", "?", "m a1"}, path, "--seed", "1", "--first", "safe", "--record")
	if want := "0.000 0.000 10.000 30.000"; got != want {
		t.Errorf("the moves were made at %s, want %s", got, want)
	}
	got = z.timesAfter(t, []string{"u a1"}, path, "resume")
	if want := "0.000 0.000 10.000 30.000 40.000"; got != want {
		t.Errorf("after resuming, the moves were made at %s, want %s", got, want)
	}
}

func (z Suite) TestTheClockOfAGivenBoardStartsAtTheFirstRevealToo(t *testing.T) {
	for _, id := range []string{sampleBoard, "3x3:2,2,u800"} {
		got := z.timesAfter(t, []string{"?", "m a1", "r b1", "u a1"}, filepath.Join(t.TempDir(), "game"), "--board", id, "--record")
		if want := "0.000 0.000 10.000"; got != want {
			t.Errorf("%s: the moves were made at %s, want %s", id, got, want)
		}
	}
}
