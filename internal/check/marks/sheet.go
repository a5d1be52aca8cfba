package marks

// This file prints the sheet. Scripts rely on the order of its columns, so a new column must go last.

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/check"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

type column struct {
	name string
	cell func(Result) string
}

func countColumn(name string, status report.Status) column {
	return column{name, func(r Result) string { return strconv.Itoa(len(r.With(status))) }}
}

func statusColumn(name report.Name) column {
	return column{string(name), func(r Result) string {
		if at := slices.IndexFunc(r.Checks, func(c report.Check) bool { return c.Name == name }); at >= 0 {
			return string(r.Checks[at].Status)
		}
		return ""
	}}
}

// releasedChecks are the checks whose columns are in the middle of the sheet. The column of any newer check goes last.
var releasedChecks = []report.Name{
	"compiles", "grid", "mark", "unmark", "reveal", "counts", "range", "option", "quit", "lose", "win", "early-win", "random",
	"result", "layout",
}

// statusColumns returns a column for each named check that at least one program has.
func (rs Results) statusColumns(names []report.Name) (columns []column) {
	for _, name := range names {
		if c := statusColumn(name); slices.ContainsFunc(rs.All, func(r Result) bool { return c.cell(r) != "" }) {
			columns = append(columns, c)
		}
	}
	return columns
}

// columns returns the columns of the sheet, given the name of every check that exists.
func (rs Results) columns(checks []report.Name) (columns []column) {
	if rs.IsClass {
		columns = []column{
			{"student", func(r Result) string { return r.Student }},
			{"id", func(r Result) string { return r.ID }},
		}
	}
	columns = append(columns,
		column{"program", func(r Result) string { return r.Program }},
		column{"passed", func(r Result) string { return strconv.FormatBool(r.Passed) }},
		countColumn("score", report.Pass),
		column{"checks", func(r Result) string { return strconv.Itoa(len(r.Checks)) }},
	)
	columns = append(columns, rs.statusColumns(releasedChecks)...)
	columns = append(columns, column{"reasons", Result.reasons})
	columns = append(columns, countColumn("failed", report.Fail), countColumn("untested", report.Untested))
	if rs.IsClass {
		columns = append(columns,
			column{"exercise", func(r Result) string { return string(r.Exercise) }},
			column{"late", func(r Result) string { return strconv.FormatBool(r.Late) }},
			column{"note", func(r Result) string { return r.Note }},
		)
	}
	columns = append(columns, column{"grade", Result.grade}, column{"out_of", func(r Result) string { return decimal(r.OutOf) }})
	added := lists.Without(checks, func(name report.Name) bool { return slices.Contains(releasedChecks, name) })
	return append(columns, rs.statusColumns(added)...)
}

func (r Result) reasons() string {
	var reasons []string
	for _, c := range r.Checks {
		if c.Status != report.Pass && c.DependsOn == "" {
			reasons = append(reasons, string(c.Name)+": "+c.Reason)
		}
	}
	return strings.Join(reasons, " ")
}

// PrintSheet prints the results as CSV.
func (rs Results) PrintSheet(w io.Writer) error {
	lines := make([][]string, 1+len(rs.All))
	for _, c := range rs.columns(check.Names()) {
		lines[0] = append(lines[0], c.name)
		for i, r := range rs.All {
			lines[i+1] = append(lines[i+1], AsText(c.cell(r)))
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// formulaStart matches where a spreadsheet may see a formula. In some countries a semicolon starts a new cell, so it
// looks there too.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[=+@-])`)

// AsText escapes a cell, so that a spreadsheet does not run it as a formula.
func AsText(cell string) string { return formulaStart.ReplaceAllString(words.Visible(cell), "$1'$2") }
