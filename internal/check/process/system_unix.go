//go:build unix

package process

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// detach gives a command a session of its own, so that all it starts can be killed together.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// crash names the signal that ended a process, or gives "".
func crash(state *os.ProcessState) string {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return status.Signal().String()
	}
	return ""
}

func (p *process) kill() {
	const rounds = 10 // a child may be starting another
	syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	for range rounds {
		family := p.family()
		if len(family) == 0 {
			return
		}
		for _, pid := range family {
			syscall.Kill(pid, syscall.SIGKILL)
		}
		time.Sleep(time.Millisecond)
	}
}

// An activity is what a program and its children are doing.
type activity int

const (
	unclear  activity = iota // they might be waiting for input, or for time to pass
	working                  // something is running, or would be if it had a processor
	sleeping                 // they are waiting for time to pass
	reading                  // they are waiting for input, and for nothing else
)

// How long a program may take over one input.
const (
	quietTime = 1300 * time.Millisecond // after this, one that is unclear is taken to be waiting
	sleepTime = 10 * time.Second
	cpuTime   = 3 * time.Second
)

// isOwedTime reports whether a program wants a processor, and has had little of one.
func (p *process) isOwedTime() bool { return p.activity("") == working && p.cpuUsed() <= cpuTime }

type terminal struct {
	*process
	*emulator
	master, slave *os.File
	prompts       map[string]bool // at which the program has been seen to wait
}

// Open starts a program on a pseudo-terminal.
func (h *Host) Open(c Command) (Terminal, error) {
	master, slave, err := pty.Open()
	if err != nil {
		return nil, ErrNoTerminal
	}
	pty.Setsize(master, &pty.Winsize{Cols: screenSide, Rows: screenSide})
	t := &terminal{emulator: newEmulator(), master: master, slave: slave, prompts: map[string]bool{}}
	t.process, err = h.start(c, func(cmd *exec.Cmd) error {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
		cmd.Env = append(cmd.Env, "TERM=xterm")
		detach(cmd)
		cmd.SysProcAttr.Setctty = true
		return nil
	})
	if err != nil {
		master.Close()
		slave.Close()
		return nil, err
	}
	return t, nil
}

func (t *terminal) Close() {
	t.close()
	t.master.Close()
	t.slave.Close()
}

func (t *terminal) Exited() bool { return t.hasExited() }

func (t *terminal) TakesKeys() bool {
	modes, err := unix.IoctlGetTermios(int(t.master.Fd()), getModes)
	return err == nil && modes.Lflag&unix.ICANON == 0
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
func (t *terminal) drain(output *[]byte, wait time.Duration) (got bool) {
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

func (t *terminal) Type(keys string) (string, error) {
	t.master.WriteString(keys)
	w := wait{terminal: t, started: time.Now(), changed: time.Now()}
	misconduct := w.run()
	if misconduct == flooded { // drawing all of it would take seconds
		w.shown = max(w.shown, len(w.output)-screenSide*screenSide)
	}
	return w.printed, cmp.Or(misconduct, w.show())
}

// A wait lasts from one input until the program wants the next.
type wait struct {
	*terminal
	started, changed time.Time // when it began, and when output last came
	busy             time.Time // when the program was last seen to work
	cpu              time.Duration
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
		if w.drain(&w.output, min(time.Millisecond+time.Since(w.changed)/4, longestPause)) {
			w.changed = time.Now()
		}
		if w.hasExited() {
			w.drain(&w.output, 0)
			return w.postMortem()
		}
		if len(w.output) > maxOutput {
			return flooded
		}
		unread := hasInput(w.slave, 0)
		doing := w.activity(w.slave.Name())
		if doing == sleeping && w.TakesKeys() { // it may be looking for a key between naps
			doing = unclear
		}
		if doing == working {
			w.busy = time.Now()
		}
		if !unread && w.isWaiting(doing) && !w.drain(&w.output, 0) {
			return nil
		}
		if err := w.checkTime(doing); err != nil {
			return err
		}
	}
}

// isWaiting takes the system's word if it has one. Otherwise it goes by silence, and by the prompts
// that it has learnt in that way.
func (w *wait) isWaiting(doing activity) bool {
	const settleTime = 10 * time.Millisecond // for a change of mode that follows a prompt
	quiet := time.Since(w.changed)
	if doing != unclear {
		return doing == reading
	}
	if quiet < settleTime || hasInput(w.master, 0) || w.show() != nil {
		return false
	}
	prompt := Letters(w.Prompt())
	if w.printed != "" && w.prompts[prompt] && !strings.HasSuffix(strings.TrimRight(w.printed, " "), "\n") {
		return true
	}
	w.prompts[prompt] = w.prompts[prompt] || quiet > quietTime
	return quiet > quietTime
}

// checkTime calls a program hung only for time that it had the use of, so that a busy machine is not held against it.
func (w *wait) checkTime(doing activity) error {
	const grace = 100 * time.Millisecond
	// A slow terminal can use up the time of a program that floods it, before maxOutput is reached.
	const muchOutput = maxOutput / 64
	took := time.Since(w.started)
	switch {
	case took < grace:
	case w.cpu == 0:
		w.cpu = max(w.cpuUsed(), 1)
	case w.cpuUsed()-w.cpu > cpuTime:
		if len(w.output) > muchOutput {
			return flooded
		}
		return Hung
	case took <= wallTime && hasInput(w.master, 0): // the silence was the marker's own, while it drew earlier output
	case doing != working && took > sleepTime && time.Since(w.changed) > sleepTime && time.Since(w.busy) > sleepTime/2:
		return Hung
	case took > wallTime && len(w.output) > 0 && time.Since(w.changed) < sleepTime:
		return flooded
	case took > wallTime:
		return ErrTooSlow
	}
	return nil
}
