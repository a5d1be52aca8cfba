//go:build unix

package process

// This file runs a program on a pseudo-terminal, and works out when it is waiting for input.

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"bombs/internal/files/textfile"
)

const (
	grace     = 100 * time.Millisecond  // most inputs are answered within this, so no time is checked until then
	quietTime = 1300 * time.Millisecond // after this, a program that is unclear is taken to be waiting
	pauseTime = time.Minute             // is how long the pauses in a program's answer to one input may add up to
)

type pseudoTerminal struct {
	*process
	*emulator
	master, slave *os.File
	prompts       *Prompts
	opened        time.Time
	guessed       bool // that the program is waiting for input
}

// Open starts a program on a pseudo-terminal. It waits for its turn if many are open.
func (h *Host) Open(c Command, prompts *Prompts) (Terminal, error) {
	h.terminals <- struct{}{}
	master, slave, err := pty.Open()
	if err != nil {
		<-h.terminals
		return nil, MachineFault(fmt.Sprintf("no pseudo-terminal could be opened (%s); close some terminal windows, and try again", textfile.Cause(err)))
	}
	master, slave = unpolled(master), unpolled(slave)
	pty.Setsize(master, &pty.Winsize{Cols: screenCols, Rows: screenRows})
	t := &pseudoTerminal{emulator: newEmulator(master), master: master, slave: slave, prompts: prompts, opened: time.Now()}
	t.process, err = h.start(c, func(cmd *exec.Cmd) {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
		// A vt100 has no colours. For xterm, ncurses would use a code to repeat a character, which vt10x ignores.
		cmd.Env = append(cmd.Env, "TERM=screen", fmt.Sprint("LINES=", screenRows), fmt.Sprint("COLUMNS=", screenCols))
		detach(cmd)
		cmd.SysProcAttr.Setctty = true
	})
	if err != nil {
		t.release(h)
		return nil, err
	}
	return t, nil
}

// unpolled takes a file away from Go's own poller, which would wake for every byte that the marker polls for itself.
func unpolled(file *os.File) *os.File {
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return file
	}
	defer file.Close()
	return os.NewFile(uintptr(fd), file.Name())
}

func (t *pseudoTerminal) release(h *Host) {
	t.master.Close()
	t.slave.Close()
	<-h.terminals
}

// Close closes the terminal before it waits, because macOS keeps a killed program until its output has drained.
func (t *pseudoTerminal) Close() {
	t.kill()
	t.release(t.host)
	t.clearAway()
}

func (t *pseudoTerminal) Exited() bool { return t.hasExited() }

func (t *pseudoTerminal) TakesKeys() bool {
	modes, err := unix.IoctlGetTermios(int(t.master.Fd()), getModes)
	return err == nil && modes.Lflag&unix.ICANON == 0
}

func (t *pseudoTerminal) Linger() {
	const pause = 50 * time.Millisecond
	var output []byte
	for waited := time.Duration(0); t.guessed && !t.hasExited() && waited < sleepTime/2; waited += pause {
		t.drain(&output, pause)
	}
	t.show(output)
}

// hasInput reports whether a file can be read, waiting for up to the given time. Asking also makes
// the system pass on any bytes that are still between the two ends of a pseudo-terminal.
func hasInput(file *os.File, wait time.Duration) bool {
	for {
		files := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}
		if _, err := unix.Poll(files, int(wait.Milliseconds())); err != unix.EINTR {
			return files[0].Revents&unix.POLLIN != 0
		}
	}
}

// drain adds all the output that has arrived, and reports whether there was any.
func (t *pseudoTerminal) drain(output *[]byte, wait time.Duration) (got bool) {
	var buffer [4096]byte
	for len(*output) <= maxOutput && hasInput(t.master, wait) {
		n, err := t.master.Read(buffer[:])
		if err != nil {
			break
		}
		*output = append(*output, buffer[:n]...)
		got = true
		wait = 0
	}
	return got
}

func (t *pseudoTerminal) Type(keys string) (string, error) {
	if time.Since(t.opened) > runTime {
		return "", ErrTooSlow
	}
	if keys != "" { // under gVisor, writing nothing blocks for ever
		t.master.WriteString(keys)
	}
	now := time.Now()
	w := wait{pseudoTerminal: t, keys: keys, started: now, changed: now, looked: now, lastNews: now}
	misconduct := w.run()
	if misconduct == flooded { // drawing all of it would take seconds, and where it was cut off varies
		w.output = w.output[:max(w.shown, min(len(w.output), screenCols*screenRows))]
	}
	err := cmp.Or(misconduct, w.show())
	return w.printed, err
}

// A wait lasts from one input until the program wants the next.
type wait struct {
	*pseudoTerminal
	keys             string
	sawBoth          time.Time // when the program was first seen both to read and to sleep
	started, changed time.Time // when it began, and when output last came
	looked, busy     time.Time // when the watcher last looked at the program, and when it last saw it work
	lastNews         time.Time // when output last came whose words differed from those before, as a timer's do not
	lastWords        string
	cpu              time.Duration
	paused           time.Duration // in all, and so neither working nor waiting for a processor
	output           []byte
	shown            int // bytes of the output
	printed          string
}

func (w *wait) show() error {
	if w.shown == len(w.output) {
		return nil
	}
	text, err := w.emulator.show(w.output[w.shown:])
	w.printed += text
	w.shown = len(w.output)
	return err
}

func (w *wait) run() error {
	const longestPause = 20 * time.Millisecond
	for {
		before := len(w.output)
		got := w.drain(&w.output, min(time.Millisecond+time.Since(w.changed)/4, longestPause))
		if got {
			w.noteOutput(w.output[before:])
		}
		if w.hasExited() {
			w.drain(&w.output, 0)
			return w.postMortem()
		}
		if len(w.output) > maxOutput {
			return flooded
		}
		if bytes.HasSuffix(w.output[w.shown:], []byte(askCursor)) { // it is waiting for the emulator's answer
			w.show()
			continue
		}
		// More is likely to follow a whole line, and waiting for it costs less than asking the watcher.
		if got && bytes.HasSuffix(w.output, []byte("\n")) && time.Since(w.started) < grace {
			continue
		}
		unread := hasInput(w.slave, 0)
		doing := w.host.watcher.activity(w.pid(), w.slave.Name())
		if doing == sleeping && w.TakesKeys() { // it may be looking for a key between naps
			doing = unclear
		}
		if doing == both {
			doing = w.readingOrSleeping()
		}
		w.noteActivity(doing)
		if !unread && w.isWaiting(doing) {
			if !w.drain(&w.output, 0) {
				w.guessed = doing != reading
				return nil
			}
			w.changed = time.Now()
		}
		if err := w.checkTime(doing, unread); err != nil {
			return err
		}
	}
}

const askCursor = "\x1b[6n"

func (w *wait) noteOutput(output []byte) {
	w.changed = time.Now()
	if words := Letters(string(output)); words != w.lastWords || words == "" {
		w.lastNews = w.changed
		w.lastWords = words
	}
}

// noteActivity takes the program to have been doing the same since the last look.
func (w *wait) noteActivity(doing activity) {
	now := time.Now()
	if doing == working {
		w.busy = now
	} else {
		w.paused += now.Sub(w.looked)
	}
	w.looked = now
}

// readingOrSleeping tells a thread that only drives a timer from one that will answer the input when it wakes.
// A Go program that has a single processor is of the second kind.
func (w *wait) readingOrSleeping() activity {
	if w.sawBoth.IsZero() {
		w.sawBoth = time.Now()
	}
	onlyEchoed := strings.Contains(w.keys, string(bytes.TrimSpace(w.output)))
	if onlyEchoed && time.Since(w.sawBoth) < grace {
		return sleeping
	}
	return reading
}

// isWaiting takes the system's word if it has one. Otherwise it goes by silence, and by the prompts
// that it has learnt in that way.
func (w *wait) isWaiting(doing activity) bool {
	const (
		settleTime = 10 * time.Millisecond // for a change of mode that follows a prompt
		lineTime   = 80 * time.Millisecond // a line that has been ended is less sure to be the last
	)
	if doing != unclear {
		return doing == reading
	}
	if time.Since(w.changed) < settleTime || hasInput(w.master, 0) || w.show() != nil {
		return false
	}
	quiet := time.Since(w.lastNews)
	prompt := Letters(w.Prompt(1))
	if quiet > quietTime {
		w.prompts.seen.Store(prompt, true)
		return true
	}
	_, known := w.prompts.seen.Load(prompt)
	if !strings.HasSuffix(strings.TrimRight(w.printed, " "), "\n") {
		return known && w.printed != ""
	}
	return known && quiet > lineTime && strings.Count(strings.TrimSpace(w.printed), "\n") > 0 // more than an echo
}

// checkTime calls a program hung only for time that it had the use of, so that a busy machine is not held against it.
func (w *wait) checkTime(doing activity, unread bool) error {
	// A slow terminal can use up the time of a program that floods it, before maxOutput is reached.
	const muchOutput = maxOutput / 64
	idle := doing != working && time.Since(w.changed) > sleepTime && time.Since(w.busy) > sleepTime/2
	switch {
	case time.Since(w.started) < grace:
	case w.cpu == 0:
		w.cpu = max(w.host.watcher.cpuUsed(w.pid()), 1)
	case w.host.watcher.cpuUsed(w.pid())-w.cpu > WorkTime:
		if len(w.output) > muchOutput {
			return flooded
		}
		return Hung
	case time.Since(w.opened) > runTime:
		return ErrTooSlow
	case w.paused <= pauseTime && hasInput(w.master, 0): // the silence was the marker's own, while it drew earlier output
	case idle && doing == unclear:
		return errSilent
	case idle && unread:
		return Deaf
	case idle:
		return Hung
	case w.paused > pauseTime && len(w.output) > muchOutput:
		return flooded
	case w.paused > pauseTime:
		return ErrTooSlow
	}
	return nil
}
