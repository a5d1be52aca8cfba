package process

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
)

// This file sets up and closes the host, which all the programs of one marking run under.

// A Host starts programs, and keeps track of them until they end. It is safe for concurrent use.
type Host struct {
	Folder string // the temporary folder that holds the folders of all its runs

	watcher      Watcher
	confines     bool
	readable     *readList // the paths that every confined program may read
	hider        *hider
	shortages    atomic.Int64  // how often the temporary folder has been seen to be short of room
	stopWatchdog func()        // stops the watchdog
	terminals    chan struct{} // holds a token for each pseudo-terminal that is open
	mu           sync.Mutex
	running      map[*process]bool // nil once it is closed
}

// NewHost makes a host and its folder.
func NewHost(watcher Watcher, confinement Confinement) (*Host, error) {
	const mostTerminals = 64 // macOS has 511, for all its programs
	folder, err := os.MkdirTemp("", "bombs-check-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	spelt := folder
	folder = resolved(folder) // a program that asks for its own path gets it with links resolved
	adoptOrphans()
	h := &Host{Folder: folder, watcher: watcher, terminals: make(chan struct{}, mostTerminals), running: map[*process]bool{}}
	h.confines = confinement.IsOn
	h.readable = newReadList(confinement)
	h.hider = &hider{hostFolder: folder, folders: map[string]bool{}}
	h.hider.add(spelt, folder)
	h.hider.add(h.readable.named...)
	h.stopWatchdog = startWatchdog(folder)
	return h, nil
}

// Close kills every running program, and removes the folder. Nothing can be started afterwards.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for p := range h.running {
		p.kill()
	}
	h.running = nil
	killOrphans(nil)
	defer h.stopWatchdog()
	const tries = 10 // a file may be put in it while it is being emptied
	for range tries {
		if Remove(h.Folder) == nil {
			return
		}
	}
}
