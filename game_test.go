package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/cli"
	"bombs/internal/deal"
	"bombs/internal/store"
	"bombs/internal/testkit"
)

// makeMove plays steps as one move, and reports whether that changed anything.
func makeMove(g *Game, steps ...board.Step) bool {
	t := &turn{Grid: g.grid, deal: func(first board.Square) (*board.Layout, error) {
		return deal.WithBar(g.Kind, g.Seed, first, cli.Streams{})
	}}
	for _, step := range steps {
		t.step(step)
	}
	if t.move.Steps != nil {
		g.commit(t)
	}
	return t.move.Steps != nil
}

func snapshot(g *Game) string {
	return fmt.Sprint(shownRows(g.grid), g.grid.marks, g.grid.Status(), g.Layout == nil)
}

func TestUndoSaveAndResumeAgreeWithPlay(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		kind := board.Kind{Rules: drawRules(t), Size: testkit.Size(t, 6), First: rapid.SampledFrom(board.AllFirsts).Draw(t, "first")}
		kind.Bombs = rapid.IntRange(0, kind.MaxBombs()).Draw(t, "bombs")
		g := newGame(store.NewRecord(kind, store.Seeded, rapid.Uint64().Draw(t, "seed"), nil))
		var history []string
		for range 25 {
			before, undealt := snapshot(g), g.Layout == nil
			if len(history) > 0 && rapid.IntRange(0, 2).Draw(t, "undo") == 0 {
				if g.undo(); snapshot(g) != history[len(history)-1] {
					t.Fatalf("undo gave %s, want %s", snapshot(g), history[len(history)-1])
				}
				history = history[:len(history)-1]
			} else if makeMove(g, drawStep(t, kind.Size), drawStep(t, kind.Size)) {
				history = append(history, before)
			}
			if undealt && g.grid.exploded && g.grid.revealed == 0 && kind.First != board.FirstAny {
				t.Fatalf("the first reveal lost: %s", snapshot(g))
			}
		}
		path := filepath.Join(folder, g.ID)
		if err := store.NewKeeper(false, nil).Save(g.Record, path); err != nil {
			t.Fatal(err)
		}
		resumed, err := restoreFrom(store.Open(path, nil))
		if err != nil || snapshot(resumed) != snapshot(g) || resumed.Moves.Len() != len(history) {
			t.Fatalf("resuming %s failed: %v", snapshot(g), err)
		}
	})
}

func TestUndoCrossesCheckpoints(t *testing.T) {
	g, random := newGame(store.NewRecord(board.Assignment, store.Seeded, 1, nil)), rand.New(rand.NewPCG(1, 2))
	var history []string
	for len(g.checkpoints) < 3 {
		before := snapshot(g)
		if makeMove(g, board.Step{Action: board.Mark + board.Action(random.IntN(2)), Area: board.Single(g.Kind.Size.Square(random.IntN(100)))}) {
			history = append(history, before)
		}
	}
	for i := len(history) - 1; i >= 0; i-- {
		if g.undo(); snapshot(g) != history[i] {
			t.Fatalf("undo to move %d gave %s, want %s", i, snapshot(g), history[i])
		}
	}
}

// A piped is the real program at the other end of two pipes.
type piped struct {
	*exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func startPiped(t *testing.T, args ...string) piped {
	t.Helper()
	cmd := exec.Command("bombs", args...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
	})
	return piped{cmd, in, bufio.NewReader(out)}
}

var marksKey = regexp.MustCompile(`"marks":(\d+)`)

func marksIn(object string) (marks int) {
	if match := marksKey.FindStringSubmatch(object); match != nil {
		marks, _ = board.Natural(match[1])
	}
	return marks
}

func TestAKilledGameResumesWithEveryAnsweredMove(t *testing.T) {
	t.Parallel()
	size, random := board.Size{Cols: 60, Rows: 60}, rand.New(rand.NewPCG(3, 4))
	path := filepath.Join(t.TempDir(), "game.bombs")
	call("r a1\n", "--size", size.String(), "--first", "safe", "--record", path, "--json")
	for round, marks := 0, 0; round < 100; round++ {
		game := startPiped(t, "resume", path, "--json")
		game.out.ReadString('\n')
		for i := range 30 {
			fmt.Fprintf(game.in, "m %s\n", size.Square(1+marks+i))
		}
		time.AfterFunc(time.Duration(random.IntN(2000))*time.Microsecond, func() { game.Process.Kill() })
		answered := marks
		for line, err := game.out.ReadString('\n'); err == nil; line, err = game.out.ReadString('\n') {
			answered = marksIn(line)
		}
		game.Wait()
		stdout, stderr, status := call("", "resume", path, "--json")
		if marks = marksIn(stdout); status != 0 || marks < answered {
			t.Fatalf("round %d: %d marks were answered and %d resumed: %s", round, answered, marks, stderr)
		}
	}
}

func TestEveryCutOfAGameFileResumesOrLacksItsHeader(t *testing.T) {
	whole := readFile(t, "testdata/game-v1.bombs")
	path := filepath.Join(t.TempDir(), "cut")
	for end := strings.Index(whole, "0.000"); end <= len(whole); end++ {
		writeFile(t, path, whole[:end])
		first, stderr, status := call("m i1\nu i1\n", "resume", path, "--json")
		second, _, _ := call("", "resume", path, "--json")
		if status != 0 || second == "" || !strings.HasPrefix(first, second) {
			t.Fatalf("cut at %d: status %d, %s%s%s", end, status, stderr, first, second)
		}
	}
}

func TestAGameCannotBeOpenTwice(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.bombs")
	game := startPiped(t, "--record", path, "--json")
	game.out.ReadString('\n')
	before := readFile(t, path)
	_, stderr, status := call("m a1\n", "resume", path)
	if status != 1 || !strings.Contains(stderr, "cannot resume") || !strings.Contains(stderr, "it is open in another window; close that one first") {
		t.Errorf("status %d: %s", status, stderr)
	}
	if readFile(t, path) != before {
		t.Error("the file changed")
	}
}

func TestAScriptGetsEachPromptBeforeItMustAnswer(t *testing.T) {
	game := startPiped(t, "--board", sampleBoard)
	for _, exchange := range [][2]string{{optionPrompt, "r\r"}, {squarePrompt, "e5\r\n"}, {" 5|        3", ""}} {
		for seen := ""; !strings.HasSuffix(seen, exchange[0]); {
			b, err := game.out.ReadByte()
			if err != nil {
				t.Fatalf("no %q after %q", exchange[0], seen)
			}
			seen += string(b)
		}
		io.WriteString(game.in, exchange[1])
	}
}

func TestTypedLinesAtTheirLimits(t *testing.T) {
	atLimit := "m" + strings.Repeat(" ", 64<<10-3) + "a1"
	stdout, _, _ := call(atLimit+"\n"+strings.Replace(atLimit, "a1", " b1", 1)+"\nm c1\n", "--json")
	if lines := strings.Split(stdout, "\n"); !strings.Contains(lines[2], "The line is over the limit of 64 KiB.") || marksIn(lines[3]) != 2 {
		t.Errorf("got %s", stdout)
	}
	stdout, _, _ = call("u"+strings.Repeat(" a1:all1000", 11), "--size", "1000x1000", "--screen-reader")
	if !strings.Contains(stdout, "One line can name at most 10000000 squares, repeats included.") {
		t.Errorf("got %s", stdout)
	}
}

func TestUntidyFilesGiveTheCleanResult(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "input")
	for _, c := range []struct {
		clean string
		grid  bool
		args  []string
	}{
		{readFile(t, sampleBoard), true, []string{"--json", "--board", path}},
		{readFile(t, "docs/examples/position.txt"), true, []string{"solve", path, "--bombs", "5"}},
		{readFile(t, "internal/blasto/blasto1.txt"), true, []string{"blasto", path}},
		{readFile(t, "docs/examples/win.txt"), false, []string{"--board", sampleBoard}},
		{readFile(t, "testdata/game-v1.bombs"), false, []string{"replay", path}},
	} {
		result := func(text string) string {
			writeFile(t, path, text)
			if c.args[0] == "--json" {
				text = "r a1:j10"
			}
			stdout, _, status := call(text, c.args...)
			return fmt.Sprint(status, stdout)
		}
		want := result(c.clean)
		for name, text := range testkit.Untidy(c.clean, c.grid) {
			// In a game file, a last line with no line end is what a crash leaves.
			if got := result(text); got != want && (c.args[0] != "replay" || name != "no final newline") || want[0] != '0' {
				t.Errorf("%v with %s: got %.200s", c.args, name, got)
			}
		}
	}
}
