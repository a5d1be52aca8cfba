package check

// This file runs a program again after it has failed a check, to find the lines of source that caused the failure.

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

// replay repeats a trial. It returns all that the program printed, and its last screen.
func (m *Marker) replay(of markedProgram, ready build.Runnable, trial report.Trial) (said, screen string) {
	ready = m.readyToRun(ready, of.program, of.Exercise)
	if of.Exercise == report.Blasto {
		result, _ := m.host.Run(blasto.WithInputFile(of.program.Paths(), ready.Seeded(1), trial.File), process.WorkTime/3)
		return result.Errors, ""
	}
	var all strings.Builder
	program := drive.NewProgram(m.host, ready, m.Assignment.Size)
	f := program.Replay(trial.Seed, slices.Values(trial.Typed), func(text string) { all.WriteString(text) })
	return all.String(), f.Screen
}

// diagnose adds warnings about lines of source to a report. It also replays each failure, and sets Repeats only if the
// same screen comes again. If the screen differs, the seed is of no use, and is removed.
func (m *Marker) diagnose(r *markedProgram) {
	const mostWarnings = 8
	failed := r.With(report.Fail)
	if len(failed) == 0 || failed[0].Name == report.Compiles {
		return
	}
	inspected, isInspected := m.builder.Inspect(r.program)
	found := report.InParallel(len(r.Checks), func(i int) []report.Warning {
		c := &r.Checks[i]
		if c.Status != report.Fail {
			return nil
		}
		warnings := r.program.Exception(c.Said)
		if isInspected {
			said, _ := m.replay(*r, inspected, c.Trial)
			warnings = r.program.Warnings(inspected, said)
		}
		if r.Exercise == report.Blasto {
			c.Repeats = true
		} else if _, screen := m.replay(*r, r.ready, c.Trial); screen == c.Screen {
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
