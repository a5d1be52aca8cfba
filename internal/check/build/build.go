// Package build turns a student's source files into a command that can be run. It lets pass what the
// compilers of real courses let pass, and it never changes the files themselves.
package build

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"bombs/internal/check/process"
)

//go:embed standin
var standins embed.FS

// A Language is one that can be built or run here.
type Language string

// The languages. C stands for C++ too, because students mix the two.
const (
	C          Language = "C"
	Python     Language = "Python"
	Java       Language = "Java"
	JavaScript Language = "JavaScript"
	Go         Language = "Go"
)

var extensions = map[string]Language{
	".c": C, ".cpp": C, ".cc": C, ".cxx": C, ".c++": C, ".py": Python, ".java": Java,
	".js": JavaScript, ".mjs": JavaScript, ".cjs": JavaScript, ".go": Go,
}

// IsCompiled is false for a language whose programs are run from their source.
func (l Language) IsCompiled() bool { return l != Python && l != JavaScript }

// LanguageOf gives the language of a source file, by its extension in any letter case, or "".
func LanguageOf(name string) Language { return extensions[strings.ToLower(filepath.Ext(name))] }

// A Program is the source files of one program. Their names are relative to its root, and use slashes.
type Program struct {
	Root    string
	Sources []string // to be built together; the one where the program starts comes first
	Headers []string // where to look for one that is not beside the file that includes it
}

func (p Program) path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// A Refusal says that a program was not built.
type Refusal struct {
	Messages string // from the compiler
	// Doubt says what is missing here that the student may have had. It is "" if any compiler would refuse the program.
	Doubt string
}

func (r *Refusal) Error() string {
	if r.Doubt != "" {
		return r.Doubt
	}
	return "the compiler refuses it"
}

// A Builder builds programs in a host's folder. Any goroutine may use it.
type Builder struct {
	host        *process.Host
	library     func() (flags []string, err error) // compiles the stand-ins for C, once
	returnFlags func() []string
	python      func() *process.Command
}

// NewBuilder writes the stand-ins into the host's folder.
func NewBuilder(host *process.Host) (*Builder, error) {
	b := &Builder{host: host}
	b.library = sync.OnceValues(b.compileLibrary)
	b.returnFlags = sync.OnceValue(b.findReturnFlags)
	b.python = sync.OnceValue(b.findPython)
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

// ClockAt is the variable that starts a program's stand-in clock at a given second, and makes its sleeps take no time.
func ClockAt(second int64) string { return fmt.Sprint("BOMBS_CHECK_CLOCK=", second) }

// Build builds a program, or checks its syntax if its language needs no building. The error may be a *Refusal.
func (b *Builder) Build(p Program) (process.Command, error) {
	folder, err := os.MkdirTemp(b.host.Folder, "built-")
	if err != nil {
		return process.Command{}, err
	}
	switch LanguageOf(p.Sources[0]) {
	case Python:
		return b.checkPython(p)
	case JavaScript:
		return b.checkJavaScript(p)
	case Java:
		return b.buildJava(p, folder)
	case Go:
		return b.buildGo(p, filepath.Join(folder, executable))
	}
	return b.buildC(p, filepath.Join(folder, executable))
}

const executable = "program.exe" // Windows needs the extension

// findTool gives the command for the first of some programs that is installed, or nil.
func findTool(names ...string) *process.Command {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			path, _ = filepath.Abs(path)
			return &process.Command{Path: path, Args: []string{path}}
		}
	}
	return nil
}

// with is a command with more arguments.
func with(c *process.Command, args ...string) process.Command {
	return process.Command{Path: c.Path, Args: append(c.Args[:len(c.Args):len(c.Args)], args...)}
}

// runTool runs a compiler on some files. It returns its messages if it refuses them, and otherwise "".
func (b *Builder) runTool(c process.Command, files map[string]string) (messages string, err error) {
	c.Env = append(c.Env, "LC_ALL=C", "LANGUAGE=C") // its messages are read here
	ending, err := b.host.Run(c, process.Job{Files: files, Patience: time.Minute})
	messages = strings.TrimSpace(ending.Errors + ending.Output)
	switch {
	case err != nil:
		return "", errors.New("the compiler failed: " + err.Error()) // which is no evidence against the program
	case ending.Succeeded:
		return "", nil
	case messages == "":
		return "", errors.New("the compiler failed, and did not say why")
	}
	return messages, nil
}

// refuse makes a refusal of the first lines of a compiler's messages.
func refuse(messages, doubt string) *Refusal {
	const mostLines = 12
	lines := strings.Split(messages, "\n")
	return &Refusal{Messages: strings.Join(lines[:min(len(lines), mostLines)], "\n"), Doubt: doubt}
}
