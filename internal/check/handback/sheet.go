package handback

// This file reads the mark sheet, as the teacher has left it.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/check/handin"
	"bombs/internal/check/marks"
	"bombs/internal/words"
)

// A work is a row of the sheet. It is one student's, or for a group assignment one group's.
type work struct {
	row
	name, id string
	origin   handin.Origin
	grade    *float64 // nil if there is none yet
	outOf    float64
	earned   float64 // the grade as a fraction of outOf
	entry    string  // its file or folder in the download
	page     string  // the text of its feedback, or ""
}

func (w *work) String() string { return withID(w.name, w.id) }

type sheet struct {
	*table
	columns  map[string]int
	platform handin.Platform
	details  marks.Details

	works []*work // the rows that came from the download
	added []*work // the rows that the teacher added, with an id
	own   []*work // the teacher's other rows that have a name and a grade, such as an average

	byID    map[string]*work   // works, by id
	byName  map[string][]*work // works, by name
	garbled []*work            // the works whose names may be garbled
}

func (s *sheet) cell(r row, column string) string {
	return strings.TrimSpace(r.cells[s.columns[column]])
}

func readSheet(folder, gradebook string) (*sheet, error) {
	entries, _ := os.ReadDir(folder) // openSheet says what is wrong with a folder
	if err := checkIsNewest(folder, entries, gradebook); err != nil {
		return nil, err
	}
	s, err := openSheet(filepath.Join(folder, handin.SheetName))
	if err != nil {
		return nil, err
	}
	if err := readJSON(filepath.Join(folder, marks.DetailsName), &s.details); err != nil {
		return nil, err
	}
	var sheetRows []handin.SheetRow
	for _, r := range s.rows {
		sheetRows = append(sheetRows, handin.SheetRow{Entry: s.cell(r, "program"), ID: s.cell(r, "id")})
	}
	var origins []handin.Origin
	s.platform, origins = handin.Origins(sheetRows)
	for at, r := range s.rows {
		w := &work{row: r, name: s.cell(r, "student"), id: s.cell(r, "id"), entry: s.cell(r, "program"), origin: origins[at]}
		if err := s.add(w); err != nil {
			return nil, err
		}
	}
	if err := findPages(folder, entries, slices.Concat(s.works, s.added)); err != nil {
		return nil, err
	}
	for _, w := range s.works {
		if isGarbled(w.name) {
			s.garbled = append(s.garbled, w)
		} else if w.origin.IsNamed {
			s.byName[tidy(w.name)] = append(s.byName[tidy(w.name)], w)
		}
	}
	return s, nil
}

// copyOfSheet matches the names under which a spreadsheet offers to save the sheet. It leaves out lock files, which
// start with a dot or a tilde.
var copyOfSheet = regexp.MustCompile(`(?i)^([^.~].*)?marks.*\.(csv|tsv|xls[xmb]?|f?ods|numbers)$`)

// checkIsNewest refuses a folder in which the teacher's latest edits went to another file.
func checkIsNewest(folder string, entries []os.DirEntry, gradebook string) error {
	sheet, err := os.Stat(filepath.Join(folder, handin.SheetName))
	if err != nil {
		return nil
	}
	book, _ := os.Stat(gradebook)
	for _, entry := range entries {
		if !copyOfSheet.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if other, err := os.Stat(path); err == nil && other.ModTime().After(sheet.ModTime()) && !os.SameFile(other, book) {
			return fmt.Errorf("%s is newer than %s, which is the only file of marks that is read; "+
				"save it as %[2]s, in CSV format, or move it out of the folder",
				path, handin.SheetName)
		}
	}
	return nil
}

func openSheet(path string) (*sheet, error) {
	t, err := readTable(path, func(cells []string, _ bool) bool { // sorting may have moved the heading
		return columnsNamed(cells, "id") != nil && columnsNamed(cells, "program") != nil
	})
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		return nil, fmt.Errorf("%s has no columns called id and program; put their headings back, and save it as CSV", path)
	case columnsNamed(t.heading, "grade") == nil && columnsNamed(t.heading, "out_of") == nil:
		return nil, fmt.Errorf("%s has no grades, because an earlier version made it; "+
			"mark the class again, with check --class and a new --out folder", path)
	}
	s := &sheet{table: t, columns: map[string]int{}, byID: map[string]*work{}, byName: map[string][]*work{}}
	for _, name := range []string{"student", "id", "program", "grade", "out_of"} {
		places := columnsNamed(t.heading, name)
		if len(places) != 1 {
			return nil, fmt.Errorf("%s must have one column called %s, but has %d; correct its headings", path, name, len(places))
		}
		s.columns[name] = places[0]
	}
	return s, nil
}

func (s *sheet) add(w *work) error {
	isAdded := !w.origin.IsNamed && w.id != "" && s.platform != handin.NoPlatform
	twin := s.byID[w.id]
	switch {
	case w.id == "" && w.entry == "":
		if w.name != "" && s.cell(w.row, "grade") != "" {
			s.own = append(s.own, w)
		}
		return nil
	case isAdded:
		s.added = append(s.added, w)
		return s.readGrade(w)
	case w.origin.IsNamed && w.origin.ID != w.id:
		return s.fail(w.row, fmt.Sprintf("the id %s is not the one in its program column; put it back, and sort only whole rows. "+
			"If you added this row, leave its program empty", words.Quote(w.id)))
	case twin != nil:
		return s.fail(w.row, fmt.Sprintf("row %d has the same id; keep one of them", twin.number))
	case w.origin.IsNamed:
		w.name = w.origin.Student
	}
	s.works = append(s.works, w)
	if w.id != "" {
		s.byID[w.id] = w
	}
	return s.readGrade(w)
}

func (s *sheet) readGrade(w *work) error {
	typed, highest := s.cell(w.row, "grade"), s.cell(w.row, "out_of")
	if highest == "" && !w.origin.IsNamed {
		highest = s.usualOutOf()
	}
	grade, isNumber := numberIn(typed)
	w.outOf, _ = numberIn(highest)
	switch {
	case w.outOf <= 0:
		return s.fail(w.row, fmt.Sprintf("out_of is %s, which is not a number above 0; put the highest grade there", words.Quote(highest)))
	case typed == "":
	case !isNumber:
		return s.fail(w.row, fmt.Sprintf("the grade %s is not a number; type one such as 12.5 or 12,5, or leave it empty",
			words.Quote(typed)))
	case grade < 0 || grade > w.outOf:
		return s.fail(w.row, fmt.Sprintf("the grade %s is out of range; type one from 0 to %s", words.Clip(typed), words.Clip(highest)))
	default:
		w.grade = new(max(grade, 0)) // -0 must not be written out
		w.earned = *w.grade / w.outOf
		// A grade that the teacher has not changed is scaled from its exact value, so that it is rounded only once.
		if exact, isKnown := s.details.Earned[w.id]; isKnown && w.origin.IsNamed && toHundredths(exact*w.outOf) == grade {
			w.earned = exact
		}
	}
	return nil
}

// usualOutOf returns the value in the column out_of, if every row that has one agrees. Otherwise it returns "".
func (s *sheet) usualOutOf() (usual string) {
	for _, r := range s.rows {
		switch highest := s.cell(r, "out_of"); {
		case usual == "":
			usual = highest
		case highest != "" && highest != usual:
			return ""
		}
	}
	return usual
}
