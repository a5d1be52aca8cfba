// Package handback turns a folder of marks into the two files that Moodle or Canvas takes back. They hold only what is
// new, so that an upload takes nothing away. Where it is in doubt whose a grade is, it writes nothing.
package handback

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"bombs/internal/check/handin"
	"bombs/internal/files/textfile"
)

// A Request is what the teacher asks for.
type Request struct {
	Folder    string // of marks
	Gradebook string
	Column    string // the gradebook's column of grades
	Replace   string // the ids whose grades are to be replaced, with commas between them, or "all", or ""
}

// Write replaces the upload folder inside a folder of marks. It gives a summary for the teacher.
func Write(r Request) (summary string, err error) {
	s, err := readSheet(r.Folder, r.Gradebook)
	if err != nil {
		return "", err
	}
	book, err := readGradebook(r.Gradebook)
	if err != nil {
		return "", err
	}
	p, err := planFor(s, book, r.Column)
	if err != nil {
		return "", err
	}
	if err := p.check(s, book); err != nil {
		return "", err
	}
	if err := p.decide(s, r.Replace); err != nil {
		return "", err
	}
	upload := filepath.Join(r.Folder, uploadName)
	if err := replace(upload, p.files()); err != nil {
		return "", fmt.Errorf("cannot write %s: %w", upload, textfile.Cause(err))
	}
	return p.summary(s, upload), nil
}

// readGradebook refuses one whose names may have been spoilt, since it is written out again.
func readGradebook(path string) (*table, error) {
	const fewestColumns = 4
	book, err := readTable(path, func(cells []string, isFirst bool) bool {
		return isFirst && len(cells) >= fewestColumns && !strings.ContainsAny(cells[0], separators)
	})
	switch {
	case err != nil:
		return nil, err
	case book == nil || len(book.rows) == 0:
		return nil, fmt.Errorf("%s is not a gradebook; give the CSV file from Moodle or Canvas, as it was downloaded", path)
	}
	for _, r := range append(book.rows, row{1, book.heading}) {
		if strings.ContainsRune(strings.Join(r.cells, ""), utf8.RuneError) {
			return nil, book.fail(r, "it is not in UTF-8; give the file as it was downloaded")
		}
	}
	return book, nil
}

func planFor(s *sheet, book *table, columnName string) (*plan, error) {
	switch s.platform {
	case handin.Moodle:
		return planMoodle(s, book, columnName)
	case handin.Canvas:
		return planCanvas(s, book, columnName)
	case handin.AnonymousCanvas:
		return planAnonymous(s), nil
	}
	return nil, fmt.Errorf("%s has no student from a Moodle or Canvas download, "+
		"and only those can be handed back; copy its grades yourself", s.path)
}
