package handback

// This file knows Moodle's grading worksheet, and the names that Moodle wants for feedback. The worksheet's headings
// may be in any language, so its columns are known mostly by their places and by what they hold.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/check/handin"
	"bombs/internal/check/marks"
	"bombs/internal/words"
)

func moodleSteps(grades, feedback string) string {
	return `To upload, open the assignment's list of submissions in Moodle, and do these in order:
  1. If anybody has been graded since you downloaded the worksheet, download a fresh one, and run this command again.
  2. Choose "Upload grading worksheet", and give it ` + grades + `. The next page lists the grades that Moodle will set.
     If some are missing, go back and tick "Allow updating records that have been modified more recently".
     Moodle may need that for a student who already has a grade, a comment or a file. It is safe only with a fresh worksheet.
  3. Choose "Upload feedback files in a zip", and give it ` + feedback + `.
  4. If the assignment has a marking workflow, set these students to "Released". Until then they see nothing.`
}

var participant = regexp.MustCompile(`^(.*?)\s*(\d+)\s*$`)

// A worksheet is a gradebook from Moodle, with a member for each row.
type worksheet struct {
	*table
	column    int // of the grades
	members   []*member
	anonymous string // the word that stands before each number, and in place of every name under blind marking
}

func planMoodle(s *sheet, book *table, columnName string) (*plan, error) {
	w, err := readWorksheet(book, columnName)
	if err != nil {
		return nil, err
	}
	confirmed, stranger := w.confirm(s)
	groupColumn, groups := w.findGroups(s)
	switch {
	case groups > confirmed || groups == confirmed && w.heading[groupColumn] == groupHeading:
		err = w.matchGroups(s, groupColumn)
	case stranger != nil:
		err = stranger
	default:
		w.matchNumbers(s)
	}
	grades := &gradesFile{start: marks.ByteOrderMark, separator: ',', top: [][]string{book.heading}, column: w.column}
	for at := range w.lastSafeColumn() + 1 {
		grades.columns = append(grades.columns, at)
	}
	const noPage = "Moodle takes no file for the default group. Attach the page by hand"
	return &plan{members: w.members, grades: grades, noPage: noPage, steps: moodleSteps}, err
}

func readWorksheet(book *table, columnName string) (*worksheet, error) {
	w := &worksheet{table: book}
	for _, r := range book.rows {
		identifier := participant.FindStringSubmatch(r.cells[0])
		if identifier == nil {
			return nil, book.fail(r, "it does not start with a participant's number; for a Moodle download, give its grading worksheet")
		}
		w.anonymous = identifier[1]
		w.members = append(w.members, &member{row: r, name: r.cells[1], id: identifier[2]})
	}
	var err error
	if w.column, err = findColumn(book, columnName); err != nil {
		return nil, err
	}
	highest := w.maximumIn(w.column + 1)
	if highest == 0 {
		return nil, w.whyNoPoints()
	}
	for _, m := range w.members {
		m.highest = highest
		m.had = strings.TrimSpace(m.cells[w.column])
		if isNo(m.cells[w.column+2:]) {
			m.hold = isLocked
		}
	}
	return w, nil
}

// maximumIn gives the number above 0 that a column has in every row, or else 0.
func (w *worksheet) maximumIn(column int) float64 {
	if column >= len(w.heading) || slices.ContainsFunc(w.rows, func(r row) bool { return r.cells[column] != w.rows[0].cells[column] }) {
		return 0
	}
	highest, _ := gradebookNumber(w.rows[0].cells[column])
	return max(highest, 0)
}

func (w *worksheet) whyNoPoints() error {
	hasPoints := slices.ContainsFunc(w.rows, func(r row) bool {
		_, isNumber := gradebookNumber(r.cells[min(w.column+1, len(w.heading)-1)])
		return isNumber
	})
	for at := range w.heading {
		hasPoints = hasPoints || w.maximumIn(at) > 0
	}
	if hasPoints {
		return fmt.Errorf("%s: the column %s is not a grade in points, with the same maximum in every row of the next; "+
			"name that one with --column, and give the file as it was downloaded", w.path, words.Quote(w.heading[w.column]))
	}
	return fmt.Errorf("%s has no maximum grade, because the assignment uses a scale or has no grade, and only points can be handed back; "+
		"set its type of grade to Point and download the worksheet again, or enter the grades in Moodle", w.path)
}

// noes is the word No in some of Moodle's languages. In any other, Moodle still skips a locked row by itself.
var noes = strings.Fields("No Nein Non Nee Nej Nei Nie Ne Nu Ez Não Hayır Όχι Нет Ні لا 否 아니오")

// isNo reads "Grade can be changed", given the cells after the maximum. A marking workflow puts a column before it.
func isNo(cells []string) bool {
	const mayBeIn = 2
	return slices.ContainsFunc(cells[:min(mayBeIn, len(cells))], func(cell string) bool { return slices.Contains(noes, cell) })
}

// A time of change has a year and a time of day, or is a dash.
var changeTime = regexp.MustCompile(`^(-|.{0,50}\pN{4}.{0,50}\pN[:.h] ?\pN\pN.{0,20})$`)

// lastSafeColumn is that of the time of the grade, which Moodle needs. The columns after it are the teacher's
// comments, and an upload would write over those.
func (w *worksheet) lastSafeColumn() int {
	last := len(w.heading) - 1
	for last > w.column+1 && slices.ContainsFunc(w.rows, func(r row) bool { return !changeTime.MatchString(r.cells[last]) }) {
		last--
	}
	return last
}

// confirm counts the works whose number belongs here to somebody of their name. Every assignment numbers its participants
// afresh, so it also gives an error for the first work whose number does not.
func (w *worksheet) confirm(s *sheet) (confirmed int, stranger error) {
	for _, m := range w.members {
		work := s.byID[m.id]
		if work == nil {
			continue
		}
		first, second := m.cells[1], m.cells[2]
		isTheirs := func(name string) bool { return endsAlike(work.name, name) }
		if slices.ContainsFunc([]string{w.anonymous, first, first + " " + second, second + " " + first}, isTheirs) {
			confirmed++
			continue
		}
		stranger = cmp.Or(stranger, w.fail(m.row, fmt.Sprintf(
			"number %s is %s here, but is %s in the sheet, so this is another assignment's worksheet; download this one's",
			m.id, words.Quote(m.name), words.Quote(work.name))))
	}
	return confirmed, stranger
}

func (w *worksheet) matchNumbers(s *sheet) {
	isBlind := slices.ContainsFunc(s.works, func(work *work) bool { return skeleton(work.name) == skeleton(w.anonymous) })
	for _, m := range w.members {
		if isBlind {
			m.name = w.anonymous
		}
		m.work = s.byID[m.id]
		m.pageName = moodlePage(m.name, m.id)
	}
}

// findGroups looks for the column of groups, and counts the works that it names. It stands just before the grade, unless
// the allocated marker is between them. Under a heading that is not English, it must name most of the works.
func (w *worksheet) findGroups(s *sheet) (column, named int) {
	for at := w.column - 1; at >= max(w.column-2, firstAfterStatus); at-- {
		works := map[*work]bool{}
		for _, m := range w.members {
			isOwnName := at < w.column-1 && m.cells[at] == m.name // a user name or an ID number can stand there too
			if !isOwnName {
				for _, work := range s.groupsCalled(m.cells[at]) {
					works[work] = true
				}
			}
		}
		isLikely := w.heading[at] == groupHeading || w.heading[at] != markerHeading && 2*len(works) > len(s.works)
		if isLikely && len(works) > named {
			column, named = at, len(works)
		}
	}
	return column, named
}

const groupHeading, markerHeading = "Group", "Marker"

// firstAfterStatus is the first column that can hold groups. It does so only if there is no column of names.
const firstAfterStatus = 2

func (s *sheet) groupsCalled(group string) (works []*work) {
	for _, name := range handin.MoodleGroupNames(group) {
		works = append(works, s.named(name)...)
	}
	slices.SortFunc(works, func(a, b *work) int { return a.number - b.number })
	return slices.Compact(works)
}

// matchGroups puts each page under its group's number. Moodle would take a member's own number for another group's.
func (w *worksheet) matchGroups(s *sheet, column int) error {
	spellings := map[*work]string{}
	for _, m := range w.members {
		if column == firstAfterStatus {
			m.name = w.anonymous
		}
		group := m.cells[column]
		works := s.groupsCalled(group)
		if works == nil {
			continue
		}
		m.work = works[0]
		if len(works) > 1 || cmp.Or(spellings[m.work], group) != group {
			return w.fail(m.row, fmt.Sprintf("two groups have names like %s; give them different letters or digits, "+
				"and download both files again",
				words.Quote(group)))
		}
		spellings[m.work] = group
		if m.work.id != "" {
			m.pageName = moodlePage(group, m.work.id)
		}
	}
	return nil
}

// moodlePage keeps only the words of a name, since Moodle goes by the number that follows the first underscore.
func moodlePage(name, id string) string {
	const longest = 50
	safe := []rune(strings.Join(wordsOf(name), " "))
	return cmp.Or(string(safe[:min(len(safe), longest)]), "Participant") + "_" + id + "_assignsubmission_file_feedback.txt"
}
