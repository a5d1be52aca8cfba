package handback

// This file reads the mark sheet, as the teacher has left it, and finds each student's feedback.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/check/handin"
	"bombs/internal/words"
)

// A student is a row of the sheet. For a group assignment, it is a group.
type student struct {
	row
	name, id, program string
	share             *float64 // of the highest grade, or nil if there is no grade yet
	feedback          string   // the name of its file, or ""
	isFound           bool     // in the gradebook
}

func (s *student) String() string {
	if s.id == "" {
		return words.Clip(s.name)
	}
	return words.Clip(s.name) + " (" + words.Clip(s.id) + ")"
}

// isCalled goes by the name of the feedback too, in case the sheet was saved in a code page that has spoilt a name.
func (s *student) isCalled(name string) bool {
	return skeleton(s.name) == skeleton(name) || s.feedback != "" && skeleton(s.fileStem()) == skeleton(name)
}

func (s *student) fileStem() string {
	return strings.TrimSuffix(strings.TrimSuffix(s.feedback, ".txt"), "_"+s.id)
}

type sheet struct {
	*table
	students []*student
	byID     map[string]*student
}

func readSheet(folder string) (*sheet, error) {
	path := filepath.Join(folder, handin.SheetName)
	t, err := readTable(path, func(cells []string, _ bool) bool { // sorting may have moved the heading
		return columnsNamed(cells, "id") != nil && columnsNamed(cells, "program") != nil
	})
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		return nil, fmt.Errorf("%s has no columns called id and program; put their headings back, and save it as CSV", path)
	case columnsNamed(t.heading, "grade") == nil && columnsNamed(t.heading, "out_of") == nil:
		return nil, fmt.Errorf("%s has no grades, because an earlier version made it; mark the class again, with check --class and a new --out folder", path)
	}
	at := map[string]int{}
	for _, name := range []string{"student", "id", "program", "grade", "out_of"} {
		places := columnsNamed(t.heading, name)
		if len(places) != 1 {
			return nil, fmt.Errorf("%s must have one column called %s, but has %d; mend its headings", path, name, len(places))
		}
		at[name] = places[0]
	}
	s := &sheet{table: t, byID: map[string]*student{}}
	for _, r := range t.rows {
		if err := s.add(r, func(name string) string { return strings.TrimSpace(r.cells[at[name]]) }); err != nil {
			return nil, err
		}
	}
	return s, s.findFeedback(folder)
}

// add passes over a row of the teacher's own, such as an average.
func (s *sheet) add(r row, cell func(name string) string) error {
	who := &student{row: r, name: cell("student"), id: cell("id"), program: cell("program")}
	grade, isNumber := numberIn(cell("grade"))
	outOf, hasOutOf := numberIn(cell("out_of"))
	switch {
	case who.id == "" && who.program == "":
		return nil
	case !who.idFits():
		return s.fail(r, fmt.Sprintf("the id %s is not the one in its program column; put it back, and sort only whole rows", words.Quote(who.id)))
	case who.id != "" && s.byID[who.id] != nil:
		return s.fail(r, fmt.Sprintf("row %d has the same id; keep one of them", s.byID[who.id].number))
	case !hasOutOf || outOf <= 0:
		return s.fail(r, fmt.Sprintf("out_of is %s, which is not a number above 0; put the highest grade there", words.Quote(cell("out_of"))))
	case cell("grade") == "":
	case !isNumber:
		return s.fail(r, fmt.Sprintf("the grade %s is not a number; type one such as 12.5 or 12,5, or leave it empty", words.Quote(cell("grade"))))
	case grade < 0 || grade > outOf:
		return s.fail(r, fmt.Sprintf("the grade %s is out of range; type one from 0 to %s", words.Clip(cell("grade")), words.Clip(cell("out_of"))))
	default:
		who.share = new(max(grade/outOf, 0))
	}
	s.students = append(s.students, who)
	s.byID[who.id] = who
	return nil
}

// idFits catches an id that a spreadsheet has rounded, or has sorted apart from its row.
func (s *student) idFits() bool {
	if match := numberedMoodleName.FindStringSubmatch(s.program); match != nil {
		return s.id == match[1]
	}
	return strings.Contains(s.program, s.id+"_") || strings.HasPrefix(s.program, s.id)
}

var (
	numberedMoodleName = regexp.MustCompile(`_(\d+)_assignsubmission_`)
	// A feedback file's name ends in the id, and then in a count if another differed from it only in letter case.
	feedbackName = regexp.MustCompile(`(?:_([A-Za-z0-9]+))?(?:-\d+)?\.txt$`)
)

// findFeedback goes by the id. It leaves a student without feedback rather than choose between two files.
func (s *sheet) findFeedback(folder string) error {
	entries, err := os.ReadDir(folder)
	byID := map[string][]string{}
	for _, entry := range entries {
		if match := feedbackName.FindStringSubmatch(entry.Name()); match != nil && entry.Type().IsRegular() {
			byID[match[1]] = append(byID[match[1]], entry.Name())
		}
	}
	plain := func(name string) string {
		return strings.Map(func(c rune) rune {
			if c > unicode.MaxASCII {
				return -1
			}
			return c
		}, skeleton(name))
	}
	for _, who := range s.students {
		files := byID[who.id]
		if len(files) > 1 || who.id == "" {
			files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return plain(file) != plain(who.name+who.id+"txt") })
		}
		if len(files) == 1 {
			who.feedback = files[0]
		}
	}
	return err
}
