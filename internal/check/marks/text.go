package marks

// This file prints results for people: a checklist for one program, and a table for several.

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"bombs/internal/check"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// PrintText prints the checklist of a lone program, and otherwise a table.
func (rs Results) PrintText(w io.Writer) error {
	text := ""
	switch {
	case rs.IsClass:
		text = rs.table() + rs.summary()
	case len(rs.All) == 1:
		text = rs.All[0].checklist(words.Visible(rs.All[0].Program))
	default:
		text = rs.table() + fmt.Sprintf("%d of %d programs passed every check. Check one by itself to see all that it did.\n", rs.passed(), len(rs.All))
	}
	_, err := io.WriteString(w, text)
	return err
}

// checklist gives every verdict, and then what lies behind those that did not pass.
func (r Result) checklist(subject string) string {
	var out strings.Builder
	for _, c := range r.Checks {
		status := string(c.Status)
		if c.Status == report.Fail {
			status = strings.ToUpper(status)
		}
		fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("%-9s %-10s %s", status, c.Name, c.Reason)))
	}
	for _, c := range r.Checks {
		if c.Evidence != "" || c.Advice != "" {
			fmt.Fprintf(&out, "\n%s: %s\n", c.Name, c.Reason)
		}
		if c.Advice != "" {
			fmt.Fprintln(&out, "Likely cause:", c.Advice)
		}
		for line := range strings.Lines(c.Evidence) {
			fmt.Fprintln(&out, strings.TrimRight("    "+line, " \n"))
		}
	}
	closing := []string{r.Note}
	if r.Exercise != "" {
		closing = append(closing, "It was marked as "+r.Exercise.Title()+".")
	}
	closing = append(closing, fmt.Sprintf("%s passed %s checks.", subject, r.score()))
	if !r.Passed {
		closing = append(closing, fmt.Sprintf("Failed: %d. Untested: %d.", len(r.With(report.Fail)), len(r.With(report.Untested))))
	}
	if len(r.With(report.Untested)) > 0 {
		closing = append(closing, "An untested check is one that could not be made. It is not a failure.")
	}
	return out.String() + "\n" + words.Lines(closing...) + "\n"
}

// label tells a result from the others.
func (rs Results) label(r Result) string {
	if !rs.IsClass {
		return words.Visible(r.Program)
	}
	label := r.Student
	if slices.ContainsFunc(rs.All, func(other Result) bool { return other.Student == r.Student && other.Program != r.Program }) {
		label += " (" + cmp.Or(r.ID, r.Program) + ")"
	}
	if r.Late {
		label += " (late)"
	}
	return words.Visible(label)
}

func (rs Results) table() string {
	const gap = 2
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	first := "Program"
	if rs.IsClass {
		first = "Student"
	}
	fmt.Fprintln(out, first+"\tPassed\tFailed\tUntested\tExercise\tFirst reason")
	for _, r := range rs.All {
		var failed []string
		for _, c := range r.With(report.Fail) {
			failed = append(failed, string(c.Name))
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%s\t%s\n", rs.label(r), r.score(), cmp.Or(strings.Join(failed, " "), "-"),
			len(r.With(report.Untested)), cmp.Or(r.Exercise.Title(), "-"), cmp.Or(r.firstReason(), r.Note, "-"))
	}
	out.Flush()
	return text.String() + "\n"
}

// firstReason is that of the first failure, or else of the first untested check that has one of its own.
func (r Result) firstReason() string {
	for _, c := range slices.Concat(r.With(report.Fail), r.ownDoubts(), r.With(report.Untested)) {
		return c.Reason
	}
	return ""
}

func (rs Results) passed() (count int) {
	for _, r := range rs.All {
		if r.Passed {
			count++
		}
	}
	return count
}

func (rs Results) summary() string {
	lines := []string{fmt.Sprintf("%d of %s passed every check.", rs.passed(), words.Count(len(rs.All), "student")), rs.mostFailed()}
	var byHand []string
	for _, r := range rs.All {
		if doubts := r.ownDoubts(); len(doubts) > 0 && doubts[0].Machine {
			byHand = append(byHand, "  "+rs.label(r)+": A fault of this machine was in the way.")
		} else if len(doubts) > 0 {
			byHand = append(byHand, "  "+rs.label(r)+": "+doubts[0].Reason)
		} else if r.Note != "" {
			byHand = append(byHand, "  "+rs.label(r)+": "+r.Note)
		}
	}
	if byHand != nil {
		lines = append(lines, "Look at these by hand:", words.Lines(byHand...))
	}
	if rs.PassedOver != nil {
		lines = append(lines, "These files were not taken for any student's work: "+words.ClipTo(strings.Join(rs.PassedOver, ", "), longestList))
	}
	return words.Lines(lines...) + "\n"
}

const longestList = 500

// mostFailed names the checks that most students failed, or gives "".
func (rs Results) mostFailed() string {
	const most = 3
	failures := map[report.Name]int{}
	for _, r := range rs.All {
		for _, c := range r.With(report.Fail) {
			failures[c.Name]++
		}
	}
	names := check.Names()
	slices.SortStableFunc(names, func(a, b report.Name) int { return failures[b] - failures[a] })
	var worst []string
	for _, name := range names[:min(most, len(failures))] {
		worst = append(worst, fmt.Sprintf("%s (%s)", name, words.Count(failures[name], "student")))
	}
	if worst == nil {
		return ""
	}
	return "Failed most often: " + strings.Join(worst, ", ") + "."
}
