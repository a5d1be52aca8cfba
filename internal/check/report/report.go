// Package report is what the marker says of a program, and the rules by which both exercises fill it in.
package report

import "bombs/internal/lists"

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

// Compiles is the check that comes before those of either exercise.
const Compiles Name = "compiles"

// A Check is one verdict. Its texts are safe to print. Its JSON keys are released.
type Check struct {
	Name      Name   `json:"name"`
	Status    Status `json:"status"`
	Reason    string `json:"reason"`
	Evidence  string `json:"evidence,omitempty"` // lines that show what happened
	Advice    Advice `json:"advice,omitempty"`
	BlockedBy Name   `json:"rests_on,omitempty"` // RestsOn, if that check failed
	Trial            // of a check that failed
	Parts     []Part `json:"parts,omitempty"`

	RestsOn   Name   `json:"-"` // the check that this one is untested because of, or ""
	Machine   bool   `json:"-"` // it is untested for a fault of this machine
	Purpose   string `json:"-"` // what it takes to pass
	Allowance string `json:"-"` // for a pass, how the marker allowed for a fault that another check reports, or ""
}

// A Trial is one run of a program, with all that it takes to make that run again.
type Trial struct {
	Typed []string `json:"typed,omitzero"`
	Seed  int      `json:"seed,omitempty"` // of the stand-in clock, or 0

	NeedsManyRuns bool   `json:"-"` // the failure is in how several runs compare, so this one cannot show it
	Repeats       bool   `json:"-"` // running it again has shown the failure again
	File          string `json:"-"` // the text of Blasto's file
	Screen        string `json:"-"` // as the run left it
	Said          string `json:"-"` // the last that it printed, which holds any exception. It is not safe to print.
}

// A Part is a verdict on one part of a check, which earns a share of its weight.
type Part struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Reason string `json:"reason"`
}

// A Warning points at a line of the student's own source. It never changes a status.
type Warning struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Source  string `json:"-"` // the text of that line
}

// An Exercise is what a program is marked as.
type Exercise string

// The exercises.
const (
	Bombs  Exercise = "bombs"
	Blasto Exercise = "blasto"
)

// Title is the name as it is written in a sentence.
func (e Exercise) Title() string { return map[Exercise]string{Bombs: "Bombs", Blasto: "Blasto"}[e] }

// A Report is the marks of one program. Its JSON keys are released.
type Report struct {
	Program  string   `json:"program"`
	Passed   bool     `json:"passed"`
	Checks   []Check  `json:"checks"`
	Exercise Exercise `json:"exercise"`       // it is "" if there was no program to tell it from
	Note     string   `json:"note,omitempty"` // which of several programs was marked, and what was passed over

	Warnings []Warning `json:"warnings"`
	Grade    *float64  `json:"grade"` // it is nil if the work must be marked by hand
	OutOf    float64   `json:"out_of"`
	Earned   float64   `json:"-"` // the grade as a fraction from 0 to 1, before it is rounded

	AsOnWindows []string `json:"-"` // the calls that the program made, and that were given the effect that they have on Windows
	Start       string   `json:"-"` // the name of the file that the program starts in, if it is the only one
}

// With lists the checks that have a status.
func (r Report) With(status Status) []Check {
	return lists.Filter(r.Checks, func(c Check) bool { return c.Status == status })
}
