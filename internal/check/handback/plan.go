package handback

// This file decides who is handed back, once a platform has said whose each row of its gradebook is.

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
	name, id string
	had      string // what the cell of the grade holds
	highest  float64
	hold     outcome // isLocked or isExcused if the platform says so

	work     *work  // the row of the sheet that is theirs, or their group's, or nil
	pageName string // in the zip, or "" if the platform could not take it. The members of a group share one.
	outcome  outcome
}

func (m *member) String() string { return withID(m.name, m.id) }

// grade is the sheet's, scaled to the gradebook.
func (m *member) grade() float64 {
	const hundredths = 100
	return min(math.Round(*m.work.grade/m.work.outOf*m.highest*hundredths)/hundredths, m.highest)
}

// An outcome says why a member is handed back, or why not.
type outcome int

const (
	isNew outcome = iota
	isReplaced
	isNotInSheet
	isUngraded
	isKept
	isExcused
	isLocked
)

func (m *member) isHandedBack() bool { return m.outcome == isNew || m.outcome == isReplaced }

// A plan is what is to be written for one platform.
type plan struct {
	members []*member
	grades  *gradesFile // nil if the platform takes none
	noPage  string      // why the platform can take no page for some members
	steps   func(grades, feedback string) string
}

// check refuses a gradebook that is not this sheet's, and a row that the teacher has added for nobody in it.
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

const everybody = "all"

// decide gives each member an outcome. A cell that holds anything stays as it is, unless it is to be replaced.
func (p *plan) decide(s *sheet, replace string) error {
	named := map[string]bool{}
	for _, id := range strings.FieldsFunc(replace, func(c rune) bool { return c == ',' || c == ' ' }) {
		isInSheet := slices.ContainsFunc(slices.Concat(s.works, s.added), func(w *work) bool { return w.id == id })
		if !isInSheet && replace != everybody {
			return fmt.Errorf("%s has nobody with the id %s; give --replace ids from its id column, or the word all by itself",
				s.path, words.Quote(id))
		}
		named[id] = true
	}
	for _, m := range p.members {
		isNamed := m.work != nil && named[m.work.id]
		stays := m.had != "" && !isNamed && replace != everybody
		switch {
		case m.work == nil:
			m.outcome = isNotInSheet
		case p.grades == nil:
			m.outcome = isNew
		case m.work.grade == nil && !stays:
			m.outcome = isUngraded
		case m.work.grade != nil && m.hold == isExcused && !isNamed:
			m.outcome = isExcused
		case stays:
			m.outcome = isKept
		case m.hold == isLocked:
			m.outcome = isLocked
		case m.had != "":
			m.outcome = isReplaced
		}
	}
	return nil
}

// heldPages gives the names of the pages that would reach somebody who is left out, as a group's would.
func (p *plan) heldPages() map[string]bool {
	held := map[string]bool{}
	for _, m := range p.members {
		held[m.pageName] = held[m.pageName] || !m.isHandedBack()
	}
	return held
}

// pages gives the text of each page that is sent, by its name in the zip.
func (p *plan) pages() map[string]string {
	held := p.heldPages()
	pages := map[string]string{}
	for _, m := range p.members {
		if m.pageName != "" && !held[m.pageName] && m.work.page != "" {
			pages[m.pageName] = m.work.page
		}
	}
	return pages
}
