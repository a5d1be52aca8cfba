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
	"time"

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
Participant 6,Kim Lee,Sent,,20.00,,-,- Good start
Participant 9,.Åsa_O'Neil,Sent,,20.00,,-,
Participant 4,Only Report,Sent,,20.00,,-,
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
	const wantGrades = `Identifier,Full name,Grade,Last modified
Participant 7,Kim Lee,20,-
Participant 6,Kim Lee,16,-
Participant 9,.Åsa_O'Neil,16,-
`
	const wantFeedback = `Kim Lee_6_assignsubmission_file_bombs-marker-report.txt: Edited by the teacher
Kim Lee_7_assignsubmission_file_bombs-marker-report.txt: Feedback for Kim Lee (7)
Åsa O Neil_9_assignsubmission_file_bombs-marker-report.txt: Feedback for .Åsa_ONeil (9)
`
	grades, feedback, said := handBack(t, marks, worksheet)
	expectText(t, grades+feedback, wantGrades+wantFeedback)
	expectText(t, strings.ReplaceAll(said, marks, "marks"), `Filled in 3 grades, and packed 3 feedback files. The grades were scaled from 16 to 20.
No grade in marks.csv yet, so left out until there is one:
  Only Report (4)
Sent nothing that is in marks.csv, so left out:
  Nothing Sent (3)
In marks.csv but not in the gradebook, so nothing is handed back:
  Has Left (11)
To upload, open the assignment's list of submissions in Moodle, and do these in order:
  1. If anybody has submitted or been graded since you downloaded the worksheet, download a fresh one, and run this command again.
  2. If the assignment grants new attempts automatically, or until a pass, do step 4 before step 3, or the feedback will go to the
     new attempt. If that is a group assignment, type the grades in by hand in place of step 3, which would use up its attempts.
  3. Choose "Upload grading worksheet", and give it marks/upload/grades.csv. The next page lists the grades that Moodle will set.
     If some are missing, go back and tick "Allow updating records that have been modified more recently".
     Moodle may need that for a student who already has a grade, a comment or a file. It is safe only with a fresh worksheet.
  4. Choose "Upload feedback files in a zip", and give it marks/upload/feedback.zip.
  5. If the assignment has a marking workflow, set these students to "Released". Until then they see nothing.
It was not checked whether anybody has sent new work since the download, because the gradebook has no dates in English. Check that before you upload.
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
		expectText(t, grades+feedback, wantGrades+"Participant 4,Only Report,3.13,-\n"+
			strings.Replace(wantFeedback, "Åsa O", "Only Report_4_assignsubmission_file_bombs-marker-report.txt: Feedback for Only Report (4)\nÅsa O", 1))
	}
	if left, _ := filepath.Glob(marks + "/*/*"); len(left) != 2 {
		t.Errorf("got %v", left)
	}
}

func TestEachMemberGetsTheGroupsGradeAndThePageGoesUnderTheGroupsNumber(t *testing.T) {
	t.Parallel()
	marks := marked(t, export{
		"Team A_2_assignsubmission_file/run": scriptBlasto, "Team B_1_assignsubmission_file/run": untidyBlasto, "Standardgruppe_assignsubmission_file/run": scriptBlasto,
	})
	const book = "ID,Name,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in1,Ann,,Team_A,%s,\"10,00\"\nTeilnehmer/in2,Bo,,Team B,%s,\"10,00\"\n" +
		"Teilnehmer/in3,Cy,,Team_A,%[1]s,\"10,00\"\nTeilnehmer/in4,Di,,Standardgruppe,%[1]s,\"10,00\"\n"
	grades, feedback, said := handBack(t, marks, fmt.Sprintf(book, "", "5")+"Teilnehmer/in5,Ed,,Team C,,\"10,00\"\n", "--column", "bewertung", "--replace", "g1")
	expectText(t, grades+feedback, `ID,Name,Bewertung
Teilnehmer/in1,Ann,10
Teilnehmer/in2,Bo,8
Teilnehmer/in3,Cy,10
Teilnehmer/in4,Di,10
Team A_2_assignsubmission_file_bombs-marker-report.txt: Feedback for Team A (2)
Team B_1_assignsubmission_file_bombs-marker-report.txt: Feedback for Team B (1)
`)
	if !strings.Contains(said, "  Bo, of Team B (g1): 5 becomes 8\n") || !strings.Contains(said, "default group. Attach the feedback file by hand:\n  Di (s4), of Standardgruppe\n") {
		t.Errorf("got %s", said)
	}
}

func TestTheMarksRememberWhenTheDownloadWasMadeAndEachExactGrade(t *testing.T) {
	t.Parallel()
	download := export{"A_1_assignsubmission_file/run": untidyBlasto, "B_2_assignsubmission_file/run": untidyBlasto}.asZip(t)
	os.Chtimes(download, time.Time{}, time.Date(2027, time.January, 2, 7, 2, 0, 0, time.Local))
	marks := filepath.Join(t.TempDir(), "marks")
	call("", "check", "--class", download, "--out", marks, "--out-of", "1", "--weights", "result=2")
	grades, _, _ := handBack(t, marks, `ID,Name,Grade,Max,Sent,Graded
Participant 1,A,,100,"Saturday, 2 January 2027, 7:02 AM",-
Participant 2,B,,100,"Saturday, 2 January 2027, 7:03 AM",-
`)
	expectText(t, grades, "ID,Name,Grade,Graded\nParticipant 1,A,66.67,-\n")
}

func TestGradesAndFeedbackGoBackToCanvas(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "cc")
	marks := marked(t, export{"leekim_7_900_a.pdf": "", "leekim_7_901_a.c": rightBlasto, "team_1_LATE_8_902_run": untidyBlasto, "typist_9_text.html": "Hello"})
	const book = `Student,ID,SIS Login ID,Section,Essay (12),Bombs (456),Current Score
    Points Possible,,,,10.00,50.00,(read only)
"Lee, Kim",7,kl,A,1,,10
"Ash, Ann",8,aa,A,2,,20
"Typist, T",9,tt,A,3,,30
`
	sheet := testkit.ReadFile(t, marks+"/marks.csv")
	testkit.WriteFile(t, marks+"/marks.csv", strings.Replace(sheet, ",,100\n", ",8,100\n", 1))
	grades, feedback, said := handBack(t, marks, book, "--column", "Bombs")
	expectText(t, grades+feedback, `Student,ID,SIS Login ID,Section,Bombs (456)
"    Points Possible",,,,50.00
"Lee, Kim",7,kl,A,50
"Ash, Ann",8,aa,A,40
"Typist, T",9,tt,A,4
leekim_7_901_feedback.txt: Feedback for leekim (7)
team_8_902_feedback.txt: Feedback for team_1 (8)
`)
	if !strings.Contains(said, "Attach the feedback file by hand:\n  Typist, T (9)\nTo upload, do these in Canvas") {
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
