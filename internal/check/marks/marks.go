// Package marks prints the marker's reports, and saves them for a teacher to hand back. The name of a
// student or of a program is a stranger's text, as a program's output is.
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

// A Result is a report, and whose it is. Its JSON keys are released.
type Result struct {
	report.Report
	Student string `json:"student"`
	ID      string `json:"id"`
	Late    bool   `json:"late"`
}

// Results are those of one marking.
type Results struct {
	All        []Result
	IsClass    bool      // they go by student, and not by program
	Layout     string    // of the class's download, in words
	PassedOver []string  // the files of a class that are no student's
	Downloaded time.Time // when the class's download was last modified, or zero if this is no class
	Flags      []string  // those of the marking that it takes to play a program in the same way
}

// wasMarked reports whether any check of the exercise itself was made.
func (r Result) wasMarked() bool {
	return slices.ContainsFunc(r.Checks, func(c report.Check) bool { return c.Name != report.Compiles && c.Status != report.Untested })
}

func (r Result) score() string {
	if !r.wasMarked() {
		return "not marked"
	}
	return fmt.Sprintf("%d of %d", len(r.With(report.Pass)), len(r.Checks))
}

// grade is "" if there is none.
func (r Result) grade() string {
	if r.Grade == nil {
		return ""
	}
	return decimal(*r.Grade)
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// ownDoubts lists the untested checks that do not merely rest on another.
func (r Result) ownDoubts() []report.Check {
	return lists.Filter(r.With(report.Untested), func(c report.Check) bool { return c.RestsOn == "" })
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

// MachineFaults says once each what was wrong with this machine, and how many it kept from being marked.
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
