//go:build !linux

package process

// These systems do not make a program's orphans children of the marker, so only its process group can be killed.

func adoptOrphans()                 {}
func orphans(*process) (pids []int) { return nil }
