package marks

// This file prints results for people: a table for several programs, and a summary of a class.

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

// PrintText prints the full report if there is one program, and otherwise a table.
func (rs Results) PrintText(w io.Writer) error {
	text := ""
	switch {
	case rs.IsClass:
		text = rs.Heading() + "\n\n" + rs.table() + rs.summary()
	case len(rs.All) == 1:
		r := rs.All[0]
		text = r.checklist(words.Visible(r.Program), replay{forTheTeacher, rs.playCommand(r.Program)}) + r.gradeLine()
	default:
		total := fmt.Sprintf("%d of %d programs passed every check. Check one by itself to see its full report.", rs.passed(), len(rs.All))
		text = rs.table() + words.Lines(total, rs.byHand()) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

// label returns the name that a result is listed under. It adds the id if two students have the same name.
func (rs Results) label(r Result) string {
	if !rs.IsClass {
		return words.Visible(r.Program)
	}
	const longest = 40
	label := words.ClipTo(r.Student, longest)
	if slices.ContainsFunc(rs.All, func(other Result) bool { return other.Student == r.Student && other.Program != r.Program }) {
		label += " (" + words.ClipTo(cmp.Or(r.ID, r.Program), longest) + ")"
	}
	if r.Late {
		label += " (late)"
	}
	return label
}

func (rs Results) table() string {
	const gap = 2
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	first := "Program"
	if rs.IsClass {
		first = "Student"
	}
	fmt.Fprintln(out, first+"\tPassed\tFailed\tUntested\tGrade\tExercise\tFirst reason")
	for _, r := range rs.All {
		var failed []string
		for _, c := range r.With(report.Fail) {
			failed = append(failed, string(c.Name))
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%s\t%s\t%s\n", rs.label(r), r.score(), cmp.Or(strings.Join(failed, " "), "-"),
			len(r.With(report.Untested)), r.gradeCell(), cmp.Or(r.Exercise.Title(), "-"), cmp.Or(r.firstReason(), r.Note, "-"))
	}
	out.Flush()
	return text.String() + "\n"
}

func (r Result) gradeCell() string {
	if r.Grade == nil {
		return "-"
	}
	return r.grade() + "/" + decimal(r.OutOf)
}

// firstReason returns the reason of the first failed check. If none failed, it returns that of the first untested
// check, preferring one that does not blame another.
func (r Result) firstReason() string {
	for _, c := range slices.Concat(r.With(report.Fail), r.untestedForOwnReason(), r.With(report.Untested)) {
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
	lines = append(lines, rs.byHand())
	lines = append(lines, rs.SkippedFiles())
	return words.Lines(lines...) + "\n"
}

// byHand returns the list of work that the teacher should look at, or "" if there is none.
func (rs Results) byHand() string {
	var lines []string
	for _, r := range rs.All {
		if why := r.whyByHand(); why != "" {
			lines = append(lines, "  "+rs.label(r)+": "+why)
		}
	}
	if lines == nil {
		return ""
	}
	return "Look at these by hand:\n" + words.Lines(lines...)
}

func (r Result) whyByHand() string {
	const manyBlocked = 3
	untested, blocked := r.untestedForOwnReason(), r.Blocked()
	switch {
	case len(untested) > 0 && untested[0].Machine:
		return "A problem with this machine stopped the marking."
	case len(untested) > 0:
		return untested[0].Reason
	case r.Grade == nil && !r.wasMarked():
		return "It does not compile, so it has no grade."
	case r.Grade == nil:
		return "It has no grade, because some of it could not be tested."
	case len(blocked) >= manyBlocked:
		return fmt.Sprintf("%s could not be tested, because it fails %s.", words.Count(len(blocked), "check"), r.blockers())
	case *r.Grade == 0:
		return strings.TrimSpace("Its grade is 0. " + r.firstReason() + " " + r.Note)
	}
	return r.Note
}

// Heading says what kind of download a class is, and how many students were found in it.
func (rs Results) Heading() string {
	return fmt.Sprintf("This is %s. It has %s.", rs.Layout, words.Count(len(rs.All), "student"))
}

// SkippedFiles returns a line that names the files which belong to no student, or "".
func (rs Results) SkippedFiles() string {
	if rs.Skipped == nil {
		return ""
	}
	return "These files were skipped, because they belong to no student: " + words.Visible(strings.Join(rs.Skipped, ", "))
}

// mostFailed returns a line that names the three checks that were failed most often, or "".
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
