package report

// This file turns a report into a grade.

import (
	"cmp"
	"math"
	"slices"

	"bombs/internal/lists"
)

// Weights gives each check its share of a grade. One that is not listed, such as Compiles, weighs nothing.
type Weights map[Name]float64

// WeightsOf gives the weights of a table's checks, unless they are changed.
func WeightsOf[Judge any](table []Rule[Judge]) Weights {
	weights := Weights{}
	for _, rule := range table {
		weights[rule.Name] = cmp.Or(rule.Weight, 1)
	}
	return weights
}

// SetGrade also says which checks are blocked by a failure. They earn nothing. There is no grade if the program
// was not built, or if a check that has weight is untested for any other reason.
func (r *Report) SetGrade(weights Weights, outOf float64) {
	const hundredths = 100
	r.OutOf = outOf
	failed := r.With(Fail)
	isJudged := slices.ContainsFunc(r.Checks, func(c Check) bool { return weights[c.Name] > 0 })
	for i := range r.Checks {
		c := &r.Checks[i]
		if slices.ContainsFunc(failed, func(failure Check) bool { return failure.Name == c.RestsOn }) {
			c.BlockedBy = c.RestsOn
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

// Share is how much of its checks' weight a program earns. Some check must have weight.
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

// share is how much of its weight a check earns. One that fails loses a part, even if no part shows its fault.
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

// Blocked lists the checks that could not be made because of the student's own failure.
func (r Report) Blocked() []Check {
	return lists.Filter(r.Checks, func(c Check) bool { return c.BlockedBy != "" })
}
