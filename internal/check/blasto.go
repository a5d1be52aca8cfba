package check

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"bombs/internal/blasto"
	"bombs/internal/board"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/words"
)

const (
	blastoPatience = 10 * time.Second
	shrinkTime     = 5 * time.Second
	// slowStart is a time for one iteration that shows a program to be pausing on purpose.
	slowStart = 200 * time.Millisecond
)

type blastoMarker struct {
	host    *process.Host
	command process.Command
	pauses  bool
}

func markBlasto(host *process.Host, command process.Command, s *sheet) error {
	command.Env = append(command.Env, build.ClockAt(time.Now().Unix()))
	m := &blastoMarker{host: host, command: command}
	for _, c := range Cases() {
		name, err := m.try(c)
		switch {
		case err != nil && !isEvidence(err):
			return err
		case err != nil && s.status(name) != Fail:
			c, err = m.shrink(c, name, err)
			s.note(name, finding{err, "With this " + blasto.FileName + ":\n" + c.Input()})
		}
		if s.status(result) == Fail {
			return restsOn(result)
		}
	}
	s.note(result, finding{})
	s.note(layout, finding{})
	return nil
}

// try runs one case, and says which check its error belongs to.
func (m *blastoMarker) try(c Case) (Name, error) {
	job := process.Job{Files: map[string]string{blasto.FileName: c.Input()}, Patience: blastoPatience}
	ending, err := m.host.Run(m.command, job)
	if err == process.Hung && m.pauses && ending.CPU < blastoPatience/2 {
		return result, process.ErrTooSlow
	}
	if err == nil && !ending.Succeeded {
		err = missingLibrary(ending.Errors)
	}
	if err != nil {
		return result, err
	}
	m.pauses = m.pauses || ending.Took-ending.CPU > slowStart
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
			return fault(fmt.Sprintf("line %d is %s, but the output should have ended", number, quote(line)))
		case tidy(line+"\n") == tidy(wanted[0]) && tidy(line) != tidy(wanted[0]):
			return fault(fmt.Sprintf("line %d has no line end", number))
		case tidy(line) != tidy(wanted[0]):
			return fault(fmt.Sprintf("line %d is %s, but should be %s", number, quote(line), quote(wanted[0])))
		}
		wanted = wanted[1:]
	}
	return fault(fmt.Sprintf("the output ends after %s, but should go on with %s", words.Count(number, "line"), quote(wanted[0])))
}

// shrink takes missiles and mines out of a case for as long as it still fails the same check.
func (m *blastoMarker) shrink(c Case, name Name, why error) (Case, error) {
	deadline := time.Now().Add(shrinkTime)
	fails := func() bool {
		if len(c.missiles) == 0 || time.Now().After(deadline) || why == process.Hung {
			return false
		}
		failed, err := m.try(c)
		if failed != name || !isEvidence(err) {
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
