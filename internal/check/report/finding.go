package report

// This file weighs what is seen of a program. A verdict is an error: nil passes a check, evidence fails it,
// and any other error leaves it untested.

import (
	"errors"
	"fmt"
	"regexp"

	"bombs/internal/check/process"
	"bombs/internal/words"
)

// A Finding is a verdict, and the lines that show what led to it.
type Finding struct {
	Err      error
	Evidence string
	Trial
	Parts     []Part
	Allowance string // see Check.Allowance
}

// Because gives the same evidence with another verdict.
func (f Finding) Because(err error) Finding {
	f.Err = err
	return f
}

// Allowing returns the text of an Allowance. The named check reports the fault, and how says what the marker did about it.
func Allowing(cause Name, how string) string {
	return `The marker allowed for the fault that "` + string(cause) + `" reports: ` + how + "."
}

// An Advice names the likely cause of a fault, for a first-year student. It has no bearing on a status.
type Advice string

var aboutC = regexp.MustCompile(` In C, .*?\.( |$)`)

// WithoutC leaves out each sentence that starts "In C, ".
func (a Advice) WithoutC() Advice {
	return Advice(aboutC.ReplaceAllString(string(a), "$1"))
}

type fault string

func (f fault) Error() string { return string(f) }

// Fault makes evidence against a program.
func Fault(reason string) error { return fault(reason) }

// Faultf does the same with a format.
func Faultf(format string, values ...any) error { return fault(fmt.Sprintf(format, values...)) }

// Explains gives evidence its likely cause. It leaves any other verdict as it is.
func (a Advice) Explains(err error) error {
	if !IsEvidence(err) || a == "" {
		return err
	}
	return explained{err, a}
}

type explained struct {
	error
	advice Advice
}

func (e explained) Unwrap() error { return e.error }

// IsEvidence reports whether a verdict fails a check.
func IsEvidence(err error) bool {
	_, isFault := errors.AsType[fault](err)
	_, isMisconduct := errors.AsType[*process.Misconduct](err)
	return isFault || isMisconduct
}

// Doubt keeps the text of an error, but not its weight as evidence.
func Doubt(err error) error {
	if !IsEvidence(err) {
		return err
	}
	return errors.New(err.Error())
}

// During says what had been typed when something went wrong.
func During(typed string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("after %s %w", typed, err)
}

// Worst gives the first failure, or else the first finding that does not pass.
func Worst(findings ...Finding) (worst Finding) {
	for _, f := range findings {
		if worst.Err == nil || IsEvidence(f.Err) && !IsEvidence(worst.Err) {
			worst = f
		}
	}
	return worst
}

// Check puts the finding into the form that is reported.
func (f Finding) Check(name Name, purpose string) Check {
	c := Check{Name: name, Status: Pass, Purpose: purpose, Parts: f.Parts}
	if f.Err == nil {
		c.Allowance = f.Allowance
		return c
	}
	c.Status = Untested
	if other, rests := errors.AsType[RestsOn](f.Err); rests {
		c.RestsOn = Name(other)
		c.Reason = words.Sentence(other.Error())
		return c
	}
	if IsEvidence(f.Err) {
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
