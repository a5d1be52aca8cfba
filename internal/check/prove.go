package check

// This file makes sure that a right program works on this machine, before any student's failure is believed.

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// A proof is for the programs of one exercise, in the files of one extension.
type proof struct {
	exercise  report.Exercise
	extension string
}

func extensionOf(file string) string { return strings.ToLower(path.Ext(file)) }

// prove returns an error that wraps a MachineFault, if a right program in the language of a file does not work.
func (m *Marker) prove(exercise report.Exercise, file string) error {
	p := proof{exercise, extensionOf(file)}
	why := m.sampleProblem(p)
	if why == "" {
		return nil
	}
	problem := fmt.Sprintf("even a correct %s program does not work (%s)", p.extension, why)
	return m.blameConfinement(&build.ToolFault{Problem: problem, Advice: "repair that tool"}, p)
}

// blameConfinement rewords a tool's fault if the same sample works without the confinement.
func (m *Marker) blameConfinement(fault *build.ToolFault, p proof) error {
	if !m.host.Confines() {
		return fault
	}
	if twin, err := m.unconfined(); err != nil || twin.sampleProblem(p) != "" {
		return fault
	}
	return process.MachineFault("while programs are kept from your files, " + fault.Problem + ". It works without that confinement, so add --unconfined")
}

// sampleProblem is runSample, but runs each sample only once.
func (m *Marker) sampleProblem(p proof) string {
	once, _ := m.proofs.LoadOrStore(p, process.Once(m.host, func() (string, error) { return m.runSample(p), nil }))
	why, _ := once.(func() (string, error))()
	return why
}

// runSample runs the sample as a student's program is run, and says what went wrong, if anything did.
func (m *Marker) runSample(p proof) string {
	sample, err := m.builder.Sample(p.extension)
	if err != nil {
		return err.Error()
	}
	defer m.host.Discard(sample.Root)
	ready, err := m.builder.Build(sample)
	if err != nil {
		return err.Error()
	}
	ready = m.readyToRun(ready, sample, p.exercise)
	command := ready.Seeded(1)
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
		return cmp.Or(ready.WhyStopped(printed), err).Error()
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
