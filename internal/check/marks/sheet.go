package marks

// This file prints the mark sheet. The order of its columns is released, so a new one goes last.

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/check"
	"bombs/internal/check/report"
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

func (rs Results) columns() []column {
	columns := []column{
		{"program", func(r Result) string { return r.Program }},
		{"passed", func(r Result) string { return strconv.FormatBool(r.Passed) }},
		countColumn("score", report.Pass),
		{"checks", func(r Result) string { return strconv.Itoa(len(r.Checks)) }},
	}
	for _, name := range check.Names() {
		if c := statusColumn(name); slices.ContainsFunc(rs.All, func(r Result) bool { return c.cell(r) != "" }) {
			columns = append(columns, c)
		}
	}
	columns = append(columns, column{"reasons", Result.reasons}, countColumn("failed", report.Fail), countColumn("untested", report.Untested))
	grades := []column{{"grade", Result.grade}, {"out_of", func(r Result) string { return decimal(r.OutOf) }}}
	if !rs.IsClass {
		return append(columns, grades...)
	}
	return slices.Concat([]column{
		{"student", func(r Result) string { return r.Student }},
		{"id", func(r Result) string { return r.ID }},
	}, columns, []column{
		{"exercise", func(r Result) string { return string(r.Exercise) }},
		{"late", func(r Result) string { return strconv.FormatBool(r.Late) }},
		{"note", func(r Result) string { return r.Note }},
	}, grades)
}

func (r Result) reasons() string {
	var reasons []string
	for _, c := range r.Checks {
		if c.Status != report.Pass && c.RestsOn == "" {
			reasons = append(reasons, string(c.Name)+": "+c.Reason)
		}
	}
	return strings.Join(reasons, " ")
}

// PrintSheet prints the results as CSV.
func (rs Results) PrintSheet(w io.Writer) error {
	lines := make([][]string, 1+len(rs.All))
	for _, c := range rs.columns() {
		lines[0] = append(lines[0], c.name)
		for i, r := range rs.All {
			lines[i+1] = append(lines[i+1], AsText(c.cell(r)))
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// A spreadsheet may start a new cell at a semicolon, depending on its country.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[=+@-])`)

// AsText keeps a spreadsheet from taking a cell for a formula.
func AsText(cell string) string { return formulaStart.ReplaceAllString(words.Visible(cell), "$1'$2") }
