package report

// This file makes the checks in an exercise's table. There is one rule for a check whose needs are not met:
// it cannot fail. It rests on the check that found the lack, unless it passes by a way round.

import (
	"errors"
	"slices"
	"sync"
)

// A Need is something that must work before a check means anything, such as that a mark shows.
type Need string

// A Rule is one row of an exercise's table of checks.
type Rule[Judge any] struct {
	Name    Name
	Purpose string
	Needs   []Need
	Weight  float64 // in a grade, or 0 for the usual weight of 1
	Make    func(Judge) Finding
}

// RestsOn says that a check could not be made, because of what the named check found.
type RestsOn Name

func (r RestsOn) Error() string { return "it rests on " + string(r) + ", which did not pass" }

// Lacks holds the needs that a program does not meet.
type Lacks map[Need]lack

type lack struct {
	foundBy     RestsOn
	workedRound bool
}

// Add notes needs that are not met. The first check to find a lack is the one that others rest on.
func (l Lacks) Add(foundBy Name, needs ...Need) {
	for _, need := range needs {
		if !l.Stops(need) {
			l[need] = lack{foundBy: RestsOn(foundBy)}
		}
	}
}

// WorkRound notes a need that is not met, but that the marker has a way round.
func (l Lacks) WorkRound(foundBy Name, need Need) {
	if _, known := l[need]; !known {
		l[need] = lack{RestsOn(foundBy), true}
	}
}

// Stops reports whether a need is not met, and has no way round.
func (l Lacks) Stops(need Need) bool {
	found, known := l[need]
	return known && !found.workedRound
}

func (r Rule[Judge]) apply(judge Judge, lacks Lacks) Finding {
	needs := slices.DeleteFunc(slices.Clone(r.Needs), func(need Need) bool { return Name(lacks[need].foundBy) == r.Name })
	if at := slices.IndexFunc(needs, lacks.Stops); at >= 0 {
		return Finding{Err: lacks[needs[at]].foundBy}
	}
	f := r.Make(judge)
	for _, need := range needs {
		if found, lacking := lacks[need]; lacking && f.Err != nil {
			return Finding{Err: found.foundBy}
		}
	}
	return f
}

// Make makes every check of a table, side by side.
func Make[Judge any](table []Rule[Judge], judge Judge, lacks Lacks) []Check {
	findings := Together(len(table), func(i int) Finding { return table[i].apply(judge, lacks) })
	byName := map[RestsOn]error{}
	for i, rule := range table {
		byName[RestsOn(rule.Name)] = findings[i].Err
	}
	checks := make([]Check, len(table))
	for i, rule := range table {
		findings[i].Err = firstCause(findings[i].Err, byName)
		checks[i] = findings[i].Check(rule.Name, rule.Purpose)
	}
	return checks
}

// firstCause follows a chain of checks that rest on one another, to the one that has a reason of its own.
func firstCause(err error, byName map[RestsOn]error) error {
	for range len(byName) {
		other, rests := errors.AsType[RestsOn](err)
		if !rests {
			return err
		}
		if _, goesOn := errors.AsType[RestsOn](byName[other]); !goesOn && byName[other] != nil {
			return other
		}
		if byName[other] == nil {
			break
		}
		err = byName[other]
	}
	return errors.New("the program could not be brought to the point where this can be tried")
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
