package check

// This file weighs what is seen of a program. A verdict is an error: nil passes a check, evidence fails it,
// and any other error leaves it untested.

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"bombs/internal/check/process"
	"bombs/internal/words"
)

// A fault is evidence against a program.
type fault string

func (f fault) Error() string { return string(f) }

func isEvidence(err error) bool {
	_, isFault := errors.AsType[fault](err)
	_, isMisconduct := errors.AsType[*process.Misconduct](err)
	return isFault || isMisconduct
}

// doubt keeps the text of an error, but not its weight as evidence.
func doubt(err error) error {
	if !isEvidence(err) {
		return err
	}
	return errors.New(err.Error())
}

// during says what had been typed when something went wrong.
func during(typed string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("after %s %w", typed, err)
}

// A restsOn says that a check cannot be made, because the named one did not pass.
type restsOn Name

func (r restsOn) Error() string { return "it rests on " + string(r) + ", which did not pass" }

// A finding is a verdict, and the lines that show what led to it.
type finding struct {
	err      error
	evidence string
}

// A sheet gathers the verdicts on one program. Any goroutine may use it.
type sheet struct {
	mu       sync.Mutex
	findings map[Name][]finding
	excuses  map[Name]Name
}

func newSheet() *sheet { return &sheet{findings: map[Name][]finding{}, excuses: map[Name]Name{}} }

// note adds a verdict on a check.
func (s *sheet) note(name Name, f finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.findings[name] = append(s.findings[name], f)
}

// excuse says that some checks could fail only because of a fault that another has found, so they are not to.
func (s *sheet) excuse(cause Name, names ...Name) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range names {
		s.excuses[name] = cause
	}
}

// An unless is a fault that counts only if another check does not fail, since that one's fault would explain it.
type unless struct {
	error
	other Name
}

func (u unless) Unwrap() error { return u.error }

// explanation names the failed check that explains an error, or gives "".
func (s *sheet) explanation(err error) Name {
	u, ok := errors.AsType[unless](err)
	switch {
	case !ok:
		return ""
	case s.status(u.other) == Fail:
		return u.other
	}
	return s.explanation(u.error)
}

// verdict weighs the findings on a check. A failure outweighs a doubt, and a doubt a pass.
func (s *sheet) verdict(name Name) Check {
	s.mu.Lock()
	findings, excuse := s.findings[name], s.excuses[name]
	s.mu.Unlock()
	weights := []Status{"", Pass, Untested, Fail}
	verdict := Check{Name: name}
	var explainedBy Name
	for _, f := range findings {
		if other := s.explanation(f.err); other != "" {
			explainedBy = other
			continue
		}
		if excuse != "" && isEvidence(f.err) {
			f = finding{err: restsOn(excuse)}
		}
		if c := f.check(name); slices.Index(weights, c.Status) > slices.Index(weights, verdict.Status) {
			verdict = c
		}
	}
	if verdict.Status == "" && explainedBy != "" {
		return finding{err: restsOn(explainedBy)}.check(name)
	}
	return verdict
}

func (f finding) check(name Name) Check {
	if f.err == nil {
		return Check{Name: name, Status: Pass}
	}
	c := Check{Name: name, Status: Untested, Reason: words.Visible(words.Sentence(f.err.Error())), Evidence: words.VisibleLines(f.evidence)}
	if isEvidence(f.err) {
		c.Status = Fail
	}
	if other, ok := f.err.(restsOn); ok {
		c.RestsOn = Name(other)
		c.Evidence = ""
	}
	if a, ok := errors.AsType[advised](f.err); ok {
		c.Advice = string(a.advice)
	}
	return c
}

// status is "" for a check that has no verdict yet.
func (s *sheet) status(name Name) Status { return s.verdict(name).Status }

// leave makes each check that has no verdict yet untested.
func (s *sheet) leave(names []Name, why error) {
	for _, name := range names {
		if s.status(name) == "" {
			s.note(name, finding{err: doubt(why)})
		}
	}
}

func (s *sheet) report(exercise Exercise) Report {
	r := Report{Exercise: exercise}
	for _, name := range Names {
		if c := s.verdict(name); c.Status != "" {
			r.Checks = append(r.Checks, c)
		}
	}
	r.Passed = len(r.With(Pass)) == len(r.Checks)
	return r
}
