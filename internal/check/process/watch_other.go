//go:build unix && !linux

package process

import "golang.org/x/sys/unix"

const getModes = unix.TIOCGETA

// SystemWatcher is the best watcher that this system allows.
func SystemWatcher() Watcher { return Blind{} }

// These systems do not hand a program's orphans to the marker, so only its process group can be found.

func adoptOrphans()                 {}
func orphans(*process) (pids []int) { return nil }
