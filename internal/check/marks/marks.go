// Package marks prints the marker's reports, and saves them in a folder for the teacher.
//
// The "sheet" is marks.csv, which has a row for each student. A "page" is one student's file of feedback. Names of
// students and programs come from the download and cannot be trusted, so they are escaped like a program's output.
package marks

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"
	"unicode"
	"unicode/utf16"

	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// A Result is a report, with the student that it belongs to. Scripts rely on its JSON keys, so they must not change.
type Result struct {
	report.Report
	Student string `json:"student"`
	ID      string `json:"id"`
	Late    bool   `json:"late"`
}

// Results holds all the results of one run of the command "check".
type Results struct {
	All        []Result
	IsClass    bool      // the results are listed by student, and not by program
	Layout     string    // the kind of download, in words
	Skipped    []string  // the files in the download that belong to no student
	Downloaded time.Time // when the class's download was last modified, or zero if this is no class
	Flags      []string  // the flags that --play needs to run a program as it was marked
}

// wasMarked reports whether any check other than "compiles" passed or failed.
func (r Result) wasMarked() bool {
	return slices.ContainsFunc(r.Checks, func(c report.Check) bool { return c.Name != report.Compiles && c.Status != report.Untested })
}

func (r Result) score() string {
	if !r.wasMarked() {
		return "not marked"
	}
	return fmt.Sprintf("%d of %d", len(r.With(report.Pass)), len(r.Checks))
}

// grade returns the grade as text, or "" if there is none.
func (r Result) grade() string {
	if r.Grade == nil {
		return ""
	}
	return decimal(*r.Grade)
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// untestedForOwnReason returns the untested checks, apart from those that are untested because another check did not
// pass.
func (r Result) untestedForOwnReason() []report.Check {
	return lists.Filter(r.With(report.Untested), func(c report.Check) bool { return c.DependsOn == "" })
}

// PrintJSON prints a line for each result.
func (rs Results) PrintJSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, r := range rs.All {
		line, err := json.Marshal(r.Report)
		if rs.IsClass {
			line, err = json.Marshal(r)
		}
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

// MachineFaults returns a line for each different problem with this machine, with the number of programs that it left
// untested.
func (rs Results) MachineFaults() (lines []string) {
	counts := map[string]int{}
	for _, r := range rs.All {
		if at := slices.IndexFunc(r.Checks, func(c report.Check) bool { return c.Machine }); at >= 0 {
			counts[r.Checks[at].Reason]++
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		lines = append(lines, fmt.Sprintf("A problem with this machine left %s untested: %s", words.Count(counts[reason], "program"), reason))
	}
	return lines
}
