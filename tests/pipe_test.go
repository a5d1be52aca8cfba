package tests

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/boardfile"
	"bombs/tests/testkit"
)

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
	size := board.Size{Cols: 60, Rows: 60}
	random := rand.New(rand.NewPCG(3, 4))
	path := filepath.Join(t.TempDir(), "game.bombs")
	call("r a1\n", "--size", size.String(), "--first", "safe", "--record", path, "--json")
	for round, marks := 0, 0; round < 50; round++ {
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
		marks = marksIn(stdout)
		if status != 0 || marks < answered {
			t.Fatalf("round %d: %d marks were answered and %d resumed: %s", round, answered, marks, stderr)
		}
	}
}

func TestAGameCannotBeOpenTwice(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.bombs")
	game := startPiped(t, "--record", path, "--json")
	game.out.ReadString('\n')
	before := testkit.ReadFile(t, path)
	_, stderr, status := call("m a1\n", "resume", path)
	if status != 1 || !strings.Contains(stderr, "cannot resume") || !strings.Contains(stderr, "it is open in another window; close that one first") {
		t.Errorf("status %d: %s", status, stderr)
	}
	if testkit.ReadFile(t, path) != before {
		t.Error("the file changed")
	}
}

const (
	optionPrompt = "Choose from: [R]eveal, [M]ark, [U]nmark or e[X]it: "
	squarePrompt = "Enter a grid reference (eg. E10): "
)

func TestEachRandomGameHasItsOwnSeed(t *testing.T) {
	_, stderr, _ := call("new\nnew\n")
	seeds := strings.Split(strings.TrimSpace(stderr), "\n")
	slices.Sort(seeds)
	if len(slices.Compact(seeds)) != 3 {
		t.Errorf("three games told %q", stderr)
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
		{testkit.ReadFile(t, sampleBoard), true, []string{"--json", "--board", path}},
		{testkit.ReadFile(t, "docs/examples/position.txt"), true, []string{"solve", path, "--bombs", "5"}},
		{testkit.ReadFile(t, "internal/blasto/blasto1.txt"), true, []string{"blasto", path}},
		{testkit.ReadFile(t, "docs/examples/win.txt"), false, []string{"--board", sampleBoard}},
		{testkit.ReadFile(t, "tests/testdata/game-v1.bombs"), false, []string{"replay", path}},
	} {
		result := func(text string) string {
			testkit.WriteFile(t, path, text)
			if c.args[0] == "--json" {
				text = "r a1:j10"
			}
			stdout, _, status := call(text, c.args...)
			return fmt.Sprint(status, stdout)
		}
		want := result(c.clean)
		for name, text := range testkit.Untidy(c.clean, c.grid) {
			if got := result(text); got != want || want[0] != '0' {
				t.Errorf("%v with %s: got %.200s", c.args, name, got)
			}
		}
	}
}

// Help that looked at the bombs would differ between some two of these games.
func TestLayoutsThatLookTheSameGetTheSameHelp(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	path := filepath.Join(t.TempDir(), "board")
	answers := map[string]bool{}
	layouts := testkit.Layouts(testkit.Position(4, "1...", "....", "..2.", "...."))
	for _, layout := range layouts {
		testkit.WriteFile(t, path, string(boardfile.Text(layout)))
		stdout, _, _ := call("r a1 c3\nhint\nodds\nauto\n", "--board", path, "--json")
		answers[stdout] = strings.Contains(stdout, `"hint":`)
	}
	if len(layouts) < 100 || !slices.Equal(slices.Collect(maps.Values(answers)), []bool{true}) {
		t.Errorf("%d layouts gave %v", len(layouts), answers)
	}
}

func TestEveryCutOfAGameFileResumesOrLacksItsHeader(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	whole := testkit.ReadFile(t, "tests/testdata/game-v1.bombs")
	path := filepath.Join(t.TempDir(), "cut")
	for end := strings.Index(whole, "0.000"); end <= len(whole); end++ {
		testkit.WriteFile(t, path, whole[:end])
		first, stderr, status := call("m i1\nu i1\n", "resume", path, "--json")
		second, _, _ := call("", "resume", path, "--json")
		if status != 0 || second == "" || !strings.HasPrefix(first, second) {
			t.Fatalf("cut at %d: status %d, %s%s%s", end, status, stderr, first, second)
		}
	}
}

func TestAFilesNameIsNeverAnEscapeCode(t *testing.T) {
	t.Parallel()
	name := t.TempDir() + string(os.PathSeparator) + "\x1b[2J\u009b"
	stdout, stderr, status := call("save "+name+"\nsave "+name+"/x\n", "--seed=1")
	testkit.CheckCall(t, stdout, stderr, status, false)
	for _, args := range [][]string{{"blasto", name}, {"solve", name}, {"--board", name}, {"--record", name}, {"--level", name}, {"scores", name}, {name}, {"--" + name}} {
		stdout, stderr, status := call("", args...)
		testkit.CheckCall(t, stdout, stderr, status, true)
	}
}

func TestASquareThatALineRevealedIsNotOfferedAsSafe(t *testing.T) {
	game := filepath.Join(t.TempDir(), "game")
	played, _, _ := call("r i9 i8\n", "--rules", "modern", "--size", "9x9", "--bombs", "30", "--first", "safe", "--seed", "333173756222", "--record", game)
	replayed, _, _ := call("", "replay", game, "--summary")
	for _, out := range []string{played, replayed} {
		if !strings.Contains(out, "risk of 37.5%: it did not wait for the number on I9, which the same move revealed.") {
			t.Errorf("got %s", out)
		}
	}
}

func TestThePromptSuggestsASquareThatIsOnTheGrid(t *testing.T) {
	t.Parallel()
	for size, want := range map[string]string{"9x9": "E9", "3x20": "C10", "2x2": "B2", "5x10": "E10", "30x16": "E10"} {
		if stdout, _, _ := call("r\n", "--size", size, "--bombs", "1"); !strings.Contains(stdout, "(eg. "+want+"): ") {
			t.Errorf("%s: %s", size, stdout)
		}
	}
}

func TestALineThatIsASquareIsNeverTakenForACommand(t *testing.T) {
	t.Parallel()
	for line, square := range map[string]string{"r 5": "R5", "m ,5": "M5", "c 5": "C5", "x 1": "X1", "5 u": "U5"} {
		if stdout, _, _ := call(line+"\n", "--size", "26x5"); !strings.Contains(stdout, square+" is a square, not an option.") {
			t.Errorf("%s: %s", line, stdout)
		}
	}
}

func TestSolveTakesTheTotalFromAResumedGame(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "game")
	call("r e5\n", "--board", sampleBoard, "--record", path)
	screen, _, _ := call("", "resume", path)
	if stdout, stderr, _ := call(screen, "solve", "--json"); !strings.Contains(stdout, `"total":10`) {
		t.Errorf("%s%s", stdout, stderr)
	}
}
