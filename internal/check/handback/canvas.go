package handback

// This file reads Canvas's gradebook, and gives feedback files the names that Canvas expects.

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/check/handin"
	"bombs/internal/words"
)

func canvasSteps(grades, feedback string) string {
	return `To upload, do these in Canvas:
  1. If anybody has been graded since you exported the gradebook, export a fresh one, and run this command again.
  2. In Grades, choose "Import", and give it ` + grades + `.
     In a complete/incomplete assignment, Canvas turns every grade above 0 into full marks.
     In a group assignment, it gives one member's grade to the whole group, unless members are graded individually.
  3. On the assignment's page, choose "Re-Upload Submissions", and give it ` + feedback + ".\n     " + canvasPageNote
}

func quizSteps(grades, feedback string) string {
	withoutFeedback, _, _ := strings.Cut(canvasSteps(grades, feedback), "\n  3.")
	return withoutFeedback
}

func anonymousSteps(_, feedback string) string {
	return `The marking is anonymous, so the gradebook does not say who is who, and no grades were written.
Type them into SpeedGrader, or post the grades, download the submissions again and mark those.
To upload the feedback, choose "Re-Upload Submissions" on the assignment's page, and give it ` + feedback + ".\n" + canvasPageNote
}

const canvasPageNote = "Tell the class that the feedback arrives as a comment, under the name of the file that they sent, " +
	"such as bombs.c. In a group assignment it reaches the whole group, even if members are graded individually."

const noCanvasFile = "Canvas gives feedback the name of one of the student's files, and these students sent no source file or zip"

var (
	assignmentHeading = regexp.MustCompile(`^(.*) \(\d+\)$`)
	// Canvas takes a column whose heading holds one of these for a total, and does not import it.
	totalHeading = regexp.MustCompile(`(Current|Final) (Score|Points|Grade)|Override (Score|Grade)`)
)

// planAnonymous makes the plan for an anonymous assignment. It has feedback only, since Canvas cannot import grades for
// one.
func planAnonymous(s *sheet) *plan {
	p := &plan{noPageReason: noCanvasFile, steps: anonymousSteps}
	for _, w := range s.works {
		if w.origin.IsNamed {
			p.members = append(p.members, &member{name: w.name, id: w.id, work: w, pageName: canvasPage("anon", w)})
		}
	}
	return p
}

// planCanvas makes the plan for Canvas. Its grades file has only the columns that identify students, and this
// assignment's, since any other would restore old grades. It has no byte order mark, which Canvas rejects before some
// headings.
func planCanvas(s *sheet, book *table, columnName string) (*plan, error) {
	id := slices.Index(book.heading, "ID")
	points := slices.IndexFunc(book.rows, func(r row) bool { return strings.Contains(r.cells[0], "Points Possible") })
	if id < 0 || points < 0 {
		return nil, errors.New(book.path + ` has no ID column or no "Points Possible" row; ` +
			`for a Canvas download, give the export of its gradebook`)
	}
	column, err := findColumn(book, columnName)
	if err != nil {
		return nil, err
	}
	possible := book.rows[points].cells[column]
	highest, _ := gradebookNumber(possible)
	if err := checkAssignment(book.heading[column], highest); err != nil {
		return nil, fmt.Errorf("%s: %w", book.path, err)
	}
	grades := &gradesFile{separator: book.separator, top: [][]string{book.heading}, column: column}
	grades.decimalComma = strings.LastIndex(possible, ",") > strings.LastIndex(possible, ".")
	for at := 0; !assignmentHeading.MatchString(book.heading[at]) && (at == 0 || book.heading[at-1] != "Section"); at++ {
		grades.columns = append(grades.columns, at)
	}
	grades.columns = append(grades.columns, column)
	p := &plan{grades: grades, noPageReason: noCanvasFile, steps: canvasSteps}
	for at, r := range book.rows {
		m := &member{row: r, name: strings.Join(r.cells[:id], ", "), id: strings.TrimSpace(r.cells[id]), highest: highest}
		if m.id != "" {
			p.members = append(p.members, m)
			m.fromCanvas(s.byID[m.id], r.cells[column])
		} else if at <= points {
			grades.top = append(grades.top, r.cells)
		}
	}
	if s.platform == handin.CanvasQuiz { // a quiz's files belong to its questions, and Canvas attaches feedback only to a submission's files
		p.noPageReason = "Canvas takes no feedback files for a quiz"
		p.steps = quizSteps
		for _, m := range p.members {
			m.pageName = ""
		}
	}
	return p, nil
}

func checkAssignment(heading string, highest float64) error {
	quoted := `"` + words.Visible(heading) + `"`
	switch {
	case !assignmentHeading.MatchString(heading):
		return fmt.Errorf("the column %s is not an assignment; name one with --column", quoted)
	case totalHeading.MatchString(heading):
		return fmt.Errorf("when it imports grades, Canvas drops a column whose heading holds %q, as %s does; "+
			"rename the assignment, and export the gradebook again", totalHeading.FindString(heading), quoted)
	case highest <= 0:
		return fmt.Errorf("the assignment %s is worth 0 points, so the grades cannot be scaled; "+
			"give it some points and export the gradebook again, or name another with --column", quoted)
	}
	return nil
}

func (m *member) fromCanvas(w *work, cell string) {
	m.existingGrade = strings.TrimSpace(cell)
	if strings.EqualFold(m.existingGrade, "EX") || strings.EqualFold(m.existingGrade, "N/A") {
		m.restriction = isExcused
	}
	if w == nil {
		return
	}
	// Canvas reads the first two numbers in a file name as the student's id and the file's id, so digits are removed
	// from the name.
	name := string(slices.DeleteFunc([]rune(lettersAndDigits(w.name)), unicode.IsNumber))
	if name == "" || name == "anon" {
		name = "student"
	}
	m.work = w
	m.pageName = canvasPage(name, w)
}

// canvasPage returns the name of a page in the zip, or "" if it cannot be sent. The name must hold the id of one of the
// student's files, and Canvas shows the page under that file's name. So the page is zipped if that file is a zip, and
// is not sent if it is a document such as a PDF.
func canvasPage(name string, w *work) string {
	extension := ".txt"
	switch {
	case w.origin.File == "":
		return ""
	case isZip(w.entry):
		extension = ".zip"
	case handin.IsDocument(w.entry) && !strings.EqualFold(path.Ext(w.entry), extension):
		return ""
	}
	return fmt.Sprintf("%s_%s_%s_feedback%s", name, w.id, w.origin.File, extension)
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }
