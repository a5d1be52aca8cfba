// Package handback turns a folder of marks into the two files that a teacher uploads to Moodle or Canvas: the grades,
// and a zip of feedback. A grade belongs to one attempt at one assignment. So a student who already has a grade, or
// whose submission is not the one that was marked, is left out and listed. If the gradebook may be for another
// assignment, nothing is written.
//
// The "sheet" is marks.csv, which the marker wrote and the teacher may have edited. The "gradebook" is the CSV file
// from the platform, which Moodle calls a grading worksheet. A "page" is one student's file of feedback. A "work" is a
// row of the sheet, and a "member" is a row of the gradebook.
package handback

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"bombs/internal/check/handin"
	"bombs/internal/check/marks"
	"bombs/internal/files/textfile"
)

// A Request is what the teacher asks for.
type Request struct {
	Folder    string // the folder of marks
	Gradebook string
	Column    string // the gradebook's column of grades
	Replace   string // the ids whose grades are to be replaced, with commas between them, or "all", or ""
}

// Write makes the file of grades and the zip of feedback. It puts them in the subfolder "upload" of the folder of
// marks, replacing any earlier ones. It returns a summary for the teacher.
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
	history, err := readHistory(r.Folder)
	if err != nil {
		return "", err
	}
	if err := p.findOtherWork(s, book, history); err != nil {
		return "", err
	}
	if err := p.decide(s, r.Replace); err != nil {
		return "", err
	}
	if err := history.save(); err != nil {
		return "", err
	}
	upload := filepath.Join(r.Folder, uploadName)
	if err := replace(upload, p.files()); err != nil {
		return "", fmt.Errorf("cannot write %s: %w", upload, textfile.Cause(err))
	}
	return p.summary(s, upload), nil
}

// readGradebook refuses a gradebook that is not UTF-8, because its names are written out again.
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
	case handin.Canvas, handin.CanvasQuiz:
		return planCanvas(s, book, columnName)
	case handin.AnonymousCanvas:
		return planAnonymous(s), nil
	}
	return nil, fmt.Errorf("%s has no student from a Moodle or Canvas download, "+
		"and only those can be handed back; copy its grades yourself", s.path)
}

// readJSON reads one of the folder's JSON files. If the file does not exist, the value stays as it is.
func readJSON[T any](path string, value *T) error {
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
	case json.Unmarshal(bytes.TrimPrefix(data, []byte(marks.ByteOrderMark)), value) != nil:
		return fmt.Errorf("%s is damaged; put back a copy, or delete it to go on without its checks for changed work", path)
	}
	return nil
}
