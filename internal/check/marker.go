package check

// This file turns a submission into something that can be run.

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"bombs/internal/check/process"
	"bombs/internal/files/textfile"
)

//go:embed standin
var standins embed.FS

// FileMark is the place of the program's file in an interpreter's command.
const FileMark = "{}"

// A Marker marks programs. Any goroutine may use it.
type Marker struct {
	host        *process.Host
	interpreter []string // the words of a command that holds FileMark, or nil
	allBlasto   bool
	compiler    []string
	standins    func() (flags []string, err error)
}

// NewMarker makes a marker, which must be closed.
func NewMarker(interpreter []string, allBlasto bool) (*Marker, error) {
	host, err := process.NewHost()
	if err != nil {
		return nil, err
	}
	m := &Marker{host: host, interpreter: interpreter, allBlasto: allBlasto}
	m.compiler = strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "cc"))
	m.standins = sync.OnceValues(m.compileStandins)
	if err := m.writeCommands(); err != nil {
		host.Close()
		return nil, err
	}
	return m, nil
}

// Close stops every program that is running, and removes every temporary file.
func (m *Marker) Close() { m.host.Close() }

// standinCommands gives the script for each command that programs are known to give to system.
var standinCommands = map[string]string{
	"cls": "cls.sh", "clear": "cls.sh", "pause": "pause.sh",
	"color": "nothing.sh", "title": "nothing.sh", "mode": "nothing.sh", "chcp": "nothing.sh",
}

func (m *Marker) commandsFolder() string { return filepath.Join(m.host.Folder, "commands") }

func (m *Marker) writeCommands() error {
	if err := os.Mkdir(m.commandsFolder(), 0o777); err != nil || runtime.GOOS == "windows" {
		return err
	}
	for name, file := range standinCommands {
		script, _ := standins.ReadFile("standin/" + file)
		for _, spelling := range []string{name, strings.ToUpper(name)} {
			if err := os.WriteFile(filepath.Join(m.commandsFolder(), spelling), script, 0o777); err != nil {
				return err
			}
		}
	}
	return nil
}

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

// Mark marks one program.
func (m *Marker) Mark(program string) Report {
	s := &sheet{checks: map[Name]Check{}}
	isBlasto := m.allBlasto || strings.HasPrefix(strings.ToLower(filepath.Base(program)), "blasto")
	names, name, run := bombsChecks, "bombs", markBombs
	if isBlasto {
		names, name, run = blastoChecks, "blasto", markBlasto
	}
	command, err := m.command(program, name, s)
	if err == nil {
		command.Env = []string{"PATH=" + m.commandsFolder() + string(os.PathListSeparator) + os.Getenv("PATH")}
		err = run(m.host, command, s)
	}
	if err != nil {
		s.leave(names, err)
	}
	return s.report(program)
}

// command says how to start a program. One that runs by itself is told that it has the exercise's name.
func (m *Marker) command(program, name string, s *sheet) (process.Command, error) {
	path, err := Find(program)
	switch {
	case err != nil:
		return process.Command{}, err
	case strings.EqualFold(filepath.Ext(path), ".c"):
		built, messages, err := m.compile(path)
		s.note(compiles, err, messages)
		if err != nil {
			return process.Command{}, restsOn(compiles)
		}
		path = built
	case m.interpreter != nil:
		var args []string
		for _, word := range m.interpreter {
			args = append(args, strings.ReplaceAll(word, FileMark, path))
		}
		path, err = Find(args[0])
		return process.Command{Path: path, Args: args}, err
	}
	return process.Command{Path: path, Args: []string{name}}, nil
}

var foreignHeader = regexp.MustCompile(`(?i)\b(windows|dos|graphics|process|io|n?curses)\.h('|: No)`)

// compile builds a C file. It lets pass what the compilers that students use do.
func (m *Marker) compile(source string) (built, messages string, err error) {
	const mostLines = 12
	flags, err := m.standins()
	if err != nil {
		return "", "", err
	}
	folder, err := os.MkdirTemp(m.host.Folder, "built-")
	if err != nil {
		return "", "", err
	}
	built = filepath.Join(folder, "program.exe")
	args := slices.Concat([]string{"-std=gnu11", "-w", "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
		"-o", built, "-x", "c", source, "-x", "none"}, flags, []string{"-lm"})
	first, err := m.runCompiler(args...)
	if err != nil || first.Succeeded {
		return built, "", err
	}
	if second, err := m.runCompiler(append(args, "-DSTANDIN_TURBO")...); err != nil || second.Succeeded {
		return built, "", err
	}
	lines := strings.SplitAfter(strings.ReplaceAll(first.Output, filepath.Dir(source)+string(os.PathSeparator), ""), "\n")
	messages = strings.Join(lines[:min(len(lines), mostLines)], "")
	if match := foreignHeader.FindStringSubmatch(messages); match != nil {
		return "", messages, fmt.Errorf("it needs %s.h, which is not here; build it where that is, or take it out", match[1])
	}
	return "", messages, fault("the compiler refuses it")
}

func (m *Marker) runCompiler(args ...string) (process.Ending, error) {
	path, err := Find(m.compiler[0])
	if err != nil {
		return process.Ending{}, fmt.Errorf("there is no C compiler called %s; install one, or name it in CC", m.compiler[0])
	}
	command := process.Command{Path: path, Args: slices.Concat(m.compiler, args)}
	ending, err := m.host.Run(command, process.Job{Patience: time.Minute, WithErrors: true})
	if err != nil {
		return ending, errors.New("the compiler failed: " + err.Error()) // which is no evidence against the program
	}
	return ending, nil
}

// compileStandins gives the flags that supply conio.h, which Windows has already.
func (m *Marker) compileStandins() ([]string, error) {
	if runtime.GOOS == "windows" {
		return nil, nil
	}
	if err := os.CopyFS(m.host.Folder, standins); err != nil {
		return nil, err
	}
	folder := filepath.Join(m.host.Folder, "standin")
	object := filepath.Join(folder, "conio.o")
	ending, err := m.runCompiler("-c", "-o", object, filepath.Join(folder, "conio.c"))
	if err == nil && !ending.Succeeded {
		err = errors.New("the compiler failed: " + ending.Output)
	}
	return []string{"-I", folder, "-Dfflush=standin_fflush", object}, err
}
