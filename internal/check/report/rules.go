package report

// This file makes the checks in an exercise's table. The table alone says what each check needs, and which check
// answers for each need. A check whose needs are not met cannot fail. It rests on the check that answers for the need.

import (
	"errors"
	"slices"
	"sync"

	"bombs/internal/lists"
)

// A Need is something that must work before a check means anything, such as that a mark shows.
// As an error, it says that the need is not met.
type Need string

func (n Need) Error() string { return "the marker could not confirm that " + string(n) }

// A Rule is one row of an exercise's table of checks.
type Rule[Judge any] struct {
	Name    Name
	Purpose string
	Weight  float64 // in a grade, or 0 for the usual weight of 1
	Make    func(Judge) Finding

	Needs   []Need // it is not made if one of these is known to be lacking
	MayMiss []Need // it is made, but Make may give one of these as its verdict
	Answers []Need // this check says what is wrong when one of these is not met
}

// RestsOn says that a check could not be made, because of what the named check found.
type RestsOn Name

func (r RestsOn) Error() string {
	return `this was not tested, because the check "` + string(r) + `" did not pass`
}

var errOutOfReach = errors.New("this was not tested, because the marker could not get far enough into a game")

// Lacks holds the needs that a program is known not to meet, before any check is made.
type Lacks struct {
	Missing     []Need
	WorkedRound []Need // a check that needs one of these is still made, and may pass
}

func (r Rule[Judge]) apply(judge Judge, lacks Lacks) Finding {
	among := func(lacking []Need) []Need {
		return lists.Filter(r.Needs, func(need Need) bool { return slices.Contains(lacking, need) })
	}
	if missing := among(lacks.Missing); missing != nil {
		return Finding{Err: missing[0]}
	}
	f := r.Make(judge)
	if workedRound := among(lacks.WorkedRound); workedRound != nil && f.Err != nil {
		return Finding{Err: workedRound[0]}
	}
	if need, isMissed := errors.AsType[Need](f.Err); isMissed && !slices.Contains(r.MayMiss, need) {
		return Finding{Err: errOutOfReach}
	}
	return f
}

// Make makes every check of a table, side by side.
func Make[Judge any](table []Rule[Judge], judge Judge, lacks Lacks) []Check {
	findings := Together(len(table), func(i int) Finding { return table[i].apply(judge, lacks) })
	checks := make([]Check, len(table))
	for i, f := range findings {
		if _, isMissed := errors.AsType[Need](f.Err); isMissed {
			f.Err = firstCause(table, findings, i)
		}
		checks[i] = f.Check(table[i].Name, table[i].Purpose)
	}
	return checks
}

// firstCause follows a chain of checks that miss a need, from the one in a row to the one that has a reason of its own.
func firstCause[Judge any](table []Rule[Judge], findings []Finding, row int) error {
	for range table {
		need, isMissed := errors.AsType[Need](findings[row].Err)
		if !isMissed {
			return RestsOn(table[row].Name)
		}
		row = slices.IndexFunc(table, func(r Rule[Judge]) bool { return slices.Contains(r.Answers, need) })
		if row < 0 || findings[row].Err == nil {
			break
		}
	}
	return errOutOfReach
}

// Leave gives every check of a table the same reason for being untested.
func Leave[Judge any](table []Rule[Judge], why error) (checks []Check) {
	for _, rule := range table {
		checks = append(checks, Finding{Err: Doubt(why)}.Check(rule.Name, rule.Purpose))
	}
	return checks
}

// Together does some jobs side by side, and gives their results in order. If one panics, it is the caller
// that panics, once all have ended, so that a fault of the marker's costs only one student's marks.
func Together[T any](count int, job func(i int) T) []T {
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
