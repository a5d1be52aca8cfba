// Package build turns a student's source files into a command that can be run. It lets pass what the
// compilers of real courses let pass, and it never changes the files themselves.
package build

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"bombs/internal/check/process"
	"bombs/internal/words"
)

//go:embed standin
var standins embed.FS

// A Program is the source files of one program. Their names are relative to its root, and use slashes.
type Program struct {
	Root    string
	Sources []string // to be built together; the one where the program starts comes first
	Headers []string // where to look for one that is not beside the file that includes it
	Text    string   // of all its files, without comments where they can be told
}

func (p Program) path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// A Runnable is a program that is ready to start.
type Runnable struct {
	process.Command
	HasClock   bool // it takes its time from ClockAt
	IsCompiled bool
}

// A Refusal says that a program was not built.
type Refusal struct {
	Messages string // from the compiler
	Doubt    error  // why the student's own compiler may have taken it, or nil if none would
}

func (r *Refusal) Error() string { return "the compiler refuses it" }

// A Builder builds programs in a host's folder. Any goroutine may use it.
type Builder struct {
	host        *process.Host
	library     func() (flags []string, err error) // compiles the stand-ins for C, once
	returnFlags func() []string
}

// NewBuilder writes the stand-ins into the host's folder.
func NewBuilder(host *process.Host) (*Builder, error) {
	b := &Builder{host: host}
	b.library = sync.OnceValues(b.compileLibrary)
	b.returnFlags = sync.OnceValue(b.findReturnFlags)
	if err := os.CopyFS(host.Folder, standins); err != nil {
		return nil, err
	}
	return b, b.writeCommands()
}

func (b *Builder) standin(name string) string { return filepath.Join(b.host.Folder, "standin", name) }

// consoleCommands gives the script for each command that programs are known to give to a shell.
var consoleCommands = map[string]string{
	"cls": "cls.sh", "clear": "cls.sh", "pause": "pause.sh", "cmd": "cmd.sh",
	"color": "nothing.sh", "title": "nothing.sh", "mode": "nothing.sh", "chcp": "nothing.sh",
}

func (b *Builder) writeCommands() error {
	if runtime.GOOS == "windows" {
		return nil
	}
	for name, file := range consoleCommands {
		script, _ := standins.ReadFile("standin/commands/" + file)
		for _, spelling := range []string{name, strings.ToUpper(name), strings.ToUpper(name[:1]) + name[1:]} {
			if err := os.WriteFile(filepath.Join(b.standin("commands"), spelling), script, 0o777); err != nil {
				return err
			}
		}
	}
	return nil
}

// Environment is what every program is run with. It is the same in any locale.
func (b *Builder) Environment() []string {
	locale := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	before := func(first, variable string) string {
		list := string(os.PathListSeparator)
		return variable + "=" + strings.TrimSuffix(first+list+os.Getenv(variable), list)
	}
	return []string{
		before(b.standin("commands"), "PATH"), before(b.standin("python"), "PYTHONPATH"),
		"LC_ALL=" + locale, "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1",
	}
}

// ClockAt is the variable that gives a program the stand-in clock, which starts at another time for each seed, and
// makes its sleeps take no time.
func ClockAt(seed int) string {
	// With a step of one, a seed such as time(NULL) ^ getpid() would often come again.
	const firstSecond, secondsApart = 1_700_000_000, 997
	return fmt.Sprint("BOMBS_CHECK_CLOCK=", firstSecond+seed*secondsApart)
}

// A job is one program that is being built.
type job struct {
	Program
	builder *Builder
	tool    process.Command
	folder  string // an empty one, for what is built
}

func (j job) executable() string { return filepath.Join(j.folder, "program.exe") } // Windows needs the extension

// Build builds a program, or checks its syntax if its language needs no building. The error may be a *Refusal.
func (b *Builder) Build(p Program) (Runnable, error) {
	l := languageOf(p.Sources[0])
	tool, found := findTool(l.tools...)
	if !found {
		return Runnable{}, fmt.Errorf("it needs %s, which is not installed; install %s", tool.Path, l.install)
	}
	folder, err := os.MkdirTemp(b.host.Folder, "built-")
	if err != nil {
		return Runnable{}, err
	}
	built, err := l.build(job{p, b, tool, folder})
	built.HasClock = l.hasClock
	built.IsCompiled = l.isCompiled
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		l.blame(refusal, tool)
	}
	return built, err
}

// blame decides whose fault a refusal is, and keeps only its first lines.
func (l *language) blame(r *Refusal, tool process.Command) {
	const mostLines, longestQuote = 12, 100
	first := l.firstError.FindString(r.Messages)
	if !l.plainMistake.MatchString(first) || l.newerForm != nil && l.newerForm.MatchString(first) {
		quoted, _, _ := strings.Cut(cmp.Or(first, r.Messages), "\n")
		r.Doubt = fmt.Errorf("%s refuses it (%s), but another compiler or version may take it; build it with the one that it was written for",
			filepath.Base(tool.Path), words.ClipTo(quoted, longestQuote))
	}
	lines := strings.Split(r.Messages, "\n")
	r.Messages = strings.Join(lines[:min(len(lines), mostLines)], "\n")
}

// WhyStopped reads what a program printed as it exited. It gives nil unless that says what it lacks here.
func WhyStopped(printed string) error {
	for _, l := range languages {
		if l.missing == nil {
			continue
		}
		if match := l.missing.FindStringSubmatch(printed); match != nil {
			return errors.New("it needs " + cmp.Or(match[1:]...) + ", which is not here; install that, or mark the program where it is")
		}
	}
	return nil
}

// findTool gives the first of some commands that is installed, or else the name of the first. One that comes
// from a variable, such as $CC, is the only choice if that is set.
func findTool(commands ...string) (tool process.Command, found bool) {
	for _, command := range commands {
		args := strings.Fields(os.ExpandEnv(command))
		if len(args) == 0 {
			continue
		}
		if path, err := exec.LookPath(args[0]); err == nil {
			args[0], _ = filepath.Abs(path)
			return process.Command{Path: args[0], Args: args}, true
		}
		tool.Path = cmp.Or(tool.Path, args[0])
		if command[0] == '$' {
			break
		}
	}
	return tool, false
}

// with is a command with more arguments.
func with(c process.Command, args ...string) process.Command {
	c.Args = slices.Concat(c.Args, args)
	return c
}

func (j job) run(c process.Command) error { return j.builder.run(c) }

// run runs a compiler. If that refuses its files, the error is a *Refusal.
func (b *Builder) run(c process.Command) error {
	c.Env = append(c.Env, "LC_ALL=C", "LANGUAGE=C") // its messages are read here
	ending, err := b.host.Run(c, time.Minute)
	messages := strings.TrimSpace(ending.Errors + ending.Output)
	switch {
	case err != nil:
		return errors.New("the compiler failed: " + err.Error()) // which is no evidence against the program
	case ending.Succeeded:
		return nil
	case messages == "":
		return errors.New("the compiler failed, and did not say why")
	}
	return &Refusal{Messages: messages}
}
