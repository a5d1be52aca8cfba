package process

import (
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

// family is not known once a process has exited.
func (p *process) family() []int { return nil }

// isOwedTime cannot be told here.
func (p *process) isOwedTime() bool { return false }

func (p *process) kill() {
	if !p.hasExited() {
		exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(p.cmd.Process.Pid)).Run()
		p.cmd.Process.Kill()
	}
}

// Open fails, because Windows has no pseudo-terminals.
func (h *Host) Open(Command) (Terminal, error) { return nil, ErrNoTerminal }
