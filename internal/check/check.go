// Package check marks other people's solutions to the two exercises, by their input and output alone.
//
// It fails a check only on evidence. Where it is unsure, it says that the check is untested, and why. A
// pattern may order its attempts, or leave a check untested. It never drops a file, merges two students or
// fails a check.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"bombs/internal/check/blasto"
	"bombs/internal/check/bombs"
	"bombs/internal/check/build"
	"bombs/internal/check/handin"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/files/textfile"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// FileMark is the place of the program's file in an interpreter's command.
const FileMark = "{}"

// Options say how programs are to be marked.
type Options struct {
	Interpreter []string        // the words of a command that holds FileMark, or nil
	Exercise    report.Exercise // or "", to tell it from each program
	Assignment  bombs.Assignment
	Weights     report.Weights // of every check of both exercises
	OutOf       float64
	Confinement process.Confinement
	Programs    []string // the paths of all that were named, so that none is copied along with another
}

// A Marker marks programs. Any goroutine may use it.
type Marker struct {
	Options
	host       *process.Host
	builder    *build.Builder
	excluded   map[string]bool         // the real paths that are never copied along with a lone file
	proofs     sync.Map                // of a func() (string, error), by proof
	turn       sync.RWMutex            // is held for writing by a marking that must have the temporary folder to itself
	unconfined func() (*Marker, error) // a twin, which runs only the marker's own samples. It is made when first wanted.
	twin       atomic.Pointer[Marker]
}

// NewMarker makes a marker, which must be closed.
func NewMarker(options Options, watcher process.Watcher) (*Marker, error) {
	host, err := process.NewHost(watcher, options.Confinement)
	if err != nil {
		return nil, err
	}
	builder, err := build.NewBuilder(host)
	if err != nil {
		host.Close()
		return nil, err
	}
	m := &Marker{Options: options, host: host, builder: builder, excluded: map[string]bool{}}
	for _, path := range slices.Concat(options.Confinement.Secret, options.Programs) {
		m.excluded[realPath(path)] = true
	}
	m.unconfined = sync.OnceValues(func() (*Marker, error) {
		twin, err := NewMarker(Options{}, watcher)
		m.twin.Store(twin)
		return twin, err
	})
	host.Reachable(m.namedByInterpreter()...) // so that their folders are hidden from the start
	return m, nil
}

// Close stops every program that is running, and removes every temporary file.
func (m *Marker) Close() {
	m.host.Close()
	if twin := m.twin.Load(); twin != nil {
		twin.Close()
	}
}

// WithoutFolders takes the teacher's folders out of a text.
func (m *Marker) WithoutFolders(text string) string { return m.host.WithoutFolders(text) }

// Names lists every check, in the order that they are reported.
func Names() []report.Name {
	names := []report.Name{report.Compiles}
	for _, c := range slices.Concat(report.Leave(bombs.Classic.Checks(), nil), report.Leave(blasto.Checks, nil)) {
		names = append(names, c.Name)
	}
	return names
}

// UsualWeights gives the weight of every check that has one.
func UsualWeights() report.Weights {
	weights := report.WeightsOf(bombs.Classic.Checks())
	maps.Copy(weights, report.WeightsOf(blasto.Checks))
	return weights
}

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

// Mark unpacks what a student handed in, and marks the best program in it. A fault of the marker or of the
// machine leaves the student untested.
func (m *Marker) Mark(work handin.Work) report.Report {
	r, shortage := m.markWithin(m.turn.RLocker(), work)
	if shortage != nil { // a classmate's program may have filled the temporary folder for a moment
		r, shortage = m.markWithin(&m.turn, work)
	}
	if shortage != nil {
		r = m.unmarked(shortage)
	}
	r.Program = work.Entry
	r.Note = strings.TrimSpace(words.Visible(work.Note) + " " + r.Note)
	r.Warnings = append([]report.Warning{}, r.Warnings...)
	r.SetGrade(m.Weights, m.OutOf)
	return r
}

// markWithin marks some work while it holds a lock. It also returns a MachineFault if the work did not pass, and the
// temporary folder was short of room meanwhile.
func (m *Marker) markWithin(lock sync.Locker, work handin.Work) (r report.Report, shortage error) {
	lock.Lock()
	defer lock.Unlock()
	checkRoom := m.host.WatchRoom()
	defer func() {
		if cause := recover(); cause != nil {
			r = m.unmarked(fmt.Errorf("the marker itself went wrong (%v), which is not the fault of this work; mark it by hand", cause))
		}
		m.hideFolders(&r)
		if !r.Passed {
			shortage = checkRoom()
		}
	}()
	folder, err := m.host.NewFolder(nil)
	if err != nil {
		return m.unmarked(err), nil
	}
	defer m.host.Discard(folder)
	programs, note, err := m.programsIn(work, folder)
	if err != nil {
		return m.unmarked(err), nil
	}
	best := m.markBest(programs)
	m.diagnose(&best)
	if work.Lone == "" || !best.Passed {
		best.Note = strings.TrimSpace(best.Note + " " + note)
	}
	return best.Report, nil
}

// unmarked is the report on work in which there is no program to mark.
func (m *Marker) unmarked(why error) report.Report {
	return report.Report{Exercise: m.Exercise, Checks: []report.Check{compiles(why)}}
}

// compiles fails a program only if its own compiler would have refused it too.
func compiles(err error) report.Check {
	f := report.Finding{Err: err}
	if refusal, refused := errors.AsType[*build.Refusal](err); refused {
		f = report.Finding{Err: cmp.Or(refusal.Doubt, report.Fault(refusal.Error())), Evidence: refusal.Messages}
	}
	return f.Check(report.Compiles, "There is one program, and it can be built.")
}

// A marked is a report, and the program that it is on.
type marked struct {
	report.Report
	program build.Program
	ready   build.Runnable
}

// markProgram tries the interpreter first, if there is one. A program that passes nothing under it may
// never have started, so it is then tried in the marker's own way, if there is one.
func (m *Marker) markProgram(program build.Program) marked {
	start := program.Sources[0]
	if m.interprets(program) {
		if r := m.markWith(m.interpret, program); merit(r.Report) > 0 || !build.IsSource(start) {
			return r
		}
	}
	r := m.markWith(m.prepare, program)
	wasBuilt := build.IsSource(start) && r.ready.Path != ""
	if !wasBuilt || len(r.With(report.Fail)) == 0 && merit(r.Report) > 0 {
		return r
	}
	if fault := m.prove(r.Exercise, start); fault != nil {
		untested := m.checksOf(r.Exercise, program, r.ready, fault)
		return marked{Report: report.Report{Exercise: r.Exercise, Checks: untested}, program: program}
	}
	return r
}

// A preparer says how to start a program. A program has the check of its building only if that fails or its
// language is compiled, so a script gets the same checks with an interpreter and without.
type preparer func(build.Program) (ready build.Runnable, built []report.Check, err error)

// markWith marks a program as each exercise that it may be, until it passes something.
func (m *Marker) markWith(prepare preparer, program build.Program) marked {
	ready, built, err := prepare(program)
	var best report.Report
	for i, exercise := range m.exercisesOf(program) {
		watched, windowsCalls := program.WatchWindowsCalls(ready)
		r := report.Report{Exercise: exercise, Checks: slices.Concat(built, m.checksOf(exercise, program, watched, err))}
		r.AsOnWindows = windowsCalls()
		r.Passed = len(r.With(report.Pass)) == len(r.Checks)
		if i == 0 || merit(r) > 0 {
			best = r
		}
		if merit(r) > 0 {
			break
		}
	}
	if len(program.Sources) == 1 && len(program.Headers) == 0 {
		best.Start = filepath.Base(program.Sources[0])
	}
	return marked{best, program, ready}
}

// readyToRun adds what every program is run with. One that runs by itself is told that it has the exercise's name.
func (m *Marker) readyToRun(ready build.Runnable, program build.Program, exercise report.Exercise) build.Runnable {
	if ready.Args == nil {
		ready.Args = []string{string(exercise)}
	}
	return m.builder.Prepare(ready, program)
}

// checksOf runs the checks of an exercise, unless it is told why they cannot be run.
func (m *Marker) checksOf(exercise report.Exercise, program build.Program, ready build.Runnable, whyNot error) []report.Check {
	ready = m.readyToRun(ready, program, exercise)
	var refused refusedWrites
	ready.OnRefusal = refused.add
	var checks []report.Check
	switch {
	case exercise == report.Blasto && whyNot != nil:
		checks = report.Leave(blasto.Checks, whyNot)
	case exercise == report.Blasto:
		checks = blasto.Mark(m.host, program, ready)
	case whyNot != nil:
		checks = report.Leave(m.Assignment.Checks(), whyNot)
	default:
		checks = m.Assignment.Mark(m.host, program, ready)
	}
	if !build.IsC(program.Sources[0]) {
		for i, c := range checks {
			checks[i].Advice = c.Advice.WithoutC()
		}
	}
	return refused.excuse(checks)
}

func (m *Marker) interprets(program build.Program) bool {
	return m.Interpreter != nil && !strings.EqualFold(filepath.Ext(program.Sources[0]), ".c")
}

// interpret lets the teacher's command read its own installation, and every file that it names.
func (m *Marker) interpret(program build.Program) (ready build.Runnable, built []report.Check, err error) {
	ready.Command = ofAnyLanguage()
	for _, word := range m.interpreterWords() {
		ready.Args = append(ready.Args, strings.ReplaceAll(word, FileMark, program.Start()))
	}
	ready.Path = ready.Args[0]
	if m.Interpreter[0] != FileMark {
		ready.Path, err = Find(ready.Path)
	}
	if err != nil {
		return ready, nil, process.MachineFault(err.Error())
	}
	ready.Reads = m.host.Reachable(append(m.namedByInterpreter(), ready.Path)...)
	return ready, nil, nil
}

// interpreterWords has full paths, since a path is meant from the teacher's folder and the command starts in another.
func (m *Marker) interpreterWords() []string {
	all := slices.Clone(m.Interpreter)
	for i, word := range all {
		if _, err := os.Stat(word); err == nil && strings.ContainsRune(word, filepath.Separator) {
			all[i], _ = filepath.Abs(word)
		}
	}
	return all
}

// namedByInterpreter lists the full paths in the teacher's command, with those inside a word such as PATH=/a:/b.
func (m *Marker) namedByInterpreter() (paths []string) {
	for _, word := range m.interpreterWords() {
		paths = append(paths, word)
		paths = append(paths, strings.FieldsFunc(word, func(c rune) bool { return strings.ContainsRune(` "':;=`, c) })...)
	}
	return lists.Filter(paths, filepath.IsAbs)
}

// ofAnyLanguage is the start of a command for a program that the marker did not build, and that may start any runtime.
func ofAnyLanguage() process.Command {
	return process.Command{Reserves: true, Env: []string{`JAVA_TOOL_OPTIONS="` + strings.Join(build.JavaFolders, `" "`) + `"`}}
}

// prepare builds a program if it is source.
func (m *Marker) prepare(program build.Program) (ready build.Runnable, built []report.Check, err error) {
	if !build.IsSource(program.Sources[0]) {
		ready.Command = ofAnyLanguage()
		ready.Path = program.Start()
		return ready, nil, nil
	}
	ready, err = m.builder.Build(program)
	if fault, isTool := errors.AsType[*build.ToolFault](err); isTool {
		err = m.blameConfinement(fault, proof{report.Blasto, extensionOf(program.Sources[0])})
	}
	if err != nil {
		return build.Runnable{}, []report.Check{compiles(err)}, report.RestsOn(report.Compiles)
	}
	if ready.IsCompiled {
		built = append(built, compiles(nil))
	}
	return ready, built, nil
}

// hideFolders takes the teacher's folders out of the marker's own reasons, which may quote an error from the system.
func (m *Marker) hideFolders(r *report.Report) {
	for i, c := range r.Checks {
		r.Checks[i].Reason = m.host.WithoutFolders(c.Reason)
	}
}
