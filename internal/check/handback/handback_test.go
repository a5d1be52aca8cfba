package handback

import (
	"archive/zip"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// files is the text of each file in a folder, by its name.
type files map[string]string

func (f files) saved(t *testing.T) (folder string) {
	folder = t.TempDir()
	for name, text := range f {
		testkit.WriteFile(t, filepath.Join(folder, name), text)
	}
	return folder
}

// A result is what one call left in the upload folder, and what it said.
type result struct {
	grades string
	pages  files
	said   string
	err    error
}

func handBack(t *testing.T, folder, gradebook string, r Request) (got result) {
	r.Folder = folder
	r.Gradebook = testkit.WriteFile(t, filepath.Join(t.TempDir(), "book.csv"), gradebook)
	r.Column = cmp.Or(r.Column, "Grade")
	got.said, got.err = Write(r)
	grades, _ := os.ReadFile(filepath.Join(folder, uploadName, gradesName))
	got.grades = string(grades)
	got.pages = files{}
	if archive, err := zip.OpenReader(filepath.Join(folder, uploadName, feedbackName)); err == nil {
		defer archive.Close()
		for _, entry := range archive.File {
			file, _ := entry.Open()
			text, _ := io.ReadAll(file)
			got.pages[entry.Name] = string(text)
		}
	}
	return got
}

func (r result) says(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.said, text) {
			t.Errorf("want %q, but got %v and:\n%s", text, r.err, r.said)
		}
	}
}

// holds checks the students' rows of the grades, by how each starts, and the names of the pages.
func (r result) holds(t *testing.T, rows []string, pages ...string) {
	t.Helper()
	got := slices.DeleteFunc(strings.Split(r.grades, "\n")[1:], func(line string) bool { return line == "" })
	if r.err != nil || !slices.EqualFunc(got, rows, strings.HasPrefix) {
		t.Errorf("got %v and the rows %q, want %q", r.err, got, rows)
	}
	if len(r.pages) != len(pages) || slices.ContainsFunc(pages, func(name string) bool { return r.pages[name] == "" }) {
		t.Errorf("got the pages %q, want %q", r.pages, pages)
	}
}

const (
	heading   = "student,id,program,grade,out_of\n"
	kim       = "Kim Lee,7,Kim Lee_7_assignsubmission_file,"
	kimsPage  = "Kim Lee_7_assignsubmission_file_bombs-marker-report.txt"
	firstBook = `Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 7,Kim Lee,Sent,,20.00,Yes,-,
Participant 6,Kim Lee,Sent,,20.00,Yes,-,Good start
Participant 9,Åsa O'Neil,Sent,,20.00,Yes,-,
Participant 4,Only Report,Sent,,20.00,Yes,-,
Participant 3,Nothing Sent,No,,20.00,Yes,-,
`
)

// releasedFolder unpacks a folder that a release wrote. Version 2 added the two JSON files.
func releasedFolder(t *testing.T, version string) string {
	archive, err := zip.OpenReader("testdata/marks-" + version + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	folder := t.TempDir()
	if err := os.CopyFS(folder, archive); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestAReleasedFolderGoesThroughTwoRounds(t *testing.T) {
	folder := releasedFolder(t, "v1")
	got := handBack(t, folder, firstBook, Request{})
	got.holds(t, []string{"Participant 7,Kim Lee,20,", "Participant 6,Kim Lee,16,", "Participant 9,Åsa O'Neil,16,"},
		kimsPage, "Kim Lee_6_assignsubmission_file_bombs-marker-report.txt", "Åsa O Neil_9_assignsubmission_file_bombs-marker-report.txt")
	got.says(t, "The grades were scaled from 100 to 20.", "until there is one:\n  Only Report (4)\n", "Allow updating records", "Released",
		"because this folder does not say when the download was made")
	if !strings.Contains(got.grades, ",Last modified (grade)\n") || strings.Contains(got.grades, "Good start") {
		t.Errorf("the comments would be written over:\n%s", got.grades)
	}

	// The teacher has raised one grade in Moodle, locked another, graded the report, and added a row.
	sheet := filepath.Join(folder, "marks.csv")
	lines := strings.Replace(testkit.ReadFile(t, sheet), ",,100\n", ",72.5,100\n", 1)
	columns := strings.Count(strings.SplitN(lines, "\n", 2)[0], ",")
	testkit.WriteFile(t, sheet, lines+"nothing sent,3"+strings.Repeat(",", columns-2)+"0,\n")
	secondBook := strings.NewReplacer("7,Kim Lee,Sent,,", "7,Kim Lee,Sent,20.00,", "6,Kim Lee,Sent,,", "6,Kim Lee,Sent,18.00,",
		"Neil,Sent,,20.00,Yes", "Neil,Sent,0.00,20.00,No").Replace(firstBook)
	got = handBack(t, folder, secondBook, Request{})
	const reportsPage = "Only Report_4_assignsubmission_file_bombs-marker-report.txt"
	late := []string{"Participant 4,Only Report,14.5,", "Participant 3,Nothing Sent,0,"}
	got.holds(t, late, reportsPage)
	got.says(t, "Left out 3 students who already have a grade.\n",
		"shown:\n  Kim Lee (6): 18 in the gradebook, and 16 from marks.csv\n  Åsa O'Neil (9): 0 in the gradebook, and 16 from marks.csv\nTo upload",
		"Handed back:\n  Only Report (4)\n  Nothing Sent (3)\n", "check these by hand after the upload:\n  Nothing Sent (3)\n")
	if page := got.pages[reportsPage]; strings.Contains(page, "handed in again") || !strings.Contains(page, "The teacher decides its grade") {
		t.Errorf("this is not true beside a grade:\n%s", page)
	}

	got = handBack(t, folder, secondBook, Request{Replace: "6, 9"})
	got.holds(t, append([]string{"Participant 6,Kim Lee,16,"}, late...), reportsPage, "Kim Lee_6_assignsubmission_file_bombs-marker-report.txt")
	got.says(t, "asked:\n  Kim Lee (6): 18 becomes 16\n", "Locked or overridden", "again:\n  Åsa O'Neil (9): 0 in")

	got = handBack(t, folder, strings.ReplaceAll(secondBook, ",,20.00", ",1,20.00"), Request{})
	got.holds(t, nil)
	got.says(t, "Nothing is new")
}

func TestAPageGoesOnlyToTheStudentThatItWasWrittenFor(t *testing.T) {
	const written = "Feedback for Kim Lee (7)\n\nWell done.\n"
	for name, c := range map[string]struct {
		pages files
		sent  string
	}{
		"a stray file":              {files{"week_7.txt": "Notes"}, ""},
		"a stray file beside it":    {files{"Kim Lee_7.txt": written, "a_7.txt": "Notes", "week_7.txt": "Notes"}, written},
		"with its heading cut":      {files{"Kim Lee_7.txt": "Mine"}, "Mine"},
		"another student's, copied": {files{"Kim Lee_7.txt": "Feedback for Kim Lee (6)\n"}, ""},
		"an empty one":              {files{"Kim Lee_7.txt": ""}, ""},
		"two that fit":              {files{"Kim Lee_7.txt": written, "Kim Lee_7-2.txt": written + "Or not.\n"}, ""},
	} {
		c.pages["marks.csv"] = heading + kim + "1,20"
		got := handBack(t, c.pages.saved(t), firstBook, Request{})
		if sent, isSent := got.pages[kimsPage]; sent != c.sent || isSent != (c.sent != "") || got.err != nil {
			t.Errorf("%s: got %q, %v", name, got.pages, got.err)
		}
		if c.sent == "" {
			got.says(t, "missing or empty:\n  Kim Lee (7)")
		}
	}
}

func TestCanvas(t *testing.T) {
	folder := files{
		"marks.csv": heading + "ash,1,ash_1_91_bombs_attempt_2.c,1,2\nbirch,2,birch_2_92_a.c,1,2\ncedar,3,cedar_3_93_a.c,2,2\n" +
			"elm,4,elm_4_94_a.c,2,2\nKim Lee,5,,0,\nAverage,,,1,",
		"ash_1.txt": "A", "birch_2.txt": "B", "cedar_3.txt": "C",
	}.saved(t)
	const book = "\uFEFF" + `LastName,FirstName,ID,Section,Notes,Bombs (4)
,,,,,Manual Posting
Points Possible,,,,,"1,000.00"
Ash,Ida,1,A,x,
Birch,Bo,2,A,,EX
Cedar,Cy,3,A,,0.00
Elm,Di,4,A,,N/A
Lee,Kim,5,A,,
Fir,Ed,6,A,,
`
	top := []string{",,,,Manual Posting", `Points Possible,,,,"1,000.00"`, "Ash,Ida,1,A,500"}
	got := handBack(t, folder, book, Request{Column: "Bombs"})
	got.holds(t, append(top, "Lee,Kim,5,A,0"), "ash_1_91_feedback.txt")
	got.says(t, "Birch, Bo (2): EX in", "Elm, Di (4): N/A in", "Cedar, Cy (3): 0 in", "handed back:\n  Average\n", "complete/incomplete")
	if !strings.HasPrefix(got.grades, "LastName,") {
		t.Errorf("Canvas would refuse %q", got.grades)
	}
	handBack(t, folder, book, Request{Column: "Bombs", Replace: "all"}).
		holds(t, append(top, "Cedar,Cy,3,A,1000", "Lee,Kim,5,A,0"), "ash_1_91_feedback.txt", "cedar_3_93_feedback.txt")
	handBack(t, folder, book, Request{Column: "Bombs", Replace: "2"}).
		holds(t, append(top, "Birch,Bo,2,A,500", "Lee,Kim,5,A,0"), "ash_1_91_feedback.txt", "birch_2_92_feedback.txt")
}

func TestCanvasGetsOnlyPagesThatWillOpenUnderTheNameOfTheStudentsFile(t *testing.T) {
	const book = "Student,ID,Section,Grade (4)\nPoints Possible,,,2\nAsh,1,A,\nBirch,2,A,\n"
	folder := files{"marks.csv": heading + "ash,1,ash_1_91_work.ZIP,1,2\nbirch,2,birch_2_92_a.pdf,1,2", "ash_1.txt": "Mine", "birch_2.txt": "B"}
	got := handBack(t, folder.saved(t), book, Request{})
	got.holds(t, []string{"Points", "Ash,1,A,1", "Birch,2,A,1"}, "ash_1_91_feedback.zip")
	got.says(t, "by hand:\n  Birch (2)\n", "under the name of the file that they sent", "reaches the whole group", "It was not checked")
	inner := got.pages["ash_1_91_feedback.zip"]
	archive, err := zip.NewReader(strings.NewReader(inner), int64(len(inner)))
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := fs.ReadFile(archive, pageName); string(text) != "Mine" {
		t.Errorf("the zip holds %q", text)
	}

	got = handBack(t, files{"marks.csv": heading + "ash,1,ash1_question_5_91_a.c,1,2", "ash_1.txt": "A"}.saved(t), book, Request{})
	got.holds(t, []string{"Points", "Ash,1,A,1"})
	got.says(t, "takes no feedback files for a quiz")
	if strings.Contains(got.said, "Re-Upload") {
		t.Errorf("got %s", got.said)
	}
}

func TestCommasInTheTextOfAGradebookAreNotTakenForItsSeparator(t *testing.T) {
	const book = "Student;ID;Section;Loops, lists, maps, files (3);Bombs (4)\nPoints Possible;;;5;1.001,00\nLee, Kim;7;A, B, C;;\n"
	handBack(t, files{"marks.csv": heading + "leekim,7,leekim_7_1_a.c,1,2"}.saved(t), book, Request{Column: "Bombs"}).
		holds(t, []string{"Points Possible;;;1.001,00", "Lee, Kim;7;A, B, C;500,5"})
}

func TestACommaBetweenThousandsIsNoDecimalComma(t *testing.T) {
	const book = "Student,ID,Section,Bombs (4)\nPoints Possible,,,\"1,001.00\"\nKim,7,A,\n"
	handBack(t, files{"marks.csv": heading + "leekim,7,leekim_7_1_a.c,1,2"}.saved(t), book, Request{Column: "Bombs"}).
		holds(t, []string{"Points Possible", "Kim,7,A,500.5"})
}

func TestANewerCopyOfTheSheetIsRefusedByName(t *testing.T) {
	for name, isRefused := range map[string]bool{
		"marks.xlsx": true, "marks.ods": true, "marks (1).csv": true, "Copy of Marks.csv": true, "~$marks.xlsx": false, "worksheet.csv": false,
	} {
		folder := files{"marks.csv": heading + kim + "1,20", name: ""}.saved(t)
		for _, age := range []time.Duration{time.Hour, -time.Hour} {
			os.Chtimes(filepath.Join(folder, name), time.Time{}, time.Now().Add(-age))
			err := handBack(t, folder, firstBook, Request{}).err
			if (err != nil) != (isRefused && age < 0) || err != nil && !strings.Contains(err.Error(), name+" is newer than marks.csv") {
				t.Errorf("%s, with an age of %v: got %v", name, age, err)
			}
		}
	}
}

func TestADoubtfulSheetOrGradebookIsRefusedAndNothingIsWritten(t *testing.T) {
	const good, canvas = heading + kim + "1,20\n", heading + "ash,1101,ash_1101_9001_a.c,1,2"
	const export = "Student,ID,Section,Grade (4)\nPoints Possible,,,20\nAsh,1101,A,\nBirch,101,A,\n"
	const groups = "ID,Name,Status,Gruppe,Grade,Max\nT1,Ann,,Team_A,,10\nT2,Bo,,Team A,,10\n"
	other := func(from, to string) string { return strings.ReplaceAll(firstBook, from, to) }
	for _, c := range []struct{ want, sheet, book, replace string }{
		{want: `marks.csv, row 2: the grade "12 pts" is not a number`, sheet: heading + kim + "12 pts,20"},
		{want: `row 2: the grade "NaN" is not a number`, sheet: heading + kim + "NaN,20"},
		{want: "row 2: the grade 20.5 is out of range; type one from 0 to 20", sheet: heading + kim + "20.5,20"},
		{want: "row 2: the grade -1 is out of range", sheet: heading + kim + "-1,20"},
		{want: "row 2: it has more cells than there are headings", sheet: heading + kim + "1,5,20"},
		{want: `row 2: out_of is ""`, sheet: heading + kim + "1"},
		{want: "row 3: row 2 has the same id", sheet: good + kim + "2,20"},
		{want: `row 2: the id "6" is not the one in its program column`, sheet: heading + "Kim Lee,6,Kim Lee_67_assignsubmission_file,1,20"},
		{want: `row 2: the id "101" is not the one`, sheet: strings.Replace(canvas, ",1101,", ",101,", 1), book: export},
		{want: `row 3: the id "" is not the one`, sheet: good + "Kim Lee,,Kim Lee_6_assignsubmission_file,1,20"},
		{want: "must have one column called grade, but has 2", sheet: "student,id,program,grade,out_of,Grade\n" + kim + "1,20,2"},
		{want: "has no grades, because an earlier version made it; mark the", sheet: "student,id,program,score\n" + kim + "13"},
		{want: "has no student from a Moodle or Canvas download", sheet: heading + "kim,,kim.c,1,20\ncs,,cs_101_2_a.c,1,20"},
		{want: "has no student from a Moodle or Canvas", sheet: heading + "Kim,klee,Bombs_klee_attempt_2026-10-01-12-00-00_a.c,1,20"},
		{want: `row 3: it was added by hand, and the gradebook has nobody with the id "33"`, sheet: good + "Nothing Sent,33,,0,"},
		{want: `for "Nothing Sent", but the gradebook gives its id to "Only Report"`, sheet: good + "Nothing Sent,4,,0,"},
		{want: "has no id; copy the id of Nothing Sent (3)", sheet: good + "Nothing Sent,,,0,"},
		{want: "Kim Lee (7) already gets the grade in row 2", sheet: good + "Kim Lee,7,,0,"},
		{want: `row 4: out_of is ""`, sheet: good + "Kim Lee,6,Kim Lee_6_assignsubmission_file,1,100\nNothing Sent,3,,1,"},
		{want: `has nobody with the id "3"`, replace: "7,3"},
		{want: `has nobody with the id "all"`, replace: "7,all"},
		{want: `row 2: number 7 is "Joakim Lee" here, but is "Kim Lee" in marks.csv`, book: other("Kim Lee", "Joakim Lee")},
		{want: "so it is another assignment's gradebook", book: other("Participant ", "Participant 2")},
		{want: "so it is another assignment's gradebook", book: "ID,Name,Nummer,Status,Grade,Max\nT1,Kim Lee,Kim Lee,,,10\n"},
		{want: "so it is another assignment's gradebook", book: "ID,Name,Status,Marker,Grade,Max\nT1,Bo,,Kim Lee,,10\n"},
		{want: "row 3: row 2 has the same number", book: other(" 6", " 7")},
		{want: "because the assignment uses a scale", book: other("20.00", "Fail   Pass")},
		{want: "because the assignment uses a scale", book: other("20.00", "NaN")},
		{want: `the column "Grade" is not a grade in points, with`, book: other("Status,Grade", "Grade,Points")},
		{want: "book.csv, row 4: it is not in UTF-8", book: other("Å", "\xc5")},
		{want: "book.csv is not a gradebook; give the CSV file from Moodle or", book: "PK\x03\x04"},
		{want: `row 3: two groups have names like "Team A"`, sheet: heading + "Team A,2,Team A_2_assignsubmission_file,1,2", book: groups},
		{want: "is worth 0 points, so the grades cannot be scaled", sheet: canvas, book: strings.Replace(export, "20", "0", 1)},
	} {
		folder := files{"marks.csv": cmp.Or(c.sheet, good)}.saved(t)
		err := handBack(t, folder, cmp.Or(c.book, firstBook), Request{Replace: c.replace}).err
		if entries, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), c.want) || len(entries) != 1 {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	final := strings.Replace(export, "Grade", "Bombs Final Grade", 1)
	err := handBack(t, files{"marks.csv": canvas}.saved(t), final, Request{Column: "Bombs Final Grade"}).err
	if err == nil || !strings.Contains(err.Error(), `Canvas drops a column whose heading holds "Final Grade"`) {
		t.Errorf("got %v", err)
	}
}
