package check

// This file turns a submission into something that can be run, and hands it to the checks of its exercise.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"bombs/internal/check/build"
	"bombs/internal/check/handin"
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

// Find gives the full path of a program: a file or a folder, or else a command on the PATH.
func Find(program string) (string, error) {
	if _, err := os.Stat(program); err != nil {
		found, lookErr := exec.LookPath(program)
		if lookErr != nil {
			return "", fmt.Errorf("cannot read %s: %w", program, textfile.Cause(err))
		}
		program = found
	}
	return filepath.Abs(program)
}

// Mark marks a file, or the program in a folder or a zip.
func (m *Marker) Mark(program string) Report {
	path, err := Find(program)
	if err != nil {
		return m.unmarked(program, err)
	}
	var r Report
	if info, err := os.Stat(path); err == nil && info.IsDir() || handin.IsArchive(path) {
		r = m.MarkWork(handin.At(path))
	} else {
		r = m.markProgram(loneFile(filepath.Dir(path), filepath.Base(path)))
	}
	r.Program = program
	return r
}

// MarkWork unpacks what a student handed in, and marks the program in it.
func (m *Marker) MarkWork(work handin.Work) Report {
	folder, err := os.MkdirTemp(m.host.Folder, "work-")
	if err != nil {
		return m.unmarked(work.Entry, err)
	}
	defer os.RemoveAll(folder)
	names, err := work.Unpack(folder)
	if err != nil {
		return m.unmarked(work.Entry, err)
	}
	program, note, err := m.choose(folder, names)
	if err != nil {
		return m.unmarked(work.Entry, err)
	}
	r := m.markProgram(program)
	r.Program = work.Entry
	r.Note = note
	return r
}

// unmarked is the report on work in which there is no one program to mark.
func (m *Marker) unmarked(program string, why error) Report {
	return Report{Program: program, Exercise: m.Exercise, Checks: []Check{finding{err: why}.check(compiles)}}
}

// A runnable is a program that is ready to start.
type runnable struct {
	process.Command
	standinClock bool // it takes the time from build.ClockAt
}

// as gives the program for an exercise. One that runs by itself is told that it has the exercise's name.
func (r runnable) as(exercise Exercise) runnable {
	if r.Args == nil {
		r.Args = []string{string(exercise)}
	}
	return r
}

func (m *Marker) markProgram(program build.Found) Report {
	s := newSheet()
	exercise := cmp.Or(m.Exercise, exerciseOf(program.Sources[0], program.Text))
	ready, err := m.prepare(program.Program, s)
	ready.Env = append(ready.Env, m.builder.Environment()...)
	if exercise == "" && err == nil {
		exercise = m.tryAsBlasto(ready.as(Bombs).Command)
	}
	exercise = cmp.Or(exercise, Bombs)
	switch {
	case err != nil:
	case exercise == Blasto:
		err = markBlasto(m.host, ready.as(exercise).Command, s)
	default:
		err = markBombs(m.host, ready.as(exercise), s)
	}
	if err != nil {
		s.leave(exercise.checks(), err)
	}
	r := s.report(exercise)
	m.shortenPaths(r.Checks, program.Root)
	return r
}

// shortenPaths takes the folders that mean nothing to a student out of what a program or its compiler has said.
func (m *Marker) shortenPaths(checks []Check, root string) {
	const separator = string(filepath.Separator)
	temporary := regexp.MustCompile(regexp.QuoteMeta(m.host.Folder) + `.[\w-]+[/\\]?`)
	shorten := func(text string) string {
		return strings.ReplaceAll(temporary.ReplaceAllString(text, ""), root+separator, "")
	}
	for i, c := range checks {
		checks[i].Reason = shorten(c.Reason)
		checks[i].Evidence = shorten(c.Evidence)
	}
}

// prepare says how to start a program, and builds it if it is source.
func (m *Marker) prepare(program build.Program, s *sheet) (runnable, error) {
	path := filepath.Join(program.Root, program.Sources[0])
	language := build.LanguageOf(path)
	switch {
	case m.Interpreter != nil && !strings.EqualFold(filepath.Ext(path), ".c"):
		return m.interpret(path)
	case language == "":
		return runnable{Command: process.Command{Path: path}}, nil
	}
	command, err := m.builder.Build(program)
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
