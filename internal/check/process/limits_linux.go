package process

import (
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// impose limits a process that has just started, and any children that it has had time for. RLIMIT_AS
// would count the addresses that Java, Node and Go only reserve, and they could not start.
func (l Limits) impose(pid int) {
	seconds := uint64(l.Work.Seconds())
	for resource, limit := range map[int]uint64{unix.RLIMIT_DATA: l.Memory, unix.RLIMIT_FSIZE: l.File, unix.RLIMIT_CORE: 0} {
		unix.Prlimit(pid, resource, &unix.Rlimit{Cur: limit, Max: limit}, nil)
	}
	unix.Prlimit(pid, unix.RLIMIT_CPU, &unix.Rlimit{Cur: seconds, Max: seconds + 1}, nil) // SIGXCPU, and then SIGKILL
	name := strconv.Itoa(pid)
	for child := range strings.FieldsSeq(readProc("/proc/" + name + "/task/" + name + "/children")) {
		id, _ := strconv.Atoi(child)
		l.impose(id)
	}
}

// usedUp reports whether a process that has ended had nearly all the memory that it may.
func (l Limits) usedUp(state *os.ProcessState) bool {
	const kibibyte = 1 << 10
	return uint64(state.SysUsage().(*syscall.Rusage).Maxrss)*kibibyte > l.Memory/8*7
}
