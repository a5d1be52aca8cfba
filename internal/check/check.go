// Package check marks other people's solutions to the two exercises, by their input and output alone.
// It fails a check only on evidence. Where it is unsure, it says that the check is untested, and why.
package check

import (
	"slices"
)

// A Status is how a check came out.
type Status string

// The statuses.
const (
	Pass     Status = "pass"
	Fail     Status = "fail"
	Untested Status = "untested"
)

// A Name is the name of a check.
type Name string

const (
	compiles  Name = "compiles"
	blankGrid Name = "grid"
	mark      Name = "mark"
	unmark    Name = "unmark"
	reveal    Name = "reveal"
	counts    Name = "counts"
	badRange  Name = "range"
	badOption Name = "option"
	quit      Name = "quit"
	lose      Name = "lose"
	win       Name = "win"
	earlyWin  Name = "early-win"
	random    Name = "random"
	result    Name = "result"
	layout    Name = "layout"
)

var (
	bombsChecks  = []Name{blankGrid, mark, unmark, reveal, counts, badRange, badOption, quit, lose, win, earlyWin, random}
	blastoChecks = []Name{result, layout}
	// Names lists every check, in the order that they are reported.
	Names = slices.Concat([]Name{compiles}, bombsChecks, blastoChecks)
)

// A Check is one verdict. Its texts are safe to print. Its JSON keys are released.
type Check struct {
	Name     Name   `json:"name"`
	Status   Status `json:"status"`
	Reason   string `json:"reason"`
	Evidence string `json:"evidence,omitempty"` // lines that show what happened
	Advice   string `json:"advice,omitempty"`   // the likely cause, which has no bearing on the status
	RestsOn  Name   `json:"-"`                  // the check that this one is untested because of, or ""
}

// An Exercise is what a program is marked as.
type Exercise string

// The exercises.
const (
	Bombs  Exercise = "bombs"
	Blasto Exercise = "blasto"
)

func (e Exercise) checks() []Name {
	if e == Blasto {
		return blastoChecks
	}
	return bombsChecks
}

// A Report is the marks of one program. Its JSON keys are released.
type Report struct {
	Program  string   `json:"program"`
	Passed   bool     `json:"passed"`
	Checks   []Check  `json:"checks"`
	Exercise Exercise `json:"exercise"`
}

// With lists the checks that have a status.
func (r Report) With(status Status) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Status != status })
}
