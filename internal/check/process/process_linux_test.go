package process

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"bombs/tests/testkit"
)

// The loop outlasts this patience, as a short job would on a machine that is very busy.
func TestAJobThatHasHadLittleOfAProcessorIsNotHung(t *testing.T) {
	host := newHost(t)
	for script, want := range map[string]error{
		"i=0; while [ $i -lt 300000 ]; do i=$((i+1)); done": nil,
		"exec sleep 100": Hung,
	} {
		_, err := host.Run(Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}}, Job{Patience: 400 * time.Millisecond})
		if err != want {
			t.Errorf("%s: got %v, want %v", script, err, want)
		}
	}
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
	terminal, err := newHost(t).Open(Command{Path: python, Args: []string{python, "-c", program}}, &Prompts{})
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
