package marks

import (
	"strings"
	"testing"

	"bombs/internal/check/report"
)

func blastoResult(student, id string, late bool, checks ...report.Check) Result {
	r := Result{Report: report.Report{Program: student + ".c", Exercise: report.Blasto, Checks: checks}, Student: student, ID: id, Late: late}
	r.Passed = len(r.With(report.Pass)) == len(checks)
	r.SetGrade(report.Weights{"result": 4, "layout": 1}, 20)
	return r
}

var (
	compiles = report.Check{Name: "compiles", Status: report.Pass}
	parts    = []report.Part{{Status: report.Pass}, {Status: report.Fail}, {Status: report.Fail}}
	noDisk   = report.Check{Name: "compiles", Status: report.Untested, Reason: "The disk is full.", Machine: true}
	class    = Results{IsClass: true, Layout: "a Moodle download", All: []Result{
		blastoResult("perfect", "1", false, compiles, report.Check{Name: "result", Status: report.Pass}, report.Check{Name: "layout", Status: report.Pass}),
		blastoResult("wrong", "2", true, compiles, report.Check{Name: "result", Status: report.Fail, Reason: "Line 1 is wrong.", Parts: parts},
			report.Check{Name: "layout", Status: report.Untested, Reason: "It rests on result.", DependsOn: "result"}),
		blastoResult("unlucky", "3", false, noDisk),
		blastoResult("=unlucky;+too", "4", false, noDisk),
		blastoResult("broken", "5", false, report.Check{Name: "compiles", Status: report.Fail, Reason: "It is refused."},
			report.Check{Name: "result", Status: report.Untested, DependsOn: "compiles"}),
	}}
)

func TestEveryCellOfTheSheetIsRight(t *testing.T) {
	const want = `student,id,program,passed,score,checks,compiles,result,layout,reasons,failed,untested,exercise,late,note,grade,out_of
perfect,1,perfect.c,true,3,3,pass,pass,pass,,0,0,blasto,false,,20,20
wrong,2,wrong.c,false,1,3,pass,fail,untested,result: Line 1 is wrong.,1,1,blasto,true,,5.33,20
unlucky,3,unlucky.c,false,0,1,untested,,,compiles: The disk is full.,0,1,blasto,false,,,20
'=unlucky;'+too,4,'=unlucky;'+too.c,false,0,1,untested,,,compiles: The disk is full.,0,1,blasto,false,,,20
broken,5,broken.c,false,0,2,fail,untested,,compiles: It is refused.,1,1,blasto,false,,,20
`
	var got strings.Builder
	class.PrintSheet(&got)
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestTheTableSaysWhoPassedAndWhomToLookAt(t *testing.T) {
	const want = `This is a Moodle download. It has 5 students.

Student        Passed      Failed    Untested  Grade    Exercise  First reason
perfect        3 of 3      -         0         20/20    Blasto    -
wrong (late)   1 of 3      result    1         5.33/20  Blasto    Line 1 is wrong.
unlucky        not marked  -         1         -        Blasto    The disk is full.
=unlucky;+too  not marked  -         1         -        Blasto    The disk is full.
broken         not marked  compiles  1         -        Blasto    It is refused.

1 of 5 students passed every check.
Failed most often: compiles (1 student), result (1 student).
Look at these by hand:
  unlucky: A problem with this machine stopped the marking.
  =unlucky;+too: A problem with this machine stopped the marking.
  broken: It does not compile, so it has no grade.
`
	var got strings.Builder
	class.PrintText(&got)
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestAFaultOfTheMachineIsToldOnce(t *testing.T) {
	if got := class.MachineFaults(); len(got) != 1 || got[0] != "A problem with this machine left 2 programs untested: The disk is full." {
		t.Errorf("got %q", got)
	}
}

func TestThreeBlockedChecksSendAStudentToBeLookedAt(t *testing.T) {
	checks := []report.Check{{Name: "result", Status: report.Fail, Parts: parts}}
	for _, want := range []string{"", "", "3 checks could not be tested, because it fails \"result\"."} {
		checks = append(checks, report.Check{Name: "layout", Status: report.Untested, DependsOn: "result"})
		if got := blastoResult("a", "", false, checks...).whyByHand(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAGradeOfZeroSendsAStudentToBeLookedAt(t *testing.T) {
	zero := blastoResult("a", "", false, report.Check{Name: "result", Status: report.Fail, Reason: "It hung."})
	if got := zero.whyByHand(); got != "Its grade is 0. It hung." {
		t.Errorf("got %q", got)
	}
}

func TestTheColumnOfANewCheckGoesLast(t *testing.T) {
	rs := Results{IsClass: true, All: []Result{blastoResult("a", "1", false, report.Check{Name: "new", Status: report.Pass}, compiles)}}
	var names []string
	for _, c := range rs.columns([]report.Name{"new", "compiles"}) {
		names = append(names, c.name)
	}
	if got := strings.Join(names, ","); !strings.HasSuffix(got, ",checks,compiles,reasons,failed,untested,exercise,late,note,grade,out_of,new") {
		t.Errorf("got %s", got)
	}
}

func TestAPageSaysWhoCanSeeAFailureAgainAndKeepsTheFlags(t *testing.T) {
	failed := report.Check{Name: "quit", Status: report.Fail, Evidence: "a screen", Trial: report.Trial{Typed: []string{"X", "it's"}, Seed: 3, Repeats: true}}
	rs := Results{Flags: []string{"--blasto=false", "--run=ruby {}"}}
	want := "To see it again, your teacher, or anybody who has installed this marker, can run this at a Linux terminal:\n" +
		`  printf '%s\n' X 'it'\''s' | bombs check --blasto=false '--run=ruby {}' --play . --seed 3` + "\n"
	if got := rs.feedback(blastoResult("a", "1", false, failed)); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}
