package check

// This file turns a submission into something that can be run, and hands it to the checks of its exercise.

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/files/textfile"
)

// FileMark is the place of the program's file in an interpreter's command.
const FileMark = "{}"

// Options say how programs are to be marked.
type Options struct {
	Interpreter []string // the words of a command that holds FileMark, or nil
	Exercise    Exercise // or "", to tell it from each program
}

// A Marker marks programs. Any goroutine may use it.
type Marker struct {
	Options
	host    *process.Host
	builder *build.Builder
}

// NewMarker makes a marker, which must be closed.
func NewMarker(options Options, watcher process.Watcher) (*Marker, error) {
	host, err := process.NewHost(watcher)
	if err != nil {
		return nil, err
	}
	builder, err := build.NewBuilder(host)
	if err != nil {
		host.Close()
		return nil, err
	}
	return &Marker{options, host, builder}, nil
}

// Close stops every program that is running, and removes every temporary file.
func (m *Marker) Close() { m.host.Close() }

// Find gives the full path of a program: a file, or else a command on the PATH.
func Find(program string) (string, error) {
	info, err := os.Stat(program)
	if err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder; name the programs in it, as in %s", program, filepath.Join(program, "*.c"))
	}
	if err != nil {
		found, lookErr := exec.LookPath(program)
		if lookErr != nil {
			return "", fmt.Errorf("cannot read %s: %w", program, textfile.Cause(err))
		}
		program = found
	}
	return filepath.Abs(program)
}

// A runnable is a program that is ready to start.
type runnable struct {
	process.Command
	standinClock bool // it takes the time from build.ClockAt
}

// Mark marks one program.
func (m *Marker) Mark(program string) Report {
	s := newSheet()
	exercise := m.Exercise
	if exercise == "" {
		exercise = Bombs
		if strings.HasPrefix(strings.ToLower(filepath.Base(program)), string(Blasto)) {
			exercise = Blasto
		}
	}
	ready, err := m.prepare(program, s)
	if err == nil {
		err = m.markAs(exercise, ready, s)
	}
	if err != nil {
		s.leave(exercise.checks(), err)
	}
	return s.report(program, exercise)
}

// markAs makes an exercise's checks. A program that runs by itself is told that it has the exercise's name.
func (m *Marker) markAs(exercise Exercise, program runnable, s *sheet) error {
	if program.Args == nil {
		program.Args = []string{string(exercise)}
	}
	program.Env = append(program.Env, m.builder.Environment()...)
	if exercise == Blasto {
		return markBlasto(m.host, program.Command, s)
	}
	return markBombs(m.host, program, s)
}

// prepare says how to start a program, and builds it if it is source.
func (m *Marker) prepare(program string, s *sheet) (runnable, error) {
	path, err := Find(program)
	if err != nil {
		return runnable{}, err
	}
	language := build.LanguageOf(path)
	switch {
	case m.Interpreter != nil && !strings.EqualFold(filepath.Ext(path), ".c"):
		return m.interpret(path)
	case language == "":
		return runnable{Command: process.Command{Path: path}}, nil
	}
	command, err := m.builder.Build(build.Program{Root: filepath.Dir(path), Sources: []string{filepath.Base(path)}})
	if err != nil || language.IsCompiled() { // a script gets the same checks with --run and without
		s.note(compiles, buildFinding(err))
	}
	if err != nil {
		return runnable{}, restsOn(compiles)
	}
	return runnable{command, language == build.C || language == build.Python}, nil
}

func (m *Marker) interpret(path string) (runnable, error) {
	var args []string
	for _, word := range m.Interpreter {
		args = append(args, strings.ReplaceAll(word, FileMark, path))
	}
	tool, err := Find(args[0])
	return runnable{Command: process.Command{Path: tool, Args: args}}, err
}

// buildFinding fails a program only if its own compiler would have refused it too.
func buildFinding(err error) finding {
	refusal, refused := errors.AsType[*build.Refusal](err)
	switch {
	case !refused:
		return finding{err: err}
	case refusal.Doubt == "":
		return finding{fault(refusal.Error()), refusal.Messages}
	}
	return finding{err, refusal.Messages}
}
