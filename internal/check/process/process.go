// Package process runs other people's programs, each in a folder of its own and within limits, and
// leaves nothing of them running. It is no sandbox: they have the user's own rights.
package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"bombs/internal/files/textfile"
)

// A Misconduct is something that no right program does, whatever it is given.
type Misconduct string

func (m Misconduct) Error() string { return string(m) }

const (
	flooded      Misconduct = "it printed without end"
	leftChildren Misconduct = "it exited, but left a process running"
	// Hung is the misconduct of a program that is neither done nor waiting for input.
	Hung Misconduct = "it hung"
)

// maxOutput is far more than any right answer to one input, in bytes.
const maxOutput = 1 << 20

// wallTime is how long a program is waited for when a busy machine may be what holds it up.
const wallTime = time.Minute

// ErrTooSlow is no misconduct: the program may be pausing on purpose, or waiting for a processor.
var ErrTooSlow = errors.New("it takes too long to be marked; take out any sleeps, or try when the machine is less busy")

var errClosed = errors.New("the marking was stopped")

// A Command is how to start a program.
type Command struct {
	Path string
	Args []string // the first is the name that it is told it has
	Env  []string // added to this program's own
}

// A Host keeps track of all that it has started. Any goroutine may use it.
type Host struct {
	Folder string // a temporary one, which holds all the others

	mu      sync.Mutex
	running map[*process]bool // nil once it is closed
}

// NewHost makes a host and its folder.
func NewHost() (*Host, error) {
	folder, err := os.MkdirTemp("", "bombs-check-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return &Host{Folder: folder, running: map[*process]bool{}}, nil
}

// Close kills all that is running, and removes the folder. Nothing can be started afterwards.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for p := range h.running {
		p.kill()
	}
	h.running = nil
	os.RemoveAll(h.Folder)
}

type process struct {
	host   *Host
	cmd    *exec.Cmd
	tag    string // in its environment, and so in that of whatever it starts
	exited chan struct{}
}

// start runs a command in a fresh folder, once prepare has had its say.
func (h *Host) start(c Command, prepare func(*exec.Cmd) error) (*process, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.running == nil {
		return nil, errClosed
	}
	folder, err := os.MkdirTemp(h.Folder, "run-")
	if err != nil {
		return nil, err
	}
	p := &process{host: h, tag: "BOMBS_HOME=" + folder, exited: make(chan struct{})}
	p.cmd = &exec.Cmd{Path: c.Path, Args: c.Args, Dir: folder, Env: slices.Concat(os.Environ(), c.Env, []string{p.tag})}
	if err := prepare(p.cmd); err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, fmt.Errorf("it cannot be started (%w); if it needs an interpreter, use --run", textfile.Cause(err))
	}
	h.running[p] = true
	go func() {
		p.cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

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
	const tries, pause = 20, 25 * time.Millisecond
	if how := crash(p.cmd.ProcessState); how != "" {
		return Misconduct("it crashed (" + how + ")")
	}
	for range tries {
		if len(p.family()) == 0 {
			return nil
		}
		time.Sleep(pause)
	}
	return leftChildren
}

func (p *process) close() {
	p.kill()
	<-p.exited
	os.RemoveAll(p.cmd.Dir)
	p.host.mu.Lock()
	defer p.host.mu.Unlock()
	delete(p.host.running, p)
}

// A Job is one run of a command with no keyboard.
type Job struct {
	Files      map[string]string // the text of each file in its folder, by name
	Patience   time.Duration
	WithErrors bool // standard error is part of the output
}

// An Ending is what a job printed, and how it went.
type Ending struct {
	Output    string
	Succeeded bool
	Took, CPU time.Duration
}

// Run runs a job to its end. The error may be a Misconduct, and the ending is then still valid.
func (h *Host) Run(c Command, job Job) (Ending, error) {
	const drainTime = 5 * time.Second // it is waited out only if a child that is left behind holds the pipe
	out := &capped{full: make(chan struct{})}
	started := time.Now()
	p, err := h.start(c, func(cmd *exec.Cmd) error {
		cmd.Stdout = out
		if job.WithErrors {
			cmd.Stderr = out
		}
		cmd.WaitDelay = drainTime
		detach(cmd)
		for name, text := range job.Files {
			if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o666); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Ending{}, err
	}
	err = p.await(out.full, job.Patience)
	p.close()
	if out.text.Len() > maxOutput {
		err = flooded
	}
	state := p.cmd.ProcessState
	return Ending{out.text.String(), state.Success(), time.Since(started), state.UserTime() + state.SystemTime()}, err
}

// await waits until a job ends or floods. A busy machine is not held against it: a stall counts as
// one short pause, and a pause in which it is owed a processor does not count.
func (p *process) await(full <-chan struct{}, patience time.Duration) error {
	const pause = 100 * time.Millisecond
	for range (patience + wallTime) / pause {
		select {
		case <-p.exited:
			return p.postMortem()
		case <-full:
			return flooded
		case <-time.After(pause):
		}
		if !p.isOwedTime() {
			patience -= pause
		}
		if patience <= 0 {
			return Hung
		}
	}
	return ErrTooSlow
}

// capped keeps output until there is too much of it, and then closes full.
type capped struct {
	text bytes.Buffer
	full chan struct{}
}

func (c *capped) Write(p []byte) (int, error) {
	if c.text.Len() <= maxOutput {
		c.text.Write(p)
		if c.text.Len() > maxOutput {
			close(c.full)
		}
	}
	return len(p), nil
}

// ErrNoTerminal is returned where there are no pseudo-terminals.
var ErrNoTerminal = errors.New("playing a game needs a pseudo-terminal, which there is none of here; on Windows, use WSL")
