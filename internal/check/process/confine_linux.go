package process

// This file confines a program with Landlock, a Linux feature that needs no privileges. One thread restricts itself to
// a list of paths, and every process that it starts inherits the restriction.

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	mayRead = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	// These are the only rights that a rule for a single file can give.
	onAFile = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	// The first version of Landlock has every right up to this one.
	firstVersion = unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1
)

var devices = []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/tty"}

func newRuleset(denied unix.LandlockRulesetAttr) (int, error) {
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&denied)), unsafe.Sizeof(denied), 0)
	if errno != 0 {
		return 0, errno
	}
	return int(fd), nil
}

// supportedRights returns every kind of access that this kernel's Landlock can restrict. A kernel rejects a right that
// it does not know, so each is tried in turn.
var supportedRights = sync.OnceValues(func() (all unix.LandlockRulesetAttr, err error) {
	for i, more := range []unix.LandlockRulesetAttr{
		{Handled_access_fs: firstVersion},
		{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_REFER},
		{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_TRUNCATE},
		{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX},
		{Handled_access_net: unix.LANDLOCK_ACCESS_NET_BIND_TCP | unix.LANDLOCK_ACCESS_NET_CONNECT_TCP},
		{Handled_access_net: unix.LANDLOCK_ACCESS_NET_BIND_UDP | unix.LANDLOCK_ACCESS_NET_CONNECT_SEND_UDP},
		{Scoped: unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET},
	} {
		ruleset, err := newRuleset(more)
		if err != nil && i == 0 {
			return all, whyNoLandlock(err, kernelRelease())
		} else if err != nil {
			continue
		}
		unix.Close(ruleset)
		all.Handled_access_fs |= more.Handled_access_fs
		all.Handled_access_net |= more.Handled_access_net
		all.Scoped |= more.Scoped
	}
	return all, nil
})

func kernelRelease() string {
	var system unix.Utsname
	unix.Uname(&system)
	return unix.ByteSliceToString(system.Release[:])
}

// whyNoLandlock explains why Landlock cannot be used, given the kernel's error and its release number.
func whyNoLandlock(err error, release string) error {
	var major, minor int
	fmt.Sscanf(release, "%d.%d", &major, &minor)
	switch {
	case err == unix.EOPNOTSUPP:
		return errors.New("this kernel has Landlock, but it is switched off (add landlock to the kernel's lsm= setting to switch it on)")
	case slices.Compare([]int{major, minor}, []int{5, 13}) < 0:
		return fmt.Errorf("this kernel, Linux %d.%d, is too old for Landlock, which needs 5.13 or later", major, minor)
	}
	return fmt.Errorf("this system does not offer Landlock (%w): the kernel is new enough, but was built without it, "+
		"or a container blocks it", err)
}

// WhyUnconfinable returns the reason that programs cannot be confined on this machine, or nil if they can.
func WhyUnconfinable() error {
	_, err := supportedRights()
	return err
}

// confined calls start on a thread that has only these permissions. It reports whether beforeWrite will be called,
// which needs seccomp.
func (g permissions) confined(start func() error) (isWatched bool, err error) {
	denied, _ := supportedRights()
	ruleset, err := newRuleset(denied)
	if err != nil {
		return false, cannotConfine(err)
	}
	defer unix.Close(ruleset)
	for _, path := range g.reads {
		allowPath(ruleset, path, mayRead)
	}
	for _, path := range append(g.writes, devices...) {
		allowPath(ruleset, path, denied.Handled_access_fs)
	}
	if g.terminal != nil {
		allow(ruleset, int(g.terminal.Fd()), denied.Handled_access_fs)
	}
	err = onSpareThread(func() error {
		if err := restrictThread(ruleset); err != nil {
			return cannotConfine(err)
		}
		if g.beforeWrite != nil {
			isWatched = watchWrites(func(path string) { g.beforeWrite(path, g.mayWrite(path)) })
		}
		return start()
	})
	return isWatched, err
}

func cannotConfine(err error) error {
	return MachineFault(fmt.Sprintf("a program could not be confined (%v); to mark without confinement, add --unconfined", err))
}

// allowPath adds a rule for a path. It ignores a path that cannot be opened, which is safe because a missing rule
// allows less.
func allowPath(ruleset int, path string, rights uint64) {
	if fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0); err == nil {
		allow(ruleset, fd, rights)
		unix.Close(fd)
	}
}

func allow(ruleset, fd int, rights uint64) {
	var info unix.Stat_t
	if unix.Fstat(fd, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= onAFile
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(fd)}
	unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(ruleset), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
}

// restrictThread applies the ruleset to this thread. It also drops root's capabilities, which would let a program read
// the marker's environment. It keeps only the capability to open other users' files, since Landlock still limits which.
func restrictThread(ruleset int) error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var capabilities [2]unix.CapUserData
	if err := unix.Capget(&header, &capabilities[0]); err != nil {
		return err
	}
	kept := capabilities[0].Effective & (1 << unix.CAP_DAC_OVERRIDE)
	capabilities = [2]unix.CapUserData{{Effective: kept, Permitted: kept}}
	if err := unix.Capset(&header, &capabilities[0]); err != nil {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(ruleset), 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// onSpareThread calls work on a thread that is destroyed afterwards, because a restriction can never be lifted.
func onSpareThread(work func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() != os.Getpid() {
			done <- work()
			return
		}
		// Go never destroys the main thread, so it must not be restricted. Holding it here makes the next call get
		// another thread.
		defer runtime.UnlockOSThread()
		done <- onSpareThread(work)
	}()
	return <-done
}
