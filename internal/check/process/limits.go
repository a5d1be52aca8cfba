package process

// This file keeps one student's program from harming the machine, and so the other students' marks.

import (
	"fmt"
	"time"
)

const mebibyte = 1 << 20

// fewestFreeBytes is the free space below which a disk counts as nearly full.
const fewestFreeBytes = 4 * mebibyte

// Limits are what one process may use. Only Linux enforces them, apart from AllFiles.
type Limits struct {
	Memory, File uint64        // in bytes
	AllFiles     uint64        // the total size of the files that a run creates, or 0 for no limit. This works on every system
	Work         time.Duration // the processor time for the whole run

	reservesMemory bool // the process maps memory that it does not use, which must not count
}

// The limits for a student's program, and for a compiler.
var (
	programLimits  = Limits{Memory: 512 * mebibyte, File: 16 * mebibyte, AllFiles: 32 * mebibyte, Work: time.Minute}
	CompilerLimits = Limits{Memory: 1024 * mebibyte, File: 256 * mebibyte, Work: 30 * time.Second}
)

var (
	// OutOfMemory means that a program passed its limit on memory.
	OutOfMemory = &Misbehaviour{fmt.Sprintf("it asked for more than %d MiB of memory, which is the limit", programLimits.Memory/mebibyte)}
	hugeFile    = &Misbehaviour{fmt.Sprintf("it wrote a file of more than %d MiB, which is the limit", programLimits.File/mebibyte)}
)

// A MachineFault is an error for a problem with the teacher's machine, such as a full disk. It never counts against a
// student.
type MachineFault string

func (f MachineFault) Error() string { return string(f) }
