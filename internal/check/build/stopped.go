package build

// This file says why a program stopped, and whether that is its own fault or may be this machine's.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"bombs/internal/check/process"
)

// noMemory matches what a language, or the stand-in for malloc, says when memory is refused.
var noMemory = regexp.MustCompile(`(?i)MemoryError|out of memory|bad_alloc|allocation failed`)

// denied matches what a language says when a program is kept from a file, or from the network.
var denied = regexp.MustCompile(`PermissionError|EACCES|AccessDenied|[Pp]ermission denied`)

// WhyStopped reads what a program printed as it exited. It returns a process.Misbehaviour, which fails a check, if the
// program ran out of memory or had an exception of its own making. It returns another error if this machine may be the
// cause, and nil if the text gives no reason.
func (r Runnable) WhyStopped(printed string) error {
	for _, l := range languages {
		match := find(l.missing, printed)
		if match == "" {
			continue
		}
		if fault := r.builder.withheldFault(l, "it needs "+match); fault != nil {
			return fault
		}
		return notInstalled(match)
	}
	if denied.MatchString(printed) {
		return errors.New("it stopped when it was denied access to something outside its own folder; make it use only its own files")
	}
	if noMemory.MatchString(printed) {
		return process.OutOfMemory
	}
	for _, l := range languages {
		if match := find(l.systemError, printed); match != "" {
			return fmt.Errorf("it stopped when it asked for something that this machine does not have (%s); %s", FirstLine(match), tryElsewhere)
		}
		if match := find(l.exception, printed); match != "" {
			return process.Crash(FirstLine(match))
		}
	}
	return nil
}

func notInstalled(name string) error {
	return errors.New("it needs " + name + ", which is not here or is too old; install that, or mark the program where it is")
}

const tryElsewhere = "try it on the machine that it was written for"

// machineUse matches the ways in which a program asks about the machine that it is on, in any of the languages.
var machineUse = regexp.MustCompile(`(?i)\b(\w*locale|\w*getenv|environ|process ?\. ?env|get_?(user|pw|host|computer)\w*|` +
	`userInfo|hostname|getProperty|os/user|LoadLocation|zoneinfo|popen|ioctl)\b|"/(etc|sys|dev|var|run|tmp)/`)

// WhyStoppedEarly reconsiders the error of a program that stopped before it drew any grid. isFailure says whether its
// exit status showed an error. If so, and its source asks about the machine, an unexpected answer may be what stopped
// it. The error is then replaced by one that leaves the check untested, unless it is an exception for a clear mistake
// such as a bad index.
func (r Runnable) WhyStoppedEarly(err error, isFailure bool) error {
	if r.machineUse == "" || !isFailure || process.IsPastALimit(err) {
		return err
	}
	how := "it exited with an error"
	if err != nil {
		how = err.Error()
	}
	_, isMisbehaviour := errors.AsType[*process.Misbehaviour](err)
	if meaning := meaningOf(how); err != nil && !isMisbehaviour || meaning != "" && meaning != neverSet {
		return err
	}
	return fmt.Errorf("%s before it drew anything. It uses %s, whose answer depends on the machine, so that may be the cause; %s",
		how, r.machineUse, tryElsewhere)
}

// withheldFault returns a MachineFault if a missing library may be in one of the teacher's folders that confined
// programs cannot read. Otherwise it returns nil.
func (b *Builder) withheldFault(l *language, lack string) error {
	variable := b.host.UnreadableVariable(l.libraryVariables)
	if variable == "" {
		return nil
	}
	return process.MachineFault(fmt.Sprintf("%s. %s names a folder that also holds your own files, so it works outside the "+
		"confinement but not inside; move the library to a folder of its own, or add --unconfined", lack, variable))
}

// find returns the first group of a pattern that matches. It returns "" if there is no match, or the pattern is nil.
func find(pattern *regexp.Regexp, text string) string {
	if pattern == nil || !pattern.MatchString(text) {
		return ""
	}
	return cmp.Or(pattern.FindStringSubmatch(text)[1:]...)
}
