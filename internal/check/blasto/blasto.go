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

const (
	shrinkTime = 5 * time.Second
	// slowStart is a time for one iteration that shows a program to be pausing on purpose.
	slowStart = 200 * time.Millisecond
)

const (
	result report.Name = "result"
	layout report.Name = "layout"
)

const rightWords report.Need = "the words, numbers and squares are right"

// Checks is the table of checks, in the order that they are reported.
var Checks = []report.Rule[*Judge]{
	{
		Name: result, Make: func(j *Judge) report.Finding { return j.found[result] },
		Purpose: "Every word, number and square of the output is right.",
	}, {
		Name: layout, Make: func(j *Judge) report.Finding { return j.found[layout] }, Needs: []report.Need{rightWords},
		Purpose: "The spaces and line ends of the output are right too.",
	},
}

// A Judge is what is known of one program.
type Judge struct {
	host    *process.Host
	program build.Program
	command process.Command
	pauses  bool
	found   map[report.Name]report.Finding
}

// Mark makes every check of a program.
func Mark(host *process.Host, program build.Program, ready build.Runnable) []report.Check {
	j := &Judge{host: host, program: program, command: ready.Command, found: map[report.Name]report.Finding{}}
	j.command.Env = append(slices.Clone(j.command.Env), build.ClockAt(1))
	lacks := report.Lacks{}
	for _, c := range Cases() {
		name, err := j.try(c)
		if err != nil && j.found[name].Err == nil {
			c, err = j.shrink(c, name, err)
			j.found[name] = report.Finding{Err: err, Evidence: "With this " + exam.FileName + ":\n" + c.Input()}
		}
		if j.found[result].Err != nil {
			lacks.Add(result, rightWords)
			break
		}
	}
	return report.Make(Checks, j, lacks)
}

// Beside gives a command the exam's file, in place of the student's own and under each name that it may be opened by.
func Beside(program build.Program, c process.Command, input string) process.Command {
	files := map[string]string{}
	maps.Copy(files, c.Files)
	names := append(program.PathsTo(exam.FileName), exam.FileName, "Blasto1.txt", "BLASTO1.TXT")
	for _, name := range slices.AppendSeq(names, maps.Keys(c.Files)) {
		if build.IsLocal(name) && strings.EqualFold(path.Base(strings.ReplaceAll(name, `\`, "/")), exam.FileName) {
			files[name] = input
		}
	}
	c.Files = files
	return c
}

// try runs one case, and says which check its error belongs to.
func (j *Judge) try(c Case) (report.Name, error) {
	ending, err := j.host.Run(Beside(j.program, j.command, c.Input()), process.WorkTime)
	if err == process.Hung && j.pauses && ending.CPU < process.WorkTime {
		return result, process.ErrTooSlow
	}
	if !ending.Succeeded && squeeze(ending.Output) != squeeze(c.Output()) {
		err = cmp.Or(build.WhyStopped(ending.Errors), err)
	}
	if err != nil {
		return result, err
	}
	j.pauses = j.pauses || ending.Took-ending.CPU > slowStart
	got, want := ending.Output, c.Output()
	if runtime.GOOS == "windows" {
		got = strings.ReplaceAll(got, "\r\n", "\n")
	}
	if squeeze(got) != squeeze(want) {
		return result, firstDifference(got, want, squeeze)
	}
	if got != want {
		return layout, firstDifference(got, want, func(line string) string { return line })
	}
	return layout, nil
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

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

// shrink takes missiles and mines out of a case for as long as it still fails the same check.
func (j *Judge) shrink(c Case, name report.Name, why error) (Case, error) {
	deadline := time.Now().Add(shrinkTime)
	fails := func() bool {
		if len(c.missiles) == 0 || time.Now().After(deadline) || why == process.Hung || !report.IsEvidence(why) {
			return false
		}
		failed, err := j.try(c)
		if failed != name || !report.IsEvidence(err) {
			return false
		}
		why = err
		return true
	}
	for before := -1; before != len(c.missiles)+len(c.mines); {
		before = len(c.missiles) + len(c.mines)
		cutDown(&c.missiles, fails)
		cutDown(&c.mines, fails)
	}
	return c, why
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
