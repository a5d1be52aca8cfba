package process

import (
	"bytes"
	"os/exec"
	"time"
)

// An Ending is what a job printed, and how it went.
type Ending struct {
	Output, Errors string // what it sent to standard output, and to standard error
	Succeeded      bool
	Took, CPU      time.Duration
}

// Run runs a command with no keyboard, to its end. The error may be a Misconduct, and the ending is then still valid.
func (h *Host) Run(c Command, patience time.Duration) (Ending, error) {
	const drainTime = 5 * time.Second // it is waited out only if a child that is left behind holds the pipe
	out := &capped{full: make(chan struct{})}
	errs := &capped{full: make(chan struct{})}
	started := time.Now()
	p, err := h.start(c, func(cmd *exec.Cmd) {
		cmd.Stdout = out
		cmd.Stderr = errs
		cmd.WaitDelay = drainTime
		detach(cmd)
	})
	if err != nil {
		return Ending{}, err
	}
	err = p.await(out.full, patience)
	p.kill()
	p.clearAway()
	if out.text.Len() > maxOutput {
		err = flooded
	}
	state := p.cmd.ProcessState
	return Ending{out.text.String(), errs.text.String(), state.Success(), time.Since(started), state.UserTime() + state.SystemTime()}, err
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

// isOwedTime reports whether a program wants a processor, and has had little of one.
func (p *process) isOwedTime() bool {
	return p.host.watcher.activity(p.pid(), "") == working && p.host.watcher.cpuUsed(p.pid()) <= cpuTime
}
