package handback

// This file reads Moodle's grading worksheet, and gives feedback files the names that Moodle expects. The worksheet's
// headings may be in any language, so most columns are recognised by their position and their contents.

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
  1. If anybody has submitted or been graded since you downloaded the worksheet, download a fresh one, and run this command again.
  2. If the assignment grants new attempts automatically, or until a pass, do step 4 before step 3, or the feedback will go to the
     new attempt. If that is a group assignment, type the grades in by hand in place of step 3, which would use up its attempts.
  3. Choose "Upload grading worksheet", and give it ` + grades + `. The next page lists the grades that Moodle will set.
     If some are missing, go back and tick "Allow updating records that have been modified more recently".
     Moodle may need that for a student who already has a grade, a comment or a file. It is safe only with a fresh worksheet.
  4. Choose "Upload feedback files in a zip", and give it ` + feedback + `.
  5. If the assignment has a marking workflow, set these students to "Released". Until then they see nothing.`
}

var participant = regexp.MustCompile(`^(.*?)\s*(\d+)\s*$`)

// A worksheet is a gradebook from Moodle, with a member for each row.
type worksheet struct {
	*table
	column               int // the index of the column of grades
	status, sent, graded int // the columns of the status and the two dates, or 0 if there is no such column
	members              []*member
	anonymous            string // the word before each id, such as "Participant". Blind marking shows it in place of names
}

func planMoodle(s *sheet, book *table, columnName string) (*plan, error) {
	w, err := readWorksheet(book, columnName)
	if err != nil {
		return nil, err
	}
	p := &plan{members: w.members, grades: w.gradesFile(), steps: moodleSteps, mayDropZeros: true,
		noPageReason: "Moodle takes no file for the default group"}
	sameName, otherName := w.compareNames(s)
	groupColumn, groups := w.findGroups(s)
	p.isByGroup = groups > sameName || groups == sameName && w.heading[groupColumn] == groupHeading
	switch {
	case p.isByGroup:
		return p, w.matchGroups(s, groupColumn)
	case len(otherName) > sameName:
		m := otherName[0]
		return nil, w.fail(m.row, fmt.Sprintf("number %s is %s here, but is %s in marks.csv, and most names differ like that, "+
			"so this is another assignment's worksheet; download this one's. If the names have changed, download the submissions again",
			m.id, words.Quote(m.name), words.Quote(s.byID[m.id].name)))
	}
	for _, m := range otherName {
		m.hasOtherName = true
	}
	w.matchNumbers(s)
	return p, nil
}

// gradesFile returns the format of the upload. It has only the name and the three columns that Moodle needs. Any other
// column could overwrite the teacher's comments, or hold a student's own text.
func (w *worksheet) gradesFile() *gradesFile {
	const identifier, name = 0, 1
	columns := []int{identifier}
	if w.status != name { // blind marking has no names
		columns = append(columns, name)
	}
	columns = append(columns, w.column)
	if w.graded > 0 {
		columns = append(columns, w.graded)
	}
	return &gradesFile{
		start: marks.ByteOrderMark, separator: ',', noBackslashes: true, top: [][]string{w.heading}, columns: columns, column: w.column,
	}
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
	w.findStatusAndDates()
	for _, m := range w.members {
		m.highest = highest
		m.existingGrade = strings.TrimSpace(m.cells[w.column])
		if isGradeLocked(m.cells[w.column+2:]) {
			m.restriction = isLocked
		}
		w.readSubmission(m)
	}
	return w, nil
}

// maximumIn returns the number in a column if it is the same in every row and above 0. Otherwise it returns 0.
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

// wordsForNo is the word No in some of Moodle's languages. In any other, Moodle still skips a locked row by itself.
var wordsForNo = strings.Fields("No Nein Non Nee Nej Nei Nie Ne Nu Ez Não Hayır Όχι Нет Ні لا 否 아니오")

// isGradeLocked reads the column "Grade can be changed", given the cells after the maximum grade. It is the first of
// them, or under a marking workflow the second.
func isGradeLocked(cells []string) bool {
	const mayBeIn = 2
	return slices.ContainsFunc(cells[:min(mayBeIn, len(cells))], func(cell string) bool { return slices.Contains(wordsForNo, cell) })
}

// dateCell matches a date in any language, by its year and time of day, or the dash that stands for no date.
var dateCell = regexp.MustCompile(`^(-|.{0,50}\pN{4}.{0,50}\pN[:.h] ?\pN\pN.{0,20})$`)

// remarkSeparator stands between a status and each remark on it, as in "Submitted for grading - Graded". From Moodle
// 4.5 it also ends every status.
const remarkSeparator = " - "

// findStatusAndDates finds the status before the grade. After the grade, the first column of dates is the submission's,
// and the last is the grade's.
func (w *worksheet) findStatusAndDates() {
	isInEveryRow := func(column int, fits func(string) bool) bool {
		return !slices.ContainsFunc(w.rows, func(r row) bool { return !fits(strings.TrimSpace(r.cells[column])) })
	}
	endsLikeAStatus := func(cell string) bool { return strings.HasSuffix(cell+" ", remarkSeparator) }
	for at := 1; at < w.column && w.status == 0; at++ {
		if strings.TrimSpace(w.heading[at]) == "Status" || isInEveryRow(at, endsLikeAStatus) {
			w.status = at
		}
	}
	for at := w.column + 2; at < len(w.heading); at++ {
		if isInEveryRow(at, dateCell.MatchString) {
			w.sent = cmp.Or(w.sent, w.graded)
			w.graded = at
		}
	}
}

func (w *worksheet) readSubmission(m *member) {
	status, remarks := "", ""
	if w.status > 0 {
		status, remarks, _ = strings.Cut(m.cells[w.status]+" ", remarkSeparator)
		m.submission.Status = strings.TrimSpace(status)
	}
	if w.sent == 0 {
		return
	}
	m.submission.Modified = strings.TrimSpace(m.cells[w.sent])
	sent, _ := readDate(m.cells[w.sent])
	graded, isRead := readDate(m.cells[w.graded])
	// The dates go only to the minute, but Moodle's own remark is exact.
	m.sentSince = m.existingGrade != "" && (isRead && sent.After(graded) || strings.Contains(remarks, "resubmitted"))
}

// compareNames looks at the members whose number is in the sheet. It counts those who have the same name there, and lists
// the others. Every assignment numbers its participants afresh.
func (w *worksheet) compareNames(s *sheet) (sameName int, otherName []*member) {
	for _, m := range w.members {
		work := s.byID[m.id]
		if work == nil {
			continue
		}
		first, second := m.cells[1], m.cells[2]
		isTheirs := func(name string) bool { return endsAlike(work.name, name) }
		if slices.ContainsFunc([]string{w.anonymous, first, first + " " + second, second + " " + first}, isTheirs) {
			sameName++
		} else {
			otherName = append(otherName, m)
		}
	}
	return sameName, otherName
}

func (w *worksheet) matchNumbers(s *sheet) {
	isBlind := slices.ContainsFunc(s.works, func(work *work) bool { return lettersAndDigits(work.name) == lettersAndDigits(w.anonymous) })
	for _, m := range w.members {
		if isBlind {
			m.name = w.anonymous
		}
		m.work = s.byID[m.id]
		m.pageName = moodlePage(m.name, m.id)
	}
}

// findGroups returns the column of group names, and how many works in the sheet it names. That column comes after the
// status, and only columns of markers can lie between it and the grade. If its heading is not "Group", it must name
// most of the works.
func (w *worksheet) findGroups(s *sheet) (column, named int) {
	for at := w.column - 1; at >= max(w.status+1, firstAfterStatus); at-- {
		works := map[*work]bool{}
		for _, m := range w.members {
			// Without a status column, the search reaches the columns that identify students. A cell that repeats the
			// student's own name is not a group.
			isOwnName := w.status == 0 && at < w.column-1 && m.cells[at] == m.name
			if !isOwnName {
				for _, work := range s.groupsCalled(m.cells[at]) {
					works[work] = true
				}
			}
		}
		isLikely := w.heading[at] == groupHeading || !strings.HasPrefix(w.heading[at], markerHeading) && 2*len(works) > len(s.works)
		if isLikely && len(works) > 0 && len(works) >= named {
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

// matchGroups gives each member the work of their group. The page is named with the group's number, because Moodle
// would read a member's own number as that of another group.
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
		m.group = group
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

// moodlePage returns the name of a page in the zip. It keeps only the words of the student's name, because Moodle reads
// the id from after the first underscore.
func moodlePage(name, id string) string {
	const longest = 50
	safe := []rune(strings.Join(wordsOf(name), " "))
	return cmp.Or(string(safe[:min(len(safe), longest)]), "Participant") + "_" + id + "_assignsubmission_file_" + pageName
}
