package process

// This file says when a program has hung. The rule is the same for an answer on a terminal and for a whole job.

import (
	"errors"
	"time"
)

// WorkTime is how much work a program may do for one input.
const WorkTime = 3 * time.Second

// sleepTime is how long a program may do nothing over one input.
const sleepTime = 10 * time.Second

// runTime is how long one run may last. It is the only limit on an answer that counts the time spent waiting for
// a processor, which is no fault of the program's.
const runTime = 5 * time.Minute

// errSilent is no misconduct: silence alone does not show what a program is doing.
var errSilent = errors.New("it went silent, and this system does not say whether it had hung; try it by hand")

// ErrTooSlow is no misconduct: the program may be pausing on purpose, or waiting for a processor.
var ErrTooSlow = errors.New("it takes too long to be marked; take out any sleeps, or try when the machine is less busy")

// A spending is what a program has used on one answer. It counts only time that the program had the use of,
// so that a busy machine is not held against it.
type spending struct {
	work, mostWork time.Duration
	idle           time.Duration // in which it has neither worked nor been seen to print
	doing          activity      // in that time
}

// verdict gives nil for as long as the program may go on.
func (s spending) verdict() error {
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
