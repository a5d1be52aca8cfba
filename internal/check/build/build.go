// Package build turns a student's source files into a command that can be run. It accepts what the compilers used in
// real courses accept, and it never changes the student's files.
//
// A "stand-in" is the marker's replacement for something that a student's own computer has, such as conio.h or the
// command cls. The stand-ins are in the folder standin. The "stand-in clock" replaces the time of day with one that a
// seed sets, so that srand(time(NULL)) gives a repeatable board. A "sample" is a small correct program, which shows
// whether a language's tools work on this machine.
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
	Root     string            // a temporary folder that holds its files, and whatever is built from them
	Sources  []string          // the files that are built together. The one with main comes first
	Headers  []string          // all the work's header files, for an #include that is not found beside its file
	Data     []string          // the files that are not source
	Others   []string          // all the source files in the work, since a script may load any of them
	Packages map[string]string // the path of each folder of installed packages, by its name
	Text     string            // the text of all its source files, without comments where those can be recognised
}

func (p Program) path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// A Runnable is a program that is ready to start.
type Runnable struct {
	process.Command
	UsesStandInClock bool // it gets the stand-in clock when ClockAt is in its environment
	IsCompiled       bool

	builder    *Builder
	machineUse string            // a word in its source that asks about the machine, such as getenv, or ""
	warned     string            // the compiler's warnings
	copies     map[string]string // the path of each original source file, by the name of the copy that was compiled
}

// Seeded returns the command with the stand-in clock set by a seed, or with the real clock if the seed is 0.
func (r Runnable) Seeded(seed int) process.Command {
	if seed != 0 {
		r.Env = append(slices.Clone(r.Env), ClockAt(seed))
	}
	return r.Command
}

// A CompileError says that a compiler rejected a program.
type CompileError struct {
	Messages string // from the compiler
	Doubt    error  // why the student's own compiler might accept it, or nil if no compiler would
}

func (r *CompileError) Error() string { return "it does not compile" }

// A Builder builds programs in a host's folder. It is safe for concurrent use.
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

// consoleCommands maps each Windows console command that students use to the script that stands in for it.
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

// Prepare adds to a runnable what every program is run with: the stand-ins, and a copy of its own files.
func (b *Builder) Prepare(r Runnable, p Program) Runnable {
	r.builder = b
	if IsSource(p.Sources[0]) { // an executable would always match, because of the libraries inside it
		r.machineUse = strings.Trim(machineUse.FindString(p.Text), `"`)
	}
	c := r.Command
	c.Env = slices.Concat([]string{
		prependTo("PATH", b.standin("commands")), prependTo("PYTHONPATH", b.standin("python")),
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

// prependTo returns a setting of a variable such as PATH, with some folders in front of the teacher's value.
func prependTo(variable string, folders ...string) string {
	return variable + "=" + strings.Join(append(folders, filepath.SplitList(process.Variable(variable))...), string(os.PathListSeparator))
}

// ClockAt returns the environment variable that turns on the stand-in clock. That clock starts at a different time for
// each seed, and makes sleeps return at once.
func ClockAt(seed int) string {
	// If the times were one second apart, a seed such as time(NULL) ^ getpid() would often repeat.
	const firstSecond, secondsApart = 1_700_000_000, 997
	return fmt.Sprint("BOMBS_CHECK_CLOCK=", firstSecond+seed*secondsApart)
}

// A job is one program that is being built.
type job struct {
	Program
	builder *Builder
	tool    process.Command
	folder  string   // an empty one, for what is built
	strict  []string // extra flags for a C compiler, when Inspect wants warnings
}

const executableName = "program.exe" // Windows needs the extension

func (j job) executable() string { return filepath.Join(j.folder, executableName) }

// compiled returns the command that runs the built executable, beside the program's own files. It may read whatever the
// given compiler may, since it can need that compiler's libraries.
func (j job) compiled(by process.Command) process.Command {
	links := map[string]string{executableName: j.executable()}
	return process.Command{Path: filepath.Join(process.Here, executableName), Links: links, Reads: by.Reads}
}

// Build compiles a program, or checks its syntax if its language is interpreted. If that fails, it tries the same tool
// on the sample. It returns a *CompileError only if the sample builds, and otherwise a *ToolFault.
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
	if compileErr, isCompileErr := errors.AsType[*CompileError](err); isCompileErr {
		b.classify(l, compileErr, tool)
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
	built.ReservesMemory = l.reservesMemory
	built.UsesStandInClock = l.usesStandInClock
	built.IsCompiled = l.isCompiled
	return built, err
}

// FirstLine returns the first line of a message, shortened to fit in a check's reason.
func FirstLine(text string) string {
	const longest = 160
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return words.ClipTo(line, longest)
}

// mostMessageLines is how many lines of a compiler's messages are kept.
const mostMessageLines = 12

// notFound matches what a compiler says of a header, a library or a package that it cannot find.
var notFound = regexp.MustCompile(`No such file|file not found|Permission denied|does not exist`)

// classify sets the Doubt of a compile error, unless it is a mistake that every compiler rejects. It also shortens the
// messages.
func (b *Builder) classify(l *language, r *CompileError, tool process.Command) {
	first := l.firstError.FindString(r.Messages)
	upToFirst := r.Messages[:strings.Index(r.Messages, first)+len(first)]
	if !l.plainMistake.MatchString(first) || l.newerForm != nil && l.newerForm.MatchString(upToFirst) {
		tool.Limits = process.CompilerLimits
		version, _ := b.host.Run(withArgs(tool, l.askVersion), tool.Limits.Work)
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

// withArgs returns a copy of a command with more arguments.
func withArgs(c process.Command, args ...string) process.Command {
	c.Args = slices.Concat(c.Args, args)
	return c
}

func (j job) run(c process.Command) error {
	_, err := j.runCompiler(c)
	return err
}

// runCompiler runs a compiler that may also write in the program's folder.
func (j job) runCompiler(c process.Command) (string, error) {
	c.Writes = append(slices.Clone(c.Writes), j.Root)
	return j.builder.runCompiler(c)
}

// pastLimits matches what a compiler prints when one of its stages runs out of memory or time. It cannot match a quoted
// line of source, since that starts with a space.
var pastLimits = regexp.MustCompile(`(?m)^(\S+: )?(out of memory|virtual memory exhausted|.*CPU time limit exceeded signal)`)

func (b *Builder) run(c process.Command) error {
	_, err := b.runCompiler(c)
	return err
}

// runCompiler runs a compiler, and returns its messages. If it rejects the source, the error is a *CompileError.
func (b *Builder) runCompiler(c process.Command) (string, error) {
	c.Env = append([]string{"LC_ALL=C", "LANGUAGE=C"}, c.Env...) // in English, since the marker matches patterns in them
	c.Reads = append(slices.Clone(c.Reads), b.standin(""))
	c.Limits = process.CompilerLimits
	// A compiler may be a script that needs its settings from the teacher's home. Go has its own cache, and needs none.
	if home, err := os.UserHomeDir(); err == nil && !b.host.Confines() && !slices.Contains(c.Env, noGoTelemetry) {
		c.Env = append(c.Env, "HOME="+home)
	}
	result, err := b.host.Run(c, c.Limits.Work)
	messages := strings.TrimSpace(result.Errors + result.Output)
	switch {
	case err == process.Hung || err == process.OutOfMemory || !result.Succeeded && pastLimits.MatchString(messages):
		return "", fmt.Errorf("the compiler was stopped, because it needed more than %d MiB of memory or %.0f seconds",
			c.Limits.Memory>>20, c.Limits.Work.Seconds())
	case err != nil:
		return "", errors.New("the compiler failed: " + err.Error()) // not wrapped, so a compiler's crash cannot fail the student
	case result.Succeeded:
		return messages, nil
	case messages == "":
		return "", errors.New("the compiler failed, and did not say why")
	}
	return "", &CompileError{Messages: messages}
}
