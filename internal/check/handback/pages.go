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

// A page's name ends in the id, and then in a count if another differed from it only in letter case.
var pageFile = regexp.MustCompile(`^(.*)_([A-Za-z0-9]+)(?:-\d+)?\.txt$`)

// findPages leaves a work without a page rather than choose between two.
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
		if w.origin.IsNamed && own[0].id != "" { // no spreadsheet has spoilt this name
			w.name = own[0].student
		}
	}
	return nil
}

type page struct {
	stem        string // of the file's name, before the id
	student, id string // from the heading, or "" if the teacher has taken that out
	text        string
}

func readPage(folder, name string) (page, error) {
	path := filepath.Join(folder, name)
	data, err := os.ReadFile(path)
	if err != nil {
		return page{}, fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
	}
	p := page{stem: pageFile.FindStringSubmatch(name)[1], text: marks.Current(string(data))}
	p.student, p.id = marks.Addressee(p.text)
	return p, nil
}

// isFor goes by the name that the marker gives a page, so that a stray week_5.txt is nobody's.
func (p page) isFor(w *work) bool {
	switch {
	case strings.TrimSpace(p.text) == "":
		return false
	case p.id != "":
		return p.id == w.id && skeleton(marks.Stem(p.student)) == skeleton(p.stem)
	}
	return isSame(marks.Stem(w.name), p.stem)
}
