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
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"bombs/internal/check/process"
	"bombs/internal/words"
)

//go:embed standin
var standins embed.FS

// A Program is the source files of one program. Their names are relative to its root, and use slashes.
type Program struct {
	Root    string
	Scratch string   // a folder for what is built from it
	Sources []string // to be built together; the one where the program starts comes first
	Headers []string // where to look for one that is not beside the file that includes it
	Data    []string // the files that are not source
	Text    string   // of all its files, without comments where they can be told
}

func (p Program) path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// A Runnable is a program that is ready to start.
type Runnable struct {
	process.Command
	HasClock   bool // it takes its time from ClockAt
	IsCompiled bool

	warned string            // what the compiler said, though it built the program
	copies map[string]string // the path of each file that it was given a copy of, by the copy's name
}

// Seeded gives the command with the stand-in clock, or with the real one if the seed is 0.
func (r Runnable) Seeded(seed int) process.Command {
	if seed != 0 {
		r.Env = append(slices.Clone(r.Env), ClockAt(seed))
	}
	return r.Command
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
	return []string{
		before("PATH", b.standin("commands")), before("PYTHONPATH", b.standin("python")),
		"LC_ALL=" + locale, "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=0", "PYTHON_COLORS=0",
		strings.TrimSpace(fmt.Sprintf("NODE_OPTIONS=--require %q %s", b.standin("node.cjs"), os.Getenv("NODE_OPTIONS"))),
	}
}

// before puts some folders at the start of a variable's list.
func before(variable string, folders ...string) string {
	return variable + "=" + strings.Join(append(folders, filepath.SplitList(os.Getenv(variable))...), string(os.PathListSeparator))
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
	folder  string   // an empty one, for what is built
	strict  []string // flags for a C compiler, to find what is wrong with a program
}

func (j job) executable() string { return filepath.Join(j.folder, "program.exe") } // Windows needs the extension

// Build builds a program, or checks its syntax if its language needs no building. The error may be a *Refusal,
// but only if the same tool still builds a program that is known to be right.
func (b *Builder) Build(p Program) (Runnable, error) {
	l := languageOf(p.Sources[0])
	tool, found := findTool(l.tools...)
	if !found {
		return Runnable{}, process.MachineFault(fmt.Sprintf("the command %s is not installed on this machine; install %s", tool.Path, l.install))
	}
	built, err := b.buildWith(tool, p)
	if err == nil {
		return built, nil
	}
	if fault := b.tryTool(tool, "sample"+path.Ext(p.Sources[0])); fault != nil {
		return built, fault
	}
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		b.blame(l, refusal, tool)
	}
	return built, err
}

func (b *Builder) buildWith(tool process.Command, p Program, strict ...string) (Runnable, error) {
	l := languageOf(p.Sources[0])
	folder, err := os.MkdirTemp(p.Scratch, "built-")
	if err != nil {
		return Runnable{}, err
	}
	built, err := l.build(job{p, b, tool, folder, strict})
	built.HasClock = l.hasClock
	built.IsCompiled = l.isCompiled
	return built, err
}

// tryTool gives a MachineFault if a tool cannot build its language's sample, in a file of the given name.
func (b *Builder) tryTool(tool process.Command, name string) error {
	l := languageOf(name)
	root, err := b.host.NewFolder(map[string]string{name: l.sample})
	defer os.RemoveAll(root)
	if err != nil {
		return err
	}
	_, err = b.buildWith(tool, Program{Root: root, Scratch: root, Sources: []string{name}})
	if err == nil {
		return nil
	}
	said := err.Error()
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		said = refusal.Messages
	}
	return process.MachineFault(fmt.Sprintf("on this machine, %s cannot build even a correct %s file (%s); mend that, or install %s",
		filepath.Base(tool.Path), strings.ToLower(path.Ext(name)), firstLine(said), l.install))
}

func firstLine(text string) string {
	const longest = 160
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return words.ClipTo(line, longest)
}

// blame decides whose fault a refusal is, and keeps only its first lines.
func (b *Builder) blame(l *language, r *Refusal, tool process.Command) {
	const mostLines = 12
	first := l.firstError.FindString(r.Messages)
	if !l.plainMistake.MatchString(first) || l.newerForm != nil && l.newerForm.MatchString(r.Messages[:strings.Index(r.Messages, first)+len(first)]) {
		tool.Limits = process.CompilerLimits
		version, _ := b.host.Run(with(tool, l.askVersion), tool.Limits.Work)
		name := firstLine(version.Output + version.Errors)
		if !strings.ContainsFunc(strings.TrimPrefix(name, "v"), unicode.IsLetter) {
			name = filepath.Base(tool.Path) + " " + name
		}
		r.Doubt = fmt.Errorf("it is refused by %s, which says \"%s\". Another compiler, version or code page may take it, or something that it "+
			"uses may be missing here; install that, or build it with the tools that it was written for", name, firstLine(cmp.Or(first, r.Messages)))
	}
	lines := strings.Split(r.Messages, "\n")
	r.Messages = strings.Join(lines[:min(len(lines), mostLines)], "\n")
}

// noMemory matches what a language, or the stand-in for malloc, says when memory is refused.
var noMemory = regexp.MustCompile(`(?i)MemoryError|out of memory|bad_alloc|allocation failed`)

// WhyStopped reads what a program printed as it exited. It gives nil unless that names something that is
// missing here, a lack of memory, or an exception.
func WhyStopped(printed string) error {
	for _, l := range languages {
		if match := find(l.missing, printed); match != "" {
			return errors.New("it needs " + match + ", which is not here or is too old; install that, or mark the program where it is")
		}
	}
	if noMemory.MatchString(printed) {
		return process.OutOfMemory
	}
	for _, l := range languages {
		if match := find(l.exception, printed); match != "" {
			return process.Crash(firstLine(match))
		}
	}
	return nil
}

// find gives the group that matches, or "" if there is no match or no pattern.
func find(pattern *regexp.Regexp, text string) string {
	if pattern == nil || !pattern.MatchString(text) {
		return ""
	}
	return cmp.Or(pattern.FindStringSubmatch(text)[1:]...)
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

// pastLimits matches what a compiler says when one of its parts is stopped. A quoted line of source starts with a space.
var pastLimits = regexp.MustCompile(`(?m)^(\S+: )?(out of memory|virtual memory exhausted|.*CPU time limit exceeded signal)`)

func (b *Builder) run(c process.Command) error {
	_, err := b.listenTo(c)
	return err
}

// listenTo runs a compiler, and gives what it said. If it refuses its files, the error is a *Refusal.
func (b *Builder) listenTo(c process.Command) (string, error) {
	c.Env = append(c.Env, "LC_ALL=C", "LANGUAGE=C") // its messages are read here
	c.Limits = process.CompilerLimits
	ending, err := b.host.Run(c, c.Limits.Work)
	messages := strings.TrimSpace(ending.Errors + ending.Output)
	switch {
	case err == process.Hung || err == process.OutOfMemory || !ending.Succeeded && pastLimits.MatchString(messages):
		return "", fmt.Errorf("the compiler was stopped, because it needed more than %d MiB of memory or %.0f seconds", c.Limits.Memory>>20, c.Limits.Work.Seconds())
	case err != nil:
		return "", errors.New("the compiler failed: " + err.Error()) // which is no evidence against the program
	case ending.Succeeded:
		return messages, nil
	case messages == "":
		return "", errors.New("the compiler failed, and did not say why")
	}
	return "", &Refusal{Messages: messages}
}
