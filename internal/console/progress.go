package console

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"bombs/internal/screen"
)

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
	const barWidth, interval = 20, 100 * time.Millisecond
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out == nil || time.Now().Before(p.due) {
		return
	}
	if !IsCapable(p.out) {
		p.out = nil
		return
	}
	p.due = time.Now().Add(interval)
	p.drawn = true
	line := fmt.Sprintf("[%-*s] %s", barWidth, strings.Repeat("#", int(min(share, 1)*barWidth)), label)
	io.WriteString(p.out, screen.ClearLine+line[:min(len(line), WindowOf(p.out).Width-1)])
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
