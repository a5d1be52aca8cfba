package handback

// This test makes awkward classes, and uploads what is handed back to a model of each platform's importer.

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/check/marks"
	"bombs/internal/check/report"
)

// A pupil is what a platform knows of a student, and what the sheet says of their work.
type pupil struct {
	name, id, cell string
	group          int
	work           *marks.Result // or nil
	status, sent   string        // what Moodle says of the latest attempt
	isChanged      bool          // that attempt is not the one that was marked
	isRenamed      bool
}

type course struct {
	kind    string
	pupils  []*pupil
	works   []marks.Result
	markers int // how many columns of them
}

var (
	pupilNames = []string{"Kim Lee", "Kim Lee", "Lee", ". Onename", "Åsa O'Neil", "李 明", "=1+1", "Anna_Maria Müller, Jr.", "Team A"}
	// Each group's name, and what Moodle makes of it in a download.
	groupNames = [][2]string{{"Default group", "Default group"}, {"Team A", "Team A"}, {"R&D", "Ramp;D"}, {"Équipe_2", "Équipe 2"}, {"1", "1"}, {"C++", "C++"}, {"C#", "C#"}}
	cleaned    = strings.NewReplacer("'", "", "_", " ").Replace
)

func drawCourse(t *rapid.T) course {
	c := course{kind: rapid.SampledFrom([]string{"Moodle", "user names", "blind", "groups", "old groups", "Canvas"}).Draw(t, "kind")}
	c.markers = rapid.IntRange(0, 3).Draw(t, "markers")
	byEntry := map[string]*marks.Result{}
	for i, id := range rapid.SliceOfNDistinct(rapid.IntRange(1, 12), 1, 8, rapid.ID).Draw(t, "ids") {
		p := &pupil{name: rapid.SampledFrom(pupilNames).Draw(t, "name"), id: strconv.Itoa(id), group: rapid.IntRange(0, len(groupNames)-1).Draw(t, "group")}
		p.cell = rapid.SampledFrom([]string{"", "", "", "0", "18.00", "EX"}).Draw(t, "cell")
		c.pupils = append(c.pupils, p)
		r := c.resultFor(p)
		if _, isSettled := byEntry[r.Program]; !isSettled {
			byEntry[r.Program] = nil
			if i == 0 || rapid.Bool().Draw(t, "sent") {
				if rapid.IntRange(0, 4).Draw(t, "graded") > 0 {
					r.Grade = new(float64(5 * (i + 1)))
				}
				byEntry[r.Program] = &r
				c.works = append(c.works, r)
			}
		}
		p.work = byEntry[r.Program]
		p.status, p.sent = "Keine Abgabe", "-"
		if p.work != nil {
			p.status, p.sent = "Abgegeben", "Samstag, 2. Januar 2027, 07:00"
		}
	}
	return c
}

// change reopens or replaces some of the work, and renames at most one student, as may happen between two rounds.
func (c course) change(t *rapid.T) {
	if c.kind == "Canvas" { // its gradebook shows none of this
		return
	}
	for _, work := range c.works {
		event := rapid.SampledFrom([]string{"none", "none", "reopen", "replace"}).Draw(t, "event")
		for _, p := range c.pupils {
			if p.work == nil || p.work.Program != work.Program || event == "none" {
				continue
			}
			p.isChanged = true
			if event == "reopen" {
				p.status, p.cell = "Erneut geöffnet", ""
			} else {
				p.sent = "Samstag, 2. Januar 2027, 07:30"
			}
		}
	}
	if p := c.pupils[0]; c.kind == "Moodle" && len(c.works) > 1 && rapid.Bool().Draw(t, "rename") {
		p.name = "Another Name"
		p.isRenamed = true
	}
}

// resultFor names a student's work as the download would.
func (c course) resultFor(p *pupil) marks.Result {
	r := marks.Result{Student: cleaned(p.name), ID: p.id, Report: report.Report{OutOf: 100}}
	switch c.kind {
	case "user names":
		r.Student = "u" + p.id + " " + r.Student
	case "blind":
		r.Student = "Participant"
	case "groups":
		r.Student = groupNames[p.group][1]
		r.ID = strings.TrimPrefix(strconv.Itoa(p.group), "0")
	case "old groups":
		r.Student = groupNames[p.group][1] + "-" + r.Student
	case "Canvas":
		r.Student = "team_1"
		r.Program = fmt.Sprintf("team_1_%s_90%[1]s_bombs_attempt_2.c", p.id)
		return r
	}
	r.Program = strings.TrimSuffix(r.Student+"_"+r.ID, "_") + "_assignsubmission_file"
	return r
}

func (c course) gradebook() string {
	rows := [][]string{{"Student", "ID", "Section", "Grade (4)"}, {"Points Possible", "", "", "20"}}
	moodleRow := func(id, name, user, status, group, marker string, rest ...string) []string {
		cells := []string{id, name, user, status}
		if c.kind == "blind" {
			cells = []string{id, status}
		}
		if strings.HasSuffix(c.kind, "groups") {
			cells = append(cells, group)
		}
		for range c.markers {
			cells = append(cells, marker)
		}
		return append(cells, rest...)
	}
	if c.kind != "Canvas" {
		rows = [][]string{moodleRow("ID", "Name", "Anmeldename", "Zustand", "Gruppe", "Bewerter/in", "Grade", "Max", "Abgabe", "Geändert", "Kommentar")}
	}
	for _, p := range c.pupils {
		if c.kind == "Canvas" {
			rows = append(rows, []string{p.name, p.id, "A", p.cell})
		} else {
			rows = append(rows, moodleRow("Participant "+p.id, p.name, p.name, p.status+" -  - ", groupNames[p.group][0], c.pupils[0].name,
				p.cell, "20", p.sent, "-", "Old"))
		}
	}
	var out strings.Builder
	csv.NewWriter(&out).WriteAll(rows)
	return out.String()
}

// upload gives the cell that each student is sent, and the heading of each page that reaches them, by their id.
func (c course) upload(t *rapid.T, got result) (cells, pages map[string]string) {
	cells, pages = map[string]string{}, map[string]string{}
	rows, _ := csv.NewReader(strings.NewReader(got.grades)).ReadAll()
	column := slices.IndexFunc(rows[0], func(heading string) bool { return strings.HasPrefix(heading, "Grade") })
	if slices.Contains(rows[0], "Kommentar") {
		t.Fatal("the comments would be written over")
	}
	for _, row := range rows[1:] {
		id := strings.TrimPrefix(row[0], "Participant ")
		if c.kind == "Canvas" {
			id = row[1]
		}
		cells[id] = "sent " + row[column]
	}
	for name, text := range got.pages {
		number := regexp.MustCompile(`^[^_.][^_]*_(\d+)_`).FindStringSubmatch(name)[1]
		for _, p := range c.pupils {
			if c.kind == "groups" && number == strconv.Itoa(p.group) || c.kind != "groups" && number == p.id {
				pages[p.id] += strings.SplitN(text, "\n", 2)[0]
			}
		}
	}
	return cells, pages
}

func TestAGradeGoesOnlyToTheWorkThatWasMarked(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		c := drawCourse(t)
		folder := outer.TempDir()
		if err := (marks.Results{All: c.works}).Save(folder); err != nil {
			t.Fatal(err)
		}
		if rapid.Bool().Draw(t, "second round") {
			handBack(outer, folder, c.gradebook(), Request{})
			c.change(t)
		}
		first := c.works[0].ID
		if c.kind == "groups" && first != "" {
			first = groupPrefix + first
		}
		replace := rapid.SampledFrom([]string{"", "", everybody, first}).Draw(t, "replace")
		got := handBack(outer, folder, c.gradebook(), Request{Replace: replace})
		if got.err != nil {
			t.Fatalf("%v\n%s", got.err, c.gradebook())
		}
		isDue := func(p *pupil) bool {
			if p.work == nil || p.work.Grade == nil {
				return false
			}
			isExcused := c.kind == "Canvas" && p.cell == "EX"
			isNamed := replace != "" && strings.TrimPrefix(replace, groupPrefix) == p.work.ID
			return isNamed || !p.isRenamed && (p.cell == "" && !p.isChanged || replace == everybody && !isExcused)
		}
		cells, pages := c.upload(t, got)
		for _, p := range c.pupils {
			wantCell, wantPage := "", ""
			if isDue(p) {
				wantCell = fmt.Sprint("sent ", *p.work.Grade/5)
			}
			reachesOthers := slices.ContainsFunc(c.pupils, func(other *pupil) bool { return other.work == p.work && !isDue(other) })
			if !reachesOthers && p.work.ID != "" {
				wantPage = fmt.Sprintf("Feedback for %s (%s)", p.work.Student, p.work.ID)
			}
			if cells[p.id] != wantCell || pages[p.id] != wantPage {
				t.Fatalf("%s got %q and %q, want %q and %q\n%s%s", p.id, cells[p.id], pages[p.id], wantCell, wantPage, c.gradebook(), got.said)
			}
		}
	})
}
