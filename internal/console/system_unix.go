//go:build unix

package console

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// stopJob does what Ctrl-Z does on a terminal that is not raw, and returns once the job goes on.
// It stops the whole process group, or the shell would go on waiting for a wrapper such as go run.
func stopJob() {
	// Where there is no job control, nothing stops and no SIGCONT comes.
	const noJobControl = 200 * time.Millisecond
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(0, syscall.SIGTSTP) != nil {
		return
	}
	select {
	case <-continued:
	case <-time.After(noJobControl):
	}
}

// enableEscapes has nothing to turn on: these terminals obey escape codes as they are.
func enableEscapes(*os.File) bool { return true }
