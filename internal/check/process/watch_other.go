//go:build unix && !linux

package process

import "golang.org/x/sys/unix"

const getModes = unix.TIOCGETA

// SystemWatcher is the best watcher that this system allows.
func SystemWatcher() Watcher { return BlindWatcher{} }
