package console

import (
	"cmp"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

// A terminal owns raw mode and the keyboard. With a line editor it goes raw once and stays so,
// because keys typed between two prompts would otherwise be echoed twice.
type terminal struct {
	in, out           *os.File
	guard             *Guard
	busy              *Busy
	modesOn, modesOff string // the codes for what is on whenever the terminal is raw
	listening         atomic.Bool
	keys              chan keystroke // closed at the end of input

	mu      sync.Mutex
	cook    func() // leaves raw mode; nil when not raw
	closed  bool
	midLine bool   // the cursor is not at the start of a line
	page    []byte // what was written since the screen was cleared, to redraw after Ctrl-Z
	refresh func() // redraws the line being edited
}

func newTerminal(in, out *os.File, guard *Guard) *terminal {
	const typeAhead = 1 << 16
	t := &terminal{in: in, out: out, guard: guard, busy: NewBusy(out), keys: make(chan keystroke, typeAhead), refresh: func() {}}
	guard.Defer(t.close)
	return t
}

func (t *terminal) goRaw() (err error) {
	awaitForeground()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return io.EOF
	}
	t.cook, err = makeRaw(int(t.in.Fd()))
	if err == nil {
		if !t.listening.Swap(true) {
			go t.readKeys()
		}
		t.out.WriteString(t.modesOn)
	}
	return err
}

func (t *terminal) restore() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.cook != nil && !inBackground() { // in the background, the terminal is the shell's
		t.out.WriteString(t.modesOff)
		t.cook()
		t.cook = nil
	}
}

// close leaves the terminal as it was found, with the cursor at the start of a line.
func (t *terminal) close() {
	t.busy.Stop()
	t.mu.Lock()
	t.closed = true
	if t.midLine {
		t.out.WriteString("\n")
	}
	t.mu.Unlock()
	t.restore()
}

// Write draws part of a page.
func (t *terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	t.page = append(t.page, p...)
	t.mu.Unlock()
	return t.draw(p)
}

// draw writes what is no part of a page: the line being edited.
func (t *terminal) draw(p []byte) (int, error) {
	t.busy.Stop()
	text := string(p)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed || text == "" {
		return len(p), nil
	}
	t.midLine = !strings.HasSuffix(text, "\n")
	_, err := t.out.WriteString(text)
	return len(p), err
}

func (t *terminal) newPage() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.page = nil
}

// suspend gives the terminal back to the shell until the job is continued, then redraws.
func (t *terminal) suspend() {
	t.busy.Stop()
	t.restore()
	stopJob()
	if t.goRaw() != nil {
		return
	}
	t.redraw()
}

func (t *terminal) redraw() {
	t.mu.Lock()
	page, refresh := t.page, t.refresh
	t.mu.Unlock()
	t.draw(page)
	refresh()
}

// nextKey waits for a key. The click that ends a game is followed by the report of its release, which is none.
func (t *terminal) nextKey() (string, error) {
	for stroke := range t.keys {
		key := stroke.key
		if key == ctrlD {
			break
		}
		if !isMouse(key) {
			return cmp.Or(editingKeys[key], key), nil
		}
	}
	return "", io.EOF
}

// Read is for plain lines. Once a single key has been asked for, they too must come by way of the keys.
func (t *terminal) Read(p []byte) (int, error) {
	if !t.listening.Load() {
		return t.in.Read(p)
	}
	key, err := t.nextKey()
	return copy(p, key), err
}
