package console

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"bombs/internal/screen"
)

const redrawTime = 100 * time.Millisecond

// A Progress is a bar that shows how far a slow job has come. It appears only on a capable
// terminal, and only once the job has proved slow. Any goroutine may use it.
type Progress struct {
	mu    sync.Mutex
	out   io.Writer // nil when there is nothing to draw on
	due   time.Time
	drawn bool
}

// NewProgress starts a bar on out.
func NewProgress(out io.Writer) *Progress {
	const patience = 300 * time.Millisecond
	return &Progress{out: out, due: time.Now().Add(patience)}
}

// Show draws the bar, filled to a share from 0 to 1, unless it was drawn a moment ago.
func (p *Progress) Show(share float64, label string) {
	const barWidth = 20
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out == nil || time.Now().Before(p.due) {
		return
	}
	if !IsCapable(p.out) {
		p.out = nil
		return
	}
	p.due = time.Now().Add(redrawTime)
	p.drawn = true
	line := fmt.Sprintf("[%-*s] %s", barWidth, strings.Repeat("#", int(min(share, 1)*barWidth)), label)
	io.WriteString(p.out, screen.ClearLine+line[:min(len(line), WindowOf(p.out).Width-1)])
}

// During keeps the bar up to date while a job runs that cannot report often enough itself.
func (p *Progress) During(job func(), state func() (share float64, label string)) {
	done := make(chan struct{})
	go func() {
		job()
		close(done)
	}()
	for tick := time.Tick(redrawTime); ; {
		select {
		case <-done:
			return
		case <-tick:
			p.Show(state())
		}
	}
}

// End wipes the bar for good.
func (p *Progress) End() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drawn {
		io.WriteString(p.out, screen.ClearLine)
	}
	p.out, p.drawn = nil, false
}
