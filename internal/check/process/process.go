// Package process runs other people's programs, each in a folder of its own and within limits, and
// leaves nothing of them running. It is no sandbox: they have the user's own rights.
package process

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"bombs/internal/files/textfile"
)

// A Misconduct is something that no right program does, if it is given what it asks for.
type Misconduct struct{ cause string }

func (m *Misconduct) Error() string { return m.cause }

var (
	flooded      = &Misconduct{"it printed without end"}
	leftChildren = &Misconduct{"it exited, but left a process running"}
	// Hung is the misconduct of a program that is neither done nor waiting for input.
	Hung = &Misconduct{"it hung"}
	// Deaf is that of one that hangs without ever reading what was typed, so the keys cannot be to blame.
	Deaf = &Misconduct{"it hung"}
)

// Crash is the misconduct of a program that was stopped by a signal, or by an exception that it did not catch.
func Crash(how string) error { return &Misconduct{"it crashed (" + how + ")"} }

// IsEndless reports whether an error says that a program went round and round, printing or not.
func IsEndless(err error) bool { return errors.Is(err, Hung) || errors.Is(err, flooded) }

// WorkTime is how much work a program may do for one input.
const WorkTime = 3 * time.Second

// maxOutput is far more than any right answer to one input, in bytes.
const maxOutput = 1 << 20

// runTime is how long one run may last. It is the only limit on an answer that counts the time spent waiting for
// a processor, which is no fault of the program's.
const runTime = 5 * time.Minute

// sleepTime is how long a program may do nothing over one input.
const sleepTime = 10 * time.Second

// errSilent is no misconduct: silence alone does not show what a program is doing.
var errSilent = errors.New("it went silent, and this system does not say whether it had hung; try it by hand")

// ErrTooSlow is no misconduct: the program may be pausing on purpose, or waiting for a processor.
var ErrTooSlow = errors.New("it takes too long to be marked; take out any sleeps, or try when the machine is less busy")

var errClosed = errors.New("the marking was stopped")

// A Command is how to start a program.
type Command struct {
	Path   string
	Args   []string          // the first is the name that it is told it has
	Env    []string          // added to this program's own
	Files  map[string]string // the text of each file in the folder that it runs in, by name
	Limits Limits            // or zero, for those of a student's program
}

// A Host keeps track of all that it has started. Any goroutine may use it.
type Host struct {
	Folder string // a temporary one, which holds all the others

	watcher   Watcher
	dismiss   func()        // the watchdog
	terminals chan struct{} // holds a token for each pseudo-terminal that is open
	mu        sync.Mutex
	running   map[*process]bool // nil once it is closed
}

// NewHost makes a host and its folder.
func NewHost(watcher Watcher) (*Host, error) {
	const mostTerminals = 64 // macOS has 511, for all its programs
	folder, err := os.MkdirTemp("", "bombs-check-")
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	adoptOrphans()
	h := &Host{Folder: folder, watcher: watcher, terminals: make(chan struct{}, mostTerminals), running: map[*process]bool{}}
	h.dismiss = postWatchdog(folder)
	return h, nil
}

// Close kills all that is running, and removes the folder. Nothing can be started afterwards.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for p := range h.running {
		p.kill()
	}
	h.running = nil
	killOrphans(nil)
	defer h.dismiss()
	const tries = 10 // a file may be put in it while it is being emptied
	for range tries {
		if os.RemoveAll(h.Folder) == nil {
			return
		}
	}
}

// started holds the process id of each program that any host is running, so that none is taken for an orphan.
var (
	started  = map[int]bool{}
	starting sync.Mutex
)

type process struct {
	host   *Host
	cmd    *exec.Cmd
	limits Limits
	tag    string // in its environment, and so in that of whatever it starts
	exited chan struct{}
}

// NewFolder makes a fresh folder that holds the given files, by name.
func (h *Host) NewFolder(files map[string]string) (string, error) {
	folder, err := os.MkdirTemp(h.Folder, "run-")
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err == nil {
			err = cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
		}
	}
	return folder, diskFault(err)
}

// start runs a command in a fresh folder, once prepare has had its say.
func (h *Host) start(c Command, prepare func(*exec.Cmd)) (*process, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.running == nil {
		return nil, errClosed
	}
	folder, err := h.NewFolder(c.Files)
	if err != nil {
		return nil, err
	}
	p := &process{host: h, limits: cmp.Or(c.Limits, programLimits), tag: "BOMBS_HOME=" + folder, exited: make(chan struct{})}
	p.cmd = &exec.Cmd{Path: c.Path, Args: c.Args, Dir: folder, Env: slices.Concat(os.Environ(), c.Env, []string{p.tag, "TMPDIR=" + folder})}
	prepare(p.cmd)
	starting.Lock()
	defer starting.Unlock()
	if err := p.limits.start(p.cmd); err != nil {
		os.RemoveAll(folder)
		return nil, h.whyNotStarted(c, err)
	}
	os.WriteFile(p.badge(), nil, 0o666)
	h.running[p] = true
	started[p.pid()] = true
	go func() {
		p.cmd.Wait()
		starting.Lock()
		defer starting.Unlock()
		delete(started, p.pid())
		close(p.exited)
	}()
	return p, nil
}

func (h *Host) whyNotStarted(c Command, err error) error {
	if errors.Is(err, fs.ErrPermission) && strings.HasPrefix(c.Path, h.Folder) {
		return MachineFault("programs cannot be run from the temporary folder; set TMPDIR to a folder where they can")
	}
	return fmt.Errorf("it cannot be started (%w); if it needs an interpreter, use --run", textfile.Cause(err))
}

func (p *process) pid() int { return p.cmd.Process.Pid }

// badge is the file that tells the watchdog that a process is running.
func (p *process) badge() string { return filepath.Join(p.host.Folder, fmt.Sprint(p.pid(), ".pid")) }

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// postMortem judges a process that has exited by itself. Its status says nothing, since a void main gives any.
func (p *process) postMortem() error {
	if state := p.cmd.ProcessState; !state.Success() && p.limits.usedUp(state) {
		return OutOfMemory
	} else if err := whyKilled(state); err != nil {
		return err
	}
	return p.awaitChildren()
}

// awaitChildren gives whatever a process has started a moment to end, and longer while it waits for a processor.
func (p *process) awaitChildren() error {
	const moment, pause = 500 * time.Millisecond, 25 * time.Millisecond
	isHeldUp := func(pid int) bool {
		return p.host.watcher.activity(pid, "") == working && p.host.watcher.cpuUsed(pid) < moment
	}
	var waited time.Duration
	for range sleepTime / pause {
		if !p.leftAnything() {
			return nil
		}
		if !slices.ContainsFunc(orphans(p), isHeldUp) {
			waited += pause
		}
		if waited > moment {
			break
		}
		time.Sleep(pause)
	}
	return leftChildren
}

// clearAway follows kill.
func (p *process) clearAway() {
	<-p.exited
	killOrphans(p)
	os.Remove(p.badge())
	os.RemoveAll(p.cmd.Dir)
	p.host.mu.Lock()
	defer p.host.mu.Unlock()
	delete(p.host.running, p)
}
