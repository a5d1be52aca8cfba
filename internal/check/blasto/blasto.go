// Package blasto marks a student's Blasto program. It runs the program on test files, called cases, and compares its
// output with the right output. The "words" of an output are all of it apart from white space.
package blasto

import (
	"cmp"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	exam "bombs/internal/blasto"
	"bombs/internal/board"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// slowStart is how long a program must sleep during one case before the marker decides that it pauses on purpose.
const slowStart = 200 * time.Millisecond

const rightWords report.Prerequisite = "most of an iteration has the right words"

// Checks is the table of checks, in the order that they are reported.
var Checks = []report.Rule[*Judge]{
	{
		Name: "result", Run: (*Judge).checkResult, Weight: 4,
		Purpose: "Every word, number and square of the output is right.",
		Reports: []report.Prerequisite{rightWords},
	}, {
		Name: "layout", Run: (*Judge).checkLayout,
		Purpose:      "The spaces and line ends of the output are right.",
		MayFindUnmet: []report.Prerequisite{rightWords},
	},
}

// A Judge holds all that is known about one program.
type Judge struct {
	host  *process.Host
	paths build.Paths
	ready build.Runnable

	seen   []outcome
	pauses bool          // it sleeps on purpose
	work   time.Duration // the processor time that it may use on one case
}

// Mark runs both checks on a program, and returns the results.
func Mark(host *process.Host, program build.Program, ready build.Runnable) []report.Check {
	j := &Judge{host: host, paths: program.Paths(), ready: ready, work: process.WorkTime}
	j.learn()
	return report.RunChecks(Checks, j, report.Unmet{})
}

// learn runs the program on each case. It stops once a run crashes or hangs, or once the words have been wrong and the
// exam's own file has been tried.
func (j *Judge) learn() {
	isWrong := false
	for i, c := range Cases() {
		o := j.run(c)
		j.seen = append(j.seen, o)
		j.pauses = j.pauses || o.pauses
		if o.err == process.Hung {
			j.work = process.WorkTime / 3 // it will probably hang again, so wait less. A correct program needs far less than this
		}
		isWrong = isWrong || o.wrongWords() != nil
		if o.err != nil || isWrong && i > 0 {
			return
		}
	}
}

// A verdict is a test of an outcome. It returns what is wrong, or nil.
type verdict func(outcome) error

// firstFailing finds the first case that fails a test, and returns the smallest version of it that still fails. It
// reports whether there is such a case.
func (j *Judge) firstFailing(why verdict) (outcome, bool) {
	at := slices.IndexFunc(j.seen, func(o outcome) bool { return why(o) != nil })
	if at < 0 {
		return outcome{}, false
	}
	return j.shrink(j.seen[at], why), true
}

// checkResult tests the words of the output.
//
// It fails if, on any case from learn or any part from withParts:
//   - The output differs from the right one in anything but white space.
//   - The program crashes, hangs, prints without end, passes a limit or leaves a process running.
//
// It is untested if the program cannot be started, pauses for too long, or stops in a way that the machine may have
// caused.
func (j *Judge) checkResult() report.Finding {
	var whole report.Finding
	if o, fails := j.firstFailing(outcome.wrongWords); fails {
		whole = j.explain(o)
	}
	return j.withParts(whole)
}

// WithInputFile returns a command whose blasto1.txt holds the given input. It replaces any such file of the student's,
// and is also put at every other path by which the program may open it.
func WithInputFile(paths build.Paths, c process.Command, input string) process.Command {
	own := build.Paths{}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(c.Files)), maps.Keys(c.Links)) {
		own.Add(name)
	}
	files := map[string]string{exam.FileName: input, "../" + exam.FileName: input, "Blasto1.txt": input, "BLASTO1.TXT": input}
	for _, name := range own.To(exam.FileName) {
		files[name] = input
	}
	for _, name := range paths.To(exam.FileName) {
		if build.IsLocal(name) {
			files[path.Clean(name)] = input
		}
	}
	c.Files = maps.Collect(maps.All(c.Files))
	maps.Copy(c.Files, files)
	return c
}

// An outcome is what a program did with one case.
type outcome struct {
	Case
	want, got, errors string
	err               error // how it misbehaved, if it did
	pauses            bool
}

func (j *Judge) run(c Case) outcome {
	result, err := j.host.Run(WithInputFile(j.paths, j.ready.Seeded(1), c.Input()), j.work)
	if err == process.Hung && j.pauses && result.CPU < j.work {
		err = process.ErrTooSlow
	}
	want := c.Output()
	if !result.Succeeded && words.Squeeze(result.Output) != words.Squeeze(want) {
		err = cmp.Or(j.ready.WhyStopped(result.Errors), err)
		if framesOf(result.Output) == nil && !process.IsEndless(err) {
			err = j.ready.WhyStoppedEarly(err, true)
		}
	}
	if runtime.GOOS == "windows" {
		result.Output = strings.ReplaceAll(result.Output, "\r\n", "\n")
	}
	return outcome{c, want, result.Output, result.Errors, err, err == nil && result.Slept > slowStart}
}

func (o outcome) wrongWords() error {
	if o.err == nil && o.got != o.want && words.Squeeze(o.got) != words.Squeeze(o.want) {
		return firstDifference(o.got, o.want, words.Squeeze)
	}
	return o.err
}

// finding returns a verdict, with the case's file as its evidence.
func (o outcome) finding(err error) report.Finding {
	evidence := "With this " + exam.FileName + ":\n" + o.Input()
	return report.Finding{Err: err, Evidence: evidence, Trial: report.Trial{File: o.Input(), Said: o.errors}}
}

// explain returns the finding for a wrong result, with the two outputs side by side and the likely cause.
func (j *Judge) explain(o outcome) report.Finding {
	f := o.finding(o.wrongWords())
	if !report.IsFailure(f.Err) {
		return f
	}
	if o.err == nil {
		f.Evidence += sideBySide(o.want, o.got)
	}
	return f.WithVerdict(j.causeOf(o).Explains(f.Err))
}

func quote(line string) string {
	const longest = 60
	return `"` + words.ClipTo(strings.TrimSuffix(line, "\n"), longest) + `"`
}

// firstDifference returns a fault that names the first line at which two outputs differ. It passes each line through
// tidy before comparing, and skips a line that is then empty. The outputs must differ.
func firstDifference(got, want string, tidy func(string) string) error {
	wanted := slices.DeleteFunc(slices.Collect(strings.Lines(want)), func(line string) bool { return tidy(line) == "" })
	number := 0
	for line := range strings.Lines(got) {
		number++
		switch {
		case tidy(line) == "":
			continue
		case len(wanted) == 0 && line == "\n":
			return report.Faultf("line %d of the output is an empty line too many", number)
		case len(wanted) == 0:
			return report.Faultf("line %d of the output is %s, but nothing more should be printed", number, quote(line))
		case tidy(line+"\n") == tidy(wanted[0]) && tidy(line) != tidy(wanted[0]):
			return report.Faultf("line %d of the output has no line end", number)
		case tidy(line) != tidy(wanted[0]) && wanted[0] == "\n":
			return report.Faultf("line %d of the output is %s, but should be empty", number, quote(line))
		case tidy(line) != tidy(wanted[0]):
			return report.Faultf("line %d of the output is %s, but should be %s", number, quote(line), quote(wanted[0]))
		}
		wanted = wanted[1:]
	}
	if wanted[0] == "\n" {
		return report.Faultf("the output ends after %s, but an empty line should follow", words.Count(number, "line"))
	}
	return report.Faultf("the output ends after %s, but should go on with %s", words.Count(number, "line"), quote(wanted[0]))
}

// shrink removes missiles and mines from a case for as long as it still fails the same test, so that the student gets a
// small example. It is limited by a number of runs, and not by time, so a busy machine gives the same example.
func (j *Judge) shrink(o outcome, judge verdict) outcome {
	const mostRuns = 80
	why := judge(o)
	c, runs := o.Case, 0
	fails := func() bool {
		isCostly := process.IsEndless(why) || process.IsPastALimit(why) || j.pauses
		if len(c.missiles) == 0 || runs == mostRuns || isCostly || !report.IsFailure(why) {
			return false
		}
		runs++
		smaller := j.run(c)
		err := judge(smaller)
		if !report.IsFailure(err) {
			return false
		}
		o, why = smaller, err
		return true
	}
	for before := -1; before != len(c.missiles)+len(c.mines); {
		before = len(c.missiles) + len(c.mines)
		cutDown(&c.missiles, fails)
		cutDown(&c.mines, fails)
	}
	return o
}

// cutDown removes as many items from a list as it can while stillFails is true. It tries long stretches first, and then
// ever shorter ones.
func cutDown(list *[]board.Square, stillFails func() bool) {
	for run := len(*list); run > 0; run /= 2 {
		for at := 0; at < len(*list); {
			whole := *list
			*list = slices.Concat(whole[:at], whole[min(at+run, len(whole)):])
			if !stillFails() {
				*list = whole
				at += run
			}
		}
	}
}
