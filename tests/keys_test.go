//go:build unix

package tests

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"

	"bombs/tests/testkit"
)

var keyRuns = flag.Int("keyruns", 40, "how many runs TestRandomKeys makes")

// randomKeys leaves out Ctrl-C, Ctrl-D and Ctrl-Z, and letters that could spell a way out of the game.
var randomKeys = strings.Split("r|m|u|un|a|1| | |é|界|\u0301|\t|\t|\r|\n|\x7f|\b|\x00|\x01|\x02|\x05|\x06|\x07|\x0b|\x0c|\x0e|\x0f|\x10|\x11|\x12|\x12|"+
	"\x13|\x14|\x14|\x15|\x16|\x17|\x18|\x19|\x1c|\x1b[A|\x1b[B|\x1b[C|\x1b[D|\x1b[H|\x1b[F|\x1b[3~|\x1b[3~|\x1b[15~|\x1bb|\x1bf|\x1bd|\x1b\x7f|\x1bt|\xff", "|")

func TestRandomKeys(t *testing.T) {
	for seed := range *keyRuns {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			d := newDesk(t)
			d.cols = 5 + random.IntN(76)
			y := d.start("--board", "10x10:u0000000000000000000000001")
			y.until("raw mode", func() bool { return !y.restored() })
			for range 250 {
				y.send(randomKeys[random.IntN(len(randomKeys))])
			}
			// The game must still be there, and obey: Enter ends any question, and then the bomb goes off.
			y.send("\x05\x15\r\rr j10\r")
			y.until("the loss", func() bool { return strings.Contains(y.received.String(), "BOOM!") })
			y.send("k")
			y.exits(0)
		})
	}
}

func TestKeysThatReadlineCannotTake(t *testing.T) {
	d := newDesk(t)
	for keys, want := range map[string]string{
		"r\x14 e":                               "it: r e\n",
		"m 1a\x14":                              "it: m a1\n",
		"\t\t\x0bm":                             "reveal  mark",
		"\x12\x1b[3~m":                          "it: m\n",
		"m b2\r\x12b\x05x":                      "it: m b2x\n",
		"mark a1 c2\x01\x06\x06\x06\x06\x17u":   "it: u a1 c2\n",
		"mark a1 c2\x01\x1bf\x1b\x7fu ":         "it: u a1 c2\n",
		"mark a1 c2\x17b3":                      "it: mark a1 b3\n",
		"m a1 c2\x1b[1;3D\x1b\x1b[Dx\x1b[1;3Cy": "it: m xa1 yc2\n",
		"x\rmaybe\r":                            "N for No: maybe\nThe answer must be Y or N.\nAre you sure",
		"u\t":                                   "it: un\n",
	} {
		y := d.start("--seed", "1")
		y.send("", ready)
		y.send(keys, want)
	}
}

func TestOnlyWhatStaysOnALineCountsTowardsItsLength(t *testing.T) {
	y := newDesk(t).start()
	y.send("", ready)
	y.send("m"+strings.Repeat("a\x7f", 4096)+" a1\r", " 1|X\n")
	// Each Ctrl-U and two of Ctrl-Y double the line.
	y.send("a"+strings.Repeat("\x15\x19\x19", 40)+"\r", "A typed line can have at most 4096 characters.")
}

// shell starts a shell with job control.
func (d *desk) shell() *tty {
	testkit.Need(d.t, "bash")
	d.env = []string{"PS1=shell> "}
	y := d.run("bash", "--norc", "-i")
	y.send("", "shell>")
	return y
}

func TestCtrlCStopsAShellLoop(t *testing.T) {
	d := newDesk(t)
	for call, sign := range map[string]string{"autoplay --level expert --games 9999999": "of 9999999 games", "--seed 1": ready} {
		y := d.shell()
		y.send("bash -c 'for n in 1 2 3; do bombs "+call+"; echo round $n; done'; echo status $?\r", sign)
		y.send("\x03")
		y.until("the shell's prompt", func() bool { return strings.HasSuffix(y.text(), "shell>\n") })
		if strings.Contains(y.text(), "round 1") {
			t.Errorf("the loop went on:\n%s", y.text())
		}
	}
}

func TestKillEndsASuspendedGame(t *testing.T) {
	d := newDesk(t)
	for _, flags := range []string{"", "--screen-reader"} {
		y := d.shell()
		y.send("bombs "+flags+"\r", ready)
		y.send("\x1a", "Stopped")
		y.send("kill %1\r", "Seed: ")
	}
}

func TestAGameInTheBackgroundWaitsForTheTerminal(t *testing.T) {
	y := newDesk(t).shell()
	y.send("set -b; bombs --seed 1\r", ready)
	y.send("\x1a", "Stopped")
	y.send("bg\r")
	y.until("a second stop", func() bool { return strings.Count(y.text(), "Stopped") == 2 })
	y.send("fg\r")
	y.until("a redraw", func() bool { return !strings.Contains(y.text(), "shell>") })
	y.send("m a1\r", " 1|X\n")
}

func TestSignalsAreDiedOf(t *testing.T) {
	y := newDesk(t).start()
	y.send("", ready)
	y.send("\x03")
	y.exits(130)
	if status := y.cmd.ProcessState.Sys().(syscall.WaitStatus); !status.Signaled() {
		t.Errorf("it exited with %d", status.ExitStatus())
	}
}
