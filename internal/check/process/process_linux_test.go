package process

import (
	"fmt"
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
				result, err := host.Run(shell("ulimit -d"), WorkTime)
				if result.Output != "524288\n" {
					t.Errorf("the limit is %q KiB: %v", result.Output, err)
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

func TestTheWorkOfDeadChildrenIsCountedOnce(t *testing.T) {
	const program = `
import os, threading, time
if os.fork() == 0:
    while time.process_time() < 0.2: pass
    os._exit(0)
os.wait()
for _ in range(20): threading.Thread(target=time.sleep, args=[60], daemon=True).start()
print(sum(os.times()[:4]), flush=True)
time.sleep(60)
`
	testkit.Need(t, "python3")
	cmd := exec.Command("python3", "-c", program)
	out, _ := cmd.StdoutPipe()
	cmd.Start()
	defer cmd.Wait()
	defer cmd.Process.Kill()
	var seconds float64
	fmt.Fscan(out, &seconds)
	if used := (procWatcher{slowness: 1}).cpuUsed(cmd.Process.Pid).Seconds(); used < 0.15 || used > seconds+1 {
		t.Errorf("it was charged %v s for %v s", used, seconds)
	}
}

// The shell's ulimit counts a file in blocks of 512 bytes.
func TestTheLimitsOnFilesAndWork(t *testing.T) {
	result, err := newHost(t, SystemWatcher()).Run(shell("sleep 0.2; ulimit -f; ulimit -S -t; ulimit -H -t"), WorkTime)
	if result.Output != "32768\n60\n61\n" {
		t.Errorf("got %q, %v", result.Output, err)
	}
}
