package process

// These tests show that a busy machine is not held against a program.

import (
	"testing"
	"time"

	"bombs/tests/testkit"
)

// busyMachine shows a program that sleeps as one that is waiting for a processor, which loads no real machine.
type busyMachine struct{ Watcher }

func (m busyMachine) activity(pid int, keyboard string) activity {
	doing := m.Watcher.activity(pid, keyboard)
	if doing == sleeping {
		return working
	}
	return doing
}

func shell(script string) Command {
	return Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}}
}

func TestAJobMayWaitMinutesForAProcessor(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	host := newHost(t, busyMachine{SystemWatcher()})
	ending, err := host.Run(shell("sleep 90; echo done"), WorkTime)
	if ending.Output != "done\n" || err != nil {
		t.Errorf("got %q, %v", ending.Output, err)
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
		"busy machine": {busyMachine{SystemWatcher()}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			terminal, err := newHost(t, c.watcher).Open(shell(dawdle), &Prompts{})
			if err != nil {
				t.Fatal(err)
			}
			defer terminal.Close()
			if _, err := terminal.Type(""); err != c.want {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func TestAProgramThatNeverGetsAProcessorIsGivenUpOn(t *testing.T) {
	terminal, err := newHost(t, busyMachine{SystemWatcher()}).Open(shell("sleep 30"), &Prompts{})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	terminal.(*pseudoTerminal).opened = time.Now().Add(grace - runTime)
	if _, err := terminal.Type(""); err != ErrTooSlow {
		t.Errorf("got %v", err)
	}
}

func TestAChildThatWaitsForAProcessorWasNotLeftRunning(t *testing.T) {
	for _, c := range []struct {
		watcher Watcher
		child   string
		want    error
	}{
		{busyMachine{SystemWatcher()}, "sleep 1", nil},
		{SystemWatcher(), "sleep 5", leftChildren},
		{SystemWatcher(), "ulimit -t 4; while :; do :; done", leftChildren},
	} {
		if _, err := newHost(t, c.watcher).Run(shell("("+c.child+") >/dev/null 2>&1 &"), WorkTime); err != c.want {
			t.Errorf("%s: got %v, want %v", c.child, err, c.want)
		}
	}
}
