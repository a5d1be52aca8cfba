package handback

// This file finds the students whose submission in Moodle is not the one that was marked. Canvas's gradebook says
// nothing of submissions, so nobody is found there.

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bombs/internal/files/textfile"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// A submission is what Moodle's worksheet says of a student's latest attempt, in the teacher's language. A field is "" if
// the worksheet has no such column.
type submission struct {
	Status   string `json:"status"`   // such as "Reopened", without the remarks that follow it, such as "Graded"
	Modified string `json:"modified"` // a date, or noDate if nothing was sent
}

const noDate = "-"

func (s submission) String() string {
	const longest = 60
	return `"` + words.ClipTo(strings.Trim(s.Status+", "+s.Modified, ", "), longest+len(s.Status)) + `"`
}

// dateForms are those of Moodle's English languages.
var dateForms = []string{
	"Monday, 2 January 2006, 3:04 PM", "Monday, January 2, 2006, 3:04 PM", "Monday, 2 January 2006, 15:04", "Monday, January 2, 2006, 15:04",
}

// readDate takes a worksheet's date to be in this computer's time zone, since the worksheet names none.
func readDate(cell string) (date time.Time, isRead bool) {
	cell = strings.ToUpper(strings.Join(strings.Fields(cell), " "))
	for _, form := range dateForms {
		if date, err := time.ParseInLocation(form, cell, time.Local); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

const historyName = "handback.json"

// A history is each student's submission as it stood when a folder of marks was first handed back with that student in
// the worksheet. A later worksheet can be compared with it in any language.
type history struct {
	path  string
	byID  map[string]submission
	grown bool
}

func readHistory(folder string) (*history, error) {
	h := &history{path: filepath.Join(folder, historyName)}
	err := readJSON(h.path, &h.byID)
	if h.byID == nil {
		h.byID = map[string]submission{}
	}
	return h, err
}

// save writes the history, if it has grown. It writes a temporary file and renames it, so the file is never half
// written.
func (h *history) save() error {
	if !h.grown {
		return nil
	}
	data, _ := json.MarshalIndent(h.byID, "", "  ")
	temporary := h.path + ".new"
	defer os.Remove(temporary)
	err := os.WriteFile(temporary, append(data, '\n'), 0o666)
	if err == nil {
		err = os.Rename(temporary, h.path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", h.path, textfile.Cause(err))
	}
	return nil
}

// findOtherWork sets otherWork for each member whose submission has changed, and adds new members to the history. It
// refuses a worksheet whose submissions show that it is another assignment's.
func (p *plan) findOtherWork(s *sheet, book *table, h *history) error {
	marked := lists.Filter(p.members, func(m *member) bool { return m.work != nil && m.work.origin.IsNamed })
	if err := p.checkSameAssignment(marked, book, h); err != nil {
		return err
	}
	for _, m := range marked {
		first, isKnown := h.byID[m.id]
		if !isKnown && m.submission != (submission{}) {
			h.byID[m.id] = m.submission
			h.grown = true
		}
		sent, isRead := readDate(m.submission.Modified)
		switch {
		case m.submission.Modified == noDate:
			m.otherWork = "the worksheet says that nothing was sent"
		case m.submission.Status == "Reopened":
			m.otherWork = "a new attempt has been opened"
		case isKnown && first != m.submission:
			m.otherWork = fmt.Sprintf("it was %s, and is now %s", first, m.submission)
		case !isRead || s.details.Downloaded.IsZero():
			p.hasUncheckedDates = true
		case sent.After(s.details.Downloaded):
			const form = "15:04 on 2 January"
			m.otherWork = fmt.Sprintf("it was sent at %s, and the download was made at %s (%s)",
				sent.Format(form), s.details.Downloaded.Local().Format(form), sent.Format("MST"))
		}
		p.isLaterRound = p.isLaterRound || m.existingGrade != "" || isKnown && first != m.submission
	}
	return nil
}

// checkSameAssignment returns an error if the worksheet is for another assignment. Names and numbers cannot show that
// for groups, which keep theirs from one assignment to the next. One marked student with no submission is allowed,
// since that student may have withdrawn it.
func (p *plan) checkSameAssignment(marked []*member, book *table, h *history) error {
	const advice = "so it is another assignment's worksheet; download this one's"
	empty := lists.Filter(marked, func(m *member) bool { return m.submission.Modified == noDate })
	if len(empty) > 1 || len(empty) == 1 && p.isByGroup {
		return fmt.Errorf("%s says that %s sent nothing, such as %s, but the download has their work, %s. "+
			"If their submissions have been removed, delete their rows from marks.csv",
			book.path, words.Count(len(empty), "student"), empty[0], advice)
	}
	isKnown := func(m *member) bool { return h.byID[m.id] != submission{} }
	if p.isByGroup && len(h.byID) > 0 && !slices.ContainsFunc(p.members, isKnown) {
		return fmt.Errorf("%s has none of the participants that this folder was first handed back to, %s. "+
			"If the first worksheet was the wrong one, or was filtered to other groups, delete %s", book.path, advice, h.path)
	}
	return nil
}
