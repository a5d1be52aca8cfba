package console

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// halt ends the process, so the test starts a copy of itself to do that in.
func TestASignalWaitsForWhatIsEnsuredButNotForAFullPipe(t *testing.T) {
	const inCopy, sign = "HALT_THIS_COPY", "cleaned up"
	if os.Getenv(inCopy) != "" {
		var g Guard
		g.Defer(func() { time.Sleep(time.Hour) })
		g.Ensure(func() {
			time.Sleep(grace + grace/4)
			fmt.Print(sign)
		})
		g.halt(syscall.SIGTERM, false)
	}
	limit, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	halted := exec.CommandContext(limit, os.Args[0], "-test.run", t.Name())
	halted.Env = append(os.Environ(), inCopy+"=yes")
	out, err := halted.Output()
	if string(out) != sign || limit.Err() != nil {
		t.Errorf("it printed %q, and ended with %v", out, err)
	}
}
