package process

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"time"
)

// A Result is what a run with no terminal printed, and how it ended.
type Result struct {
	Output, Errors string // what it sent to standard output, and to standard error
	Succeeded      bool
	Slept, CPU     time.Duration
}

// Run runs a command with no input, until it exits or has used the given processor time. The error may be a
// Misbehaviour, and the result is still valid then.
func (h *Host) Run(c Command, work time.Duration) (Result, error) {
	const drainTime = 5 * time.Second // this is reached only if a leftover child keeps the pipe open
	out := &capped{full: make(chan struct{})}
	errs := &capped{full: make(chan struct{})}
	p, err := h.start(c, func(cmd *exec.Cmd) {
		cmd.Stdout = out
		cmd.Stderr = errs
		cmd.WaitDelay = drainTime
		detach(cmd)
	})
	if err != nil {
		return Result{}, err
	}
	spent := map[activity]time.Duration{}
	err = p.await(out.full, work, spent)
	p.kill()
	p.cleanUp()
	state := p.cmd.ProcessState
	result := Result{
		Output:    h.WithoutFolders(out.text.String()),
		Errors:    h.WithoutFolders(errs.text.String()),
		Succeeded: state.Success(),
		Slept:     spent[sleeping] + spent[unclear],
		CPU:       state.UserTime() + state.SystemTime(),
	}
	switch {
	case out.text.Len() > maxOutput:
		err = endlessOutput
	case err == errSilent && result.CPU > work:
		err = Hung
	}
	return result, err
}

// await waits until the program exits, prints too much or passes a limit. It adds the time spent in each activity to
// spent. Time is counted in fixed steps, so a busy machine that delays the marker does not use up the program's time.
func (p *process) await(full <-chan struct{}, work time.Duration, spent map[activity]time.Duration) error {
	const pause = 50 * time.Millisecond
	for range runTime / pause {
		select {
		case <-p.exited:
			return p.checkExit()
		case <-full:
			return endlessOutput
		case <-time.After(pause):
		}
		doing := p.host.watcher.activity(p.pid(), "")
		spent[doing] += pause
		if err := p.checkLimits(); err != nil {
			return err
		}
		used := usage{work: p.host.watcher.cpuUsed(p.pid()), mostWork: work, idle: spent[doing], doing: doing}
		if err := used.verdict(); err != nil {
			return err
		}
	}
	return ErrTooSlow
}

// capped is a writer that stores output up to maxOutput, and then closes the channel full.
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

// Attach runs a command on the user's own terminal, until it exits. The error may be a Misbehaviour.
func (h *Host) Attach(c Command, in *os.File, out io.Writer) error {
	p, err := h.start(c, func(cmd *exec.Cmd) {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, out
		cmd.Env = append(cmd.Env, "TERM="+os.Getenv("TERM"))
	})
	if err != nil {
		return err
	}
	defer p.cleanUp()
	<-p.exited
	return whyKilled(p.cmd.ProcessState)
}
