package process

// This file keeps one student's program from harming the machine, and so the other students' marks.

import (
	"fmt"
	"time"
)

const mebibyte = 1 << 20

// Limits are what one process may use. Only Linux enforces them.
type Limits struct {
	Memory, File uint64        // in bytes
	AllFiles     uint64        // the bytes of all the files that a run makes, or 0 for no limit. Every system enforces this one.
	Work         time.Duration // in its whole life

	reserves bool // the process maps memory that it does not use, which must not count
}

// The limits for a student's program, and for a compiler.
var (
	programLimits  = Limits{Memory: 512 * mebibyte, File: 16 * mebibyte, AllFiles: 32 * mebibyte, Work: time.Minute}
	CompilerLimits = Limits{Memory: 1024 * mebibyte, File: 256 * mebibyte, Work: 30 * time.Second}
)

var (
	// OutOfMemory is the misconduct of a program that went past its limit.
	OutOfMemory = &Misconduct{fmt.Sprintf("it asked for more than %d MiB of memory, which is the limit", programLimits.Memory/mebibyte)}
	hugeFile    = &Misconduct{fmt.Sprintf("it wrote a file of more than %d MiB, which is the limit", programLimits.File/mebibyte)}
)

// A MachineFault is something wrong here, which is no student's doing.
type MachineFault string

func (f MachineFault) Error() string { return string(f) }
