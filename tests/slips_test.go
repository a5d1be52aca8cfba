//go:build unix

package tests

// These tests make the ordinary slips that could lose a game at a terminal.

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"bombs/internal/board"
	"bombs/tests/testkit"
)

var clickGames = flag.Int("clickgames", 1, "how many games TestDoubleClicks plays")

var (
	hintedMove = regexp.MustCompile(`Type\s([RM])\s([A-Z]+\d+)`)
	firstShown = regexp.MustCompile(`(?m)^ ?(\d+)[|\[]`)
)

// answer sends keys, and waits for as many whole screens as they should bring. It returns the last.
func (y *tty) answer(keys string, screens int) string {
	y.t.Helper()
	y.received.reset()
	y.send(keys)
	y.until("the answer", func() bool {
		parts := strings.Split(y.received.String(), "Bombs Game")
		last := parts[len(parts)-1]
		return len(parts) > screens && strings.Contains(last, "> ") || strings.Contains(last, "or exit: ")
	})
	return y.text()
}

func TestDoubleClicksOnHintsPlayNoOtherSquare(t *testing.T) {
	for seed := range *clickGames {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d := newDesk(t)
			d.env = []string{"NO_COLOR=1"}
			path := filepath.Join(t.TempDir(), "game")
			y := d.start("--quick", "--level", "expert", "--no-guess", "--seed", fmt.Sprint(seed), "--record", path)
			y.send("", "\n>\n")
			var hinted []string
			scrolled := 0
			for screen := ""; !strings.Contains(screen, "GAME OVER"); {
				screen = y.answer("hint\r", 1)
				for strings.Contains(screen, "more)") {
					screen = y.answer("\r", 1)
				}
				move := hintedMove.FindStringSubmatch(screen)
				hinted = append(hinted, move[2])
				if move[1] == "M" {
					screen = y.answer("/"+move[2]+"\r", 1)
					continue
				}
				square, _ := testkit.ReadSquare.One(move[2], board.Expert.Size)
				top := firstShown.FindStringSubmatchIndex(screen)
				topRow, _ := board.Natural(screen[top[2]:top[3]])
				if topRow > 1 {
					scrolled++
				}
				press := click(0, 4+2*square.Col, strings.Count(screen[:top[0]], "\n")+2+square.Row-topRow)
				screen = y.answer(press+press, 2)
			}
			played := regexp.MustCompile(`(?m)^[\d.]+ \w+ (.*)$`).ReplaceAllString(testkit.ReadFile(t, path), "move $1")
			if want := "move " + strings.Join(hinted, "\nmove ") + "\n"; !strings.HasSuffix(played, "\n"+want) || seed == 0 && scrolled == 0 {
				t.Errorf("%d hints scrolled the grid, and the hints were %v, but the game is\n%s", scrolled, hinted, played)
			}
		})
	}
}

func paste(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

func TestPastedTextIsText(t *testing.T) {
	y := newDesk(t).start("--quick", "--board", sampleBoard)
	y.send("", "\n>\n")
	y.send(paste(" m a1\r\n\tm\tb1\n"+down+click(0, 10, 11)+" \n  m c1"), "m c1\n")
	y.send("\r", " 1|X X[X]\n 2|\n", " 6|\n")
	y.send("\t", " 1|X X[ ]\n")
}

func TestBracketedPasteIsTurnedOffOnEveryWayOut(t *testing.T) {
	d := newDesk(t)
	isOn := func(y *tty) bool {
		sent := y.received.String()
		return strings.LastIndex(sent, "\x1b[?2004h") > strings.LastIndex(sent, "\x1b[?2004l")
	}
	for _, leave := range []string{"x\ry\r", "\x04", "\x03", "r d6\rk", ""} {
		y := d.start("--board", sampleBoard)
		y.until("bracketed paste", func() bool { return isOn(y) })
		y.send(leave)
		if leave == "" {
			y.cmd.Process.Signal(syscall.SIGTERM)
		}
		y.until("it to be turned off", func() bool { return !isOn(y) })
	}
	d.env = []string{"PS1=shell> ", "ENV="}
	y := d.run("sh", "-i")
	y.send("bombs\r", ready)
	y.send("\x1a", "Stopped")
	if isOn(y) {
		t.Error("it is on while the game is suspended")
	}
	y.send("fg\r")
	y.until("it to be turned on again", func() bool { return isOn(y) })
}

func TestKeypadKeysAndStrayBytes(t *testing.T) {
	y := newDesk(t).start("--board", sampleBoard)
	y.send("", ready)
	y.send("r e\x1bOq\x1bOp\x1bOM", " 1|\n", "10|        0\n")
	y.send("m a\xe9\x7f1\xe9\b0\r", "10|X       0\n")
}

func TestAGameComesBackWithItsScreenReader(t *testing.T) {
	d := newDesk(t)
	copied := filepath.Join(t.TempDir(), "copy")
	y := d.start("--screen-reader", "--level", "beginner", "--seed", "4")
	y.send("r e5\rsave "+copied+"\r", "Saved")
	y.send("\x04")
	y.exits(0)
	for _, c := range []struct {
		args   []string
		spoken bool
	}{
		{[]string{"resume"}, true}, {[]string{"resume", copied}, true}, {[]string{"replay"}, true},
		{[]string{"replay", "--screen-reader=false"}, false}, {[]string{"resume"}, true},
		{[]string{"resume", "--screen-reader=false"}, false}, {[]string{"resume"}, false},
		{[]string{"resume", "--screen-reader"}, true}, {[]string{"resume"}, true},
	} {
		y = d.start(c.args...)
		y.send("", "e[X]it:")
		spoken := strings.Contains(y.text(), "The grid has 9 columns") && !strings.Contains(y.received.String(), "\x1b")
		if spoken != c.spoken {
			t.Errorf("%v gave\n%s", c.args, y.text())
		}
		y.send("\x04")
		y.exits(0)
	}
	y = d.run("sh", "-c", "bombs resume "+copied+" </dev/null")
	y.send("", " 5|. . 1 0")
	y = d.start("--screen-reader", "--level", "beginner", "--seed", "4")
	y.send("r e5\rm a9 f1\rr f2\rlook\r", "There were 10 bombs.\n", "\nF7, H7.\n", "F1 was marked, but safe.")
}
