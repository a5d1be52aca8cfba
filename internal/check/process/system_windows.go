package process

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"golang.org/x/sys/windows"
)

func detach(*exec.Cmd)         {}
func runsPrograms(string) bool { return true }

func isNearlyFull(folder string) bool {
	var free uint64
	name, _ := windows.UTF16PtrFromString(folder)
	return windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil || free < fewestFreeBytes
}

// whyKilled returns the error for a process that was ended by an exception, and otherwise nil.
func whyKilled(state *os.ProcessState) error {
	const severityMask, severe = 0xf0000000, 0xc0000000
	if code := uint32(state.ExitCode()); code&severityMask == severe {
		return Crash(fmt.Sprintf("exception %#x", code))
	}
	return nil
}

// SystemWatcher is the best watcher that this system allows.
func SystemWatcher() Watcher { return BlindWatcher{} }

// Windows does not say what a process has left behind.

func startWatchdog(string) (stopWatchdog func()) { return func() {} }
func killOrphans(*process)                       {}
func (p *process) leftAnything() bool            { return false }

func (p *process) kill() {
	if !p.hasExited() {
		exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(p.pid())).Run()
		p.cmd.Process.Kill()
	}
}

// Open fails, because Windows has no pseudo-terminals.
func (h *Host) Open(Command, *Prompts) (Terminal, error) {
	return nil, MachineFault("marking a Bombs program needs Linux or macOS. On Windows, run it in WSL")
}
