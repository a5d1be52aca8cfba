package check

// This file runs a program again, to find the lines behind its failures, or to show one to a person.

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	exam "bombs/internal/blasto"
	"bombs/internal/check/blasto"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/build"
	"bombs/internal/check/handin"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// repeat makes a trial again. It gives all that the program said, and the screen that it left.
func (m *Marker) repeat(of marked, ready build.Runnable, trial report.Trial) (said, screen string) {
	ready = m.dressed(ready, of.program, of.Exercise)
	if of.Exercise == report.Blasto {
		ending, _ := m.host.Run(blasto.Beside(of.program.Paths(), ready.Seeded(1), trial.File), process.WorkTime/3)
		return ending.Errors, ""
	}
	var all strings.Builder
	f := drive.NewProgram(m.host, ready, m.Assignment.Size).Replay(trial.Seed, slices.Values(trial.Typed), func(text string) { all.WriteString(text) })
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
		if c.Seed == 0 {
			return warnings
		}
		if _, screen := m.repeat(*r, r.ready, c.Trial); m.withoutOwnFolders(screen) != m.withoutOwnFolders(c.Screen) {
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

// A Seat is where a person plays a program from.
type Seat struct {
	In       io.Reader
	Out      io.Writer
	Terminal *os.File // In, if both it and Out are a terminal
}

// Play builds some work as Mark does, and runs it for a person. A seed of 0 gives it the real clock. Blasto gets the
// file in the current folder, or else the exam's own.
func (m *Marker) Play(work handin.Work, seed int, seat Seat) error {
	folder, err := m.host.NewFolder(nil)
	if err != nil {
		return err
	}
	programs, _, err := m.programsIn(work, folder)
	if err != nil {
		return err
	}
	chosen := marked{program: programs[0]}
	chosen.Exercise = m.exercisesOf(chosen.program)[0]
	if len(programs) > 1 {
		chosen = m.markBest(programs)
	}
	prepare := m.prepare
	if m.interprets(chosen.program) {
		prepare = m.interpret
	}
	ready, built, err := prepare(chosen.program)
	if err != nil && built != nil {
		m.shortenPaths(&report.Report{Checks: built})
		return fmt.Errorf("it cannot be built. %s", words.Lines(built[0].Reason, built[0].Evidence))
	} else if err != nil {
		return err
	}
	ready = m.dressed(ready, chosen.program, chosen.Exercise)
	field, _ := os.ReadFile(exam.FileName)
	ready.Command = blasto.Beside(chosen.program.Paths(), ready.Command, cmp.Or(string(field), exam.ExamFile))
	if seat.Terminal != nil {
		return m.host.Attach(ready.Seeded(seed), seat.Terminal, seat.Out)
	}
	if chosen.Exercise == report.Blasto {
		ending, err := m.host.Run(ready.Seeded(seed), process.WorkTime)
		fmt.Fprint(seat.Out, words.VisibleLines(ending.Output+ending.Errors))
		return err
	}
	return m.playLines(ready, seed, seat)
}

// playLines types each line of a pipe as the marker would. A program that read the pipe itself would lose the lines
// after an fflush(stdin), or go round and round at its end.
func (m *Marker) playLines(ready build.Runnable, seed int, seat Seat) error {
	lines := bufio.NewScanner(seat.In)
	inputs := func(yield func(string) bool) {
		for lines.Scan() && yield(strings.TrimPrefix(lines.Text(), "\uFEFF")) {
		}
	}
	var all strings.Builder
	f := drive.NewProgram(m.host, ready, m.Assignment.Size).Replay(seed, inputs, func(text string) {
		all.WriteString(text)
		fmt.Fprint(seat.Out, words.VisibleLines(strings.ReplaceAll(text, "\t", "    ")))
	})
	fmt.Fprintln(seat.Out)
	printed := words.Squeeze(all.String())
	if slices.ContainsFunc(strings.Split(f.Screen, "\n"), func(line string) bool { return !strings.Contains(printed, words.Squeeze(line)) }) {
		fmt.Fprintf(seat.Out, "It draws its screen in pieces. This is how it left it:\n%s\n", words.VisibleLines(f.Screen))
	}
	return cmp.Or(f.Err, lines.Err())
}
