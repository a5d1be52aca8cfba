package report

import (
	"errors"
	"fmt"
	"testing"
)

func TestACheckWhoseNeedsAreNotMetCannotFail(t *testing.T) {
	const lacking, workedRound, met, late, further Need = "lacking", "worked round", "met", "late", "further"
	wrong := Fault("it is wrong")
	rows := []struct {
		Rule[int]
		verdict error
		want    string
	}{
		{Rule[int]{Name: "finder", Answers: []Need{lacking, workedRound, late}}, wrong, "fail "},
		{Rule[int]{Name: "stopped", Needs: []Need{met, lacking}, Answers: []Need{further}}, nil, "untested finder"},
		{Rule[int]{Name: "same fault", Needs: []Need{workedRound}}, wrong, "untested finder"},
		{Rule[int]{Name: "passes anyway", Needs: []Need{workedRound}, Answers: []Need{met}}, nil, "pass "},
		{Rule[int]{Name: "own fault", Needs: []Need{met}, MayMiss: []Need{lacking}}, During("M A1", wrong), "fail "},
		{Rule[int]{Name: "unsure"}, errors.New("it is unclear"), "untested "},
		{Rule[int]{Name: "cut short", MayMiss: []Need{late}}, late, "untested finder"},
		{Rule[int]{Name: "not in its row"}, late, "untested "},
		{Rule[int]{Name: "at one remove", MayMiss: []Need{further}}, further, "untested finder"},
		{Rule[int]{Name: "on one that passed", MayMiss: []Need{met}}, met, "untested "},
	}
	var table []Rule[int]
	for _, row := range rows {
		row.Make = func(int) Finding { return Finding{Err: row.verdict} }
		table = append(table, row.Rule)
	}
	for i, c := range Make(table, 0, Lacks{Missing: []Need{lacking}, WorkedRound: []Need{workedRound}}) {
		if got := fmt.Sprint(c.Status, " ", c.RestsOn); got != rows[i].want {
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
	Together(3, func(i int) int {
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
