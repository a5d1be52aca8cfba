package check

// This file keeps a student from failing a check that the confinement may have caused.

import (
	"fmt"
	"sync"

	"bombs/internal/check/report"
	"bombs/internal/words"
)

// refusedWrites records that the confinement stopped a program from writing a file, in any of its runs. It is safe for
// concurrent use.
type refusedWrites struct {
	mu   sync.Mutex
	path string // the first such path in alphabetical order, so that every marking names the same one
}

func (r *refusedWrites) add(path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.path == "" || path < r.path {
		r.path = path
	}
}

// leaveUntested changes every failed check to untested, if a write was refused. A program that carries on after a
// refusal can go wrong much later, so any of its failures might be due to the refusal. A check that passed still
// passes.
func (r *refusedWrites) leaveUntested(checks []report.Check) []report.Check {
	const longestPath = 200
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.path == "" {
		return checks
	}
	for i, c := range checks {
		if c.Status == report.Pass || c.DependsOn != "" || c.Machine {
			continue
		}
		reason := fmt.Sprintf("It tried to write %s, which is outside its own folder, and was not allowed to. That may be why this "+
			"went wrong, so mark it by hand or with --unconfined.", words.ClipTo(r.path, longestPath))
		if c.Status == report.Fail {
			reason += " What was seen: " + c.Reason
		}
		checks[i] = report.Check{Name: c.Name, Status: report.Untested, Reason: reason, Evidence: c.Evidence, Purpose: c.Purpose}
	}
	return checks
}
