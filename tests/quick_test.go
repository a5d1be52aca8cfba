//go:build unix

package tests

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"bombs/tests/testkit"

	"github.com/hinshun/vt10x"
)

const up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
const home, end, pageUp, pageDown = "\x1b[1~", "\x1b[F", "\x1b[5~", "\x1b[6~"

// click presses and releases a button on a place of the window, counted from 1.
func click(button, x, y int) string {
	return fmt.Sprintf("\x1b[<%d;%d;%dM\x1b[<%[1]d;%[2]d;%[3]dm", button, x, y)
}

func (y *tty) hasMouse() bool {
	y.screen.Lock()
	defer y.screen.Unlock()
	return y.screen.Mode()&vt10x.ModeMouseMask != 0
}

func TestThePointer(t *testing.T) {
	d := newDesk(t)
	d.env = []string{"NO_COLOR=1"}
	y := d.start("--quick", "--level", "beginner", "--seed", "4")
	y.send("", " 5|. . . .[.]. . . .\n", "\n>\n")
	y.send(" ", " 5|. . 1 0[0]0 0 0 0\n")
	y.send(up+up+up+right+"\t", " 2|. . . . .[X]1 0 0\n")
	y.send(click(0, 16, 5), " 1|. . . . . 1 1 0 0\n", " 2|. . . . . X[1]0 0\n")
	y.send(click(2, 4, 4), " 1[X]. ")
	y.send(click(0, 70, 2)+click(1, 6, 4)+left+up+"\t", " 1[.]. ") // off the grid, the middle button and the edges do nothing
	y.send("hint\r"+down, "Type R")
	y.send("/b1\r", "[X]")
	y.send("\x10", "> /b1\n")
	y.send(up+left+" \x05"+click(0, 4, 4), "> /b 1\n")                              // on a line with text, these are for editing
	y.send("\x15"+strings.Repeat("a", 90)+"\x15"+click(2, 4, 4)+right, " 1|. X[.]") // the screen may have scrolled
}

func TestAHintTakesThePointerToItsSquare(t *testing.T) {
	d := newDesk(t)
	d.env = []string{"NO_COLOR=1"}
	y := d.start("--quick", "--level", "beginner", "--seed", "4")
	y.send("", "The arrow keys move the pointer. Space reveals its square, and Tab marks it.\n>\n")
	y.send(" hint\r", "Type M F2.", " 2|. . . . .[.]1 0 0\n")
	y.send(" ", " 2|. . . . .[X]1 0 0\n") // and not a reveal of the bomb
	y.send("hint\r", "Type R F1.", " 1|. . . . .[.]1 0 0\n")
	y.send(" ", " 1|. . . . .[1]1 0 0\n")
}

func TestTheViewFollowsThePointerOnlyAsFarAsItMust(t *testing.T) {
	y := newDesk(t).start("--quick", "--size", "100x100", "--rules", "modern")
	y.send("look a1\r\r", "Showing A1:AL17 ")
	y.send(strings.Repeat(down, 16)+"\t", "Showing A1:AL17 ", " 17[X]")
	y.send(down, "Showing A2:AL18 ", " 18[.]")
	y.send(click(2, 7, 5), "Showing A2:AL18 ", "  2|.[X]")
}

func TestFarKeysAndTheWheelMoveThePointerAndPlayNothing(t *testing.T) {
	const wheelUp, wheelDown = 64, 65
	y := newDesk(t).start("--quick", "--size", "100x100", "--rules", "modern")
	y.send("look a1\r\r", "Showing A1:AL17 ")
	y.send(end+"/", ":CV17 ", "> /\n")
	y.send(home+"\x04"+pageDown+"\t", "Last move: CV18") // on a line with text, Home is for editing
	y.send(home+pageDown+click(wheelDown, 9, 9)+"\t", "Last move: A38")
	y.send(strings.Repeat(pageDown, 9)+click(wheelUp, 9, 9)+"\t", "Last move: A97")
	y.send(strings.Repeat(pageUp, 9)+"\t", "Last move: A1 ", "Bombs left: 996 ")
}

func TestTheMouseIsLetGoOnEveryWayOut(t *testing.T) {
	d := newDesk(t)
	for _, leave := range []string{"x\ry\r", "\x04", "\x03", "d6\r" + click(0, 1, 1) + "k", ""} {
		y := d.start("--quick", "--board", sampleBoard)
		y.until("the mouse to be taken", y.hasMouse)
		y.send(leave)
		if leave == "" {
			y.cmd.Process.Signal(syscall.SIGTERM)
		}
		y.until("the mouse to be let go", func() bool { return !y.hasMouse() })
	}
	y := d.shell()
	y.send("bombs --quick\r", "Bombs Game")
	y.send("\x1a", "Stopped")
	if y.hasMouse() {
		t.Error("the mouse is held while the game is suspended")
	}
	y.send("fg\r")
	y.until("the mouse to be taken again", y.hasMouse)

	y = d.start("--seed", "1")
	y.send("", ready)
	if y.hasMouse() {
		t.Error("the mouse is taken without --quick")
	}
}

// The small window makes even a short proof take several pages.
func TestTheSquaresThatAHintNamesAreInView(t *testing.T) {
	d := newDesk(t)
	d.rows = 14
	// On one column, each number's proof rests on the one above it.
	board := testkit.WriteFile(t, filepath.Join(t.TempDir(), "board"), strings.Repeat(".\n*\n.\n.\n", 8))
	y := d.start("--rules", "modern", "--board", board)
	y.send("r a1 a3 a5 a7 a9 a11 a13 a15 a17 a19 a21\r", "Last move: A21", ready)
	y.send("why a22\r", "(Enter for more)", ready)
	var screen, page string
	for pages := 0; pages == 0 || strings.Contains(page, "more)"); pages++ {
		before := page
		y.until("the next page", func() bool {
			screen = y.text()
			_, page, _ = strings.Cut(screen, "look SQUARE.")
			return page != before && strings.HasSuffix(page, ready)
		})
		for _, match := range regexp.MustCompile(`\b[A-Z]+(\d+)\b`).FindAllStringSubmatch(page, -1) {
			if !strings.Contains(screen, fmt.Sprintf("\n%2s|", match[1])) {
				t.Fatalf("%s is out of view:\n%s", match[0], screen)
			}
		}
		y.send("\r")
	}
	if !strings.Contains(page, "so A22 is a bomb.") {
		t.Errorf("the last page is %s", page)
	}

	// Any other line drops the pages that were held back, and so does a move with the pointer.
	y.send("why a22\r", "(Enter for more)", ready)
	y.send("x\r\rn\r", "look SQUARE.\n"+ready)
	y = d.start("--rules", "modern", "--board", board, "--quick")
	y.send("r a1 a3 a5 a7 a9 a11 a13 a15 a17 a19 a21\rwhy a22\r", "(Enter for more)")
	y.send(down+"\t\r"+up, "Last move: A22", "21[1]", "look SQUARE.\n>\n")
}

func TestTheViewStaysWhereAHintOrWhyTookIt(t *testing.T) {
	y := newDesk(t).start("--size", "60x60", "--rules", "modern", "--seed", "1")
	y.send("why bh60\r", ":BH60 of 60x60")
	y.send("zzz\r", "zzz", ":BH60 of 60x60")
	y.send("hint\r", "Showing A1:", "Type R D4.")
	y.send("yyy\r", "yyy", "Showing A1:")
}

func TestOddsCanBeMovedAndHelpFits(t *testing.T) {
	y := newDesk(t).start("--level", "expert", "--seed", "1", "--quick")
	y.send("a1\rodds\r", "Showing A1:S", "To see another part: odds SQUARE.")
	y.send("odds ad16\r", ":AD16 of 30x16", "The chance of a bomb")
	y.send("?\r", "To win, reveal", "Press Enter to see the grid again.")
}

func TestAReviewStopsBeforeAPoorGuess(t *testing.T) {
	d := newDesk(t)
	y := d.start("replay", recordGame(t, "r o7\nauto\nr f7\n", "--level", "expert", "--seed", "13"))
	y.send("m", "Next is move 3. A poor guess at F7")
}

// The game is read from a named pipe, so the program is slow for just as long as the test wants.
func TestASlowCommandShowsThatItIsWorking(t *testing.T) {
	d := newDesk(t)
	pipe := filepath.Join(t.TempDir(), "game")
	if err := syscall.Mkfifo(pipe, 0o666); err != nil {
		t.Fatal(err)
	}
	y := d.start("replay", pipe, "--screen-reader") // which clears no screen
	y.send("", "Working...")
	testkit.WriteFile(t, pipe, testkit.ReadFile(t, recordGame(t, "r e5\n", "--seed", "4")))
	y.send("", "Replay of 1 move")
	if !strings.HasPrefix(y.text(), "Bombs Game.") {
		t.Errorf("it was not rubbed out:\n%s", y.text())
	}
}

func TestAReview(t *testing.T) {
	d := newDesk(t)
	path := recordGame(t, "r e5\nm a1\nr c1\nr f2\n", "--level", "beginner", "--seed", "4")
	y := d.start("replay", path)
	y.send("", "Replay of 4 moves", "Space next, [B]ack, next [M]istake, [P]lay on from here or e[X]it:")
	y.send("  ", "Move 2 of 4: mark A1.")
	y.send(left, "Move 1 of 4: reveal E5. Certain.", " 1|. ")
	y.send(end, "Move 4 of 4", "BOOM")
	y.send(home, "Move 1 of 4: reveal E5.")
	y.send("m", "Next is move 2. A1 was marked wrongly: it is safe.")
	y.send("m", "Next is move 3. A needless guess at C1", " 1|X . ")
	y.send("m", "Next is move 4. A needless guess at F2: it was certainly a bomb.")
	y.send("m", "There is no mistake after this.")
	y.send(" ", "Move 4 of 4", "BOOM")
	y.send(" ", "Of the moves that revealed squares, 1 was certain and 2 were needless guesses.\nMove 2: ")
	y.exits(0)

	for _, flag := range []string{"--color=auto", "--screen-reader"} {
		y = d.start("replay", path, flag)
		y.send("", "e[X]it:")
		y.send("mmmp", "This is now a new game, which is not ranked. Type ? for help.", ready)
		y.send("m f2\rauto\rsave "+path+flag+"\r", "Saved")
		if stdout, _, _ := call("", "replay", path+flag, "--json"); !strings.Contains(stdout, "Move 4 of 5: mark F2") {
			t.Errorf("got %s", stdout)
		}
	}
	if stdout, _, _ := call("", "replay", path); !strings.Contains(stdout, "Move 4 of 4: reveal F2") {
		t.Errorf("the game that was reviewed has changed: %s", stdout)
	}
}

func TestPlayingOnFromTheEndOfAGameStepsBackAMove(t *testing.T) {
	y := newDesk(t).start("replay", recordGame(t, "r e5\nr f2\n", "--level", "beginner", "--seed", "4"))
	y.send("  ", "Move 2 of 2", "BOOM")
	y.send("p", "This is now a new game", "Last move: E5 ", ready)
}

func recordGame(t *testing.T, typed string, args ...string) (path string) {
	path = filepath.Join(t.TempDir(), "game")
	call(typed, append(args, "--record", path)...)
	return path
}

func TestAClickAfterAResizeOnlyDrawsTheScreenAgain(t *testing.T) {
	y := newDesk(t).start("--quick", "--level", "beginner", "--seed", "4")
	y.send("", "[.]", "\n>\n")
	y.resize(70, 20)
	y.send(click(2, 4, 4)+right, " 5|. . . . .[.]")
	y.send(click(2, 6, 4), " 1|.[X]")
}

// BenchmarkPointerMove times an arrow key until the whole of the next screen has come through the pseudo-terminal.
func BenchmarkPointerMove(b *testing.B) {
	d := &desk{t: b, home: b.TempDir(), cols: 200, rows: 60, undrawn: true}
	y := d.start("--quick", "--size", "1000x1000", "--bombs", "20000", "--rules", "modern", "--seed", "1")
	press := func(key string) {
		y.received.reset()
		y.send(key)
		y.until("the next prompt", func() bool {
			_, afterBoard, _ := strings.Cut(y.received.String(), "Last move")
			return strings.Contains(afterBoard, "> ")
		})
	}
	y.until("raw mode", func() bool { return !y.restored() })
	press(" ")
	for i := 0; b.Loop(); i++ {
		press([]string{right, left}[i/100%2])
	}
}
