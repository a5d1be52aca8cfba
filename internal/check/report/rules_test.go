package report

import (
	"errors"
	"fmt"
	"testing"
)

func rule(name Name, verdict error, needs ...Need) Rule[int] {
	return Rule[int]{Name: name, Needs: needs, Make: func(int) Finding { return Finding{Err: verdict} }}
}

func TestACheckWhoseNeedsAreNotMetCannotFail(t *testing.T) {
	const lacking, workedRound, met Need = "lacking", "worked round", "met"
	wrong := Fault("it is wrong")
	lacks := Lacks{}
	lacks.Add("finder", lacking)
	lacks.Add("later", lacking)
	lacks.WorkRound("finder", workedRound)
	want := []string{"fail ", "untested finder", "untested finder", "pass ", "fail ", "untested ", "untested finder", "untested "}
	checks := Make([]Rule[int]{
		rule("finder", wrong, workedRound),
		rule("stopped", nil, met, lacking),
		rule("same fault", wrong, workedRound),
		rule("passes anyway", nil, workedRound),
		rule("own fault", During("M A1", wrong), met),
		rule("unsure", errors.New("it is unclear")),
		rule("at one remove", RestsOn("stopped")),
		rule("on one that passed", RestsOn("passes anyway")),
	}, 0, lacks)
	for i, c := range checks {
		if got := fmt.Sprint(c.Status, " ", c.RestsOn); got != want[i] {
			t.Errorf("%s: got %s, want %s", c.Name, got, want[i])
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
