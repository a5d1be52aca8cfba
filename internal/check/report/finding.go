package report

// This file has the functions that create and combine verdicts. The package's comment says what a verdict is.

import (
	"errors"
	"fmt"
	"regexp"

	"bombs/internal/check/process"
	"bombs/internal/words"
)

// A Finding is a verdict, with the text and the run that show what led to it.
type Finding struct {
	Err      error
	Evidence string
	Trial
	Parts     []Part
	Allowance string // see Check.Allowance
}

// WithVerdict returns a copy of the finding that has a different verdict.
func (f Finding) WithVerdict(err error) Finding {
	f.Err = err
	return f
}

// Allowing returns the text of an Allowance. The named check reports the fault, and how says what the marker did about it.
func Allowing(cause Name, how string) string {
	return `This allows for the fault that the check "` + string(cause) + `" reports: ` + how + "."
}

// An Advice is the likely cause of a failure, in words for a first-year student. It never affects a status.
type Advice string

var aboutC = regexp.MustCompile(` In C, .*?\.( |$)`)

// WithoutC removes each sentence that starts "In C, ", for a program in another language.
func (a Advice) WithoutC() Advice {
	return Advice(aboutC.ReplaceAllString(string(a), "$1"))
}

type fault string

func (f fault) Error() string { return string(f) }

// Fault returns an error that fails a check.
func Fault(reason string) error { return fault(reason) }

// Faultf is Fault with a format, as in fmt.Errorf.
func Faultf(format string, values ...any) error { return fault(fmt.Sprintf(format, values...)) }

// Explains attaches the advice to an error that fails a check. It returns any other error, or nil, unchanged.
func (a Advice) Explains(err error) error {
	if !IsFailure(err) || a == "" {
		return err
	}
	return explained{err, a}
}

type explained struct {
	error
	advice Advice
}

func (e explained) Unwrap() error { return e.error }

// IsFailure reports whether a verdict fails a check.
func IsFailure(err error) bool {
	_, isFault := errors.AsType[fault](err)
	_, isMisbehaviour := errors.AsType[*process.Misbehaviour](err)
	return isFault || isMisbehaviour
}

// Inconclusive turns an error that would fail a check into one that leaves it untested, with the same text.
func Inconclusive(err error) error {
	if !IsFailure(err) {
		return err
	}
	return errors.New(err.Error())
}

// After puts the input that caused an error in front of it, as in "after M C5 it crashed". It returns nil for nil.
func After(typed string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("after %s %w", typed, err)
}

// Worst returns the first finding that fails. If none fails, it returns the first that is untested, or else one that
// passes.
func Worst(findings ...Finding) (worst Finding) {
	for _, f := range findings {
		if worst.Err == nil || IsFailure(f.Err) && !IsFailure(worst.Err) {
			worst = f
		}
	}
	return worst
}

// Check converts the finding into the form that is reported.
func (f Finding) Check(name Name, purpose string) Check {
	c := Check{Name: name, Status: Pass, Purpose: purpose, Parts: f.Parts}
	if f.Err == nil {
		c.Allowance = f.Allowance
		return c
	}
	c.Status = Untested
	if other, depends := errors.AsType[DependsOn](f.Err); depends {
		c.DependsOn = Name(other)
		c.Reason = words.Sentence(other.Error())
		return c
	}
	if IsFailure(f.Err) {
		c.Status = Fail
		c.Trial = f.Trial
		c.Typed = append([]string{}, f.Typed...)
	}
	_, c.Machine = errors.AsType[process.MachineFault](f.Err)
	cause, _ := errors.AsType[explained](f.Err)
	c.Advice = Advice(words.Visible(string(cause.advice)))
	c.Reason = words.Visible(words.Sentence(f.Err.Error()))
	c.Evidence = words.VisibleLines(f.Evidence)
	return c
}
