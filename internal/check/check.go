// Package check is the marker. It marks other people's solutions to the two exercises, by their input and output alone.
//
// It fails a check only when it has seen the program go wrong. When it is unsure, it reports the check as untested, and
// says why. A guess from a file's name or from a program's wording may decide what to try first, or leave a check
// untested. A guess never drops a file, merges two students or fails a check.
//
// A "work" is all that one student handed in. It may hold several programs.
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

// FileMark is the placeholder for the program's file in the command that --run gives.
const FileMark = "{}"

// Options say how programs are to be marked.
type Options struct {
	Interpreter []string        // the words of the --run command, which holds FileMark, or nil
	Exercise    report.Exercise // or "", to work it out from each program
	Assignment  bombs.Assignment
	Weights     report.Weights // the weight of every check of both exercises
	OutOf       float64
	Confinement process.Confinement
	Programs    []string // the paths of all the programs on the command line, so that none is copied along with another
}

// A Marker marks programs. It is safe for concurrent use.
type Marker struct {
	Options
	host          *process.Host
	builder       *build.Builder
	excluded      map[string]bool         // the real paths that are never copied along with a single file
	sampleResults sync.Map                // maps each sampleKey to a func() (string, error) that runs that sample once
	turn          sync.RWMutex            // locked for writing by a marking that needs the temporary folder to itself
	unconfined    func() (*Marker, error) // returns a second marker with no confinement, which runs only the built-in samples
	twin          atomic.Pointer[Marker]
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
	host.ReadAccess(m.namedByInterpreter()...) // called so that these folders are hidden in output from the start
	return m, nil
}

// Close stops every program that is running, and removes every temporary file.
func (m *Marker) Close() {
	m.host.Close()
	if twin := m.twin.Load(); twin != nil {
		twin.Close()
	}
}

// WithoutFolders removes the names of the teacher's folders from a text.
func (m *Marker) WithoutFolders(text string) string { return m.host.WithoutFolders(text) }

// Names lists every check, in the order that they are reported.
func Names() []report.Name {
	names := []report.Name{report.Compiles}
	for _, c := range slices.Concat(report.AllUntested(bombs.Classic.Checks(), nil), report.AllUntested(blasto.Checks, nil)) {
		names = append(names, c.Name)
	}
	return names
}

// UsualWeights returns the default weight of every check that has one.
func UsualWeights() report.Weights {
	weights := report.WeightsOf(bombs.Classic.Checks())
	maps.Copy(weights, report.WeightsOf(blasto.Checks))
	return weights
}

// Find returns the full path of a program, which may be a file, a folder, or a command on the PATH.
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

// Mark unpacks a student's work, and marks the best program in it. If the marker or the machine goes wrong, the checks
// are untested.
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

// markWithin marks a work while it holds a lock. If the work did not pass and the temporary folder ran short of space
// meanwhile, it also returns that shortage as an error.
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
	if work.SingleFile == "" || !best.Passed {
		best.Note = strings.TrimSpace(best.Note + " " + note)
	}
	return best.Report, nil
}

// unmarked returns the report for a work that could not be marked at all.
func (m *Marker) unmarked(why error) report.Report {
	return report.Report{Exercise: m.Exercise, Checks: []report.Check{compiles(why)}}
}

// compiles returns the check "compiles" for the result of a build. It fails only for an error that every compiler would
// give, such as a missing semicolon. Any other error leaves it untested.
func compiles(err error) report.Check {
	f := report.Finding{Err: err}
	if compileErr, refused := errors.AsType[*build.CompileError](err); refused {
		f = report.Finding{Err: cmp.Or(compileErr.Doubt, report.Fault(compileErr.Error())), Evidence: compileErr.Messages}
	}
	return f.Check(report.Compiles, "There is one program, and it can be built.")
}

// A markedProgram is a report, with the program that it is about.
type markedProgram struct {
	report.Report
	program build.Program
	ready   build.Runnable
}

// markProgram marks one program. If there is a --run command, it tries that first. A program that passes nothing with
// that command may never have started, so it is then built and run in the usual way. Before a failure is believed,
// checkTools confirms that a correct program in the same language works on this machine.
func (m *Marker) markProgram(program build.Program) markedProgram {
	start := program.Sources[0]
	if m.interprets(program) {
		if r := m.markWith(m.interpret, program); score(r.Report) > 0 || !build.IsSource(start) {
			return r
		}
	}
	r := m.markWith(m.prepare, program)
	wasBuilt := build.IsSource(start) && r.ready.Path != ""
	if !wasBuilt || len(r.With(report.Fail)) == 0 && score(r.Report) > 0 {
		return r
	}
	if fault := m.checkTools(r.Exercise, start); fault != nil {
		untested := m.checksOf(r.Exercise, program, r.ready, fault)
		return markedProgram{Report: report.Report{Exercise: r.Exercise, Checks: untested}, program: program}
	}
	return r
}

// A preparer works out how to start a program. It returns the check "compiles" in built only if the build failed or the
// language is compiled. So a script has the same checks with --run and without.
type preparer func(build.Program) (ready build.Runnable, built []report.Check, err error)

// markWith marks a program as each exercise that it might be, until it passes some check.
func (m *Marker) markWith(prepare preparer, program build.Program) markedProgram {
	ready, built, err := prepare(program)
	var best report.Report
	for i, exercise := range m.exercisesOf(program) {
		watched, windowsCalls := program.WatchWindowsCalls(ready)
		r := report.Report{Exercise: exercise, Checks: slices.Concat(built, m.checksOf(exercise, program, watched, err))}
		r.AsOnWindows = windowsCalls()
		r.Passed = len(r.With(report.Pass)) == len(r.Checks)
		if i == 0 || score(r) > 0 {
			best = r
		}
		if score(r) > 0 {
			break
		}
	}
	if len(program.Sources) == 1 && len(program.Headers) == 0 {
		best.Start = filepath.Base(program.Sources[0])
	}
	return markedProgram{best, program, ready}
}

// readyToRun adds the environment and the files that every program is run with. An executable is given the exercise's
// name as its argv[0].
func (m *Marker) readyToRun(ready build.Runnable, program build.Program, exercise report.Exercise) build.Runnable {
	if ready.Args == nil {
		ready.Args = []string{string(exercise)}
	}
	return m.builder.Prepare(ready, program)
}

// checksOf runs the checks of an exercise. If whyNot is not nil, it runs nothing, and returns them all as untested for
// that reason.
func (m *Marker) checksOf(exercise report.Exercise, program build.Program, ready build.Runnable, whyNot error) []report.Check {
	ready = m.readyToRun(ready, program, exercise)
	var refused refusedWrites
	ready.OnRefusal = refused.add
	var checks []report.Check
	switch {
	case exercise == report.Blasto && whyNot != nil:
		checks = report.AllUntested(blasto.Checks, whyNot)
	case exercise == report.Blasto:
		checks = blasto.Mark(m.host, program, ready)
	case whyNot != nil:
		checks = report.AllUntested(m.Assignment.Checks(), whyNot)
	default:
		checks = m.Assignment.Mark(m.host, program, ready)
	}
	if !build.IsC(program.Sources[0]) {
		for i, c := range checks {
			checks[i].Advice = c.Advice.WithoutC()
		}
	}
	return refused.leaveUntested(checks)
}

func (m *Marker) interprets(program build.Program) bool {
	return m.Interpreter != nil && !strings.EqualFold(filepath.Ext(program.Sources[0]), ".c")
}

// interpret is the preparer for --run. It lets that command read its own installation, and every file that the command
// names.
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
	ready.Reads = m.host.ReadAccess(append(m.namedByInterpreter(), ready.Path)...)
	return ready, nil, nil
}

// interpreterWords returns the --run command with its relative paths made absolute, because it runs in another folder.
func (m *Marker) interpreterWords() []string {
	all := slices.Clone(m.Interpreter)
	for i, word := range all {
		if _, err := os.Stat(word); err == nil && strings.ContainsRune(word, filepath.Separator) {
			all[i], _ = filepath.Abs(word)
		}
	}
	return all
}

// namedByInterpreter returns the absolute paths in the --run command, including those inside a word such as PATH=/a:/b.
func (m *Marker) namedByInterpreter() (paths []string) {
	for _, word := range m.interpreterWords() {
		paths = append(paths, word)
		paths = append(paths, strings.FieldsFunc(word, func(c rune) bool { return strings.ContainsRune(` "':;=`, c) })...)
	}
	return lists.Filter(paths, filepath.IsAbs)
}

// ofAnyLanguage returns the settings for a program that the marker did not build. They must suit any runtime, such as
// Java's.
func ofAnyLanguage() process.Command {
	return process.Command{ReservesMemory: true, Env: []string{`JAVA_TOOL_OPTIONS="` + strings.Join(build.JavaFolders, `" "`) + `"`}}
}

// prepare is the usual preparer. It builds a program that is source code, and runs any other as it is.
func (m *Marker) prepare(program build.Program) (ready build.Runnable, built []report.Check, err error) {
	if !build.IsSource(program.Sources[0]) {
		ready.Command = ofAnyLanguage()
		ready.Path = program.Start()
		return ready, nil, nil
	}
	ready, err = m.builder.Build(program)
	if fault, isTool := errors.AsType[*build.ToolFault](err); isTool {
		err = m.blameConfinement(fault, sampleKey{report.Blasto, extensionOf(program.Sources[0])})
	}
	if err != nil {
		return build.Runnable{}, []report.Check{compiles(err)}, report.DependsOn(report.Compiles)
	}
	if ready.IsCompiled {
		built = append(built, compiles(nil))
	}
	return ready, built, nil
}

// hideFolders removes the teacher's folders from each reason, since a reason may quote an error from the system.
func (m *Marker) hideFolders(r *report.Report) {
	for i, c := range r.Checks {
		r.Checks[i].Reason = m.host.WithoutFolders(c.Reason)
	}
}
