package process

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"time"
)

// An Ending is what a job printed, and how it went.
type Ending struct {
	Output, Errors string // what it sent to standard output, and to standard error
	Succeeded      bool
	Slept, CPU     time.Duration
}

// Run runs a command with no keyboard, to its end or until it has done so much work.
// The error may be a Misconduct, and the ending is then still valid.
func (h *Host) Run(c Command, work time.Duration) (Ending, error) {
	const drainTime = 5 * time.Second // it is waited out only if a child that is left behind holds the pipe
	out := &capped{full: make(chan struct{})}
	errs := &capped{full: make(chan struct{})}
	p, err := h.start(c, func(cmd *exec.Cmd) {
		cmd.Stdout = out
		cmd.Stderr = errs
		cmd.WaitDelay = drainTime
		detach(cmd)
	})
	if err != nil {
		return Ending{}, err
	}
	spent := map[activity]time.Duration{}
	err = p.await(out.full, work, spent)
	p.kill()
	p.clearAway()
	state := p.cmd.ProcessState
	ending := Ending{
		Output:    h.WithoutFolders(out.text.String()),
		Errors:    h.WithoutFolders(errs.text.String()),
		Succeeded: state.Success(),
		Slept:     spent[sleeping] + spent[unclear],
		CPU:       state.UserTime() + state.SystemTime(),
	}
	switch {
	case out.text.Len() > maxOutput:
		err = flooded
	case err == errSilent && ending.CPU > work:
		err = Hung
	}
	return ending, err
}

// await waits until a job ends or floods. A busy machine is not held against it: only the work that it has
// done and the time that it has slept count, and a stall counts as one short pause.
func (p *process) await(full <-chan struct{}, work time.Duration, spent map[activity]time.Duration) error {
	const pause = 50 * time.Millisecond
	for range runTime / pause {
		select {
		case <-p.exited:
			return p.postMortem()
		case <-full:
			return flooded
		case <-time.After(pause):
		}
		doing := p.host.watcher.activity(p.pid(), "")
		spent[doing] += pause
		if err := p.checkLimits(); err != nil {
			return err
		}
		used := spending{work: p.host.watcher.cpuUsed(p.pid()), mostWork: work, idle: spent[doing], doing: doing}
		if err := used.verdict(); err != nil {
			return err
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

// Attach runs a command on the user's own terminal, until it exits. The error may be a Misconduct.
func (h *Host) Attach(c Command, in *os.File, out io.Writer) error {
	p, err := h.start(c, func(cmd *exec.Cmd) {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, out
		cmd.Env = append(cmd.Env, "TERM="+os.Getenv("TERM"))
	})
	if err != nil {
		return err
	}
	defer p.clearAway()
	<-p.exited
	return whyKilled(p.cmd.ProcessState)
}
