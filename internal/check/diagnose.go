package check

// This file runs a program again, to find the lines behind its failures.

import (
	"cmp"
	"slices"
	"strings"

	"bombs/internal/check/blasto"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// repeat makes a trial again. It gives all that the program said, and the screen that it left.
func (m *Marker) repeat(of marked, ready build.Runnable, trial report.Trial) (said, screen string) {
	ready = m.readyToRun(ready, of.program, of.Exercise)
	if of.Exercise == report.Blasto {
		ending, _ := m.host.Run(blasto.Beside(of.program.Paths(), ready.Seeded(1), trial.File), process.WorkTime/3)
		return ending.Errors, ""
	}
	var all strings.Builder
	program := drive.NewProgram(m.host, ready, m.Assignment.Size)
	f := program.Replay(trial.Seed, slices.Values(trial.Typed), func(text string) { all.WriteString(text) })
	return all.String(), f.Screen
}

// diagnose gives a report its warnings. It keeps a failure's seed only if that brings the same screen again.
func (m *Marker) diagnose(r *marked) {
	const mostWarnings = 8
	failed := r.With(report.Fail)
	if len(failed) == 0 || failed[0].Name == report.Compiles {
		return
	}
	inspected, isInspected := m.builder.Inspect(r.program)
	found := report.Together(len(r.Checks), func(i int) []report.Warning {
		c := &r.Checks[i]
		if c.Status != report.Fail {
			return nil
		}
		warnings := r.program.Exception(c.Said)
		if isInspected {
			said, _ := m.repeat(*r, inspected, c.Trial)
			warnings = r.program.Warnings(inspected, said)
		}
		if r.Exercise == report.Blasto {
			c.Repeats = true
		} else if _, screen := m.repeat(*r, r.ready, c.Trial); screen == c.Screen {
			c.Repeats = !c.NeedsManyRuns
		} else {
			c.Seed = 0
		}
		return warnings
	})
	all := slices.Concat(found...)
	byPlace := func(a, b report.Warning) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) }
	slices.SortStableFunc(all, byPlace)
	all = slices.CompactFunc(all, func(a, b report.Warning) bool { return byPlace(a, b) == 0 })
	r.Warnings = all[:min(len(all), mostWarnings)]
}
