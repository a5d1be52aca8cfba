package bombs

// This file says when a check has passed only because the marker allowed for a fault that another check reports. One
// mistake then costs one check, but the student must not be left to think that the rest of the program is free of it.

import (
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
)

// noteAllowances sets the Allowance of each check that passed. The checks must be in the order of the table.
func (j *Judge) noteAllowances(checks []report.Check) {
	hasFailed := func(name report.Name) bool {
		return slices.ContainsFunc(checks, func(c report.Check) bool { return c.Name == name && c.Status == report.Fail })
	}
	for i, rule := range j.Checks() {
		if checks[i].Status != report.Pass {
			continue
		}
		if how, cause := j.allowanceFor(rule); hasFailed(cause) {
			checks[i].Allowance = report.Allowing(cause, how)
		}
	}
}

// allowanceFor says how the marker changed the way that it runs a check, and which check reports the fault that made it do
// so. It returns "" if nothing was changed.
func (j *Judge) allowanceFor(rule report.Rule[*Judge]) (how string, cause report.Name) {
	isRedirected := map[report.Name]bool{
		"reveal": j.profile.Correction != (drive.Correction{}) && !j.profile.NeedsNoCorrection[board.Reveal],
		"unmark": j.profile.Correction != (drive.Correction{}) && !j.profile.NeedsNoCorrection[board.Unmark],
		"range":  j.profile.Correction.RowShift != 0,
	}
	switch {
	case slices.Contains(rule.Requires, moveTargetsAreKnown) && !j.reachesAll():
		return "the squares and rows that M gets wrong were not tested", "mark"
	case isRedirected[rule.Name]:
		return "different squares were typed, to make up for where the moves land", "mark"
	case j.markOnTwoLines != nil && slices.Contains(rule.Requires, readsSeparateLines):
		return "each option and its square were typed together, on one line", "mark"
	case rule.Name == "counts" && j.games().count((*game).tookSymbolsForZeros) > 0:
		return "any revealed square without a digit was assumed to be 0", "reveal"
	}
	return "", ""
}
