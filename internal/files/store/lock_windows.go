package store

import (
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lock takes the file's lock. A Windows lock also stops readers, so it covers a byte far past the end.
func lock(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	if err == windows.ERROR_LOCK_VIOLATION {
		return errInUse
	}
	return err
}
