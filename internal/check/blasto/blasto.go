// Package blasto judges a stranger's Blasto program, by running it on files whose output is known.
package blasto

import (
	"cmp"
	"fmt"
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

const (
	result report.Name = "result"
	layout report.Name = "layout"
)

const rightWords report.Need = "the words, numbers and squares are right"

// Checks is the table of checks, in the order that they are reported.
var Checks = []report.Rule[*Judge]{
	{
		Name: result, Make: func(j *Judge) report.Finding { return j.found[result] }, Weight: 4, Answers: []report.Need{rightWords},
		Purpose: "Every word, number and square of the output is right.",
	}, {
		Name: layout, Make: func(j *Judge) report.Finding { return j.found[layout] }, Needs: []report.Need{rightWords},
		Purpose: "The spaces and line ends of the output are right too.",
	},
}

// A Judge is what is known of one program.
type Judge struct {
	host    *process.Host
	paths   build.Paths
	command process.Command
	pauses  bool          // it sleeps on purpose
	work    time.Duration // that it may do on one file
	found   map[report.Name]report.Finding
}

// Mark makes every check of a program.
func Mark(host *process.Host, program build.Program, ready build.Runnable) []report.Check {
	j := &Judge{host: host, paths: program.Paths(), command: ready.Seeded(1), work: process.WorkTime, found: map[report.Name]report.Finding{}}
	for _, c := range Cases() {
		o := j.run(c)
		j.pauses = j.pauses || o.pauses
		if name, err := o.verdict(); err != nil && j.found[name].Err == nil {
			j.found[name] = j.explain(j.shrink(o))
		}
		if j.found[result].Err != nil {
			break
		}
	}
	j.found[result] = j.withParts(j.found[result])
	lacks := report.Lacks{}
	if j.found[result].Err != nil {
		lacks.Missing = []report.Need{rightWords}
	}
	return report.Make(Checks, j, lacks)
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
	got, errors string
	err         error // how it misbehaved, if it did
	pauses      bool
}

func (j *Judge) run(c Case) outcome {
	ending, err := j.host.Run(Beside(j.paths, j.command, c.Input()), j.work)
	if err == process.Hung && j.pauses && ending.CPU < j.work {
		err = process.ErrTooSlow
	}
	if !ending.Succeeded && words.Squeeze(ending.Output) != words.Squeeze(c.Output()) {
		err = cmp.Or(build.WhyStopped(ending.Errors), err)
	}
	if runtime.GOOS == "windows" {
		ending.Output = strings.ReplaceAll(ending.Output, "\r\n", "\n")
	}
	return outcome{c, ending.Output, ending.Errors, err, err == nil && ending.Slept > slowStart}
}

// verdict also says which check it belongs to.
func (o outcome) verdict() (report.Name, error) {
	switch want := o.Output(); {
	case o.err != nil:
		return result, o.err
	case words.Squeeze(o.got) != words.Squeeze(want):
		return result, firstDifference(o.got, want, words.Squeeze)
	case o.got != want:
		return layout, firstDifference(o.got, want, func(line string) string { return line })
	}
	return layout, nil
}

// explain backs a verdict with its file, the two outputs, and its likely cause.
func (j *Judge) explain(o outcome) report.Finding {
	name, err := o.verdict()
	if err == process.Hung {
		j.work = process.WorkTime / 3 // it is likely to hang again, and that is still far more than any file takes
	}
	f := report.Finding{Err: err, Evidence: "With this " + exam.FileName + ":\n" + o.Input()}
	f.Trial = report.Trial{File: o.Input(), Said: o.errors}
	if !report.IsEvidence(err) {
		return f
	}
	if name == layout {
		f.Err = causeOfLayout(o).Explains(err)
		return f
	}
	f.Err = j.causeOf(o).Explains(err)
	if o.err == nil {
		f.Evidence += sideBySide(o.Output(), o.got)
	}
	return f
}

// firstDifference compares the lines of which anything is left once they are tidied.
func firstDifference(got, want string, tidy func(string) string) error {
	const longest = 60
	quote := func(line string) string { return `"` + words.ClipTo(strings.TrimSuffix(line, "\n"), longest) + `"` }
	wanted := slices.DeleteFunc(slices.Collect(strings.Lines(want)), func(line string) bool { return tidy(line) == "" })
	number := 0
	for line := range strings.Lines(got) {
		number++
		switch {
		case tidy(line) == "":
			continue
		case len(wanted) == 0:
			return report.Fault(fmt.Sprintf("line %d is %s, but the output should have ended", number, quote(line)))
		case tidy(line+"\n") == tidy(wanted[0]) && tidy(line) != tidy(wanted[0]):
			return report.Fault(fmt.Sprintf("line %d has no line end", number))
		case tidy(line) != tidy(wanted[0]):
			return report.Fault(fmt.Sprintf("line %d is %s, but should be %s", number, quote(line), quote(wanted[0])))
		}
		wanted = wanted[1:]
	}
	return report.Fault(fmt.Sprintf("the output ends after %s, but should go on with %s", words.Count(number, "line"), quote(wanted[0])))
}

// shrink takes missiles and mines out of a case for as long as it still fails the same check. It counts its runs,
// and not its time, so that a busy machine gives the same file.
func (j *Judge) shrink(o outcome) outcome {
	const mostRuns = 80
	name, why := o.verdict()
	c, runs := o.Case, 0
	fails := func() bool {
		if len(c.missiles) == 0 || runs == mostRuns || process.IsEndless(why) || j.pauses || !report.IsEvidence(why) {
			return false
		}
		runs++
		smaller := j.run(c)
		failed, err := smaller.verdict()
		if failed != name || !report.IsEvidence(err) {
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
