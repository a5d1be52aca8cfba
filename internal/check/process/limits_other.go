//go:build !linux

package process

import "os"

// These systems cannot put a limit on another process.

func (Limits) impose(int)                   {}
func (Limits) usedUp(*os.ProcessState) bool { return false }
