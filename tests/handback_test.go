//go:build unix

package tests

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"bombs/tests/testkit"
)

const untidyBlasto = "#!/bin/sh\nbombs blasto blasto1.txt; echo\n" // which earns four fifths

// marked gives the folder of marks for a download.
func marked(t *testing.T, class export, flags ...string) string {
	out := filepath.Join(t.TempDir(), "marks")
	call("", append([]string{"check", "--class", class.asZip(t), "--out", out}, flags...)...)
	return out
}

// handBack gives the grades, a line with the name and the first line of each feedback file, and all that was printed.
func handBack(t *testing.T, marks, gradebook string, flags ...string) (grades, feedback, said string) {
	t.Helper()
	stdout, stderr, status := call("", append([]string{"handback", marks, saved(t, "book.csv", gradebook)}, flags...)...)
	archive, err := zip.OpenReader(marks + "/upload/feedback.zip")
	if status != 0 || err != nil {
		t.Fatalf("status %d: %s", status, stderr)
	}
	defer archive.Close()
	for _, entry := range archive.File {
		file, _ := entry.Open()
		text, _ := io.ReadAll(file)
		first, _, _ := strings.Cut(string(text), "\n")
		feedback += entry.Name + ": " + first + "\n"
	}
	data, _ := os.ReadFile(marks + "/upload/grades.csv")
	return strings.TrimPrefix(string(data), "\uFEFF"), feedback, stdout
}

func expectText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

const worksheet = "\uFEFF" + `Identifier,Full name,Status,Grade,Maximum Grade,Online text,Last modified,Feedback comments
Participant 7,Kim Lee,Sent,,20.00,=1+1,-,
Participant 6,Kim Lee,Sent,3.00,20.00,,-,- Good start
Participant 9,.Åsa_O'Neil,Sent,,20.00,,-,
Participant 4,Only Report,Sent,5.00,20.00,,-,
Participant 3,Nothing Sent,No,1.00,20.00,,-,
`

var moodleClass = export{
	"Kim Lee_6_assignsubmission_file/run":       untidyBlasto,
	"Kim Lee_7_assignsubmission_file/run":       scriptBlasto,
	".Åsa_ONeil_9_assignsubmission_file/run":    untidyBlasto,
	"Only Report_4_assignsubmission_file/a.pdf": "",
	"Has Left_11_assignsubmission_file/run":     scriptBlasto,
}

func TestGradesAndFeedbackGoBackToMoodleFromASheetSavedInAnyCountry(t *testing.T) {
	t.Parallel()
	marks := marked(t, moodleClass, "--out-of", "16")
	testkit.WriteFile(t, marks+"/Kim Lee_6.txt", "Edited by the teacher")
	const wantGrades = `Identifier,Full name,Status,Grade,Maximum Grade,Online text,Last modified,Feedback comments
Participant 7,Kim Lee,Sent,20,20.00,'=1+1,-,
Participant 6,Kim Lee,Sent,16,20.00,,-,- Good start
Participant 9,.Åsa_O'Neil,Sent,16,20.00,,-,
Participant 4,Only Report,Sent,5.00,20.00,,-,
Participant 3,Nothing Sent,No,1.00,20.00,,-,
`
	const wantFeedback = `Kim Lee_7_assignsubmission_file_feedback.txt: Feedback for Kim Lee (7)
Kim Lee_6_assignsubmission_file_feedback.txt: Edited by the teacher
Åsa O Neil_9_assignsubmission_file_feedback.txt: Feedback for .Åsa_ONeil (9)
Only Report_4_assignsubmission_file_feedback.txt: Feedback for Only Report (4)
`
	grades, feedback, said := handBack(t, marks, worksheet)
	expectText(t, grades+feedback, wantGrades+wantFeedback)
	expectText(t, strings.ReplaceAll(said, marks, "marks"), `Filled in 3 grades, and packed 4 feedback files.
No grade yet, so the gradebook keeps what it had:
  Only Report (4)
In the gradebook but not in the sheet, so it keeps what it had:
  Nothing Sent (3)
In the sheet but not in the gradebook, so nothing is handed back:
  Has Left (11)
To upload, open the assignment's list of submissions in Moodle, and do these in order:
  1. Choose "Upload grading worksheet", and give it marks/upload/grades.csv.
  2. Choose "Upload multiple feedback files in a zip", and give it marks/upload/feedback.zip.
`)

	const edited = "Notiz;student;id;program;grade;out_of\r\n;Only Report;4;Only Report_4_assignsubmission_file;2,5;16\r\n" +
		"\"gut; a\r\nb\";Kim Lee;7;Kim Lee_7_assignsubmission_file;16;16\r\n;Kim Lee;6;Kim Lee_6_assignsubmission_file;12,8;16\r\n" +
		";.Åsa_ONeil;9;.Åsa_ONeil_9_assignsubmission_file;12.8;16\r\n;;;;;\r\nMittel;;;;11;\r\n"
	western, _ := charmap.Windows1252.NewEncoder().String(edited)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(edited, ";", "\t"))
	for _, sheet := range []string{western, wide, strings.ReplaceAll(edited, "Å", "?")} {
		testkit.WriteFile(t, marks+"/marks.csv", sheet)
		testkit.WriteFile(t, marks+"/upload/old", "")
		grades, feedback, _ = handBack(t, marks, worksheet)
		expectText(t, grades+feedback, strings.Replace(wantGrades, "5.00", "3.13", 1)+wantFeedback)
	}
	if left, _ := filepath.Glob(marks + "/*/*"); len(left) != 2 {
		t.Errorf("got %v", left)
	}
}

func TestEachMemberGetsTheGroupsGradeUnderTheirOwnNumber(t *testing.T) {
	t.Parallel()
	marks := marked(t, export{
		"Team A_2_assignsubmission_file/run": scriptBlasto, "Team B_1_assignsubmission_file/run": untidyBlasto, "Standardgruppe_assignsubmission_file/a.pdf": "",
	})
	const book = "ID,Name,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in1,Ann,,Team_A,%s,\"10,00\"\nTeilnehmer/in2,Bo,,Team B,%s,\"10,00\"\n" +
		"Teilnehmer/in3,Cy,,Team_A,%[1]s,\"10,00\"\nTeilnehmer/in4,Di,,Standardgruppe,,\"10,00\"\nTeilnehmer/in5,Ed,,Team C,,\"10,00\"\n"
	grades, feedback, _ := handBack(t, marks, fmt.Sprintf(book, "", ""), "--column", "bewertung")
	expectText(t, grades+feedback, fmt.Sprintf(book, "10", "8")+`Ann_1_assignsubmission_file_feedback.txt: Feedback for Team A (2)
Bo_2_assignsubmission_file_feedback.txt: Feedback for Team B (1)
Cy_3_assignsubmission_file_feedback.txt: Feedback for Team A (2)
Di_4_assignsubmission_file_feedback.txt: Feedback for Standardgruppe
`)
	alike := strings.Replace(fmt.Sprintf(book, "", ""), "Team C", "Team-B", 1)
	if _, stderr, _ := call("", "handback", marks, saved(t, "book.csv", alike), "--column", "Bewertung"); !strings.Contains(stderr, `row 6: two groups have names like "Team-B"`) {
		t.Errorf("got %s", stderr)
	}
}

func TestGradesAndFeedbackGoBackToCanvas(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "cc")
	marks := marked(t, export{"leekim_7_900_a.pdf": "", "leekim_7_901_a.c": rightBlasto, "team_1_LATE_8_902_run": untidyBlasto, "typist_9_text.html": "Hello"})
	const book = `Student,ID,SIS Login ID,Section,Essay (12),Bombs (456),Current Score
    Points Possible,,,,10.00,50.00,(read only)
"Lee, Kim",7,kl,A,1,,10
"Ash, Ann",8,aa,A,2,,20
"Typist, T",9,tt,A,3,4.00,30
`
	grades, feedback, said := handBack(t, marks, book, "--column", "Bombs")
	expectText(t, grades+feedback, `Student,ID,SIS Login ID,Section,Bombs (456)
"    Points Possible",,,,50.00
"Lee, Kim",7,kl,A,50
"Ash, Ann",8,aa,A,40
"Typist, T",9,tt,A,4.00
leekim_7_901_feedback.txt: Feedback for leekim (7)
team_8_902_feedback.txt: Feedback for team_1 (8)
`)
	if !strings.Contains(said, "to put it under:\n  Typist, T (9)\nTo upload, do these in Canvas") {
		t.Errorf("got %s", said)
	}
	_, stderr, status := call("", "handback", marks, saved(t, "book.csv", book))
	if status != 1 || !strings.Contains(stderr, `has no column called "Grade"; give --column one of "Student", "ID", "SIS Login ID", "Section", "Essay (12)", "Bombs (456)" or`) {
		t.Errorf("status %d: %s", status, stderr)
	}

	grades, feedback, said = handBack(t, marked(t, export{"LATE_anon_Ab3dE_900_run": scriptBlasto}), book)
	expectText(t, grades+feedback, "anon_Ab3dE_900_feedback.txt: Feedback for anon (Ab3dE)\n")
	if !strings.Contains(said, "no grades were written.\n") {
		t.Errorf("got %s", said)
	}
}

func TestADoubtfulSheetOrGradebookIsRefusedAndNothingIsWritten(t *testing.T) {
	t.Parallel()
	const heading, kim = "student,id,program,grade,out_of\n", "Kim Lee,7,Kim Lee_7_assignsubmission_file,"
	for want, c := range map[string][2]string{
		`marks.csv, row 2: the grade "12 pts" is not a number`:          {heading + kim + "12 pts,20", worksheet},
		`row 2: the grade "NaN" is not a number`:                        {heading + kim + "NaN,20", worksheet},
		"row 2: the grade 20.5 is out of range; type one from 0 to 20":  {heading + kim + "20.5,20", worksheet},
		"row 2: the grade -1 is out of range":                           {heading + kim + "-1,20", worksheet},
		"row 2: it has more cells than there are headings":              {heading + kim + "1,5,20", worksheet},
		`row 2: out_of is ""`:                                           {heading + kim + "1", worksheet},
		"row 3: row 2 has the same id":                                  {heading + kim + "1,20\n" + kim + "2,20", worksheet},
		`row 2: the id "6" is not the one in its program column`:        {heading + "Kim Lee,6,Kim Lee_67_assignsubmission_file,1,20", worksheet},
		"must have one column called grade, but has 2":                  {"student,id,program,grade,out_of,Grade\n" + kim + "1,20,2", worksheet},
		"has no grades, because an earlier version made it; mark the":   {"student,id,program,score\n" + kim + "13", worksheet},
		"has no student from a Moodle or Canvas download":               {heading + "kim,,kim.c,1,20", worksheet},
		`row 2: number 7 is "Bo Birch" here, but is "Kim Lee" in the`:   {heading + kim + "1,20", strings.Replace(worksheet, "Kim Lee", "Bo Birch", 1)},
		"so it is another assignment's gradebook":                       {heading + kim + "1,20", strings.ReplaceAll(worksheet, "Participant ", "Participant 2")},
		"row 3: row 2 has the same number":                              {heading + kim + "1,20", strings.Replace(worksheet, " 6", " 7", 1)},
		`row 2: the column "Grade" is not a grade in points`:            {heading + kim + "1,20", strings.Replace(worksheet, "20.00", "Pass", 1)},
		`row 2: the column "Grade" is not a grade in points, with`:      {heading + kim + "1,20", strings.Replace(worksheet, "20.00", "NaN", 1)},
		"book.csv, row 4: it is not in UTF-8":                           {heading + kim + "1,20", strings.Replace(worksheet[3:], "Å", "\xc5", 1)},
		"book.csv is not a gradebook; give the CSV file from Moodle or": {heading + kim + "1,20", "PK\x03\x04"},
	} {
		marks := filepath.Dir(saved(t, "marks.csv", c[0]))
		_, stderr, status := call("", "handback", marks, saved(t, "book.csv", c[1]))
		if entries, _ := os.ReadDir(marks); status != 1 || !strings.Contains(stderr, want) || len(entries) != 1 {
			t.Errorf("status %d: %s, want %s", status, stderr, want)
		}
	}
}

func TestCommasInTheTextOfAGradebookAreNotTakenForItsSeparator(t *testing.T) {
	t.Parallel()
	marks := filepath.Dir(saved(t, "marks.csv", "student,id,program,grade,out_of\nleekim,7,leekim_7_1_a.c,1,2"))
	const book = "Student;ID;Section;Loops, lists, maps, files (3);Bombs (4)\nPoints Possible;;;5;20\nLee, Kim;7;A, B, C;;\n"
	_, stderr, _ := call("", "handback", marks, saved(t, "book.csv", book), "--column", "Bombs")
	if grades, _ := os.ReadFile(marks + "/upload/grades.csv"); !strings.HasSuffix(string(grades), "\nLee, Kim;7;A, B, C;10\n") {
		t.Errorf("got %s%s", grades, stderr)
	}
}

func BenchmarkHandback(b *testing.B) {
	const students = 2000
	files := export{"marks.csv": "student,id,program,grade,out_of\n", "book.csv": "Identifier,Full name,Status,Grade,Maximum Grade\n"}
	feedback := strings.Join(slices.Repeat([]string{"A line of feedback, as a student with several failures gets a hundred of."}, 100), "\n")
	for i := range students {
		files["marks.csv"] += fmt.Sprintf("Student,%d,Student_%[1]d_assignsubmission_file,50,100\n", i)
		files["book.csv"] += fmt.Sprintf("Participant %d,Student,,,20.00\n", i)
		files[fmt.Sprintf("Student_%d.txt", i)] = feedback
	}
	folder := files.asFolder(b)
	for b.Loop() {
		if stdout, stderr, _ := call("", "handback", folder, folder+"/book.csv"); !strings.HasPrefix(stdout, "Filled in 2000 grades, and packed 2000") {
			b.Fatal(stdout, stderr)
		}
	}
}
