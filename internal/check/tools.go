package check

// This file checks that the machine's tools work, by running a small correct program. If that sample fails too, a
// student's failure in the same language is not held against the student.

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// A sampleKey identifies a sample: the exercise says how it is run, and the extension gives its language.
type sampleKey struct {
	exercise  report.Exercise
	extension string
}

func extensionOf(file string) string { return strings.ToLower(path.Ext(file)) }

// checkTools runs the sample in the language of a file. If the sample does not work, it returns an error that wraps a
// MachineFault.
func (m *Marker) checkTools(exercise report.Exercise, file string) error {
	p := sampleKey{exercise, extensionOf(file)}
	why := m.sampleProblem(p)
	if why == "" {
		return nil
	}
	problem := fmt.Sprintf("even a correct %s program does not work (%s)", p.extension, why)
	return m.blameConfinement(&build.ToolFault{Problem: problem, Advice: "repair that tool"}, p)
}

// blameConfinement runs a failed sample again without confinement. If it then works, it returns an error that tells the
// teacher to add --unconfined. Otherwise it returns the fault unchanged.
func (m *Marker) blameConfinement(fault *build.ToolFault, p sampleKey) error {
	if !m.host.Confines() {
		return fault
	}
	if twin, err := m.unconfined(); err != nil || twin.sampleProblem(p) != "" {
		return fault
	}
	return process.MachineFault("when programs are confined to their own folders, " + fault.Problem + ". It works otherwise, so add --unconfined")
}

// sampleProblem returns the result of runSample, which it calls only once for each sample.
func (m *Marker) sampleProblem(p sampleKey) string {
	once, _ := m.sampleResults.LoadOrStore(p, process.Once(m.host, func() (string, error) { return m.runSample(p), nil }))
	why, _ := once.(func() (string, error))()
	return why
}

// runSample builds and runs a sample just as a student's program would be. It returns what went wrong, or "".
func (m *Marker) runSample(p sampleKey) string {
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
		var result process.Result
		result, err = m.host.Run(command, process.WorkTime)
		printed = cmp.Or(result.Output, result.Errors)
	} else {
		printed, err = m.runOnTerminal(command)
	}
	switch {
	case err != nil:
		return cmp.Or(ready.WhyStopped(printed), err).Error()
	case p.exercise == report.Blasto && strings.TrimSpace(printed) != build.SampleOutput, !strings.Contains(printed, build.SampleOutput):
		return fmt.Sprintf(`it prints "%s"`, build.FirstLine(printed))
	}
	return ""
}

// runOnTerminal runs the sample on a pseudo-terminal, and returns what it printed. The sample must then be waiting for
// a line.
func (m *Marker) runOnTerminal(command process.Command) (string, error) {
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
