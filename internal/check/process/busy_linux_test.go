package process

// These tests show that a busy machine is not held against a program.

import (
	"os/exec"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/unix"

	"bombs/tests/testkit"
)

// A busySpell shows a program's sleep as a wait for a processor, which loads no real machine. It starts with the first sleep.
type busySpell struct {
	Watcher
	length time.Duration
	end    time.Time
}

func busyFor(length time.Duration) Watcher {
	return &busySpell{Watcher: SystemWatcher(), length: length}
}

func (s *busySpell) activity(pid int, keyboard string) activity {
	doing := s.Watcher.activity(pid, keyboard)
	if doing != sleeping {
		return doing
	}
	if s.end.IsZero() {
		s.end = time.Now().Add(s.length)
	}
	if time.Now().Before(s.end) {
		return working
	}
	return sleeping
}

func shell(script string) Command {
	return Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}}
}

func open(t *testing.T, watcher Watcher, script string) Terminal {
	terminal, err := newHost(t, watcher).Open(shell(script), &Prompts{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(terminal.Close)
	return terminal
}

func TestAJobMayWaitMinutesForAProcessor(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	host := newHost(t, busyFor(time.Hour))
	result, err := host.Run(shell("sleep 90; echo done"), WorkTime)
	if result.Output != "done\n" || err != nil {
		t.Errorf("got %q, %v", result.Output, err)
	}
}

func TestPausesOnATerminalAddUpButAWaitForAProcessorDoesNot(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const dawdle = "for i in $(seq 18); do echo $i; sleep 5; done; read -r answer"
	for name, c := range map[string]struct {
		watcher Watcher
		want    error
	}{
		"pauses":       {SystemWatcher(), ErrTooSlow},
		"busy machine": {busyFor(time.Hour), nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := open(t, c.watcher, dawdle).Type(""); err != c.want {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func TestAWaitForAProcessorIsNotSilence(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for name, c := range map[string]struct {
		busy   time.Duration
		script string
	}{
		"not taken for a prompt": {2 * time.Second, "stty -icanon; exec sleep 2.5"},
		"not taken for a hang":   {6 * time.Second, "exec sleep 12"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			terminal := open(t, busyFor(c.busy), c.script)
			if _, err := terminal.Type(""); err != nil || !terminal.Exited() {
				t.Errorf("got %v, and it has exited: %t", err, terminal.Exited())
			}
		})
	}
}

func TestAProgramThatNeverGetsAProcessorIsGivenUpOn(t *testing.T) {
	terminal := open(t, busyFor(time.Hour), "sleep 30")
	terminal.(*pseudoTerminal).opened = time.Now().Add(grace - runTime)
	if _, err := terminal.Type(""); err != ErrTooSlow {
		t.Errorf("got %v", err)
	}
}

func TestAChildThatWaitsForAProcessorWasNotLeftRunning(t *testing.T) {
	testkit.Slow(t)
	for _, c := range []struct {
		watcher Watcher
		child   string
		want    error
	}{
		{busyFor(time.Hour), "sleep 1", nil},
		{SystemWatcher(), "sleep 5", leftChildren},
		{SystemWatcher(), "ulimit -t 4; while :; do :; done", leftChildren},
	} {
		if _, err := newHost(t, c.watcher).Run(shell("("+c.child+") >/dev/null 2>&1 &"), WorkTime); err != c.want {
			t.Errorf("%s: got %v, want %v", c.child, err, c.want)
		}
	}
}

// On a busy machine, the marker may be slow to hear that a program has ended.
func TestAProgramThatHasJustEndedIsNotTakenToBeWaiting(t *testing.T) {
	cmd := exec.Command("/bin/sh", "-c", "")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	for unix.Waitid(unix.P_PID, cmd.Process.Pid, &unix.Siginfo{}, unix.WEXITED|unix.WNOWAIT, nil) == unix.EINTR {
	}
	if doing := SystemWatcher().activity(cmd.Process.Pid, "/dev/tty"); doing != working {
		t.Errorf("got activity %d", doing)
	}
}

// The clock here is synctest's, so the seconds take no time and are exact.
func TestTheTimeBetweenTwoPausesIsNotCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pauses stopwatch
		for _, doing := range []activity{sleeping, unclear, working, working, sleeping, sleeping} {
			pauses.note(doing)
			time.Sleep(time.Second)
		}
		if pauses.total != 2*time.Second {
			t.Errorf("got %v", pauses.total)
		}
	})
}
