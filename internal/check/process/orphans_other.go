//go:build !linux

package process

// These systems do not hand a program's orphans to the marker, so at most its process group can be found.

func adoptOrphans()                 {}
func orphans(*process) (pids []int) { return nil }
