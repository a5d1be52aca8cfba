// Package build turns a student's source files into a command that can be run. It lets pass what the
// compilers of real courses let pass, and it never changes the files themselves.
package build

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"bombs/internal/check/process"
	"bombs/internal/words"
)

//go:embed standin
var standins embed.FS

// A Program is the source files of one program. Their names are relative to its root, and use slashes.
type Program struct {
	Root     string            // a folder of its own, which what is built from it goes into too
	Sources  []string          // to be built together; the one where the program starts comes first
	Headers  []string          // where to look for one that is not beside the file that includes it
	Data     []string          // the files that are not source
	Others   []string          // all the work's source, which a script may load as it runs
	Packages map[string]string // the path of each folder of installed packages, by its name
	Text     string            // of all its files, without comments where they can be told
}

func (p Program) path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// A Runnable is a program that is ready to start.
type Runnable struct {
	process.Command
	HasClock   bool // it takes its time from ClockAt
	IsCompiled bool

	builder    *Builder
	machineUse string            // a word of its source by which it asks about the machine, or ""
	warned     string            // what the compiler said, though it built the program
	copies     map[string]string // the path of each file that it was given a copy of, by the copy's name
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

func (r *Refusal) Error() string { return "it does not compile" }

// A Builder builds programs in a host's folder. Any goroutine may use it.
type Builder struct {
	host        *process.Host
	tools       map[*language]func() (process.Command, error)
	library     func() (flags []string, err error) // compiles the stand-ins for C, once
	returnFlags func() ([]string, error)
}

// NewBuilder writes the stand-ins into the host's folder.
func NewBuilder(host *process.Host) (*Builder, error) {
	b := &Builder{host: host, tools: map[*language]func() (process.Command, error){}}
	for _, l := range languages {
		b.tools[l] = process.Once(host, func() (process.Command, error) { return b.setUp(l) })
	}
	b.library = process.Once(host, b.compileLibrary)
	b.returnFlags = process.Once(host, func() ([]string, error) { return b.findReturnFlags(), nil })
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

// Prepare gives a runnable what every program is run with: the stand-ins, and a copy of its own files.
func (b *Builder) Prepare(r Runnable, p Program) Runnable {
	r.builder = b
	if IsSource(p.Sources[0]) { // an executable holds such words in its libraries
		r.machineUse = strings.Trim(machineUse.FindString(p.Text), `"`)
	}
	c := r.Command
	c.Env = slices.Concat([]string{
		before("PATH", b.standin("commands")), before("PYTHONPATH", b.standin("python")),
		inUTF8(), "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=0", "PYTHON_COLORS=0",
		fmt.Sprintf("NODE_OPTIONS=--require %q", b.standin("node.cjs")),
	}, c.Env)
	c.Reads = append(slices.Clone(c.Reads), b.standin(""))
	r.Command = p.withOwnFiles(c)
	return r
}

func inUTF8() string {
	if runtime.GOOS == "darwin" {
		return "LC_ALL=en_US.UTF-8"
	}
	return "LC_ALL=C.UTF-8"
}

// before puts some folders at the start of a variable's list.
func before(variable string, folders ...string) string {
	return variable + "=" + strings.Join(append(folders, filepath.SplitList(process.Variable(variable))...), string(os.PathListSeparator))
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

const executableName = "program.exe" // Windows needs the extension

func (j job) executable() string { return filepath.Join(j.folder, executableName) }

// compiled is the command that runs the executable, from beside the program's own files. It may use libraries that
// were installed with its compiler.
func (j job) compiled(by process.Command) process.Command {
	links := map[string]string{executableName: j.executable()}
	return process.Command{Path: filepath.Join(process.Here, executableName), Links: links, Reads: by.Reads}
}

// Build builds a program, or checks its syntax if its language needs no building. The error may be a *Refusal,
// but only if the same tool still builds a program that is known to be right.
func (b *Builder) Build(p Program) (Runnable, error) {
	l := languageOf(p.Sources[0])
	tool, err := b.tools[l]()
	if err != nil {
		return Runnable{}, err
	}
	built, err := b.buildWith(tool, p)
	if err == nil {
		return built, nil
	}
	if fault := b.tryTool(tool, path.Ext(p.Sources[0])); fault != nil {
		return built, fault
	}
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		b.blame(l, refusal, tool)
	}
	return built, err
}

func (b *Builder) buildWith(tool process.Command, p Program, strict ...string) (Runnable, error) {
	l := languageOf(p.Sources[0])
	folder, err := os.MkdirTemp(p.Root, "built-")
	if err != nil {
		return Runnable{}, err
	}
	built, err := l.build(job{p, b, tool, folder, strict})
	built.Reserves = l.reserves
	built.HasClock = l.hasClock
	built.IsCompiled = l.isCompiled
	return built, err
}

// FirstLine is as much of a message as fits in a reason.
func FirstLine(text string) string {
	const longest = 160
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return words.ClipTo(line, longest)
}

// mostMessageLines is how much of what a compiler says is kept.
const mostMessageLines = 12

// notFound matches what a compiler says of a header, a library or a package that it cannot find.
var notFound = regexp.MustCompile(`No such file|file not found|Permission denied|does not exist`)

// blame decides whose fault a refusal is, and keeps only its first lines.
func (b *Builder) blame(l *language, r *Refusal, tool process.Command) {
	first := l.firstError.FindString(r.Messages)
	upToFirst := r.Messages[:strings.Index(r.Messages, first)+len(first)]
	if !l.plainMistake.MatchString(first) || l.newerForm != nil && l.newerForm.MatchString(upToFirst) {
		tool.Limits = process.CompilerLimits
		version, _ := b.host.Run(with(tool, l.askVersion), tool.Limits.Work)
		name := FirstLine(version.Output + version.Errors)
		if !strings.ContainsFunc(strings.TrimPrefix(name, "v"), unicode.IsLetter) {
			name = filepath.Base(tool.Path) + " " + name
		}
		r.Doubt = fmt.Errorf("it does not compile with %s, which says \"%s\". Another compiler, version or code page may accept it, "+
			"or something that it uses may be missing here; install that, or build it with the tools that it was written for",
			name, FirstLine(cmp.Or(first, r.Messages)))
		if library := find(l.missing, r.Messages); library != "" {
			r.Doubt = notInstalled(library)
		} else if notFound.MatchString(first) {
			r.Doubt = cmp.Or(b.withheldFault(l, fmt.Sprintf(`its compiler says "%s"`, FirstLine(first))), r.Doubt)
		}
	}
	lines := strings.Split(r.Messages, "\n")
	r.Messages = strings.Join(lines[:min(len(lines), mostMessageLines)], "\n")
}

// with is a command with more arguments.
func with(c process.Command, args ...string) process.Command {
	c.Args = slices.Concat(c.Args, args)
	return c
}

func (j job) run(c process.Command) error {
	_, err := j.listenTo(c)
	return err
}

// listenTo lets a compiler reach the program's own files.
func (j job) listenTo(c process.Command) (string, error) {
	c.Writes = append(slices.Clone(c.Writes), j.Root)
	return j.builder.listenTo(c)
}

// pastLimits matches what a compiler says when one of its parts is stopped. A quoted line of source starts with a space.
var pastLimits = regexp.MustCompile(`(?m)^(\S+: )?(out of memory|virtual memory exhausted|.*CPU time limit exceeded signal)`)

func (b *Builder) run(c process.Command) error {
	_, err := b.listenTo(c)
	return err
}

// listenTo runs a compiler, and gives what it said. If it refuses its files, the error is a *Refusal.
func (b *Builder) listenTo(c process.Command) (string, error) {
	c.Env = append([]string{"LC_ALL=C", "LANGUAGE=C"}, c.Env...) // its messages are read here
	c.Reads = append(slices.Clone(c.Reads), b.standin(""))
	c.Limits = process.CompilerLimits
	// A compiler may be a script that needs its settings from the teacher's home. Go has its own cache, and needs none.
	if home, err := os.UserHomeDir(); err == nil && !b.host.Confines() && !slices.Contains(c.Env, noGoTelemetry) {
		c.Env = append(c.Env, "HOME="+home)
	}
	ending, err := b.host.Run(c, c.Limits.Work)
	messages := strings.TrimSpace(ending.Errors + ending.Output)
	switch {
	case err == process.Hung || err == process.OutOfMemory || !ending.Succeeded && pastLimits.MatchString(messages):
		return "", fmt.Errorf("the compiler was stopped, because it needed more than %d MiB of memory or %.0f seconds",
			c.Limits.Memory>>20, c.Limits.Work.Seconds())
	case err != nil:
		return "", errors.New("the compiler failed: " + err.Error()) // which is no evidence against the program
	case ending.Succeeded:
		return messages, nil
	case messages == "":
		return "", errors.New("the compiler failed, and did not say why")
	}
	return "", &Refusal{Messages: messages}
}
