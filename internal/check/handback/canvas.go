package handback

// This file knows Canvas's gradebook, and the names that Canvas wants for feedback.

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

// planAnonymous needs no gradebook, since Canvas takes no grades from a file for such an assignment.
func planAnonymous(s *sheet) *plan {
	p := &plan{noPageReason: noCanvasFile, steps: anonymousSteps}
	for _, w := range s.works {
		if w.origin.IsNamed {
			p.members = append(p.members, &member{name: w.name, id: w.id, work: w, pageName: canvasPage("anon", w)})
		}
	}
	return p
}

// planCanvas keeps only the students' columns and this assignment's, since any other would put old grades back.
// The file has no byte order mark, which Canvas refuses before some headings.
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
	if s.platform == handin.CanvasQuiz { // its files belong to the questions, and Canvas looks only among a submission's own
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
	m.had = strings.TrimSpace(cell)
	if strings.EqualFold(m.had, "EX") || strings.EqualFold(m.had, "N/A") {
		m.hold = isExcused
	}
	if w == nil {
		return
	}
	// Canvas takes the first two numbers that it finds for the student's and the file's, so the name is given none.
	name := string(slices.DeleteFunc([]rune(skeleton(w.name)), unicode.IsNumber))
	if name == "" || name == "anon" {
		name = "student"
	}
	m.work = w
	m.pageName = canvasPage(name, w)
}

// canvasPage needs the number of one of the student's files, whose name Canvas gives to the page. So the page must open
// under that name: it goes in a zip if the file is one, and is not sent if the file is a document such as a PDF.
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
