//go:build unix

package store

import (
	"os"

	"golang.org/x/sys/unix"
)

// lock takes the file's lock, which the system gives up when the file is closed or the program dies.
func lock(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if err == unix.EWOULDBLOCK {
		return errInUse
	}
	return err
}
