package marks

// This file prints the full report on one program, for the teacher or for the student.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/check/report"
	"bombs/internal/words"
)

// checklist returns a line for every check, and then the details of those that did not pass. It shows no grade.
func (r Result) checklist(subject string, play replay) string {
	var out strings.Builder
	for _, c := range r.Checks {
		out.WriteString(verdictLine(c.Status, string(c.Name), cmp.Or(c.Reason, c.Allowance)))
		if c.Status != report.Fail || c.Parts == nil {
			continue
		}
		fmt.Fprintf(&out, "  This check has %d parts. Each has its own small test file, and those files are not shown.\n", len(c.Parts))
		for _, part := range c.Parts {
			out.WriteString("  " + verdictLine(part.Status, fmt.Sprintf("%-21s", part.Name), part.Reason))
		}
	}
	if len(r.Warnings) > 0 {
		out.WriteString("\nThese lines look wrong:\n")
	}
	for _, w := range r.Warnings {
		fmt.Fprintf(&out, "  %s, line %d: %s\n      %s\n", w.File, w.Line, w.Message, w.Source)
	}
	for _, c := range r.Checks {
		out.WriteString(details(c, play))
	}
	return out.String() + "\n" + r.closing(subject) + "\n"
}

func verdictLine(status report.Status, name, reason string) string {
	word := string(status)
	if status == report.Fail {
		word = strings.ToUpper(word)
	}
	return strings.TrimSpace(fmt.Sprintf("%-9s %-10s %s", word, name, reason)) + "\n"
}

// A replay is the command that runs a program as the marker did, with the words that introduce it.
type replay struct{ lead, command string }

const (
	forTheTeacher = "run"
	forAStudent   = "your teacher, or anybody who has installed this marker, can run this at a Linux terminal"
)

func details(c report.Check, play replay) string {
	if c.Evidence == "" && c.Advice == "" {
		return ""
	}
	text := fmt.Sprintf("\n%s: %s\n", c.Name, c.Reason)
	if c.Advice != "" {
		text += fmt.Sprintln("Likely cause:", c.Advice)
	}
	for line := range strings.Lines(c.Evidence) {
		text += strings.TrimRight("    "+line, " \n") + "\n"
	}
	if !c.Repeats {
		return text
	}
	aim, command := "To see it again,", play.command
	if c.File != "" {
		aim = "To see it again, save the file above as blasto1.txt in the current folder. Then"
	}
	if len(c.Typed) > 0 {
		command = `printf '%s\n' ` + shellWords(c.Typed...) + " | " + command
	}
	if c.Seed != 0 {
		command += fmt.Sprint(" --seed ", c.Seed)
	}
	return text + fmt.Sprintf("%s %s:\n  %s\n", aim, play.lead, command)
}

// notMarked does not say what the work earns, because the student gets the page beside whatever grade the teacher
// gives.
const notMarked = " was not marked automatically, for the reason above. The teacher decides its grade."

func (r Result) closing(subject string) string {
	lines := []string{r.Note}
	if !r.wasMarked() {
		return words.Lines(r.Note, subject+notMarked)
	}
	lines = append(lines, r.crashNote(), r.windowsNote(), "It was marked as the "+r.Exercise.Title()+" exercise.")
	lines = append(lines, fmt.Sprintf("%s passed %s checks.", subject, r.score()))
	if !r.Passed {
		lines = append(lines, fmt.Sprintf("Failed: %d. Untested: %d.", len(r.With(report.Fail)), len(r.With(report.Untested))))
	}
	blocked := len(r.Blocked())
	if blocked > 0 {
		others := words.Count(blocked, "other check")
		lines = append(lines, fmt.Sprintf("%s cannot be tested until you fix %s.", others, r.blockers()))
	}
	if len(r.With(report.Untested)) > blocked {
		lines = append(lines, "Untested means that the marker could not tell whether the check passes. It is not a failure.")
	}
	return words.Lines(lines...)
}

// crashNote explains the commonest crash in C, if a check mentions it. Otherwise it returns "".
func (r Result) crashNote() string {
	if !slices.ContainsFunc(r.Checks, func(c report.Check) bool { return strings.Contains(c.Reason, "(segmentation fault)") }) {
		return ""
	}
	return "A segmentation fault is a crash from using invalid memory, as after a bad array index, " +
		"a missing & in scanf, or a file that did not open."
}

// windowsNote returns "" unless the program made calls that behave differently on Linux.
func (r Result) windowsNote() string {
	if r.AsOnWindows == nil {
		return ""
	}
	return "The program was run as on Windows: " + strings.Join(r.AsOnWindows, "; ") + ". " +
		"You need not change this, but on Linux or macOS it may behave differently."
}

// blockers names the failed checks that kept other checks from being tested.
func (r Result) blockers() string {
	var names []string
	for _, c := range r.Checks {
		if slices.ContainsFunc(r.Checks, func(other report.Check) bool { return other.BlockedBy == c.Name }) {
			names = append(names, `"`+string(c.Name)+`"`)
		}
	}
	return words.Join(names, "and")
}

func (r Result) gradeLine() string {
	if r.Grade == nil {
		return "It has no grade, so look at it by hand.\n"
	}
	return fmt.Sprintf("Grade: %s out of %s.\n", r.grade(), decimal(r.OutOf))
}

// playCommand returns the shell command that runs a program as the marker did.
func (rs Results) playCommand(program string) string {
	if strings.HasPrefix(program, "-") {
		program = "./" + program
	}
	return shellWords(slices.Concat([]string{"bombs", "check"}, rs.Flags, []string{"--play", program})...)
}

var plainWord = regexp.MustCompile(`^[\w./=,-]+$`)

// shellWords joins words into a shell command, and quotes each that has a special character.
func shellWords(all ...string) string {
	var quoted []string
	for _, word := range all {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(words.Visible(word), "'", `'\''`) + "'"
		}
		quoted = append(quoted, word)
	}
	return strings.Join(quoted, " ")
}
