package process

// This file decides when a program has hung. The rule is the same for one input on a terminal, and for a whole run with
// no terminal.

import (
	"errors"
	"time"
)

// WorkTime is the processor time that a program may use for one input.
const WorkTime = 3 * time.Second

// sleepTime is how long a program may be idle, with no output, after one input.
const sleepTime = 10 * time.Second

// runTime is the longest that one run may last by the clock. Unlike the two limits above, it includes time spent
// waiting for a processor. So passing it leaves a check untested, and does not fail it.
const runTime = 5 * time.Minute

// errSilent does not fail a check, because silence alone does not show whether a program has hung.
var errSilent = errors.New("it went silent, and this system does not say whether it had hung; try it by hand")

// ErrTooSlow does not fail a check, because the program may be pausing on purpose, or waiting for a processor.
var ErrTooSlow = errors.New("it takes too long to be marked; take out any sleeps, or try when the machine is less busy")

// A usage is the time that a program has used since its last input. It leaves out time spent waiting for a processor,
// so a busy machine cannot make a program fail.
type usage struct {
	work, mostWork time.Duration
	idle           time.Duration // the time in which it has neither used the processor nor printed
	doing          activity      // what it was doing in that time
}

// verdict returns nil while the program is within its time, and otherwise the reason to stop it.
func (s usage) verdict() error {
	switch {
	case s.work > s.mostWork:
		return Hung
	case s.doing == working || s.idle <= max(s.mostWork, sleepTime):
		return nil
	case s.doing == unclear:
		return errSilent
	}
	return Hung
}
