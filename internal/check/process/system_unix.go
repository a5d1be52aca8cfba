//go:build unix

package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// detach gives a command a session of its own, so that all it starts can be killed together.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// runsPrograms is false for a folder on a disk that is mounted with noexec.
func runsPrograms(folder string) bool {
	trial := filepath.Join(folder, "trial")
	os.WriteFile(trial, nil, 0o777)
	return unix.Access(trial, unix.X_OK) == nil
}

// isNearlyFull is also true of a folder that has gone.
func isNearlyFull(folder string) bool {
	const fewestBytes, fewestFiles = 4 * mebibyte, 100
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil {
		return true
	}
	countsFiles := disk.Files > 0 // some file systems do not
	return disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < fewestBytes || countsFiles && disk.Ffree < fewestFiles
}

// whyKilled gives nil unless a signal ended a process.
func whyKilled(state *os.ProcessState) error {
	status := state.Sys().(syscall.WaitStatus)
	switch {
	case !status.Signaled():
		return nil
	case status.Signal() == syscall.SIGXFSZ:
		return hugeFile
	case status.Signal() == syscall.SIGXCPU:
		return ErrTooSlow
	case status.Signal() == syscall.SIGKILL:
		return MachineFault("it was killed from outside, as happens when a machine runs out of memory; mark it again")
	}
	return Crash(status.Signal().String())
}

// watchdog waits for the end of its input, which comes even if the marker is killed outright. It then kills every
// program that has a badge, and on Linux all else that has a run's tag, and removes the folder.
const watchdog = `read -r nothing
for badge in "$0"/*.pid; do pid=${badge##*/}; kill -9 "-${pid%.pid}"; done
for file in $(grep -alF "BOMBS_HOME=$0/" /proc/[0-9]*/environ); do pid=${file#/proc/}; kill -9 "${pid%/*}"; done
chmod -R u+rwx "$0"
rm -rf "$0"`

// postWatchdog starts one for a host's folder. Without a shell there is none, and the marking goes on.
func postWatchdog(folder string) (dismiss func()) {
	cmd := exec.Command("/bin/sh", "-c", watchdog, folder)
	detach(cmd)
	leash, _ := cmd.StdinPipe()
	starting.Lock()
	defer starting.Unlock()
	if cmd.Start() != nil {
		return func() {}
	}
	started[cmd.Process.Pid] = true
	return sync.OnceFunc(func() {
		cmd.Process.Kill()
		leash.Close()
		cmd.Wait()
	})
}

func (p *process) kill() {
	syscall.Kill(-p.pid(), syscall.SIGKILL)
	p.cmd.Process.Kill() // one that shares the user's terminal leads no group
}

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
