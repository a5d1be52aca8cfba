package handin

// This file parses the download's names again, from the "program" column of marks.csv. That tells handback which
// platform the work came from, and whose it is.

import (
	"regexp"
	"slices"
	"strings"
)

// A Platform is a kind of download that marks can be handed back to.
type Platform int

// The platforms.
const (
	NoPlatform Platform = iota
	Moodle
	Canvas
	CanvasQuiz
	AnonymousCanvas
)

// A SheetRow is the two cells of marks.csv that identify a Work.
type SheetRow struct{ Entry, ID string }

// An Origin is what the name of a work's file or folder says about it. It is the zero value if the name does not fit
// the layout.
type Origin struct {
	Student string // the name of the student or the group
	ID      string // it differs from the SheetRow's only if the teacher has edited that
	File    string // Canvas's number for the entry, or "" if that is a typed text or a link
	IsNamed bool
}

// Origins finds the layout that best fits the rows of a sheet. It returns that layout's platform, and the origin of
// each row.
func Origins(rows []SheetRow) (Platform, []Origin) {
	platform := NoPlatform
	best := make([]Origin, len(rows))
	mostFits := 0
	for _, l := range layouts {
		if l.platform == NoPlatform {
			continue
		}
		origins, fits := l.origins(rows)
		if fits > mostFits {
			platform, best, mostFits = l.platform, origins, fits
		}
	}
	return platform, best
}

// origins parses each row by this layout, and scores how well the layout fits. A name that fits but has a different id
// scores a little, so that a sheet is still recognised if its only id has been edited.
func (l layout) origins(rows []SheetRow) (origins []Origin, fits int) {
	origins = make([]Origin, len(rows))
	for at, r := range rows {
		readings := l.readings(r.Entry)
		if readings == nil {
			continue
		}
		chosen := slices.IndexFunc(readings, func(reading label) bool { return reading.id == r.ID })
		if chosen >= 0 {
			fits += len(rows) + 1
		} else if r.ID != "" {
			fits++
		}
		reading := readings[max(chosen, 0)]
		origins[at] = Origin{Student: reading.student, ID: reading.id, File: reading.number, IsNamed: true}
	}
	return origins, fits
}

var (
	groupEscapes   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "_", " ")
	notInAFileName = regexp.MustCompile("[[:cntrl:]&<>\"`|':\\\\/]")
)

// MoodleGroupNames returns the names that a group's work can have in a download. Moodle 4.5 escapes the name for HTML,
// and older versions do not. A download has no other way to tell a group from a student.
func MoodleGroupNames(group string) []string {
	return []string{
		notInAFileName.ReplaceAllString(groupEscapes.Replace(group), ""),
		notInAFileName.ReplaceAllString(strings.ReplaceAll(group, "_", " "), ""),
	}
}
