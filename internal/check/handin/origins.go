package handin

// This file reads the names of a download again, once they stand in a mark sheet, so that the marks can go back
// where the work came from.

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

// A Receipt is what a mark sheet keeps of a Work.
type Receipt struct{ Entry, ID string }

// An Origin is what the name of a work's entry says. It is zero if the platform gave no such name.
type Origin struct {
	Student string // or a group
	ID      string // it differs from the receipt's only if that has been changed
	File    string // Canvas's number for the entry, or "" if that is a typed text or a link
	IsNamed bool
}

// Origins finds the layout that gave some works their ids, and reads each entry by it.
func Origins(receipts []Receipt) (Platform, []Origin) {
	platform := NoPlatform
	best := make([]Origin, len(receipts))
	mostFits := 0
	for _, l := range layouts {
		if l.platform == NoPlatform {
			continue
		}
		origins, fits := l.origins(receipts)
		if fits > mostFits {
			platform, best, mostFits = l.platform, origins, fits
		}
	}
	return platform, best
}

// origins also scores how well the layout fits. A name that has another id counts for a little, so that a sheet
// whose only id has been changed is still known for what it is.
func (l layout) origins(receipts []Receipt) (origins []Origin, fits int) {
	origins = make([]Origin, len(receipts))
	for at, r := range receipts {
		readings := l.readings(r.Entry)
		if readings == nil {
			continue
		}
		chosen := slices.IndexFunc(readings, func(reading label) bool { return reading.id == r.ID })
		if chosen >= 0 {
			fits += len(receipts) + 1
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

// MoodleGroupNames gives the names that a group's work can have in a download. Moodle 4.5 escapes the name for HTML
// first, and older versions do not. Nothing else in a download tells a group from a student.
func MoodleGroupNames(group string) []string {
	return []string{
		notInAFileName.ReplaceAllString(groupEscapes.Replace(group), ""),
		notInAFileName.ReplaceAllString(strings.ReplaceAll(group, "_", " "), ""),
	}
}
