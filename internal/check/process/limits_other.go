//go:build !linux

package process

import (
	"os"
	"os/exec"
)

// These systems cannot put a limit on another process.

func (Limits) starter(cmd *exec.Cmd) func() error { return cmd.Start }
func (Limits) usedUp(*os.ProcessState) bool       { return false }
