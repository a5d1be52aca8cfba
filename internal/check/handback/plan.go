package handback

// This file decides whose grade and feedback are sent, once each row of the gradebook has been matched to a row of the
// sheet.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"bombs/internal/words"
)

// A member is a student's row of the gradebook.
type member struct {
	row
	name, id      string
	existingGrade string  // what the gradebook has for a grade already, or ""
	highest       float64 // the gradebook's maximum grade
	restriction   outcome // isLocked or isExcused if the platform says so

	// Only Moodle says these.
	submission   submission
	sentSince    bool   // the submission is newer than existingGrade
	group        string // the name of the member's group, or ""
	hasOtherName bool   // the download has this member's number under another name

	work      *work  // the row of the sheet that is theirs, or their group's, or nil
	otherWork string // how the gradebook shows that the submission is not the one that was marked, or ""
	pageName  string // the page's name in the zip, or "" if the platform cannot take it. A group shares one
	outcome   outcome
}

// String returns the member's name, with the id that --replace takes.
func (m *member) String() string {
	who := withID(m.name, m.id)
	switch {
	case m.group != "" && m.work.id != "":
		who = withID(m.name, "") + ", of " + withID(m.group, groupPrefix+m.work.id)
	case m.group != "":
		who = withID(m.name, studentPrefix+m.id) + ", of " + withID(m.group, "")
	}
	if m.isDraft() {
		who += ", whose work is a draft"
	}
	return who
}

// isDraft reports whether the submission is a draft. It works only for a worksheet in English.
func (m *member) isDraft() bool { return strings.HasPrefix(m.submission.Status, "Draft") }

// grade returns the grade from the sheet, scaled to the gradebook's maximum.
func (m *member) grade() float64 { return min(toHundredths(m.work.earned*m.highest), m.highest) }

func toHundredths(n float64) float64 {
	const hundredths = 100
	return math.Round(n*hundredths) / hundredths
}

// An outcome says why a member is handed back, or why not.
type outcome int

const (
	isNew outcome = iota
	isReplaced
	isNotInSheet
	isUngraded
	isKept        // the gradebook has a grade already
	isResubmitted // the gradebook has a grade, and the student has submitted again since
	isOtherWork
	isRenamed
	isExcused
	isLocked
)

func (m *member) isHandedBack() bool { return m.outcome == isNew || m.outcome == isReplaced }

// A plan is what is to be written for one platform.
type plan struct {
	members      []*member
	grades       *gradesFile // nil if the platform takes none
	noPageReason string      // why the platform can take no page for some members
	steps        func(grades, feedback string) string
	mayDropZeros bool // the platform may ignore an uploaded grade of 0

	isByGroup         bool // it is a Moodle group assignment
	isLaterRound      bool // some of the class has been handed back before
	hasUncheckedDates bool // some submission could not be compared with the time of the download
}

// check returns an error if the gradebook does not belong with the sheet, or if a row that the teacher added matches
// nobody in it. It also matches each added row to its member.
func (p *plan) check(s *sheet, book *table) error {
	byID := map[string]*member{}
	for _, m := range p.members {
		if first := byID[m.id]; first != nil {
			return book.fail(m.row, fmt.Sprintf("row %d has the same number; give the file as it was downloaded", first.number))
		}
		byID[m.id] = m
	}
	if !slices.ContainsFunc(p.members, func(m *member) bool { return m.work != nil }) {
		return fmt.Errorf("no student of %s is in %s, so it is another assignment's gradebook; download this one's", s.path, book.path)
	}
	for _, w := range s.added {
		m := byID[w.id]
		switch {
		case m == nil:
			return s.fail(w.row, fmt.Sprintf("it was added by hand, and the gradebook has nobody with the id %s; copy the id from there",
				words.Quote(w.id)))
		case !isSamePerson(w.name, m.name):
			return s.fail(w.row, fmt.Sprintf("it was added by hand for %s, but the gradebook gives its id to %s; "+
				"copy the name and the id from there",
				words.Quote(w.name), words.Quote(m.name)))
		case m.work != nil:
			return s.fail(w.row, fmt.Sprintf("it was added by hand, but %s already gets the grade in row %d; keep one of them",
				m, m.work.number))
		}
		m.work = w
	}
	for _, w := range s.own {
		if at := slices.IndexFunc(p.members, func(m *member) bool { return isSamePerson(w.name, m.name) }); at >= 0 {
			return s.fail(w.row, fmt.Sprintf("it was added by hand, and has no id; copy the id of %s from the gradebook", p.members[at]))
		}
	}
	return nil
}

// decide gives each member an outcome.
func (p *plan) decide(s *sheet, replace string) error {
	named, err := p.namedBy(s, replace)
	if err != nil {
		return err
	}
	for _, m := range p.members {
		switch {
		case m.work == nil:
			m.outcome = isNotInSheet
		case p.grades == nil:
			m.outcome = isNew
		default:
			m.outcome = m.decide(named[m], named[m] || replace == everybody)
		}
	}
	return nil
}

// decide returns one member's outcome. isNamed says that --replace has the member's id, and mayReplace that it has
// either that id or the word all.
func (m *member) decide(isNamed, mayReplace bool) outcome {
	hasGrade := m.work.grade != nil
	switch {
	case m.hasOtherName && !isNamed:
		return isRenamed
	case m.sentSince && !mayReplace:
		return isResubmitted
	case m.otherWork != "" && !mayReplace:
		return isOtherWork
	case m.restriction == isExcused && hasGrade && !isNamed:
		return isExcused
	case m.existingGrade != "" && !mayReplace:
		return isKept
	case !hasGrade:
		return isUngraded
	case m.restriction == isLocked:
		return isLocked
	case m.existingGrade != "":
		return isReplaced
	}
	return isNew
}

// withheldPages returns the names of the pages that must not be sent, because they would reach a member who is left
// out.
func (p *plan) withheldPages() map[string]bool {
	withheld := map[string]bool{}
	for _, m := range p.members {
		withheld[m.pageName] = withheld[m.pageName] || !m.isHandedBack()
	}
	return withheld
}

// pages returns the content of each page that is sent, by its name in the zip.
func (p *plan) pages() map[string]string {
	withheld := p.withheldPages()
	pages := map[string]string{}
	for _, m := range p.members {
		if m.pageName != "" && !withheld[m.pageName] && m.work.page != "" {
			pages[m.pageName] = m.work.page
			if isZip(m.pageName) {
				pages[m.pageName] = string(zipOf(map[string]string{pageName: m.work.page}))
			}
		}
	}
	return pages
}
