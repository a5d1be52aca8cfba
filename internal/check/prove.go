package check

// This file makes sure that a right program works on this machine, before any student's failure is believed.

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"sync"

	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// A proof is for the programs of one exercise, in the files of one extension.
type proof struct {
	exercise  report.Exercise
	extension string
}

// prove gives a MachineFault if a right program in the language of a file does not work. Each proof is made once.
func (m *Marker) prove(exercise report.Exercise, file string) error {
	p := proof{exercise, strings.ToLower(path.Ext(file))}
	once, _ := m.proofs.LoadOrStore(p, sync.OnceValue(func() error {
		if why := m.runSample(p); why != "" {
			return process.MachineFault(fmt.Sprintf("on this machine, even a correct %s program does not work (%s); "+
				"mend that, or try --unconfined",
				p.extension, process.WithoutFolders(why)))
		}
		return nil
	}))
	return once.(func() error)()
}

// runSample runs the sample as a student's program is run, and says what went wrong, if anything did.
func (m *Marker) runSample(p proof) string {
	sample, err := m.builder.Sample(p.extension)
	if err != nil {
		return err.Error()
	}
	defer process.Remove(sample.Root)
	ready, err := m.builder.Build(sample)
	if err != nil {
		return err.Error()
	}
	command := m.dressed(ready, sample, p.exercise).Seeded(1)
	var printed string
	if p.exercise == report.Blasto {
		var ending process.Ending
		ending, err = m.host.Run(command, process.WorkTime)
		printed = cmp.Or(ending.Output, ending.Errors)
	} else {
		printed, err = m.converse(command)
	}
	switch {
	case err != nil:
		return cmp.Or(build.WhyStopped(printed), err).Error()
	case p.exercise == report.Blasto && strings.TrimSpace(printed) != build.SampleOutput, !strings.Contains(printed, build.SampleOutput):
		return fmt.Sprintf(`it prints "%s"`, build.FirstLine(printed))
	}
	return ""
}

// converse runs the sample on a terminal, where it must wait for a line.
func (m *Marker) converse(command process.Command) (string, error) {
	terminal, err := m.host.Open(command, &process.Prompts{})
	if err != nil {
		return "", err
	}
	defer terminal.Close()
	printed, err := terminal.Type("")
	if err == nil && terminal.Exited() && strings.Contains(printed, build.SampleOutput) {
		return printed, fmt.Errorf("it does not wait for input")
	}
	return printed, err
}
