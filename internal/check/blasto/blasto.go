// Package blasto judges a stranger's Blasto program, by running it on files whose output is known.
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

// slowStart is a time asleep over one file that shows a program to be pausing on purpose.
const slowStart = 200 * time.Millisecond

const rightWords report.Need = "most of an iteration has the right words"

// Checks is the table of checks, in the order that they are reported.
var Checks = []report.Rule[*Judge]{
	{
		Name: "result", Make: (*Judge).checkResult, Weight: 4,
		Purpose: "Every word, number and square of the output is right.",
		Answers: []report.Need{rightWords},
	}, {
		Name: "layout", Make: (*Judge).checkLayout,
		Purpose: "The spaces and line ends of the output are right.",
		MayMiss: []report.Need{rightWords},
	},
}

// A Judge is what is known of one program.
type Judge struct {
	host  *process.Host
	paths build.Paths
	ready build.Runnable

	seen   []outcome
	pauses bool          // it sleeps on purpose
	work   time.Duration // that it may do on one file
}

// Mark makes every check of a program.
func Mark(host *process.Host, program build.Program, ready build.Runnable) []report.Check {
	j := &Judge{host: host, paths: program.Paths(), ready: ready, work: process.WorkTime}
	j.learn()
	return report.Make(Checks, j, report.Lacks{})
}

// learn runs the program on each case, until it misbehaves, or has been wrong and has been given the exam's file.
func (j *Judge) learn() {
	isWrong := false
	for i, c := range Cases() {
		o := j.run(c)
		j.seen = append(j.seen, o)
		j.pauses = j.pauses || o.pauses
		if o.err == process.Hung {
			j.work = process.WorkTime / 3 // it is likely to hang again, and that is still far more than any file takes
		}
		isWrong = isWrong || o.wrongWords() != nil
		if o.err != nil || isWrong && i > 0 {
			return
		}
	}
}

// A verdict says what is wrong with an outcome, in one respect.
type verdict func(outcome) error

// firstFailing gives the smallest form of the first case that gets a verdict, and reports whether there is one.
func (j *Judge) firstFailing(why verdict) (outcome, bool) {
	at := slices.IndexFunc(j.seen, func(o outcome) bool { return why(o) != nil })
	if at < 0 {
		return outcome{}, false
	}
	return j.shrink(j.seen[at], why), true
}

func (j *Judge) checkResult() report.Finding {
	var whole report.Finding
	if o, fails := j.firstFailing(outcome.wrongWords); fails {
		whole = j.explain(o)
	}
	return j.withParts(whole)
}

// Beside gives a command the exam's file, in place of the student's own and under each name that it may be opened by.
func Beside(paths build.Paths, c process.Command, input string) process.Command {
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
	ending, err := j.host.Run(Beside(j.paths, j.ready.Seeded(1), c.Input()), j.work)
	if err == process.Hung && j.pauses && ending.CPU < j.work {
		err = process.ErrTooSlow
	}
	want := c.Output()
	if !ending.Succeeded && words.Squeeze(ending.Output) != words.Squeeze(want) {
		err = cmp.Or(j.ready.WhyStopped(ending.Errors), err)
		if framesOf(ending.Output) == nil && !process.IsEndless(err) {
			err = j.ready.WhyStoppedEarly(err, true)
		}
	}
	if runtime.GOOS == "windows" {
		ending.Output = strings.ReplaceAll(ending.Output, "\r\n", "\n")
	}
	return outcome{c, want, ending.Output, ending.Errors, err, err == nil && ending.Slept > slowStart}
}

func (o outcome) wrongWords() error {
	if o.err == nil && o.got != o.want && words.Squeeze(o.got) != words.Squeeze(o.want) {
		return firstDifference(o.got, o.want, words.Squeeze)
	}
	return o.err
}

// finding backs a verdict with the file.
func (o outcome) finding(err error) report.Finding {
	evidence := "With this " + exam.FileName + ":\n" + o.Input()
	return report.Finding{Err: err, Evidence: evidence, Trial: report.Trial{File: o.Input(), Said: o.errors}}
}

// explain backs a wrong result with the two outputs, and its likely cause.
func (j *Judge) explain(o outcome) report.Finding {
	f := o.finding(o.wrongWords())
	if !report.IsEvidence(f.Err) {
		return f
	}
	if o.err == nil {
		f.Evidence += sideBySide(o.want, o.got)
	}
	return f.Because(j.causeOf(o).Explains(f.Err))
}

func quote(line string) string {
	const longest = 60
	return `"` + words.ClipTo(strings.TrimSuffix(line, "\n"), longest) + `"`
}

// firstDifference compares the lines of which anything is left once they are tidied.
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

// shrink takes missiles and mines out of a case for as long as it still fails in the same respect. It counts its runs,
// and not its time, so that a busy machine gives the same file.
func (j *Judge) shrink(o outcome, judge verdict) outcome {
	const mostRuns = 80
	why := judge(o)
	c, runs := o.Case, 0
	fails := func() bool {
		isCostly := process.IsEndless(why) || process.IsPastALimit(why) || j.pauses
		if len(c.missiles) == 0 || runs == mostRuns || isCostly || !report.IsEvidence(why) {
			return false
		}
		runs++
		smaller := j.run(c)
		err := judge(smaller)
		if !report.IsEvidence(err) {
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

// cutDown tries to do without ever shorter runs of a list.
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
