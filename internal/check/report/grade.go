package report

// This file turns a report into a grade.

import (
	"cmp"
	"math"
	"slices"

	"bombs/internal/lists"
)

// Weights says how much each check counts towards a grade. A check that is not listed, such as Compiles, counts for
// nothing.
type Weights map[Name]float64

// WeightsOf returns the default weight of each check in a table.
func WeightsOf[Judge any](table []Rule[Judge]) Weights {
	weights := Weights{}
	for _, rule := range table {
		weights[rule.Name] = cmp.Or(rule.Weight, 1)
	}
	return weights
}

// SetGrade works out the grade, and sets BlockedBy for each check that is untested because another check failed. Such a
// check earns nothing. The grade stays nil if the program was not built, or if a check that has weight is untested for
// any other reason.
func (r *Report) SetGrade(weights Weights, outOf float64) {
	const hundredths = 100
	r.OutOf = outOf
	failed := r.With(Fail)
	isJudged := slices.ContainsFunc(r.Checks, func(c Check) bool { return weights[c.Name] > 0 })
	for i := range r.Checks {
		c := &r.Checks[i]
		if slices.ContainsFunc(failed, func(failure Check) bool { return failure.Name == c.DependsOn }) {
			c.BlockedBy = c.DependsOn
		}
		if c.Name == Compiles && c.Status != Pass || weights[c.Name] > 0 && c.isUnjudged() {
			isJudged = false
		}
	}
	if isJudged {
		r.Earned = r.Share(weights)
		r.Grade = new(math.Round(r.Earned*outOf*hundredths) / hundredths)
	}
}

// Share returns the fraction of the total weight that the program earns, from 0 to 1. At least one check must have
// weight.
func (r Report) Share(weights Weights) float64 {
	var earned, total float64
	for _, c := range r.Checks {
		earned += weights[c.Name] * c.share()
		total += weights[c.Name]
	}
	return earned / total
}

func (c Check) isUnjudged() bool {
	isUntested := func(p Part) bool { return p.Status == Untested }
	return c.Status == Untested && c.BlockedBy == "" || slices.ContainsFunc(c.Parts, isUntested)
}

// share returns the fraction of its own weight that a check earns. A failed check always loses at least one part, even
// if every part passed.
func (c Check) share() float64 {
	switch {
	case c.Status == Pass:
		return 1
	case len(c.Parts) == 0:
		return 0
	}
	passed := lists.Filter(c.Parts, func(p Part) bool { return p.Status == Pass })
	return float64(min(len(passed), len(c.Parts)-1)) / float64(len(c.Parts))
}

// Blocked returns the checks that are untested because the program failed another check.
func (r Report) Blocked() []Check {
	return lists.Filter(r.Checks, func(c Check) bool { return c.BlockedBy != "" })
}
