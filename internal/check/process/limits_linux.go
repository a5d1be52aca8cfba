package process

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// starter returns a function that starts a command within the limits. Go can set limits only on a process that exists
// already, and on a busy machine a loop of malloc could take gigabytes before then. So the process is paused at its
// first instruction with ptrace, until the limits are set.
func (l Limits) starter(cmd *exec.Cmd) func() error {
	hold := mayHold()
	return func() error { return l.startHeld(cmd, hold) }
}

// mayHold reports whether ptrace is allowed. If it is not, the limits are set a moment after the program starts.
var mayHold = sync.OnceValue(func() bool {
	cmd := exec.Command("/bin/sh", "-c", "")
	return programLimits.startHeld(cmd, true) == nil && cmd.Wait() == nil
})

func (l Limits) startHeld(cmd *exec.Cmd, hold bool) error {
	runtime.LockOSThread() // only the thread that holds a process can let it go
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	cmd.SysProcAttr.Ptrace = hold
	if err := cmd.Start(); err != nil {
		return err
	}
	pid := cmd.Process.Pid
	if hold {
		for unix.Waitid(unix.P_PID, pid, &unix.Siginfo{}, unix.WSTOPPED|unix.WEXITED|unix.WNOWAIT, nil) == unix.EINTR {
		}
		defer unix.PtraceDetach(pid)
	}
	l.impose(pid)
	return nil
}

// impose sets the limits on a process. It does not use RLIMIT_AS, because Java, Node and Go reserve so much address
// space that they could not start.
func (l Limits) impose(pid int) {
	seconds := uint64(l.Work.Seconds())
	for resource, limit := range map[int]uint64{unix.RLIMIT_DATA: l.Memory + l.spare(), unix.RLIMIT_FSIZE: l.File, unix.RLIMIT_CORE: 0} {
		unix.Prlimit(pid, resource, &unix.Rlimit{Cur: limit, Max: limit}, nil)
	}
	unix.Prlimit(pid, unix.RLIMIT_CPU, &unix.Rlimit{Cur: seconds, Max: seconds + 1}, nil) // SIGXCPU, and then SIGKILL
}

// spare returns the extra memory that is allowed for what a runtime maps but does not use. Node maps over 512 MiB, and
// Java a 64th of the machine's memory.
func (l Limits) spare() uint64 {
	const least, share = 4096 * mebibyte, 32
	if !l.reservesMemory {
		return 0
	}
	var machine unix.Sysinfo_t
	unix.Sysinfo(&machine)
	return least + uint64(machine.Totalram)*uint64(machine.Unit)/share
}

// usedUp reports whether a process that has ended was using nearly all the memory that it was allowed.
func (l Limits) usedUp(state *os.ProcessState) bool {
	const kibibyte = 1 << 10
	return uint64(state.SysUsage().(*syscall.Rusage).Maxrss)*kibibyte > l.Memory/8*7
}
