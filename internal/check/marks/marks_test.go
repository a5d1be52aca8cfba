package marks

import (
	"strings"
	"testing"

	"bombs/internal/check/report"
)

func blastoResult(student, id string, late bool, checks ...report.Check) Result {
	r := Result{Report: report.Report{Program: student + ".c", Exercise: report.Blasto, Checks: checks}, Student: student, ID: id, Late: late}
	r.Passed = len(r.With(report.Pass)) == len(checks)
	return r
}

var (
	compiles = report.Check{Name: "compiles", Status: report.Pass}
	noDisk   = report.Check{Name: "compiles", Status: report.Untested, Reason: "The disk is full.", Machine: true}
	class    = Results{IsClass: true, All: []Result{
		blastoResult("perfect", "1", false, compiles, report.Check{Name: "result", Status: report.Pass}, report.Check{Name: "layout", Status: report.Pass}),
		blastoResult("wrong", "2", true, compiles, report.Check{Name: "result", Status: report.Fail, Reason: "Line 1 is wrong."},
			report.Check{Name: "layout", Status: report.Untested, Reason: "It rests on result.", RestsOn: "result"}),
		blastoResult("unlucky", "3", false, noDisk),
		blastoResult("=unlucky;+too", "4", false, noDisk),
	}}
)

func TestEveryCellOfTheSheetIsRight(t *testing.T) {
	const want = `student,id,program,passed,score,checks,compiles,result,layout,reasons,failed,untested,exercise,late,note
perfect,1,perfect.c,true,3,3,pass,pass,pass,,0,0,blasto,false,
wrong,2,wrong.c,false,1,3,pass,fail,untested,result: Line 1 is wrong.,1,1,blasto,true,
unlucky,3,unlucky.c,false,0,1,untested,,,compiles: The disk is full.,0,1,blasto,false,
'=unlucky;'+too,4,'=unlucky;'+too.c,false,0,1,untested,,,compiles: The disk is full.,0,1,blasto,false,
`
	var got strings.Builder
	class.PrintSheet(&got)
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestTheTableSaysWhoPassedAndWhomToLookAt(t *testing.T) {
	const want = `Student        Passed  Failed  Untested  Exercise  First reason
perfect        3 of 3  -       0         Blasto    -
wrong (late)   1 of 3  result  1         Blasto    Line 1 is wrong.
unlucky        0 of 1  -       1         Blasto    The disk is full.
=unlucky;+too  0 of 1  -       1         Blasto    The disk is full.

1 of 4 students passed every check.
Failed most often: result (1 student).
Look at these by hand:
  unlucky: A fault of this machine was in the way.
  =unlucky;+too: A fault of this machine was in the way.
`
	var got strings.Builder
	class.PrintText(&got)
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestAFaultOfTheMachineIsToldOnce(t *testing.T) {
	if got := class.MachineFaults(); len(got) != 1 || got[0] != "A fault of this machine left 2 programs untested: The disk is full." {
		t.Errorf("got %q", got)
	}
}
