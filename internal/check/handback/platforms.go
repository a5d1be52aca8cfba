package handback

// This file knows each platform's gradebook, and the names that it wants for feedback.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/words"
)

// A member is a student's row of the gradebook.
type member struct {
	row
	name, id string
	highest  float64
	work     *student // the row of the sheet that is theirs, or their group's, or nil
	feedback string   // its name in the zip, or "" if the platform could not take it
}

// A plan is what is to be written for one platform.
type plan struct {
	members      []member
	columns      []int // of the gradebook, that are kept. With none, no grades are written.
	separator    rune
	decimalComma bool
	steps        string
}

const moodleSteps = `To upload, open the assignment's list of submissions in Moodle, and do these in order:
  1. Choose "Upload grading worksheet", and give it %s.
  2. Choose "Upload multiple feedback files in a zip", and give it %s.`

var (
	participant  = regexp.MustCompile(`^(.*?)(\d+)\s*$`)
	unsafeInName = regexp.MustCompile(`[^\pL\pM\pN]+`)
)

// planMoodle checks each name as well as each number, since every assignment numbers its participants afresh.
func planMoodle(s *sheet, book *table, column int) (*plan, error) {
	p := &plan{separator: ',', steps: moodleSteps}
	for at := range book.heading {
		p.columns = append(p.columns, at)
	}
	groups, err := groupsIn(s, book, column)
	if err != nil {
		return nil, err
	}
	for _, r := range book.rows {
		identifier := participant.FindStringSubmatch(r.cells[0])
		if identifier == nil {
			return nil, book.fail(r, "it does not start with a participant's number; for a Moodle download, give its grading worksheet")
		}
		m := member{row: r, name: r.cells[1], id: identifier[2], work: s.byID[identifier[2]]}
		if groups != nil {
			m.work = groups[r.number]
		} else if m.work != nil && m.work.isCalled(identifier[1]) { // the marking is blind
			m.name = strings.TrimSpace(identifier[1])
		} else if m.work != nil && !m.work.isCalled(m.name) {
			return nil, book.fail(r, fmt.Sprintf("number %s is %s here, but is %s in the sheet, so this is another assignment's worksheet; download this one's",
				m.id, words.Quote(m.name), words.Quote(m.work.name)))
		}
		_, isGrade := numberIn(cmp.Or(strings.TrimSpace(r.cells[column]), "0"))
		if column+1 < len(r.cells) && isGrade {
			m.highest, _ = numberIn(r.cells[column+1])
		}
		if m.highest <= 0 {
			return nil, book.fail(r, fmt.Sprintf("the column %s is not a grade in points, with its maximum in the next; name that one with --column", words.Quote(book.heading[column])))
		}
		// Moodle goes only by the number, which must follow the first underscore.
		safeName := []rune(strings.TrimSpace(unsafeInName.ReplaceAllString(m.name, " ")))
		m.feedback = fmt.Sprintf("%s_%s_assignsubmission_file_feedback.txt", cmp.Or(string(safeName[:min(len(safeName), longestName)]), "Participant"), m.id)
		p.members = append(p.members, m)
	}
	return p, nil
}

const longestName = 50

// groupsIn gives the group of each row, by its number, or nil if this is no group assignment. The column of the groups
// may be headed in any language, so it is known by their names.
func groupsIn(s *sheet, book *table, column int) (map[int]*student, error) {
	const afterTheName = 2
	named := map[string][]*student{}
	for _, who := range s.students {
		for _, name := range slices.Compact([]string{skeleton(who.name), cmp.Or(skeleton(who.fileStem()), skeleton(who.name))}) {
			named[name] = append(named[name], who)
		}
	}
	for at := column - 1; at >= afterTheName; at-- {
		groups := map[int]*student{}
		spellings := map[*student]string{}
		for _, r := range book.rows {
			found := named[skeleton(r.cells[at])]
			if found == nil || isBlank(r.cells[at:at+1]) {
				continue
			}
			if len(found) > 1 || cmp.Or(spellings[found[0]], r.cells[at]) != r.cells[at] {
				return nil, book.fail(r, fmt.Sprintf("two groups have names like %s; give them different letters or digits, and download both files again", words.Quote(r.cells[at])))
			}
			groups[r.number] = found[0]
			spellings[found[0]] = r.cells[at]
		}
		if len(groups) > 0 || strings.EqualFold(book.heading[at], "Group") {
			return groups, nil
		}
	}
	return nil, nil
}

const canvasSteps = `To upload, do these in Canvas:
  1. In Grades, choose "Import", and give it %s.
  2. On the assignment's page, choose "Re-Upload Submissions", and give it %s.`

const anonymousSteps = `The marking is anonymous, so the gradebook does not say who is who, and no grades were written.%.0s
Type them into SpeedGrader, or post the grades, download the submissions again and mark those.
To upload the feedback, choose "Re-Upload Submissions" on the assignment's page, and give it %s.`

var (
	assignmentHeading = regexp.MustCompile(`^(.*) \(\d+\)$`)
	anonymousFile     = regexp.MustCompile(`^(?:LATE_)?(anon_[A-Za-z0-9]{5})_(\d+)?`)
)

// planAnonymous needs no gradebook, since Canvas takes no grades from a file for such an assignment.
func planAnonymous(s *sheet) *plan {
	p := &plan{steps: anonymousSteps}
	for _, who := range s.students {
		m := member{name: who.name, id: who.id, work: who}
		if match := anonymousFile.FindStringSubmatch(who.program); match != nil && match[2] != "" {
			m.feedback = match[1] + "_" + match[2] + "_feedback.txt"
		}
		p.members = append(p.members, m)
	}
	return p
}

// planCanvas keeps only the students' columns and this assignment's, since any other would put old grades back.
func planCanvas(s *sheet, book *table, column int) (*plan, error) {
	p := &plan{separator: book.separator, steps: canvasSteps}
	id := slices.Index(book.heading, "ID")
	points := slices.IndexFunc(book.rows, func(r row) bool { return strings.Contains(r.cells[0], "Points Possible") })
	if id < 0 || points < 0 {
		return nil, errors.New(book.path + ` has no ID column or no "Points Possible" row; for a Canvas download, give the export of its gradebook`)
	}
	highest, _ := numberIn(book.rows[points].cells[column])
	if highest <= 0 || !assignmentHeading.MatchString(book.heading[column]) {
		return nil, book.fail(book.rows[points], fmt.Sprintf("the column %s is not an assignment with points; name one with --column", words.Quote(book.heading[column])))
	}
	p.decimalComma = strings.Contains(book.rows[points].cells[column], ",")
	for at := 0; !assignmentHeading.MatchString(book.heading[at]) && (at == 0 || book.heading[at-1] != "Section"); at++ {
		p.columns = append(p.columns, at)
	}
	p.columns = append(p.columns, column)
	for _, r := range book.rows {
		m := member{row: r, name: r.cells[0], id: strings.TrimSpace(r.cells[id]), highest: highest}
		if m.id == "" {
			continue
		}
		m.work = s.byID[m.id]
		if m.work != nil {
			m.feedback = canvasFeedback(m.work)
		}
		p.members = append(p.members, m)
	}
	return p, nil
}

var fileNumber = regexp.MustCompile(`^(?:question_\d+_)?(\d+)_`)

// canvasFeedback needs the number of one of the student's files. Canvas takes the first two numbers that it
// finds for the student's and the file's, so the name is given none.
func canvasFeedback(who *student) string {
	_, rest, isFound := strings.Cut(who.program, "_"+who.id+"_")
	if !isFound {
		_, rest, _ = strings.Cut(who.program, who.id+"_")
	}
	match := fileNumber.FindStringSubmatch(rest)
	if match == nil {
		return ""
	}
	name := slices.DeleteFunc([]rune(skeleton(who.fileStem())), unicode.IsNumber)
	if len(name) == 0 || string(name) == "anon" {
		name = []rune("student")
	}
	return fmt.Sprintf("%s_%s_%s_feedback.txt", string(name), who.id, match[1])
}
