package process

// These tests show that a busy machine is not held against a program.

import (
	"os/exec"
	"sync/atomic"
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

// slowToAnswer returns a command that is paused at a write for a long time, as it would be while the marker waits for a
// processor. It then runs the rest of the script.
func slowToAnswer(t *testing.T, rest string) (c Command, pause time.Duration) {
	if err := WhyUnconfinable(); err != nil {
		t.Skip(err)
	}
	pause = 2 * quietTime
	c = shell("true 2>/dev/null >" + t.TempDir() + "/refused; " + rest)
	var wasPaused atomic.Bool
	c.OnRefusal = func(string) {
		wasPaused.Store(true)
		time.Sleep(pause)
	}
	t.Cleanup(func() {
		if !wasPaused.Load() {
			t.Error("the write was not paused")
		}
	})
	return c, pause
}

func TestAWaitForTheMarkerIsNotSleep(t *testing.T) {
	t.Parallel()
	c, pause := slowToAnswer(t, "echo done")
	result, err := newHost(t, SystemWatcher()).Run(c, WorkTime)
	if result.Output != "done\n" || result.Slept > pause/2 || err != nil {
		t.Errorf("got %q after a sleep of %v, %v", result.Output, result.Slept, err)
	}
}

func TestAWaitForTheMarkerIsNotAWaitForInput(t *testing.T) {
	t.Parallel()
	c, _ := slowToAnswer(t, "printf ready; read -r answer")
	terminal, err := newHost(t, SystemWatcher()).Open(c, &Prompts{})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	if printed, err := terminal.Type(""); printed != "ready" || err != nil {
		t.Errorf("got %q, %v", printed, err)
	}
}

// Opening a named pipe to read it blocks, in the same system call as a write that the marker pauses.
func TestAWaitToOpenAPipeIsNotWork(t *testing.T) {
	pipe := t.TempDir() + "/pipe"
	if err := unix.Mkfifo(pipe, 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("cat", pipe)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	defer cmd.Process.Kill()
	for start := time.Now(); SystemWatcher().activity(cmd.Process.Pid, "/dev/tty") != unclear; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("it was never seen to wait")
		}
	}
}
