package process

import "errors"

// This file lists the ways in which a program can misbehave.

// A Misbehaviour is an error for something that no correct program does when it is given valid input, such as a crash.
// It fails a check.
type Misbehaviour struct{ cause string }

func (m *Misbehaviour) Error() string { return m.cause }

var (
	endlessOutput = &Misbehaviour{"it printed without end"}
	leftChildren  = &Misbehaviour{"it exited, but left a process running"}
	// Hung means that a program has neither finished nor asked for input in the time allowed.
	Hung = &Misbehaviour{"it hung"}
	// HungBeforeReading means that a program hung without reading what was typed, so the input cannot be the cause.
	HungBeforeReading = &Misbehaviour{"it hung"}
)

// Crash returns the error for a program that was stopped by a signal, or by an exception that it did not catch.
func Crash(how string) error { return &Misbehaviour{"it crashed (" + how + ")"} }

// IsEndless reports whether an error is Hung, or says that a program printed without end. HungBeforeReading does not
// count.
func IsEndless(err error) bool { return errors.Is(err, Hung) || errors.Is(err, endlessOutput) }

// maxOutput is the most bytes that a program may print in answer to one input. A correct program prints far less.
const maxOutput = 1 << 20
