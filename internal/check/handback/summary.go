package handback

// This file tells the teacher what was handed back, what was not, and how to upload it.

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"bombs/internal/lists"
	"bombs/internal/words"
)

func (p *plan) summary(s *sheet, upload string) string {
	return words.Lines(p.totals(), p.handedBack(), p.leftOut(), p.unused(s), p.withoutPages(), p.ending(s, upload)) + "\n"
}

// handedBack names the members who are handed back, where the teacher may want to check them.
func (p *plan) handedBack() string {
	isZero := func(m *member) bool { return p.mayDropZeros && m.isHandedBack() && m.grade() == 0 }
	return words.Lines(
		p.list("Handed back", func(m *member) bool { return m.outcome == isNew && (p.isLaterRound || m.isDraft()) }),
		p.explain("Replaced, as you asked", has(isReplaced), func(m *member) string { return m.oldGrade() + " becomes " + m.newGrade() }),
		p.explain("Handed back as you asked, although the submission is not the one that was marked",
			func(m *member) bool { return m.isHandedBack() && m.otherWork != "" }, func(m *member) string { return m.otherWork }),
		p.list("Moodle 5.2 and later may skip a grade of 0, so check these by hand after the upload", isZero),
	)
}

const markAgain = "download the submissions again, and mark them with a new --out folder"

func (p *plan) leftOut() string {
	hasNoSubmission := func(m *member) bool { return m.submission.Modified == noDate }
	hasSubmission := func(m *member) bool { return m.submission.Modified != "" && !hasNoSubmission(m) }
	missing := func(heading string, wanted func(*member) bool) string {
		return p.list(heading, func(m *member) bool { return m.outcome == isNotInSheet && wanted(m) })
	}
	return words.Lines(
		p.kept(),
		p.explain("Changed since they were graded, so left out. To hand back the grade in marks.csv, give --replace the id shown",
			has(isResubmitted), (*member).describeResubmission),
		p.explain("A new attempt or changed work, which was not marked, so left out. To grade it, "+markAgain+
			". To hand back the grade in marks.csv anyway, give --replace the id shown",
			has(isOtherWork), func(m *member) string { return m.otherWork }),
		p.explain("The name has changed since the download, so left out. If it is the same student, give --replace the id shown",
			has(isRenamed), func(m *member) string { return "the download says " + withID(m.work.name, "") }),
		p.explain("Excused (EX) or not assigned (N/A), so left out. To end an excusal, give --replace the id shown",
			has(isExcused), (*member).bothGrades),
		p.explain("Locked or overridden in the gradebook, so left out. Unlock the grade there, and download the worksheet again",
			has(isLocked), (*member).bothGrades),
		p.list("No grade in marks.csv yet, so left out until there is one", has(isUngraded)),
		missing("Sent nothing, so left out", hasNoSubmission),
		missing("Not in marks.csv, although the worksheet has a submission or an open attempt. To grade it, "+markAgain, hasSubmission),
		missing("Sent nothing that is in marks.csv, so left out", func(m *member) bool { return m.submission.Modified == "" }),
	)
}

func has(o outcome) func(*member) bool { return func(m *member) bool { return m.outcome == o } }

func (p *plan) totals() string {
	filled := 0
	var scalings []string
	for _, m := range p.members {
		if p.grades == nil || !m.isHandedBack() {
			continue
		}
		filled++
		scaling := fmt.Sprintf("from %s to %s", plainNumber(m.work.outOf), plainNumber(m.highest))
		if m.work.outOf != m.highest && !slices.Contains(scalings, scaling) {
			scalings = append(scalings, scaling)
		}
	}
	text := fmt.Sprintf("Filled in %s, and packed %s.", words.Count(filled, "grade"), words.Count(len(p.pages()), "feedback file"))
	if scalings != nil {
		text += " The grades were scaled " + words.Join(scalings, "and") + "."
	}
	return text
}

func (p *plan) kept() string {
	count := len(lists.Filter(p.members, has(isKept)))
	if count == 0 {
		return ""
	}
	differs := func(m *member) bool {
		const rounding = 0.006
		had, isNumber := gradebookNumber(m.existingGrade)
		return m.outcome == isKept && m.work.grade != nil && (!isNumber || math.Abs(had-m.grade()) > rounding)
	}
	return words.Lines(
		fmt.Sprintf("Left out %s who already %s a grade.", words.Count(count, "student"), words.Pick(count, "has", "have")),
		p.explain("These differ from marks.csv. To hand back the grade in marks.csv, give --replace the id shown", differs, (*member).bothGrades),
	)
}

func (m *member) oldGrade() string {
	if n, isNumber := gradebookNumber(m.existingGrade); isNumber {
		return plainNumber(n)
	}
	return cmp.Or(words.Clip(m.existingGrade), "nothing")
}

func (m *member) newGrade() string {
	if m.work.grade == nil {
		return "no grade"
	}
	return plainNumber(m.grade())
}

func (m *member) bothGrades() string {
	return m.oldGrade() + " in the gradebook, and " + m.newGrade() + " from marks.csv"
}

func (m *member) describeResubmission() string {
	if m.otherWork != "" {
		return m.bothGrades() + ". The new work was not marked: " + markAgain
	}
	return m.bothGrades()
}

func (p *plan) unused(s *sheet) string {
	used := map[*work]bool{}
	for _, m := range p.members {
		used[m.work] = true
	}
	var names []string
	for _, w := range slices.Concat(s.works, s.own) {
		if !used[w] {
			names = append(names, w.String())
		}
	}
	return listOf("In marks.csv but not in the gradebook, so nothing is handed back", names)
}

func (p *plan) withoutPages() string {
	withheld := p.withheldPages()
	isDue := func(m *member) bool { return m.isHandedBack() && (m.work.origin.IsNamed || m.work.page != "") }
	isTaken := func(m *member) bool { return isDue(m) && m.pageName != "" }
	return words.Lines(
		p.list("No feedback, because "+p.noPageReason+". Attach the feedback file by hand", func(m *member) bool { return isDue(m) && !isTaken(m) }),
		p.list("No feedback, because their feedback file is missing or empty",
			func(m *member) bool { return isTaken(m) && m.work.page == "" }),
		p.list("No feedback, because their group's feedback file would also reach a member who is left out. Attach it by hand",
			func(m *member) bool { return isTaken(m) && m.work.page != "" && withheld[m.pageName] }),
	)
}

func (p *plan) ending(s *sheet, upload string) string {
	if !slices.ContainsFunc(p.members, (*member).isHandedBack) {
		return "Nothing is new, so there is nothing to upload."
	}
	steps := p.steps(words.Visible(filepath.Join(upload, gradesName)), words.Visible(filepath.Join(upload, feedbackName)))
	if !p.hasUncheckedDates {
		return steps
	}
	why := "the gradebook has no dates in English"
	if s.details.Downloaded.IsZero() {
		why = "this folder does not say when the download was made"
	}
	return steps + "\nIt was not checked whether anybody has sent new work since the download, because " + why + ". Check that before you upload."
}

// list names the members who are wanted, under a heading.
func (p *plan) list(heading string, wanted func(*member) bool) string {
	var lines []string
	for _, m := range lists.Filter(p.members, wanted) {
		lines = append(lines, m.String())
	}
	return listOf(heading, lines)
}

// explain is list, with some words about each member.
func (p *plan) explain(heading string, wanted func(*member) bool, about func(*member) string) string {
	var lines []string
	for _, m := range lists.Filter(p.members, wanted) {
		lines = append(lines, m.String()+": "+about(m))
	}
	return listOf(heading, lines)
}

func listOf(heading string, lines []string) string {
	if lines == nil {
		return ""
	}
	return heading + ":\n  " + strings.Join(lines, "\n  ")
}

func withID(name, id string) string {
	const longest = 40
	if id == "" {
		return words.ClipTo(name, longest)
	}
	return words.ClipTo(name, longest) + " (" + words.Clip(id) + ")"
}
