package report

import (
	"errors"
	"fmt"
	"testing"
)

func TestACheckWhoseNeedsAreNotMetCannotFail(t *testing.T) {
	const lacking, workedAround, met, late, further Prerequisite = "lacking", "worked round", "met", "late", "further"
	wrong := Fault("it is wrong")
	rows := []struct {
		Rule[int]
		verdict error
		want    string
	}{
		{Rule[int]{Name: "finder", Reports: []Prerequisite{lacking, workedAround, late}}, wrong, "fail "},
		{Rule[int]{Name: "stopped", Requires: []Prerequisite{met, lacking}, Reports: []Prerequisite{further}}, nil, "untested finder"},
		{Rule[int]{Name: "same fault", Requires: []Prerequisite{workedAround}}, wrong, "untested finder"},
		{Rule[int]{Name: "passes anyway", Requires: []Prerequisite{workedAround}, Reports: []Prerequisite{met}}, nil, "pass "},
		{Rule[int]{Name: "own fault", Requires: []Prerequisite{met}, MayFindUnmet: []Prerequisite{lacking}}, After("M A1", wrong), "fail "},
		{Rule[int]{Name: "unsure"}, errors.New("it is unclear"), "untested "},
		{Rule[int]{Name: "cut short", MayFindUnmet: []Prerequisite{late}}, late, "untested finder"},
		{Rule[int]{Name: "not in its row"}, late, "untested "},
		{Rule[int]{Name: "at one remove", MayFindUnmet: []Prerequisite{further}}, further, "untested finder"},
		{Rule[int]{Name: "on one that passed", MayFindUnmet: []Prerequisite{met}}, met, "untested "},
	}
	var table []Rule[int]
	for _, row := range rows {
		row.Run = func(int) Finding { return Finding{Err: row.verdict} }
		table = append(table, row.Rule)
	}
	for i, c := range RunChecks(table, 0, Unmet{Blocking: []Prerequisite{lacking}, WorkedAround: []Prerequisite{workedAround}}) {
		if got := fmt.Sprint(c.Status, " ", c.DependsOn); got != rows[i].want {
			t.Errorf("%s: got %s, want %s", c.Name, got, rows[i].want)
		}
	}
}

func TestAPanicInAJobReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "second" {
			t.Errorf("got %v", cause)
		}
	}()
	InParallel(3, func(i int) int {
		if i == 1 {
			panic("second")
		}
		return i
	})
}

func TestEvidenceOutweighsADoubtThatCameFirst(t *testing.T) {
	got := Worst(Finding{}, Finding{Err: errors.New("a doubt")}, Finding{Err: Fault("first")}, Finding{Err: Fault("second")})
	if got.Err.Error() != "first" {
		t.Errorf("got %v", got.Err)
	}
}

func TestOnlyTheSentencesAboutCAreLeftOut(t *testing.T) {
	const advice Advice = `Read it. In C, write scanf(" %c", &a.b). Then test it. In C, use ==.`
	if got := advice.WithoutC(); got != "Read it. Then test it." {
		t.Errorf("got %q", got)
	}
}
