package handback

// This file tells the teacher what was handed back, what was not, and how to upload it.

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"bombs/internal/words"
)

func (p *plan) summary(s *sheet, upload string) string {
	return words.Lines(
		p.totals(),
		p.changes(isReplaced, "Replaced, as you asked", nil),
		p.kept(),
		p.changes(isExcused, "Excused (EX) or not assigned (N/A), so left out. To end an excusal, give --replace that student's id", nil),
		p.changes(isLocked, "Locked or overridden in the gradebook, so left out. "+
			"Unlock the grade there, and download the worksheet again", nil),
		p.list("No grade in the sheet yet, so left out until there is one", func(m *member) bool { return m.outcome == isUngraded }),
		p.list("In the gradebook but not in the sheet, so left out", func(m *member) bool { return m.outcome == isNotInSheet }),
		p.unused(s),
		p.withoutPages(),
		p.ending(upload),
	) + "\n"
}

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
	count := len(p.names(func(m *member) bool { return m.outcome == isKept }))
	if count == 0 {
		return ""
	}
	differs := func(m *member) bool {
		const rounding = 0.006
		had, isNumber := gradebookNumber(m.had)
		return m.work.grade != nil && (!isNumber || math.Abs(had-m.grade()) > rounding)
	}
	return words.Lines(
		fmt.Sprintf("Left out %s who already %s a grade.", words.Count(count, "student"), words.Pick(count, "has", "have")),
		p.changes(isKept, "These differ from the sheet. To hand back the sheet's grade, give --replace the id in the sheet", differs),
	)
}

// changes lists the members who have an outcome, with both of their grades. If wanted is not nil, it chooses among them.
func (p *plan) changes(o outcome, heading string, wanted func(*member) bool) string {
	var lines []string
	for _, m := range p.members {
		if m.outcome != o || wanted != nil && !wanted(m) {
			continue
		}
		who := m.String()
		if m.work.id != m.id {
			who += ", of " + m.work.String()
		}
		had := words.Clip(m.had)
		if n, isNumber := gradebookNumber(m.had); isNumber {
			had = plainNumber(n)
		} else if had == "" {
			had = "nothing"
		}
		form := "%s: %s in the gradebook, and %s from the sheet"
		if o == isReplaced {
			form = "%s: %s becomes %s"
		}
		lines = append(lines, fmt.Sprintf(form, who, had, plainNumber(m.grade())))
	}
	return listOf(heading, lines)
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
	return listOf("In the sheet but not in the gradebook, so nothing is handed back", names)
}

func (p *plan) withoutPages() string {
	held := p.heldPages()
	isDue := func(m *member) bool { return m.isHandedBack() && (m.work.origin.IsNamed || m.work.page != "") }
	isTaken := func(m *member) bool { return isDue(m) && m.pageName != "" }
	return words.Lines(
		p.list("No feedback, because "+p.noPage, func(m *member) bool { return isDue(m) && !isTaken(m) }),
		p.list("No feedback, because the folder has no page of theirs, or it is empty",
			func(m *member) bool { return isTaken(m) && m.work.page == "" }),
		p.list("No feedback, because their group's page would also reach a member who is left out. Attach it by hand",
			func(m *member) bool { return isTaken(m) && m.work.page != "" && held[m.pageName] }),
	)
}

func (p *plan) ending(upload string) string {
	if !slices.ContainsFunc(p.members, (*member).isHandedBack) {
		return "Nothing is new, so there is nothing to upload."
	}
	return p.steps(words.Visible(filepath.Join(upload, gradesName)), words.Visible(filepath.Join(upload, feedbackName)))
}

func (p *plan) names(wanted func(*member) bool) (names []string) {
	for _, m := range p.members {
		if wanted(m) {
			names = append(names, m.String())
		}
	}
	return names
}

func (p *plan) list(heading string, wanted func(*member) bool) string {
	return listOf(heading, p.names(wanted))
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
