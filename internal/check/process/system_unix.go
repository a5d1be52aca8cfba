//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// detach gives a command a session of its own, so that all it starts can be killed together.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// crash names the signal that ended a process, or gives "".
func crash(state *os.ProcessState) string {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return status.Signal().String()
	}
	return ""
}

func (p *process) kill() { syscall.Kill(-p.pid(), syscall.SIGKILL) }

// leftAnything reports whether anything that a process started is still running.
func (p *process) leftAnything() bool { return orphans(p) != nil || syscall.Kill(-p.pid(), 0) == nil }

// killOrphans kills what a process has left behind, or what any has if that is nil. Killing one orphan
// makes orphans of its children, so it looks again after a moment.
func killOrphans(from *process) {
	const rounds, pause = 200, 5 * time.Millisecond
	for round := range rounds {
		pids := orphans(from)
		if pids == nil && (from != nil || round > 1) {
			return
		}
		for _, pid := range pids {
			syscall.Kill(pid, syscall.SIGKILL)
		}
		time.Sleep(pause)
	}
}
