package report

import (
	"fmt"
	"slices"
	"testing"
)

func TestEachKindOfVerdictEarnsItsShare(t *testing.T) {
	parts := func(passed int, others ...Part) []Part {
		return append(slices.Repeat([]Part{{Status: Pass}}, passed), others...)
	}
	passes, fails := Check{Name: "layout", Status: Pass}, Check{Name: "layout", Status: Fail}
	for _, c := range []struct {
		first, second Check
		want          string
	}{
		{Check{Status: Pass, Parts: parts(8)}, passes, "30"},
		{Check{Status: Pass}, fails, "24"},
		{Check{Status: Fail}, passes, "6"},
		{Check{Status: Fail, Parts: parts(8)}, passes, "27"},
		{Check{Status: Fail, Parts: parts(7, Part{Status: Fail})}, passes, "27"},
		{Check{Status: Fail, Parts: parts(1, slices.Repeat([]Part{{Status: Fail}}, 6)...)}, fails, "3.43"},
		{Check{Status: Fail, Parts: parts(7, Part{Status: Untested})}, passes, "none"},
		{Check{Status: Fail}, Check{Name: "layout", Status: Untested, DependsOn: "result"}, "0"},
		{Check{Status: Untested}, Check{Name: "layout", Status: Untested, DependsOn: "result"}, "none"},
		{Check{Status: Pass}, Check{Name: "layout", Status: Untested}, "none"},
		{Check{Status: Pass}, Check{Name: "weightless", Status: Untested}, "30"},
		{Check{Status: Pass}, Check{Name: Compiles, Status: Fail}, "none"},
	} {
		c.first.Name = "result"
		r := Report{Checks: []Check{c.first, c.second}}
		r.SetGrade(Weights{"result": 4, "layout": 1}, 30)
		got := "none"
		if r.Grade != nil {
			got = fmt.Sprint(*r.Grade)
		}
		if got != c.want {
			t.Errorf("%+v: got %s, want %s", r.Checks, got, c.want)
		}
	}
}
