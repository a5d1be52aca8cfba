package process

// An orphan is a process whose parent has exited. The marker makes itself a subreaper, so Linux makes every orphan of a
// student's program its child. It can then find and kill them, even if they have changed their session or environment.

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func adoptOrphans() { unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// orphans returns the ids of the running orphans that came from a process, or from any process if that is nil. It reaps
// those that have exited.
func orphans(from *process) (pids []int) {
	starting.Lock()
	defer starting.Unlock()
	ownSession, _ := unix.Getsid(0)
	children, _ := os.ReadFile("/proc/self/task/" + strconv.Itoa(os.Getpid()) + "/children")
	for name := range strings.FieldsSeq(string(children)) {
		pid, _ := strconv.Atoi(name)
		session, _ := unix.Getsid(pid)
		if started[pid] || session == ownSession {
			continue
		}
		if dead, _ := unix.Wait4(pid, nil, unix.WNOHANG, nil); dead == pid {
			continue
		}
		folder, _ := os.Readlink("/proc/" + name + "/cwd")
		environment, _ := os.ReadFile("/proc/" + name + "/environ")
		variables := strings.Split(string(environment), "\x00")
		if from == nil || session == from.pid() || folder == from.cmd.Dir || slices.Contains(variables, from.tag) {
			pids = append(pids, pid)
		}
	}
	return pids
}
