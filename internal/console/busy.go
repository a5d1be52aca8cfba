package console

import (
	"io"
	"strings"
	"sync"
	"time"
)

// A Busy tells a person that the program is working, once it has been silent for a second. It needs no
// escape codes. Any goroutine may use it, and a nil one says nothing.
type Busy struct {
	out io.Writer

	mu    sync.Mutex
	timer *time.Timer
	shown bool
}

const busyText = "Working..."

// NewBusy gives nil unless out is a terminal.
func NewBusy(out io.Writer) *Busy {
	if _, ok := asTerminal(out); !ok {
		return nil
	}
	return &Busy{out: out}
}

// Start begins the silence.
func (b *Busy) Start() {
	if b == nil {
		return
	}
	b.Stop()
	b.mu.Lock()
	defer b.mu.Unlock()
	var timer *time.Timer
	timer = time.AfterFunc(time.Second, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.timer == timer {
			b.shown = true
			io.WriteString(b.out, busyText)
		}
	})
	b.timer = timer
}

// Stop ends it, and rubs out what was said.
func (b *Busy) Stop() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer != nil {
		b.timer.Stop()
	}
	if b.shown {
		io.WriteString(b.out, strings.Repeat("\b \b", len(busyText)))
	}
	b.timer, b.shown = nil, false
}
