package process

// This file finds out what a program is doing from /proc. Linux shows which system call each thread is in, so there is
// no need to guess from silence.

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const getModes = unix.TCGETS

// readProc reads a short file, or returns "". It avoids the extra system calls of os.ReadFile, because it is called
// very often.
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

// SystemWatcher is the best watcher that this system allows.
func SystemWatcher() Watcher {
	const inSandbox = 10
	if readProc("/proc/self/syscall") == "" {
		return procWatcher{slowness: inSandbox}
	}
	return procWatcher{slowness: 1}
}

type procWatcher struct {
	// slowness divides the processor time that a program is charged with. A sandbox such as gVisor adds its own
	// overhead to that time. Such a sandbox is recognised because it hides each thread's system call.
	slowness time.Duration
}

// A thread is its folder in /proc, and the fields of its stat file that follow its name.
type thread struct {
	folder string
	stat   []string
	isMain bool
}

// These are indexes into thread.stat.
const (
	stateField   = 0
	ownCPU       = 11 // user time, and then system time
	childrensCPU = 13 // the same two times for its process's dead children. Every thread reports the same values
	pagesHeld    = 21
)

func readThread(folder string) thread {
	stat := readProc(folder + "/stat")
	return thread{folder: folder, stat: strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])}
}

func hasOneThread(pid string) bool {
	const links = 3 // a folder has two links, and each thread adds one
	var tasks unix.Stat_t
	return unix.Stat("/proc/"+pid+"/task", &tasks) == nil && tasks.Nlink == links
}

// threads returns the threads of a process and of all its descendants. A thread that has just exited has an empty stat.
func threads(pid string) []thread {
	all := []thread{readThread("/proc/" + pid + "/task/" + pid)}
	all[0].isMain = true
	if !hasOneThread(pid) {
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

// States of a thread, as its stat file gives them.
const (
	runnable = "R"
	onDisk   = "D"
	zombie   = "Z"
)

func (t thread) isIn(state string) bool { return len(t.stat) > 0 && t.stat[stateField] == state }

func (t thread) activity(keyboard string) activity {
	if len(t.stat) == 0 || t.isIn(runnable) || t.isIn(onDisk) {
		return working
	}
	return t.inCall(keyboard)
}

// inCall works out a thread's activity from the system call that it is in. It does not use the thread's stat.
func (t thread) inCall(keyboard string) activity {
	line := readProc(t.folder + "/syscall")
	if strings.HasPrefix(line, "running") {
		return working
	}
	var call [5]int64 // its number, and then its first arguments
	fields := strings.Fields(line)
	if len(fields) < len(call) {
		return unclear
	}
	for i := range call {
		value, _ := strconv.ParseUint(fields[i], 0, 64)
		call[i] = int64(value)
	}
	isKeyboard := func(fd int64) bool {
		file, _ := os.Readlink(fmt.Sprintf("%s/fd/%d", t.folder, fd))
		return file == keyboard || file == "/dev/tty"
	}
	number := call[0]
	switch {
	case isPausedCall(number, call[1:]): // it goes on as soon as the marker gets a processor
		return working
	case number == unix.SYS_NANOSLEEP || number == unix.SYS_CLOCK_NANOSLEEP:
		return sleeping
	case (number == unix.SYS_READ || number == unix.SYS_READV) && isKeyboard(call[1]),
		number == unix.SYS_PSELECT6 && call[1] == 1, // for standard input alone
		isPoll(number) && call[2] == 1 && isKeyboard(t.int32At(call[1])),
		number == unix.SYS_EPOLL_PWAIT && int32(call[4]) == forEver && slices.ContainsFunc(t.watchedBy(call[1]), isKeyboard):
		return reading
	}
	return unclear
}

// forEver is the time limit of a wait that has none.
const forEver = -1

func isPoll(call int64) bool {
	const pollOnAMD64 = 7 // other processors have only ppoll
	return call == unix.SYS_PPOLL || runtime.GOARCH == "amd64" && call == pollOnAMD64
}

// int32At reads a number from the thread's memory, or returns -1 if it cannot.
func (t thread) int32At(address int64) int64 {
	memory, err := os.Open(t.folder + "/mem")
	if err != nil {
		return -1
	}
	defer memory.Close()
	value := int32(-1)
	binary.Read(io.NewSectionReader(memory, address, int64(binary.Size(value))), binary.NativeEndian, &value)
	return int64(value)
}

var watchedFile = regexp.MustCompile(`tfd: *(\d+) events: *[0-9a-f]*[13579bdf] `)

// watchedBy lists the files whose input an epoll is waiting for.
func (t thread) watchedBy(epoll int64) (fds []int64) {
	for _, match := range watchedFile.FindAllStringSubmatch(readProc(fmt.Sprintf("%s/fdinfo/%d", t.folder, epoll)), -1) {
		fd, _ := strconv.ParseInt(match[1], 10, 64)
		fds = append(fds, fd)
	}
	return fds
}

func (procWatcher) activity(id int, keyboard string) activity {
	pid := strconv.Itoa(id)
	main := thread{folder: "/proc/" + pid}
	if doing := main.inCall(keyboard); doing == working || doing == reading && hasOneThread(pid) {
		return doing
	}
	all := threads(pid)
	if len(all) == 1 && all[0].isIn(zombie) { // it has exited, and the caller will notice that next
		return working
	}
	// The threads are examined one at a time, and work could pass between them meanwhile. So the result counts only if
	// none of them has run.
	before := switches(all)
	seen := map[activity]bool{}
	for _, t := range all {
		doing := t.activity(keyboard)
		if doing == working {
			return working
		}
		seen[doing] = true
	}
	switch {
	case switches(all) != before:
		return working
	case seen[reading] && seen[sleeping]:
		return both
	case seen[reading]:
		return reading
	case seen[sleeping]:
		return sleeping
	}
	return unclear
}

// switches returns a text that changes whenever any of the threads runs. It is "" for a single thread.
func switches(all []thread) (text string) {
	if len(all) == 1 {
		return ""
	}
	for _, t := range all {
		text += readProc(t.folder + "/schedstat")
	}
	return text
}

// number returns a field of the stat, or 0 for a thread that has exited.
func (t thread) number(field int) int {
	if field >= len(t.stat) {
		return 0
	}
	n, _ := strconv.Atoi(t.stat[field])
	return n
}

func (w procWatcher) cpuUsed(pid int) time.Duration {
	const tick = 10 * time.Millisecond
	ticks := 0
	for _, t := range threads(strconv.Itoa(pid)) {
		ticks += t.number(ownCPU) + t.number(ownCPU+1)
		if t.isMain {
			ticks += t.number(childrensCPU) + t.number(childrensCPU+1)
		}
	}
	return time.Duration(ticks) * tick / w.slowness
}

func (procWatcher) memoryUsed(pid int) uint64 {
	pages := 0
	for _, t := range threads(strconv.Itoa(pid)) {
		pages = max(pages, t.number(pagesHeld))
	}
	return uint64(pages) * uint64(os.Getpagesize())
}
