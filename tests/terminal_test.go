//go:build unix

package tests

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
	"golang.org/x/term"

	"bombs/internal/files/store"
	"bombs/tests/testkit"
)

// patience is reached only by a test that fails, so it is long enough for a machine that is very busy.
const patience = time.Minute

// A tty is the real program on a real pseudo-terminal, with an emulator for a screen.
type tty struct {
	t             testing.TB
	cmd           *exec.Cmd
	master, slave *os.File
	screen        vt10x.Terminal
	received      transcript
	cooked        *term.State
	exited        chan struct{}
}

// A transcript is every byte that a terminal has been sent.
type transcript struct {
	mu    sync.Mutex
	bytes []byte
}

func (r *transcript) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bytes = append(r.bytes, p...)
	return len(p), nil
}

func (r *transcript) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bytes = nil
}

func (r *transcript) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return string(r.bytes)
}

// A desk is where a test's games are played: a state folder, an environment and a window.
type desk struct {
	t          testing.TB
	home       string
	env        []string
	cols, rows int
	known      map[string]bool // the games that have been read
	undrawn    bool            // the output is received, but no time is spent on drawing it
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	return &desk{t: t, home: t.TempDir(), cols: 80, rows: 24, known: map[string]bool{}}
}

func (d *desk) start(args ...string) *tty { return d.run("bombs", args...) }

// screenIsAsSet compares some screens of the assignment's game with the ones that these tests wait for. If a
// student has changed them, each test would otherwise fail only at the end of its patience.
var screenIsAsSet = sync.OnceValue(func() bool {
	want, _ := os.ReadFile("tests/testdata/screens.txt")
	got, _, _ := call("M\nC2\nR\nE5\nR\nA1\nR\nK1\nX\nN\nR\nD6\n", "--board", sampleBoard)
	return got == string(want)
})

func (d *desk) run(program string, args ...string) *tty {
	d.t.Helper()
	if !screenIsAsSet() {
		d.t.Fatal("the game's screens are not those in tests/testdata/screens.txt, which this test expects")
	}
	master, slave, err := pty.Open()
	if err != nil {
		d.t.Fatal(err)
	}
	y := &tty{t: d.t, cmd: exec.Command(program, args...), master: master, slave: slave, exited: make(chan struct{})}
	y.screen = vt10x.New(vt10x.WithSize(max(d.cols, 80), max(d.rows, 24)))
	y.resize(d.cols, d.rows)
	y.cooked, _ = term.GetState(int(slave.Fd()))
	y.cmd.Env = slices.Concat(os.Environ(), []string{"TERM=xterm-256color", "NO_COLOR=", "BOMBS_HOME=" + d.home}, d.env)
	y.cmd.Stdin = slave
	y.cmd.Stdout = slave
	y.cmd.Stderr = slave
	y.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := y.cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	go func() {
		y.cmd.Wait()
		close(y.exited)
	}()
	if d.undrawn {
		go io.Copy(&y.received, master)
	} else {
		go y.draw()
	}
	d.t.Cleanup(func() {
		y.cmd.Process.Kill()
		slave.Close()
		master.Close()
	})
	return y
}

// draw counts output as received only once it is on the screen.
func (y *tty) draw() {
	var pending bytes.Buffer
	output := bufio.NewReader(io.TeeReader(y.master, &pending))
	for y.screen.Parse(output) == nil {
		y.received.Write(pending.Next(pending.Len() - output.Buffered()))
	}
}

func (y *tty) resize(cols, rows int) {
	if cols > 0 {
		y.screen.Resize(cols, rows)
	}
	pty.Setsize(y.master, &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)})
}

func (y *tty) text() string {
	var lines []string
	for line := range strings.Lines(y.screen.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n") + "\n"
}

// send types keys, and waits until the screen shows all of the texts at once.
func (y *tty) send(keys string, texts ...string) {
	y.t.Helper()
	y.master.WriteString(keys)
	y.until(fmt.Sprintf("%q", texts), func() bool {
		screen := y.text()
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

func (y *tty) until(what string, done func() bool) {
	y.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			y.t.Fatalf("waited in vain for %s on:\n%s", what, y.text())
		}
	}
}

func (y *tty) restored() bool {
	now, err := term.GetState(int(y.master.Fd()))
	return err == nil && reflect.DeepEqual(now, y.cooked)
}

// exits waits for the program to end with a status, as a shell would give it, and with the terminal as it was found.
func (y *tty) exits(status int) {
	y.t.Helper()
	select {
	case <-y.exited:
	case <-time.After(patience):
		y.t.Fatalf("it did not exit:\n%s", y.text())
	}
	got := y.cmd.ProcessState.ExitCode()
	if ended := y.cmd.ProcessState.Sys().(syscall.WaitStatus); ended.Signaled() {
		got = 128 + int(ended.Signal())
	}
	if got != status || !y.restored() {
		y.t.Fatalf("status %d, want %d; terminal restored: %t\n%s", got, status, y.restored(), y.text())
	}
}

// ready is the prompt with nothing typed after it.
var ready = strings.TrimSpace(optionPrompt) + "\n"

func TestTheScreenIsRedrawnAndOneKeyEndsTheGame(t *testing.T) {
	y := newDesk(t).start("--board", sampleBoard)
	y.send("", "There are 10 bombs", ready)
	y.send("R\r", "(eg. E10):")
	y.send("E5\r", " 5|        3\n", "--+-------------------\n\n"+ready)
	if text := y.text(); !strings.HasPrefix(text, "Bombs Game\n") || strings.Count(text, "Bombs Game") != 1 {
		t.Errorf("the screen was not cleared:\n%s", text)
	}
	y.send("r d6\r", "BOOM! You hit a bomb. GAME OVER. Press a key to exit.")
	y.send("\x1b[A")
	y.exits(0)
}

func TestHistoryCompletionAndEditing(t *testing.T) {
	y := newDesk(t).start("--board", sampleBoard)
	y.send("", ready)
	y.send("MA\ta1\r", " 1|X\n", ready)
	y.send("\x1b[A", "it: MArk a1")
	y.send("\x1b[D\x1b[D\x1b[3~b\r", " 1|X X\n", ready)
	y.send("un\t", "unmark  undo")
	y.send("m\ta1\r", " 1|  X\n", ready)
	// Delete on an empty line, Ctrl-Space, Ctrl-S and an unknown key do nothing.
	y.send("\x1b[3~\x00\x13\x1b[15~\x0cm c1\r", " 1|  X X\n", ready)
	y.send("m\r\nd1\r\nm\u00a0e1\r\n", " 1|  X X X X\n", ready)
	y.send("x\r", "Are you sure")
	y.send("y\r")
	y.exits(0)
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for name, c := range map[string]struct {
		keys   string
		signal syscall.Signal
		status int
	}{
		"Ctrl-C": {keys: "r e\x03", status: 130}, "Ctrl-D": {keys: "\x04"}, "Ctrl-D at a square": {keys: "r\r\x04"},
		"SIGINT": {signal: syscall.SIGINT, status: 130}, "SIGTERM": {signal: syscall.SIGTERM, status: 143},
		"SIGHUP": {signal: syscall.SIGHUP, status: 129}, "SIGQUIT": {signal: syscall.SIGQUIT, status: 131},
	} {
		t.Run(name, func(t *testing.T) {
			y := newDesk(t).start()
			y.send("", ready)
			if y.restored() {
				t.Fatal("the terminal is not raw, so this would prove nothing")
			}
			y.send(c.keys)
			y.cmd.Process.Signal(c.signal)
			y.exits(c.status)
			y.send("", "\nSeed: ")
		})
	}
}

func TestCtrlZ(t *testing.T) {
	d := newDesk(t)
	d.env = []string{"PS1=shell> ", "ENV="}
	y := d.run("sh", "-i")
	y.send("sh -c 'bombs --seed 1; true'\r", ready)
	y.send("m a", "it: m a")
	y.send("\x1a", "Stopped", "shell>")
	y.send("fg\r")
	y.until("a redraw", func() bool { return !strings.Contains(y.text(), "shell>") && strings.Contains(y.text(), "it: m a") })
	y.send("1\r", " 1|X\n")

	withoutJobControl := d.start("--seed", "1")
	withoutJobControl.send("", ready)
	withoutJobControl.send("\x1am a1\r", " 1|X\n")
}

func TestExpertFitsAndAnyWindowWorks(t *testing.T) {
	d := newDesk(t)
	y := d.start("--level", "expert", "--seed", "1")
	y.send("r p8\r", "Last move: P8", ready)
	y.send("r a1:ad16\r", "Bombs Game", "\n 1|", "\n16|", " was ", "Type new, undo or exit:")
	y.send("undo\rhelp\r", "To win, reveal every safe square. Afterwards", "Press Enter to see the grid again.")
	y.resize(30, 12)
	y.send("m ad16\r", "Bombs Game", "Showing R", "B C D\n", ". . X\n", "\n>\n")
	y.resize(3, 2)
	y.send("\x1b[Du ad16\rodds\rhint\r")
	y.resize(80, 24)
	y.send("look a1\r", "A1 is hidden", "\n16|")

	d.cols, d.rows = 0, 0
	y = d.start("--size", "1000x1000", "--seed", "1")
	y.send("m all1000\x1b[D\r", "1000|", ":ALL1000 of 1000x1000. To see another part: look SQUARE.")
	y.send("look a500\r", " 500|")
	y.send("hint\r", "   1|")
}

func TestAShortWindowShowsEveryRowOfTheClassicGrid(t *testing.T) {
	d := newDesk(t)
	const letters = "   A B C D E F G H I J\n"
	d.rows = 14
	y := d.start("--board", sampleBoard)
	y.send("", letters+" 1|\n", "10|\nThere are 10 bombs", ready)
	y.send("R\r", letters, "(eg. E10):")
	y.send("E5\r", letters, " 5|        3\n", "10|\n"+ready)
	y.resize(80, 15)
	y.send("m a1\r", letters+"--+-------------------\n 1|X\n", "10|\n--+-------------------\n"+ready)
	y.resize(80, 12)
	y.send("m b1\r", letters+" 1|X X\n", "10|\n"+ready)
	y.resize(80, 18)
	y.send("m c1\r", "Bombs Game\n", " 1|X X X\n", "10|\n")

	d.rows = 14
	y = d.start("--board", sampleBoard, "--quick")
	y.send("", " 6|         [ ]\n")
	y.send("\x1b[<0;12;6M\x1b[<0;12;6m", " 5|       [3]\n")
}

func TestLeavingAnUnfinishedGameSaysHowToResumeIt(t *testing.T) {
	d := newDesk(t)
	d.cols = 200
	const advice = "To carry on with this game later, type: bombs resume"
	leave := func(keys string, status int, args ...string) string {
		y := d.start(args...)
		y.send("", ready)
		y.send(keys)
		y.exits(status)
		y.slave.WriteString("the end")
		y.send("", "the end")
		return y.text()
	}
	path := filepath.Join(t.TempDir(), "my game")
	if text := leave("m a1\rx\ry\r", 0, "--record", path); !strings.Contains(text, advice+` "`+path+"\"\n") {
		t.Errorf("a recorded game:\n%s", text)
	}
	if text := leave("x\ry\r", 0) + leave("r d6\rk", 0, "--board", sampleBoard); strings.Contains(text, advice) {
		t.Errorf("a game with no move, and one that is over:\n%s", text)
	}
	oneBomb := testkit.WriteFile(t, filepath.Join(t.TempDir(), "board.txt"), "*.\n")
	if text := leave("m a1\rr b1\rk", 0, "--board", oneBomb); !strings.Contains(text, "WELL DONE") || strings.Contains(text, advice) {
		t.Errorf("a game that is won:\n%s", text)
	}
	if text := leave("m b1\r\x04", 0); !strings.Contains(text, advice+"\n") {
		t.Errorf("an ordinary game:\n%s", text)
	}
	y := d.start("resume")
	y.send("", " 1|  X\n", "Resumed your game with 10 bombs.", ready)
	y.send("\x03", advice+"\n")
}

func TestColourFollowsTheEnvironment(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct {
		env, flag string
		coloured  bool
	}{{"NO_COLOR=", "auto", true}, {"NO_COLOR=", "never", false}, {"NO_COLOR=1", "auto", false}, {"NO_COLOR=1", "always", true}} {
		d.env = []string{c.env}
		y := d.start("--board", sampleBoard, "--color", c.flag)
		y.send("r e5 a1\r", " 5|        3\n")
		y.screen.Lock()
		if got := y.screen.Cell(11, 9).FG != vt10x.DefaultFG; got != c.coloured {
			t.Errorf("%v: coloured is %t", c, got)
		}
		y.screen.Unlock()
	}
}

func TestPlainTerminalsGetNoEscapeCodes(t *testing.T) {
	d := newDesk(t)
	y := d.start("--board", sampleBoard, "--screen-reader")
	y.send("", ready)
	y.send("r e5\r", "it: r e5\nE5 shows 3.\n"+ready)
	y.send("r d6\r", "The grid has 10 columns", "Press a key to exit.")
	y.send("k")
	y.exits(0)

	d.env = []string{"TERM=dumb"}
	d.rows = 50
	y = d.start("--board", sampleBoard)
	y.send("", ready)
	y.send("r e5\r", "it: r e5\n\nBombs Game\n")
	y.send("\x04")
	y.exits(0)
	y = d.start()
	y.send("\x04")
	y.exits(0)
}

// squaresOfLatest reads the one game file that is new, and names its safe squares and one bomb.
func (d *desk) squaresOfLatest() (path, safe, bomb string) {
	paths, _ := filepath.Glob(filepath.Join(d.home, "games", "*"))
	for _, candidate := range paths {
		if !d.known[candidate] && filepath.Base(candidate) != "broken.bombs" {
			path = candidate
		}
	}
	d.known[path] = true
	loaded, err := store.Loader{NewGrid: testkit.NewGrid, ReadSquare: testkit.ReadSquare, Now: time.Now}.Open(path, nil)
	if err != nil {
		d.t.Fatal(err)
	}
	for s := range loaded.Kind.Size.Whole().Squares() {
		if loaded.Layout.Has(s) {
			bomb = s.String()
		} else {
			safe += " " + s.String()
		}
	}
	return path, safe, bomb
}

// startCrowded starts a game that its first reveal is all but sure not to win.
func (d *desk) startCrowded() *tty {
	y := d.start("--rules", "modern", "--size", "9x9", "--bombs", "30")
	y.send("r e5\r", "Last move: E5", ready)
	return y
}

func TestResumeReplayAndScores(t *testing.T) {
	d := newDesk(t)
	d.cols = 300
	y := d.start("resume")
	y.exits(1)
	y.send("", "there is no unfinished game in "+d.home+"; type bombs to start one")

	y = d.startCrowded()
	y.cmd.Process.Signal(syscall.SIGHUP) // as when the window is closed
	y.exits(129)
	path, safe, _ := d.squaresOfLatest()
	twin := testkit.WriteFile(t, filepath.Join(t.TempDir(), "copy"), testkit.ReadFile(t, path))
	testkit.WriteFile(t, filepath.Join(filepath.Dir(path), "broken.bombs"), "rubbish\n")
	y = d.start("resume")
	y.send("", "Last move: E5", "Warning: skipped")
	y.send("r"+safe+"\r", "That is number 1 among your best times.", "WELL DONE")
	y.send("new\rr e5\r", "Last move: E5")
	_, _, bomb := d.squaresOfLatest()
	y.send("r "+bomb+"\r", "BOOM")
	y.send("undo\rnew\ry\rr a1\rnew\ry\rr a2\rhint\rnew\ry\rx\ry\r")
	y.exits(0)

	y = d.start("resume", twin)
	y.send("r" + safe + "\rx\r")
	y.exits(0)
	// One win, one loss that undo does not erase, and one game left with new. The copy and the hinted game do not count.
	d.start("scores").send("", "Played 3, won 1 (33%), streak 0, longest streak 1")

	y = d.start("resume") // the later games were all left with new
	y.exits(1)

	y = d.start("replay", path)
	y.send("", "Replay of 2 moves")
	y.send(" ", "Move 1 of 2: reveal E5. Certain.")
	y.send("x")
	y.exits(0)
	y = d.start("replay")
	y.send(" ", "Move 1 of 1: reveal A2.")
	y.send(" ")
	y.exits(0)
	d.start("replay", "--json").send("", `"status":"playing"`)
}

func TestEachKindOfHelpEndsTheRanking(t *testing.T) {
	for help, scores := range map[string]string{
		"look a1": "Played 1, won 0", "hint": "No scores yet", "nudge": "No scores yet", "why a1\rwhy i9\rwhy a9\rwhy i1": "No scores yet", "odds": "No scores yet", "auto": "No scores yet", "m a1:i9\rundo": "No scores yet",
	} {
		t.Run(help, func(t *testing.T) {
			d := newDesk(t)
			y := d.startCrowded()
			y.send(help + "\rnew\ry\r\x04")
			y.exits(0)
			d.start("scores").send("", scores)
		})
	}
}

func TestAStateFolderThatCannotBeWrittenGivesOneWarning(t *testing.T) {
	d := newDesk(t)
	d.home = testkit.WriteFile(t, filepath.Join(d.home, "a-file"), "")
	y := d.startCrowded()
	y.send("", "Warning: cannot write")
	y.send("r a1:i9\r", "Type new")
	y.send("new\rr a1\r", "Last move: A1", ready)
	if strings.Contains(y.text(), "Warning") {
		t.Errorf("a second warning:\n%s", y.text())
	}
}

func TestAFullDiskLosesNothingThatWasStored(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	script := "save copy\n" + strings.Repeat("m a1\nu a1\n", 100) + "save copy\nm a1:j1\n"
	game := exec.Command("sh", "-c", "trap '' XFSZ; ulimit -f 1; GOCOVERDIR= exec bombs --seed 1 --json --record game")
	game.Dir = folder
	game.Stdin = strings.NewReader(script)
	out, err := game.CombinedOutput()
	warning := "Play goes on unrecorded; to keep the game, type save FILE."
	if text := string(out); err != nil || strings.Count(text, warning) != 1 || !strings.Contains(text, "Cannot save to copy") || !strings.Contains(text, `"marks":10`) {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, least := range map[string]int{"game": 20, "copy": 0} {
		stdout, stderr, status := call("", "replay", filepath.Join(folder, name), "--json")
		if status != 0 || strings.Count(stdout, "\n") <= least {
			t.Errorf("%s: %s%s", name, stdout, stderr)
		}
	}
}

func TestOtherCommandsAtATerminal(t *testing.T) {
	d := newDesk(t)
	y := d.start("autoplay", "--level", "expert", "--games", "100000000", "--jobs", "1")
	y.send("", "of 100000000 games")
	y.send("\x03", "Won ", "games per second")
	y.exits(130)

	y = d.start("blasto", "--example", "--animate")
	const frame = "\x1b[H\x1b[2JMissile at (7,6):\r\nIteration 2:\r\nNumber exploded: 3\r\n"
	y.until("a frame on a cleared screen", func() bool { return strings.Contains(y.received.String(), frame) })

	y = d.start("deal", "--no-guess", "--size", "1000x2", "--bombs", "1")
	y.send("", "] Looking for a no-guess board")
	y.send("\x03")
	y.exits(130)

	d.start("--last").send("", "--last is for scripts; send the moves in from a file or a pipe")
	// One fails at once, and the other is still being waited for long after the bar has appeared.
	y = d.start("check", script(t, "quick", "exit"), script(t, "slow", "while sleep 1; do echo; done"))
	y.send("", "] 1 of 2 marked")
	y.send("\x03")
	y.exits(130)

	d.start("deal", "--format", "mbf").send("", "mbf is binary; send it to a file with --output board.mbf")
	y = d.start("solve", "--bombs", "1")
	y.send("", "Paste a position, then end the input with Ctrl-D (Ctrl-Z and Enter on Windows).")
	y.send("1.\r\x04", "Bombs: B1")
	y.exits(0)
}

func TestAClosedPipeEndsTheProgramQuietly(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{{}, {"autoplay", "--games", "1"}, {"blasto", "--example"}, {"deal", "--count", "999999"}, {"--help"}} {
		reader, writer, _ := os.Pipe()
		reader.Close()
		var stderr strings.Builder
		cmd := exec.Command("bombs", args...)
		cmd.Stdout, cmd.Stderr = writer, &stderr
		cmd.Run()
		writer.Close()
		if cmd.ProcessState.ExitCode() != 141 || stderr.Len() > 0 {
			t.Errorf("%v: %v, %s", args, cmd.ProcessState, &stderr)
		}
	}
}
