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

// runsPrograms reports whether programs can be run from a folder. They cannot on a disk that is mounted with noexec.
func runsPrograms(folder string) bool {
	trial := filepath.Join(folder, "trial")
	os.WriteFile(trial, nil, 0o777)
	return unix.Access(trial, unix.X_OK) == nil
}

// isNearlyFull reports whether a folder's disk has hardly any space or inodes left, or the folder has gone.
func isNearlyFull(folder string) bool {
	const fewestFiles = 100
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil {
		return true
	}
	countsFiles := disk.Files > 0 // some file systems do not
	return disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < fewestFreeBytes || countsFiles && disk.Ffree < fewestFiles
}

// whyKilled returns the error for a process that was ended by a signal, and otherwise nil.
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

// watchdog is a shell script that cleans up if the marker is killed. It waits for the end of its input, which comes
// when the marker dies. It then kills every program that has a pid file, and on Linux every process that has a run's
// BOMBS_HOME. Last, it removes the folder.
const watchdog = `read -r nothing
for file in "$0"/*.pid; do pid=${file##*/}; kill -9 "-${pid%.pid}"; done
for file in $(grep -alF "BOMBS_HOME=$0/" /proc/[0-9]*/environ); do pid=${file#/proc/}; kill -9 "${pid%/*}"; done
chmod -R u+rwx "$0"
rm -rf "$0"`

// startWatchdog starts the watchdog for a host's folder, and returns a function that stops it. If there is no shell,
// marking goes on without one.
func startWatchdog(folder string) (stopWatchdog func()) {
	cmd := exec.Command("/bin/sh", "-c", watchdog, folder)
	detach(cmd)
	input, _ := cmd.StdinPipe()
	starting.Lock()
	defer starting.Unlock()
	if cmd.Start() != nil {
		return func() {}
	}
	started[cmd.Process.Pid] = true
	return sync.OnceFunc(func() {
		cmd.Process.Kill()
		input.Close()
		cmd.Wait()
	})
}

func (p *process) kill() {
	syscall.Kill(-p.pid(), syscall.SIGKILL)
	p.cmd.Process.Kill() // a program on the user's own terminal has no process group of its own
}

// leftAnything reports whether anything that a process started is still running.
func (p *process) leftAnything() bool { return orphans(p) != nil || syscall.Kill(-p.pid(), 0) == nil }

// killOrphans kills the orphans of a process, or all orphans if that is nil. Killing one makes orphans of its children,
// so it repeats until none is left.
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
