//go:build unix && !linux

package process

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const getModes = unix.TIOCGETA

// family stands for the process group by its negative number, if anything is left in it.
func (p *process) family() []int {
	if group := -p.cmd.Process.Pid; syscall.Kill(group, 0) == nil {
		return []int{group}
	}
	return nil
}

// These systems do not say what a program is doing.

func (p *process) activity(string) activity { return unclear }
func (p *process) cpuUsed() time.Duration   { return 0 }
