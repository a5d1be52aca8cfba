// Package report holds the results of marking a program, and the machinery that runs a table of checks.
//
// Inside the marker, the result of a check is a "verdict", which is an ordinary Go error:
//   - nil passes the check.
//   - An error from Fault fails it, and so does a process.Misbehaviour such as a crash. For example, Fault("after X the
//     program exits without asking").
//   - Any other error leaves it untested. For example, errors.New("it asks a question that the marker could not
//     answer").
package report

import "bombs/internal/lists"

// A Status is the result of a check, as it is reported.
type Status string

// The statuses.
const (
	Pass     Status = "pass"
	Fail     Status = "fail"
	Untested Status = "untested"
)

// A Name is the name of a check.
type Name string

// Compiles is the check that the program builds. It comes before the checks of either exercise.
const Compiles Name = "compiles"

// A Check is the reported result of one check. Its texts are safe to print. Scripts rely on its JSON keys, so they must
// not change.
type Check struct {
	Name      Name   `json:"name"`
	Status    Status `json:"status"`
	Reason    string `json:"reason"`
	Evidence  string `json:"evidence,omitempty"` // lines that show what happened
	Advice    Advice `json:"advice,omitempty"`
	BlockedBy Name   `json:"rests_on,omitempty"` // the same as DependsOn if that check failed, and otherwise ""
	Trial            // the run that showed the failure, if the check failed
	Parts     []Part `json:"parts,omitempty"`

	DependsOn Name   `json:"-"` // the check that did not pass, and so kept this one from being tested, or ""
	Machine   bool   `json:"-"` // it is untested because of a problem with this machine
	Purpose   string `json:"-"` // what it takes to pass
	Allowance string `json:"-"` // for a pass, how the marker allowed for a fault that another check reports, or ""
}

// A Trial is one run of a program, with everything that is needed to repeat it.
type Trial struct {
	Typed []string `json:"typed,omitzero"`
	Seed  int      `json:"seed,omitempty"` // the seed that set the program's clock, or 0 for the real clock

	NeedsManyRuns bool   `json:"-"` // the failure is in how several runs compare, so one run cannot show it
	Repeats       bool   `json:"-"` // the marker has repeated the run, and seen the failure again
	File          string `json:"-"` // the text of Blasto's file
	Screen        string `json:"-"` // the screen at the end of the run
	Said          string `json:"-"` // the program's last output, which holds any exception. It is not safe to print
}

// A Part is the result of one part of a check. Each part that passes earns an equal share of the check's weight.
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

// A Report is the result of marking one program. Scripts rely on its JSON keys, so they must not change.
type Report struct {
	Program  string   `json:"program"`
	Passed   bool     `json:"passed"`
	Checks   []Check  `json:"checks"`
	Exercise Exercise `json:"exercise"`       // "" if no program was found
	Note     string   `json:"note,omitempty"` // which of several programs was marked, and which files were skipped

	Warnings []Warning `json:"warnings"`
	Grade    *float64  `json:"grade"` // nil if the teacher must mark the work by hand
	OutOf    float64   `json:"out_of"`
	Earned   float64   `json:"-"` // the grade as a fraction from 0 to 1, before it is rounded

	AsOnWindows []string `json:"-"` // the effects of calls such as fflush(stdin) that were made to work as on Windows
	Start       string   `json:"-"` // the name of the program's source file, if it has only one
}

// With returns the checks that have the given status.
func (r Report) With(status Status) []Check {
	return lists.Filter(r.Checks, func(c Check) bool { return c.Status == status })
}
