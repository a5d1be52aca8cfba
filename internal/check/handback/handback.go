// Package handback turns a folder of marks into the two files that Moodle or Canvas takes back. Where it is in doubt
// whose a grade is, it writes nothing.
package handback

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"bombs/internal/check/marks"
	"bombs/internal/files/textfile"
	"bombs/internal/words"
)

const uploadName, gradesName, feedbackZipName = "upload", "grades.csv", "feedback.zip"

// Write replaces the upload folder inside a folder of marks. It gives a summary for the teacher.
func Write(folder, gradebook, columnName string) (summary string, err error) {
	s, err := readSheet(folder)
	if err != nil {
		return "", err
	}
	book, err := readGradebook(gradebook)
	if err != nil {
		return "", err
	}
	p, column, err := planFor(s, book, columnName)
	if err != nil {
		return "", err
	}
	if err := p.match(s, book); err != nil {
		return "", err
	}
	files := map[string][]byte{}
	if p.columns != nil {
		files[gradesName] = p.grades(book, column)
	}
	if files[feedbackZipName], err = p.feedback(folder); err != nil {
		return "", err
	}
	upload := filepath.Join(folder, uploadName)
	if err := replace(upload, files); err != nil {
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
		if text := strings.Join(r.cells, ""); !utf8.ValidString(text) || strings.ContainsRune(text, utf8.RuneError) {
			return nil, book.fail(r, "it is not in UTF-8; give the file as it was downloaded")
		}
	}
	return book, nil
}

var canvasFile = regexp.MustCompile(`\d_(\d+_|question_|(text|link)\.html)`)

// planFor tells the platform from the names that the students' files had.
func planFor(s *sheet, book *table, columnName string) (p *plan, column int, err error) {
	someAre := func(isFrom func(program string) bool) bool {
		return slices.ContainsFunc(s.students, func(who *student) bool { return isFrom(who.program) })
	}
	planner := planCanvas
	switch {
	case someAre(func(program string) bool { return strings.Contains(program, "_assignsubmission_") }):
		planner = planMoodle
	case someAre(anonymousFile.MatchString):
		return planAnonymous(s), 0, nil
	case !someAre(canvasFile.MatchString) || someAre(func(program string) bool { return strings.Contains(program, "_attempt_") }):
		return nil, 0, fmt.Errorf("%s has no student from a Moodle or Canvas download, and only those can be handed back; copy its grades yourself", s.path)
	}
	if column, err = findColumn(book, columnName); err != nil {
		return nil, 0, err
	}
	p, err = planner(s, book, column)
	return p, column, err
}

// findColumn also takes the name of a Canvas assignment without its number.
func findColumn(book *table, name string) (int, error) {
	var short, quoted []string
	for _, heading := range book.heading {
		short = append(short, assignmentHeading.ReplaceAllString(heading, "$1"))
		quoted = append(quoted, `"`+words.Visible(heading)+`"`)
	}
	places := columnsNamed(book.heading, name)
	if places == nil {
		places = columnsNamed(short, name)
	}
	if len(places) == 1 {
		return places[0], nil
	}
	return 0, fmt.Errorf("%s has %s column called %s; give --column one of %s", book.path, words.Pick(min(len(places), 1), "more than one", "no"),
		words.Quote(name), words.Join(quoted, "or"))
}

// match notes which of the sheet's students the gradebook has.
func (p *plan) match(s *sheet, book *table) error {
	rows := map[string]int{}
	for _, m := range p.members {
		if first, isTaken := rows[m.id]; isTaken {
			return book.fail(m.row, fmt.Sprintf("row %d has the same number; give the file as it was downloaded", first))
		}
		rows[m.id] = m.number
		if m.work != nil {
			m.work.isFound = true
		}
	}
	if !slices.ContainsFunc(s.students, func(who *student) bool { return who.isFound }) {
		return fmt.Errorf("no student of %s is in %s, so it is another assignment's gradebook; download this one's", s.path, book.path)
	}
	return nil
}

func (m member) hasGrade() bool { return m.work != nil && m.work.share != nil }

// A cell that starts like this could be taken for a formula. A lone dash and a number cannot.
var formula = regexp.MustCompile(`^\s*([=@]|[+-].*[^\d.,\s])|;[ "]*=`)

func (p *plan) grades(book *table, column int) []byte {
	const hundredths = 100
	for _, m := range p.members {
		if m.hasGrade() {
			grade := min(math.Round(*m.work.share*m.highest*hundredths)/hundredths, m.highest)
			m.cells[column] = strconv.FormatFloat(grade, 'f', -1, 64)
		}
		if m.hasGrade() && p.decimalComma {
			m.cells[column] = strings.Replace(m.cells[column], ".", ",", 1)
		}
	}
	out := bytes.NewBufferString(marks.ByteOrderMark)
	w := csv.NewWriter(out)
	w.Comma = p.separator
	for _, r := range slices.Concat([]row{{cells: book.heading}}, book.rows) {
		var cells []string
		for _, at := range p.columns {
			cell := r.cells[at]
			// The last column is the teacher's own comments, or the grades, and the platform would store any change to it.
			if formula.MatchString(cell) && at != p.columns[len(p.columns)-1] {
				cell = marks.AsText(cell)
			}
			cells = append(cells, cell)
		}
		w.Write(cells)
	}
	w.Flush()
	return out.Bytes()
}

func (m member) getsFeedback() bool {
	return m.work != nil && m.work.feedback != "" && m.feedback != ""
}

func (p *plan) feedback(folder string) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range p.members {
		if !m.getsFeedback() {
			continue
		}
		path := filepath.Join(folder, m.work.feedback)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
		}
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: m.feedback, Method: zip.Deflate, Modified: time.Now()})
		file.Write(text)
	}
	err := archive.Close()
	return out.Bytes(), err
}

// replace keeps the old folder until the new one is whole.
func replace(folder string, files map[string][]byte) error {
	fresh, err := os.MkdirTemp(filepath.Dir(folder), "._"+uploadName)
	if err != nil {
		return err
	}
	defer os.RemoveAll(fresh)
	made := filepath.Join(fresh, uploadName)
	err = os.Mkdir(made, 0o777)
	for name, data := range files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(made, name), data, 0o666))
	}
	if err != nil {
		return err
	}
	return cmp.Or(os.RemoveAll(folder), os.Rename(made, folder))
}

func (p *plan) summary(s *sheet, upload string) string {
	var filled, sent int
	var ungraded, notInSheet, notInBook, noFeedback []string
	for _, m := range p.members {
		who := (&student{name: m.name, id: m.id}).String()
		switch {
		case m.work == nil:
			notInSheet = append(notInSheet, who)
			continue
		case !m.hasGrade():
			ungraded = append(ungraded, who)
		case p.columns != nil:
			filled++
		}
		if m.getsFeedback() {
			sent++
		} else {
			noFeedback = append(noFeedback, who)
		}
	}
	for _, who := range s.students {
		if !who.isFound {
			notInBook = append(notInBook, who.String())
		}
	}
	return words.Lines(
		fmt.Sprintf("Filled in %s, and packed %s.", words.Count(filled, "grade"), words.Count(sent, "feedback file")),
		list("No grade yet, so the gradebook keeps what it had", ungraded),
		list("In the gradebook but not in the sheet, so it keeps what it had", notInSheet),
		list("In the sheet but not in the gradebook, so nothing is handed back", notInBook),
		list("No feedback, because its file is missing, or Canvas has no file of theirs to put it under", noFeedback),
		fmt.Sprintf(p.steps, words.Visible(filepath.Join(upload, gradesName)), words.Visible(filepath.Join(upload, feedbackZipName))),
	) + "\n"
}

func list(heading string, names []string) string {
	if names == nil {
		return ""
	}
	return heading + ":\n  " + strings.Join(names, "\n  ")
}
