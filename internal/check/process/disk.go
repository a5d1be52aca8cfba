package process

// This file limits the files that one run creates, and notices when the temporary folder is short of space.

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"bombs/internal/files/textfile"
)

// mostFiles is how many files and folders a run may make.
const mostFiles = 2000

var tooManyFiles = &Misbehaviour{fmt.Sprintf("it wrote more than %d MiB of files in all, or more than %d files, which is the limit",
	programLimits.AllFiles/mebibyte, mostFiles)}

// IsPastALimit reports whether a program was stopped for using too much memory or disk. Callers avoid running such a
// program many times at once.
func IsPastALimit(err error) bool {
	return errors.Is(err, OutOfMemory) || errors.Is(err, hugeFile) || errors.Is(err, tooManyFiles)
}

// hasTooManyFiles reports whether the files in a run's home have passed the limit on their number or total size. The
// files that the run started with do not count. Once it is true, it stays true.
func (p *process) hasTooManyFiles() bool {
	if p.limits.AllFiles == 0 || p.overfilled.Load() {
		return p.overfilled.Load()
	}
	files := 0
	var bytes int64
	filepath.WalkDir(p.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		name, _ := filepath.Rel(p.cmd.Dir, path)
		name = filepath.ToSlash(name)
		text, isCopy := p.given.Files[name]
		if p.given.Links[name] != "" && !isCopy {
			return nil
		}
		if !isCopy {
			files++
		}
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			bytes += info.Size() - int64(len(text))
		}
		if files > mostFiles || bytes > int64(p.limits.AllFiles) {
			p.overfilled.Store(true)
			return fs.SkipAll
		}
		return nil
	})
	return p.overfilled.Load()
}

// noteRoom counts a shortage if the temporary folder is nearly full. It is called before any folder is removed, so that
// a short-lived shortage is still noticed.
func (h *Host) noteRoom() {
	if isNearlyFull(h.Folder) {
		h.shortages.Add(1)
	}
}

// Discard removes a folder from NewFolder.
func (h *Host) Discard(folder string) {
	h.noteRoom()
	Remove(folder)
}

// WatchRoom returns a function that reports, as a MachineFault, whether the temporary folder has been short of space
// since this call.
func (h *Host) WatchRoom() func() error {
	before := h.shortages.Load()
	return func() error {
		h.noteRoom()
		if h.shortages.Load() == before {
			return nil
		}
		return MachineFault("the temporary folder is full, or cannot be written; " + makeRoom)
	}
}

const makeRoom = "free some room, or set TMPDIR to another folder"

// diskFault turns an error from writing in the temporary folder into a MachineFault, and counts it as a shortage.
func (h *Host) diskFault(err error) error {
	if err == nil {
		return nil
	}
	h.shortages.Add(1)
	return MachineFault(fmt.Sprintf("the temporary folder cannot be written (%s); %s", textfile.Cause(err), makeRoom))
}

// Once is like sync.OnceValues, but does not cache a result if the temporary folder was short of space meanwhile.
func Once[T any](h *Host, work func() (T, error)) func() (T, error) {
	var mu sync.Mutex
	var value T
	var err error
	isDone := false
	return func() (T, error) {
		mu.Lock()
		defer mu.Unlock()
		if !isDone {
			shortage := h.WatchRoom()
			value, err = work()
			isDone = shortage() == nil
		}
		return value, err
	}
}
