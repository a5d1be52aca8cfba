package process

import (
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"bombs/tests/testkit"
)

// A job that waits, as it would for a processor on a busy machine, is not using up its time.
func TestOnlyTheWorkThatAJobHasDoneCountsAgainstIt(t *testing.T) {
	host := newHost(t, SystemWatcher())
	for script, want := range map[string]error{
		"exec sleep 1":        nil,
		"while :; do :; done": Hung,
	} {
		_, err := host.Run(shell(script), 400*time.Millisecond)
		if err != want {
			t.Errorf("%s: got %v, want %v", script, err, want)
		}
	}
}

// The shell asks at once, so it would sometimes be ahead of limits that came after its start.
func TestAProgramHasItsLimitsFromItsFirstInstruction(t *testing.T) {
	if !mayHold() {
		t.Skip("this system forbids debuggers")
	}
	host := newHost(t, SystemWatcher())
	var runners sync.WaitGroup
	for range 20 {
		runners.Go(func() {
			for range 20 {
				ending, err := host.Run(shell("ulimit -d"), WorkTime)
				if ending.Output != "524288\n" {
					t.Errorf("the limit is %q KiB: %v", ending.Output, err)
					return
				}
			}
		})
	}
	runners.Wait()
}

func TestAnAnswerIsAwaitedWhileOneThreadReadsAndAnotherSleeps(t *testing.T) {
	const program = `
import sys, threading, time
lines = []
threading.Thread(target=lambda: [lines.append(line) for line in sys.stdin]).start()
while True:
    time.sleep(0.02)
    if lines:
        print("got", lines.pop(), flush=True)
`
	testkit.Need(t, "python3")
	python, _ := exec.LookPath("python3")
	terminal, err := newHost(t, SystemWatcher()).Open(Command{Path: python, Args: []string{python, "-c", program}}, &Prompts{})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	terminal.Type("")
	for _, word := range []string{"one", "two", "three"} {
		if printed, err := terminal.Type(word + "\r"); !strings.Contains(printed, "got "+word) {
			t.Errorf("got %q, %v", printed, err)
		}
	}
}
