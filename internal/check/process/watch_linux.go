package process

// Linux says what each thread is waiting for, so there is no need to guess from silence.

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const getModes = unix.TCGETS

// readProc reads a short file, with none of the calls that os makes round an open.
func readProc(path string) string {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	var buffer [1024]byte
	n, _ := unix.Read(fd, buffer[:])
	return string(buffer[:max(n, 0)])
}

// family lists the processes that carry the tag, even those that have left the session.
func (p *process) family() (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environment, []byte(p.tag+"\x00")) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// A thread is its folder in /proc, and the fields of its stat file that follow its name.
type thread struct {
	folder string
	stat   []string
}

// Places in thread.stat.
const (
	stateField   = 0
	firstCPU     = 11 // user and system time, then the same for its dead children
	lastCPU      = 14
	threadsField = 17
)

func readThread(folder string) thread {
	stat := readProc(folder + "/stat")
	return thread{folder, strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])}
}

func (t thread) isAlone() bool { return len(t.stat) > threadsField && t.stat[threadsField] == "1" }

// threads lists those of a process and of all its descendants. One that has just gone has no fields.
func threads(pid string) []thread {
	all := []thread{readThread("/proc/" + pid + "/task/" + pid)}
	if !all[0].isAlone() {
		entries, _ := os.ReadDir("/proc/" + pid + "/task")
		for _, entry := range entries {
			if entry.Name() != pid {
				all = append(all, readThread("/proc/"+pid+"/task/"+entry.Name()))
			}
		}
	}
	for _, t := range slices.Clone(all) {
		for child := range strings.FieldsSeq(readProc(t.folder + "/children")) {
			all = append(all, threads(child)...)
		}
	}
	return all
}

func (t thread) activity(keyboard string) activity {
	if len(t.stat) == 0 || t.stat[stateField] == "R" || t.stat[stateField] == "D" {
		return working
	}
	line := readProc(t.folder + "/syscall")
	if strings.HasPrefix(line, "running") {
		return working
	}
	const selectTimeout = 5 // its place among the fields: the call's number, and then its arguments
	fields := strings.Fields(line)
	if len(fields) <= selectTimeout {
		return unclear
	}
	call, _ := strconv.Atoi(fields[0])
	fd, _ := strconv.ParseInt(fields[1], 0, 0)
	switch call {
	case unix.SYS_PSELECT6: // as GNU readline waits: for standard input alone, and for ever
		if fd == 1 && fields[selectTimeout] == "0x0" {
			return reading
		}
	case unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP:
		return sleeping
	case unix.SYS_READ, unix.SYS_READV:
		if file, _ := os.Readlink(fmt.Sprintf("%s/fd/%d", t.folder, fd)); file == keyboard || file == "/dev/tty" {
			return reading
		}
	}
	return unclear
}

func (p *process) activity(keyboard string) activity {
	pid := strconv.Itoa(p.cmd.Process.Pid)
	main := readThread("/proc/" + pid + "/task/" + pid)
	if doing := main.activity(keyboard); doing == working || doing == reading && main.isAlone() {
		return doing
	}
	all := threads(pid)
	// Work can pass between threads while they are looked at in turn, so none may have run meanwhile.
	before := switches(all)
	doing := unclear
	for _, t := range all {
		switch t.activity(keyboard) {
		case working:
			return working
		case reading:
			doing = reading
		case sleeping:
			doing = max(doing, sleeping)
		}
	}
	if switches(all) != before {
		return working
	}
	return doing
}

// switches changes whenever one of several threads has run.
func switches(all []thread) (text string) {
	if len(all) == 1 {
		return ""
	}
	for _, t := range all {
		text += readProc(t.folder + "/schedstat")
	}
	return text
}

func (p *process) cpuUsed() (used time.Duration) {
	const tick = 10 * time.Millisecond
	for _, t := range threads(strconv.Itoa(p.cmd.Process.Pid)) {
		for field := firstCPU; field <= lastCPU && field < len(t.stat); field++ {
			ticks, _ := strconv.Atoi(t.stat[field])
			used += time.Duration(ticks) * tick
		}
	}
	return used
}
