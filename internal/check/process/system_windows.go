package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
)

func detach(*exec.Cmd) {}

// crash names the exception that ended a process, or gives "".
func crash(state *os.ProcessState) string {
	const severityMask, severe = 0xf0000000, 0xc0000000
	if code := uint32(state.ExitCode()); code&severityMask == severe {
		return fmt.Sprintf("exception %#x", code)
	}
	return ""
}

// SystemWatcher is the best watcher that this system allows.
func SystemWatcher() Watcher { return Blind{} }

// Windows does not say what a process has left behind.

func adoptOrphans()                   {}
func killOrphans(*process)            {}
func (p *process) leftAnything() bool { return false }

func (p *process) kill() {
	if !p.hasExited() {
		exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(p.pid())).Run()
		p.cmd.Process.Kill()
	}
}

// Open fails, because Windows has no pseudo-terminals.
func (h *Host) Open(Command, *Prompts) (Terminal, error) {
	return nil, errors.New("marking a Bombs program needs Linux or macOS. On Windows, run it in WSL")
}
