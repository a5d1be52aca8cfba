package handback

// This file finds the page of feedback that was written for each work.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"bombs/internal/check/marks"
	"bombs/internal/files/textfile"
)

// pageFile matches the file name of a page. It ends in the id, and then in a count if another page's name differed only
// in letter case.
var pageFile = regexp.MustCompile(`^(.*)_([A-Za-z0-9]+)(?:-\d+)?\.txt$`)

// findPages sets the page of each work. If two files could be its page, the work gets neither.
func findPages(folder string, entries []os.DirEntry, works []*work) error {
	byID := map[string][]string{}
	for _, entry := range entries {
		if match := pageFile.FindStringSubmatch(entry.Name()); match != nil && entry.Type().IsRegular() {
			byID[match[2]] = append(byID[match[2]], entry.Name())
		}
	}
	for _, w := range works {
		var own []page
		for _, name := range byID[w.id] {
			p, err := readPage(folder, name)
			if err != nil {
				return err
			}
			if p.isFor(w) {
				own = append(own, p)
			}
		}
		if len(own) != 1 {
			continue
		}
		w.page = own[0].text
		if w.origin.IsNamed && own[0].id != "" { // the page's heading cannot have been garbled by a spreadsheet
			w.name = own[0].student
		}
	}
	return nil
}

type page struct {
	stem        string // the part of the file's name before the id
	student, id string // from the heading, or "" if the teacher has taken that out
	text        string
}

func readPage(folder, name string) (page, error) {
	path := filepath.Join(folder, name)
	data, err := os.ReadFile(path)
	if err != nil {
		return page{}, fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
	}
	p := page{stem: pageFile.FindStringSubmatch(name)[1], text: marks.UpdateWording(string(data))}
	p.student, p.id = marks.Addressee(p.text)
	return p, nil
}

// isFor reports whether a file is a work's page. The name must match as well as the id, so that a stray week_5.txt is
// not sent to student 5.
func (p page) isFor(w *work) bool {
	switch {
	case strings.TrimSpace(p.text) == "":
		return false
	case p.id != "":
		return p.id == w.id && lettersAndDigits(marks.Stem(p.student)) == lettersAndDigits(p.stem)
	}
	return isSame(marks.Stem(w.name), p.stem)
}
