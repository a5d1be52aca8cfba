// Package check marks other people's solutions to the two exercises, by their input and output alone.
// It fails a check only on evidence. Where it is unsure, it says that the check is untested, and why.
package check

import (
	"errors"
	"slices"
	"sync"

	"bombs/internal/check/process"
	"bombs/internal/words"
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
	RestsOn  Name   `json:"-"`                  // the check that this one is untested because of, or ""
}

// A Report is the marks of one program. Its JSON keys are released.
type Report struct {
	Program string  `json:"program"`
	Passed  bool    `json:"passed"`
	Checks  []Check `json:"checks"`
}

// A fault is evidence against a program. Any other error only leaves a check untested.
type fault string

func (f fault) Error() string { return string(f) }

func isEvidence(err error) bool {
	_, isFault := errors.AsType[fault](err)
	_, isMisconduct := errors.AsType[process.Misconduct](err)
	return isFault || isMisconduct
}

// A sheet gathers the verdicts on one program. Any goroutine may use it.
type sheet struct {
	mu     sync.Mutex
	checks map[Name]Check
}

// note passes a check if there is no error. A failure outweighs a doubt, and a doubt a pass.
func (s *sheet) note(name Name, err error, evidence string) {
	c := Check{Name: name, Status: Pass}
	if err != nil {
		c.Status = Untested
		c.Reason = words.Visible(words.Sentence(err.Error()))
		c.Evidence = words.VisibleLines(evidence)
	}
	if other, rests := err.(restsOn); rests {
		c.RestsOn = Name(other)
	}
	if isEvidence(err) {
		c.Status = Fail
	}
	weights := []Status{Pass, Untested, Fail}
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.Index(weights, c.Status) > slices.Index(weights, s.checks[name].Status) {
		s.checks[name] = c
	}
}

func (s *sheet) status(name Name) Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.checks[name].Status
}

// leave makes each check that has no verdict yet untested.
func (s *sheet) leave(names []Name, why error) {
	for _, name := range names {
		if s.status(name) == "" {
			s.note(name, doubt(why), "")
		}
	}
}

// A restsOn says that a check cannot be made, because the named one did not pass.
type restsOn Name

func (r restsOn) Error() string { return "it rests on " + string(r) + ", which did not pass" }

func (s *sheet) report(program string) Report {
	r := Report{Program: program, Passed: true}
	for _, name := range Names {
		if c, checked := s.checks[name]; checked {
			r.Checks = append(r.Checks, c)
			r.Passed = r.Passed && c.Status == Pass
		}
	}
	return r
}
