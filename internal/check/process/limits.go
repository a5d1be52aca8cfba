package process

// This file keeps one student's program from harming the machine, and so the other students' marks.

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"bombs/internal/files/textfile"
)

const mebibyte = 1 << 20

// Limits are what one process may use. Only Linux enforces them.
type Limits struct {
	Memory, File uint64        // in bytes
	Work         time.Duration // in its whole life

	reserves bool // the process maps memory that it does not use, which must not count
}

// The limits for a student's program, and for a compiler.
var (
	programLimits  = Limits{Memory: 512 * mebibyte, File: 16 * mebibyte, Work: time.Minute}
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

// CheckDisk gives a MachineFault if there is too little room to have marked a program fairly.
func (h *Host) CheckDisk() error {
	folder, err := os.MkdirTemp(h.Folder, "room-")
	if err == nil {
		defer os.RemoveAll(folder)
		err = os.WriteFile(filepath.Join(folder, "room"), make([]byte, mebibyte), 0o666)
	}
	return diskFault(err)
}

func diskFault(err error) error {
	if err == nil {
		return nil
	}
	return MachineFault(fmt.Sprintf("the temporary folder cannot be written (%s); free some room, or set TMPDIR to another folder",
		textfile.Cause(err)))
}
