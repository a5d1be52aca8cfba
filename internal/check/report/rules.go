package report

// This file runs an exercise's table of checks, and handles their prerequisites.
//
// For example, "unmark" cannot be tested unless a mark shows on the grid. So its row has the prerequisite marksShow in
// Requires, and the row for "mark" has marksShow in Reports. For a program that draws no marks, "mark" fails, and
// "unmark" is untested with the reason: the check "mark" did not pass. So one fault fails only the check that reports
// it.

import (
	"errors"
	"slices"
	"sync"

	"bombs/internal/lists"
)

// A Prerequisite is something that must work before a check can be tested, such as "a mark shows". It is also an error.
// A check returns it as its verdict to say that the prerequisite turned out not to be met.
type Prerequisite string

func (n Prerequisite) Error() string { return "it could not be confirmed that " + string(n) }

// A Rule is one row of an exercise's table of checks.
type Rule[Judge any] struct {
	Name    Name
	Purpose string
	Weight  float64 // its weight in the grade, or 0 for the default of 1
	Run     func(Judge) Finding

	// Requires lists prerequisites that are known before any check runs. If one is in Unmet.Blocking, Run is not called.
	Requires []Prerequisite
	// MayFindUnmet lists prerequisites that may turn out to be broken while the check runs. Run then returns one as its verdict.
	MayFindUnmet []Prerequisite
	// Reports lists the prerequisites that this check fails for. Other checks that need one of them point the student here.
	Reports []Prerequisite
}

// DependsOn is the verdict of a check that is untested because the named check did not pass.
type DependsOn Name

func (r DependsOn) Error() string {
	return `this was not tested, because the check "` + string(r) + `" did not pass`
}

var errNotReached = errors.New("this was not tested, because the marker could not get far enough into a game")

// Unmet lists the prerequisites that a program is known not to meet, before any check is run.
type Unmet struct {
	// Blocking prerequisites stop every check that requires them.
	Blocking []Prerequisite
	// The marker has a way round each of these, so a check that requires one still runs. For example, if a move works
	// only when it is typed on one line, the marker types it so. The check may then pass, but it cannot fail, since the
	// way round may be the cause.
	WorkedAround []Prerequisite
}

// apply runs one check, unless a prerequisite blocks it. If the check returns a prerequisite that is not in its
// MayFindUnmet, it is untested with a general reason.
func (r Rule[Judge]) apply(judge Judge, unmet Unmet) Finding {
	among := func(lacking []Prerequisite) []Prerequisite {
		return lists.Filter(r.Requires, func(prerequisite Prerequisite) bool { return slices.Contains(lacking, prerequisite) })
	}
	if missing := among(unmet.Blocking); missing != nil {
		return Finding{Err: missing[0]}
	}
	f := r.Run(judge)
	if workedAround := among(unmet.WorkedAround); workedAround != nil && f.Err != nil {
		return Finding{Err: workedAround[0]}
	}
	if prerequisite, isUnmet := errors.AsType[Prerequisite](f.Err); isUnmet && !slices.Contains(r.MayFindUnmet, prerequisite) {
		return Finding{Err: errNotReached}
	}
	return f
}

// RunChecks runs every check of a table in parallel, and returns the results in the table's order.
func RunChecks[Judge any](table []Rule[Judge], judge Judge, unmet Unmet) []Check {
	findings := InParallel(len(table), func(i int) Finding { return table[i].apply(judge, unmet) })
	checks := make([]Check, len(table))
	for i, f := range findings {
		if _, isUnmet := errors.AsType[Prerequisite](f.Err); isUnmet {
			f.Err = firstCause(table, findings, i)
		}
		checks[i] = f.Check(table[i].Name, table[i].Purpose)
	}
	return checks
}

// firstCause finds the check to blame when the check in the given row has an unmet prerequisite. It goes to the check
// that reports that prerequisite. If that check has an unmet prerequisite too, it goes on in the same way.
func firstCause[Judge any](table []Rule[Judge], findings []Finding, row int) error {
	for range table {
		prerequisite, isUnmet := errors.AsType[Prerequisite](findings[row].Err)
		if !isUnmet {
			return DependsOn(table[row].Name)
		}
		row = slices.IndexFunc(table, func(r Rule[Judge]) bool { return slices.Contains(r.Reports, prerequisite) })
		if row < 0 || findings[row].Err == nil {
			break
		}
	}
	return errNotReached
}

// AllUntested returns every check of a table as untested, with the same reason.
func AllUntested[Judge any](table []Rule[Judge], why error) (checks []Check) {
	for _, rule := range table {
		checks = append(checks, Finding{Err: Inconclusive(why)}.Check(rule.Name, rule.Purpose))
	}
	return checks
}

// InParallel runs job(0) to job(count-1) in goroutines, and returns their results in order. If a job panics, the panic
// is raised again in the caller once all the jobs have ended. The caller can then recover, so a bug in the marker
// affects only one student.
func InParallel[T any](count int, job func(i int) T) []T {
	results := make([]T, count)
	panics := make([]func(), count)
	var jobs sync.WaitGroup
	for i := range count {
		jobs.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics[i] = func() { panic(cause) }
				}
			}()
			results[i] = job(i)
		})
	}
	jobs.Wait()
	for _, again := range panics {
		if again != nil {
			again()
		}
	}
	return results
}
