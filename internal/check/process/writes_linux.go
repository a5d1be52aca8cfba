package process

// This file notices the writes that Landlock refuses. Landlock does not tell the marker about them, and a program may
// go wrong in any way afterwards. So a seccomp filter pauses a confined program whenever it opens a file for writing,
// or creates a folder. The marker reads the path, and lets the call continue. This works for every language. The filter
// only observes: Landlock still decides what is allowed.

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// none stands for an argument that a system call does not have.
const none = -1

// A fileCall is a system call that can make a file. Its other fields say which of its arguments holds what.
type fileCall struct {
	number              int32
	folder, path, flags int
}

var fileCalls = func() []fileCall {
	calls := []fileCall{{unix.SYS_OPENAT, 0, 1, 2}, {unix.SYS_MKDIRAT, 0, 1, none}}
	if runtime.GOARCH == "amd64" { // newer processors have only those two
		const open, mkdir, creat = 2, 83, 85
		calls = append(calls, fileCall{open, none, 0, 1}, fileCall{mkdir, none, 0, none}, fileCall{creat, none, 0, none})
	}
	return calls
}()

// writeFlags are the flags with which opening a file counts as a write.
const writeFlags = unix.O_WRONLY | unix.O_RDWR | unix.O_CREAT | unix.O_TRUNC

// isPausedCall reports whether writeFilter pauses a system call that has the given arguments.
func isPausedCall(number int64, args []int64) bool {
	return slices.ContainsFunc(fileCalls, func(call fileCall) bool {
		return int64(call.number) == number && (call.flags == none || args[call.flags]&writeFlags != 0)
	})
}

// A notice is the kernel's struct seccomp_notif, and a reply is its struct seccomp_notif_resp.
type (
	notice struct {
		id         uint64
		pid, flags uint32
		call       int32
		processor  uint32
		address    uint64
		args       [6]uint64
	}
	reply struct {
		id    uint64
		value int64
		errno int32
		flags uint32
	}
)

// writeFilter is a BPF program that notifies the marker of each of fileCalls, unless it only reads.
var writeFilter = func() (program []unix.SockFilter) {
	const callAt, argsAt, argSize = 0, 16, 8 // in struct seccomp_data
	load := func(at int) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: uint32(at)}
	}
	skipUnless := func(test uint16, value uint32, steps int) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jf: uint8(steps)}
	}
	allow := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}
	notify := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_USER_NOTIF}
	program = append(program, load(callAt))
	for _, call := range fileCalls {
		steps := []unix.SockFilter{notify}
		if call.flags != none {
			steps = []unix.SockFilter{load(argsAt + argSize*call.flags), skipUnless(unix.BPF_JSET, writeFlags, 1), notify, allow}
		}
		program = append(program, skipUnless(unix.BPF_JEQ, uint32(call.number), len(steps)))
		program = append(program, steps...)
	}
	return append(program, allow)
}()

// watchWrites installs the filter on this thread, and so on every process that it starts. Until those have all ended,
// it calls seen with each path, while the program is paused. It reports whether the system allows the filter.
func watchWrites(seen func(path string)) bool {
	program := unix.SockFprog{Len: uint16(len(writeFilter)), Filter: &writeFilter[0]}
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno == 0 {
		go listen(fd, seen)
	}
	return errno == 0
}

func listen(listener uintptr, seen func(path string)) {
	defer unix.Close(int(listener))
	for {
		files := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		unix.Poll(files, forEver) // if it is interrupted, it finds nothing and is asked again
		if files[0].Revents&unix.POLLIN != 0 {
			answerNotice(listener, seen)
		} else if files[0].Revents&unix.POLLHUP != 0 {
			return
		}
	}
}

func answerNotice(listener uintptr, seen func(path string)) {
	var n notice
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&n))); errno != 0 {
		return // the process has been killed, or interrupted
	}
	if path := n.path(); path != "" {
		seen(path)
	}
	goOn := reply{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
	for errno := unix.EINTR; errno == unix.EINTR; {
		_, _, errno = unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&goOn)))
	}
}

// path returns the absolute path that the call is about to write, or "" if that cannot be read. It also returns "" for
// a mkdir of a folder that exists, since mkdir -p tries every folder from the top down.
func (n notice) path() string {
	for _, call := range fileCalls {
		if call.number != n.call {
			continue
		}
		path := n.textAt(n.args[call.path])
		if path == "" {
			return ""
		}
		if !filepath.IsAbs(path) {
			link := "cwd"
			if call.folder != none && int32(n.args[call.folder]) != unix.AT_FDCWD {
				link = fmt.Sprint("fd/", int32(n.args[call.folder]))
			}
			folder, err := os.Readlink(fmt.Sprintf("/proc/%d/%s", n.pid, link))
			if err != nil {
				return ""
			}
			path = filepath.Join(folder, path)
		}
		if !isFolder(path) || call.flags != none {
			return filepath.Clean(path)
		}
	}
	return ""
}

// textAt reads a C string from the paused process.
func (n notice) textAt(address uint64) string {
	memory, err := os.Open(fmt.Sprintf("/proc/%d/mem", n.pid))
	if err != nil {
		return ""
	}
	defer memory.Close()
	buffer := make([]byte, unix.PathMax)
	count, _ := memory.ReadAt(buffer, int64(address))
	text, _, _ := bytes.Cut(buffer[:count], []byte{0})
	return string(text)
}

// mayWrite reports whether a write to a path should not be reported as refused. That includes names for files that the
// program has open already, such as /dev/stdout, and the settings in /proc that runtimes try to change.
func (g permissions) mayWrite(path string) bool {
	isGranted := slices.ContainsFunc(slices.Concat(g.writes, devices), func(granted string) bool { return contains(granted, path) })
	return isGranted || strings.HasPrefix(path, "/dev/std") || contains("/dev/fd", path) || contains("/dev/pts", path) || contains("/proc", path)
}
