package handback

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"bombs/internal/check/marks"
	"bombs/internal/check/report"
	"bombs/tests/testkit"
)

var downloaded = time.Date(2027, time.January, 2, 7, 2, 30, 0, time.Local)

// markedClass saves the marks of students called S1, S2 and so on, who each earned 10 of 12 checks, out of 20.
func markedClass(t *testing.T, students int) string {
	results := marks.Results{Downloaded: downloaded}
	for n := 1; n <= students; n++ {
		r := report.Report{Program: fmt.Sprintf("S%d_%[1]d_assignsubmission_file", n), Grade: new(16.67), OutOf: 20, Earned: 10.0 / 12}
		results.All = append(results.All, marks.Result{Report: r, Student: fmt.Sprint("S", n), ID: fmt.Sprint(n)})
	}
	folder := t.TempDir()
	if err := results.Save(folder); err != nil {
		t.Fatal(err)
	}
	return folder
}

// An attempt is a student's row of a worksheet. Its times are those of the day of the download, or "".
type attempt struct{ status, sent, grade, graded string }

var submitted = attempt{status: "Submitted for grading", sent: "7:02"}

func worksheetOf(attempts ...attempt) string {
	date := func(clock string) string {
		if clock == "" {
			return "-"
		}
		return `"Saturday, 2 January 2027, ` + clock + ` AM"`
	}
	text := "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Online text,Last modified (grade)\n"
	for i, a := range attempts {
		text += fmt.Sprintf(`Participant %d,S%[1]d,%s -  - ,%s,50.00,Yes,%s,"C:\""TC\""",%s`+"\n", i+1, a.status, a.grade, date(a.sent), date(a.graded))
	}
	return text
}

func pageOf(n int) string { return moodlePage(fmt.Sprint("S", n), fmt.Sprint(n)) }

func TestWorkThatChangedAfterTheDownloadIsLeftOut(t *testing.T) {
	folder := markedClass(t, 5)
	book := worksheetOf(submitted, attempt{status: "Submitted for grading", sent: "7:03"}, attempt{status: "Reopened", sent: "7:02"},
		attempt{status: "No submission"}, attempt{status: "Draft (not submitted)", sent: "7:00"}, attempt{status: "No submission"}, submitted)
	got := handBack(t, folder, book, Request{})
	got.holds(t, []string{"Participant 1,S1,41.67,-", "Participant 5,S5,41.67,-"}, pageOf(1), pageOf(5))
	got.says(t, "S2 (2): it was sent at 07:03 on 2 January, and the download was made at 07:02", "S3 (3): a new attempt has been opened",
		"S4 (4): the worksheet says that nothing was sent", "Handed back:\n  S5 (5), whose work is a draft\n",
		"Sent nothing, so left out:\n  S6 (6)\n", "a new --out folder:\n  S7 (7)\n")
	if strings.Contains(got.said, "not checked") {
		t.Errorf("every date can be read, but it said:\n%s", got.said)
	}
	zipped := testkit.ReadFile(t, filepath.Join(folder, uploadName, feedbackName))
	if again := handBack(t, folder, book, Request{}); !reflect.DeepEqual(again, got) || testkit.ReadFile(t, filepath.Join(folder, uploadName, feedbackName)) != zipped {
		t.Errorf("a second run gave %+v", again)
	}

	handBack(t, markedClass(t, 2), strings.NewReplacer(`,"Sat`, `," Sat`, ",-", ", -").Replace(book), Request{}).says(t, "S2 (2): it was sent at")

	got = handBack(t, folder, book, Request{Replace: "2"})
	got.holds(t, []string{"Participant 1,", "Participant 2,", "Participant 5,"}, pageOf(1), pageOf(2), pageOf(5))
	got.says(t, "not the one that was marked:\n  S2 (2): it was sent at")
}

func TestAChangeSinceTheFirstHandbackIsSeenInAnyLanguage(t *testing.T) {
	german := strings.NewReplacer("Saturday, 2 January", "Samstag, 2. Januar", " AM", "", ",Status,", ",Zustand,",
		"Submitted for grading", "Abgegeben", "Reopened", "Erneut geöffnet").Replace
	folder := markedClass(t, 4)
	got := handBack(t, folder, german(worksheetOf(submitted, submitted, submitted, submitted)), Request{})
	if strings.Count(got.said, "not checked") != 1 || strings.Contains(got.said, "Handed back") || len(got.pages) != 4 {
		t.Errorf("got %+v", got)
	}
	later := worksheetOf(attempt{status: "Submitted for grading - Bewertet", sent: "7:02", grade: "41.67", graded: "7:05"},
		attempt{status: "Reopened", sent: "7:02"}, attempt{status: "Submitted for grading", sent: "7:06"}, submitted)
	for range 2 {
		got = handBack(t, folder, german(later), Request{})
		got.holds(t, []string{"Participant 4,"}, pageOf(4))
		got.says(t, "Handed back:\n  S4 (4)\n", "Left out 1 student", `and is now "Erneut geöffnet, Samstag`, `S3 (3): it was "Abgegeben, `)
	}
}

func TestNewWorkSinceAGradeIsNotTakenForAnAppeal(t *testing.T) {
	book := worksheetOf(
		attempt{"Submitted for grading - Graded", "7:00", "45", "7:01"},
		attempt{"Submitted for grading - Released", "7:01", "41.67", "7:00"},
		attempt{"Draft (not submitted) - Graded - resubmitted", "7:01", "10", "7:01"},
		attempt{"Submitted for grading", "7:09", "10", "7:05"},
	)
	got := handBack(t, markedClass(t, 4), book, Request{})
	got.holds(t, nil)
	got.says(t, "These differ from marks.csv. To hand back the grade in marks.csv, give --replace the id shown:\n"+
		"  S1 (1): 45 in the gradebook, and 41.67 from marks.csv\nChanged since they were graded",
		"  S2 (2): 41.67 in the gradebook, and 41.67 from marks.csv\n  S3 (3), whose work is a draft: 10 in the gradebook, and 41.67 from marks.csv\n"+
			"  S4 (4): 10 in the gradebook, and 41.67 from marks.csv. The new work was not marked")
}

func TestAGradeThatTheTeacherChangedIsScaledAsItWasTyped(t *testing.T) {
	folder := markedClass(t, 1)
	sheet := filepath.Join(folder, "marks.csv")
	testkit.WriteFile(t, sheet, strings.Replace(testkit.ReadFile(t, sheet), "16.67", "16.66", 1))
	handBack(t, folder, worksheetOf(submitted), Request{}).holds(t, []string{"Participant 1,S1,41.65,"}, pageOf(1))
}

func TestAChangedNameHoldsUpOnlyThatStudent(t *testing.T) {
	folder := markedClass(t, 2)
	book := strings.Replace(worksheetOf(submitted, submitted), ",S2,", `,"New\""Name",`, 1)
	for _, replace := range []string{"", everybody} {
		got := handBack(t, folder, book, Request{Replace: replace})
		got.holds(t, []string{"Participant 1,"}, pageOf(1))
		got.says(t, `New\"Name (2): the download says S2`)
	}
	handBack(t, folder, book, Request{Replace: "2"}).holds(t, []string{"Participant 1,", `Participant 2,"New""Name",`}, pageOf(1), moodlePage("New Name", "2"))
}

func TestGroupsAreToldFromStudentsAndFromAnotherAssignment(t *testing.T) {
	folder := files{"marks.csv": heading + "Red,1,Red_1_assignsubmission_file,1,2\nBlue,9,Blue_9_assignsubmission_file,2,2"}.saved(t)
	const book = `Identifier,Full name,Status,Group,Marker 1,Marker 2,Marker 3,Grade,Maximum grade,Sent,Graded
Participant 1,Ann,Sent,Blue,,,,1,2,2 Jan 2027 7:00,-
Participant 2,Bo,Sent,Red,,,,2,2,2 Jan 2027 7:01,-
Participant 3,Cy,Sent,Red,,,,2,2,2 Jan 2027 7:01,-
`
	refuses := func(book, replace, want string) {
		t.Helper()
		if err := handBack(t, folder, book, Request{Replace: replace}).err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	refuses(strings.Replace(book, "2 Jan 2027 7:00", "-", 1), everybody, "says that 1 student sent nothing, such as Ann")
	refuses(book, "1", `1 is the number of the group "Red", and also of the student "Ann"; give --replace g1 for the group, or s1`)
	refuses(book, "g2", "has nobody with the id")
	if _, err := os.Stat(filepath.Join(folder, historyName)); err == nil {
		t.Error("a worksheet that was refused has been remembered")
	}
	handBack(t, folder, book, Request{}).says(t, "Ann, of Blue (g9): 1 in", "Bo, of Red (g1): 2 in")
	for replace, rows := range map[string][]string{
		"g1": {"Participant 2,", "Participant 3,"}, "s1": {"Participant 1,"}, "9": {"Participant 1,"}, "3": {"Participant 3,"},
	} {
		handBack(t, folder, book, Request{Replace: replace}).holds(t, rows)
	}
	refuses(strings.ReplaceAll(book, "Participant ", "Participant 7"), "", "none of the participants that this folder was first handed back to")
}

func TestTwoStudentsWhoSeemToHaveSentNothingShowAnotherAssignment(t *testing.T) {
	err := handBack(t, markedClass(t, 3), worksheetOf(submitted, attempt{status: "No"}, attempt{status: "No"}), Request{}).err
	if err == nil || !strings.Contains(err.Error(), "so it is another assignment's worksheet") {
		t.Errorf("got %v", err)
	}
}

func TestAReleasedFolderRemembersItsFirstWorksheet(t *testing.T) {
	folder := releasedFolder(t, "v2")
	const book = `Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade)
Participant 3,First0 Last0,Submitted for grading,,50,"Friday, 1 January 2027, 8:00 AM",-
`
	handBack(t, folder, book, Request{}).says(t, `First0 Last0 (3): it was "Submitted for grading, Saturday, 2 January 2027, `)
	for _, name := range []string{historyName, marks.DetailsName} {
		testkit.WriteFile(t, filepath.Join(folder, name), "{")
		if err := handBack(t, folder, book, Request{}).err; err == nil || !strings.Contains(err.Error(), name+" is damaged") {
			t.Errorf("got %v", err)
		}
	}
}
