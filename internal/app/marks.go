package app

// This file prints the reports of check. A program's name is a stranger's text, as its output is.

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf16"

	"bombs/internal/check"
	"bombs/internal/words"
)

func score(r check.Report) string {
	return fmt.Sprintf("%d of %d", len(r.With(check.Pass)), len(r.Checks))
}

func printChecklist(w io.Writer, reports []check.Report) error {
	r := reports[0]
	out := bufio.NewWriter(w)
	for _, c := range r.Checks {
		status := string(c.Status)
		if c.Status == check.Fail {
			status = strings.ToUpper(status)
		}
		fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("%-9s %-10s %s", status, c.Name, c.Reason)))
	}
	for _, c := range r.Checks {
		if c.Evidence != "" || c.Advice != "" {
			fmt.Fprintf(out, "\n%s: %s\n", c.Name, c.Reason)
		}
		if c.Advice != "" {
			fmt.Fprintln(out, "Likely cause:", c.Advice)
		}
		for line := range strings.Lines(c.Evidence) {
			fmt.Fprintln(out, strings.TrimRight("    "+line, " \n"))
		}
	}
	fmt.Fprintf(out, "\n%s passed %s checks.\n", words.Visible(r.Program), score(r))
	if !r.Passed {
		fmt.Fprintf(out, "Failed: %d. Untested: %d.\n", len(r.With(check.Fail)), len(r.With(check.Untested)))
	}
	if len(r.With(check.Untested)) > 0 {
		fmt.Fprintln(out, "An untested check is one that could not be made. It is not a failure.")
	}
	return out.Flush()
}

func printTable(w io.Writer, reports []check.Report) error {
	const gap = 2
	out := tabwriter.NewWriter(w, 0, 0, gap, ' ', 0)
	fmt.Fprintln(out, "Program\tPassed\tFailed\tUntested\tFirst reason")
	passed := 0
	for _, r := range reports {
		var failed []string
		for _, c := range r.With(check.Fail) {
			failed = append(failed, string(c.Name))
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%s\n", words.Visible(r.Program), score(r), cmp.Or(strings.Join(failed, " "), "-"), len(r.With(check.Untested)), cmp.Or(firstReason(r), "-"))
		if r.Passed {
			passed++
		}
	}
	fmt.Fprintf(out, "\n%d of %d programs passed every check. Check one by itself to see all that it did.\n", passed, len(reports))
	return out.Flush()
}

// firstReason is that of the first failure, or else of the first untested check that has one of its own.
func firstReason(r check.Report) string {
	untested := r.With(check.Untested)
	own := slices.DeleteFunc(slices.Clone(untested), func(c check.Check) bool { return c.RestsOn != "" })
	for _, c := range slices.Concat(r.With(check.Fail), own, untested) {
		return c.Reason
	}
	return ""
}

func printSheet(w io.Writer, reports []check.Report) error {
	statusOf := func(r check.Report, name check.Name) string {
		for _, c := range r.Checks {
			if c.Name == name {
				return string(c.Status)
			}
		}
		return ""
	}
	header := []string{"program", "passed", "score", "checks"}
	var names []check.Name
	for _, name := range check.Names {
		if slices.ContainsFunc(reports, func(r check.Report) bool { return statusOf(r, name) != "" }) {
			names = append(names, name)
			header = append(header, string(name))
		}
	}
	lines := [][]string{append(header, "reasons", "failed", "untested")}
	for _, r := range reports {
		line := []string{asText(r.Program), strconv.FormatBool(r.Passed), strconv.Itoa(len(r.With(check.Pass))), strconv.Itoa(len(r.Checks))}
		for _, name := range names {
			line = append(line, statusOf(r, name))
		}
		var reasons []string
		for _, c := range r.Checks {
			if c.Status != check.Pass && c.RestsOn == "" {
				reasons = append(reasons, string(c.Name)+": "+c.Reason)
			}
		}
		lines = append(lines, append(line, asText(strings.Join(reasons, " ")), strconv.Itoa(len(r.With(check.Fail))), strconv.Itoa(len(r.With(check.Untested)))))
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// A spreadsheet may start a new cell at a semicolon, depending on its country.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[=+@-])`)

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string { return formulaStart.ReplaceAllString(words.Visible(cell), "$1'$2") }

func printReportLines(w io.Writer, reports []check.Report) error {
	out := bufio.NewWriter(w)
	for _, r := range reports {
		line, err := json.Marshal(r)
		if err != nil {
			return err
		}
		// encoding/json leaves some control characters as they are.
		for _, c := range string(line) {
			if unicode.IsGraphic(c) {
				out.WriteRune(c)
				continue
			}
			for _, unit := range utf16.Encode([]rune{c}) {
				fmt.Fprintf(out, `\u%04x`, unit)
			}
		}
		out.WriteByte('\n')
	}
	return out.Flush()
}
