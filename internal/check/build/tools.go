package build

// This file finds each language's compiler or interpreter, and tests that it works.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"bombs/internal/check/process"
)

// findTool returns the first of some commands that is installed. If none is, the result's Path is the name to report. A
// command such as $CC comes from the environment, and if that variable is set no later command is tried.
func (b *Builder) findTool(commands ...string) (tool process.Command, found bool) {
	for _, command := range commands {
		args := []string{command}
		if command[0] == '$' {
			args = strings.Fields(os.ExpandEnv(command))
		}
		if len(args) == 0 {
			continue
		}
		if path, err := exec.LookPath(args[0]); err == nil {
			args[0], _ = filepath.Abs(path)
			return process.Command{Path: args[0], Args: args, Reads: b.host.ReadAccess(args...)}, true
		}
		tool.Path = cmp.Or(tool.Path, args[0])
		if command[0] == '$' {
			break
		}
	}
	return tool, false
}

// setUp returns the tool that builds a language's programs. It is called once for each language.
func (b *Builder) setUp(l *language) (process.Command, error) {
	tool, found := b.findTool(l.tools...)
	if !found {
		return tool, process.MachineFault(fmt.Sprintf("the command %s is not installed on this machine; install %s", tool.Path, l.install))
	}
	tool.ReservesMemory = l.reservesMemory
	if l.locate == nil {
		return tool, nil
	}
	return l.locate(b, tool), nil
}

// askAsTeacher runs a tool with the teacher's full environment and no confinement. The tool may be a wrapper script
// that reads settings in the teacher's home. No student's file is ever passed to it.
func (b *Builder) askAsTeacher(tool process.Command, run func(*exec.Cmd) ([]byte, error), args ...string) ([]byte, error) {
	limit, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(limit, tool.Path, args...)
	cmd.Env = append(os.Environ(), "PYTHONUTF8=1", noGoTelemetry)
	cmd.Dir = b.host.Folder
	return run(cmd)
}

// ask runs a tool that prints some paths, one on each line, and returns them. It returns nil if the tool fails, which
// the sample will report later.
func (b *Builder) ask(tool process.Command, lines int, args ...string) []string {
	out, err := b.askAsTeacher(tool, (*exec.Cmd).Output, args...)
	answers := strings.Split(strings.TrimSpace(lineEnds.Replace(string(out))), "\n")
	if err != nil || len(answers) != lines || !filepath.IsAbs(answers[0]) {
		return nil
	}
	return answers
}

// withPath returns a tool with its path replaced by the real one. It may also read the given extra paths.
func (b *Builder) withPath(tool process.Command, path string, reads ...string) process.Command {
	tool.Path = path
	tool.Args = []string{path}
	tool.Reads = b.host.ReadAccess(append(reads, path)...)
	return tool
}

func locatePython(b *Builder, tool process.Command) process.Command {
	const where = "import site, sys; " +
		"print(sys.executable, sys.prefix, sys.base_prefix, site.getusersitepackages(), site.getuserbase(), sep='\\n')"
	answers := b.ask(tool, 5, "-c", where)
	if answers == nil {
		return tool
	}
	tool.Env = []string{"PYTHONUSERBASE=" + answers[4]} // where pip puts the teacher's own packages
	return b.withPath(tool, answers[0], answers[1:4]...)
}

var javaHome = regexp.MustCompile(`(?m)^ *java\.home = (.*\S)`)

// locateJava asks the JVM behind javac where it is installed, and returns the javac there.
func locateJava(b *Builder, tool process.Command) process.Command {
	said, _ := b.askAsTeacher(tool, (*exec.Cmd).CombinedOutput, "-J-XshowSettings:properties", "-version")
	if home := javaHome.FindSubmatch(said); home != nil {
		if real, err := exec.LookPath(filepath.Join(string(home[1]), "bin", "javac")); err == nil {
			return b.withPath(tool, real)
		}
	}
	return tool
}

func locateNode(b *Builder, tool process.Command) process.Command {
	if answers := b.ask(tool, 1, "-e", "process.stdout.write(process.execPath)"); answers != nil {
		return b.withPath(tool, answers[0])
	}
	return tool
}

// noGoTelemetry keeps the go command from leaving a helper running, as it would in every fresh home.
const noGoTelemetry = "GO_TELEMETRY_CHILD=2"

// locateGo finds the real go command, and gives all builds one cache, which students' programs cannot write. It
// compiles common standard packages into the cache first, so that this does not count against a student's time limit.
// Downloads are turned off.
func locateGo(b *Builder, tool process.Command) process.Command {
	const fillingTime = 4 * time.Minute
	cache := filepath.Join(b.host.Folder, "go-cache")
	os.Mkdir(cache, 0o777)
	tool.Writes = []string{cache}
	tool.Env = []string{"GOTOOLCHAIN=local", "GOPROXY=off", "GOWORK=off", "GOCACHE=" + cache, noGoTelemetry}
	if answers := b.ask(tool, 2, "env", "GOROOT", "GOMODCACHE"); answers != nil {
		tool.Env = append(tool.Env, "GOMODCACHE="+answers[1])
		tool = b.withPath(tool, filepath.Join(answers[0], "bin", filepath.Base(tool.Path)), answers...)
	}
	fill := withArgs(tool, "build", "bufio", "fmt", "math/rand", "os/exec", "strings")
	fill.Limits = process.CompilerLimits
	fill.Limits.Work = fillingTime
	b.host.Run(fill, fillingTime)
	return tool
}

// SampleOutput is what each language's sample prints, from the file beside it. It then waits for a line.
const SampleOutput = "42"

// Sample makes a folder with a program that is known to be right, in a file with the given extension.
func (b *Builder) Sample(extension string) (Program, error) {
	name := "sample" + extension
	root, err := b.host.NewFolder(map[string]string{name: languageOf(name).sample, "n.txt": SampleOutput})
	return Program{Root: root, Sources: []string{name}, Data: []string{"n.txt"}}, err
}

// tryTool builds the sample for a file extension, and returns a *ToolFault if the tool cannot.
func (b *Builder) tryTool(tool process.Command, extension string) error {
	sample, err := b.Sample(extension)
	defer b.host.Discard(sample.Root)
	if err != nil {
		return err
	}
	_, err = b.buildWith(tool, sample)
	if err == nil {
		return nil
	}
	said := err.Error()
	if compileErr, isCompileErr := errors.AsType[*CompileError](err); isCompileErr {
		said = compileErr.Messages
	}
	said = FirstLine(said)
	return &ToolFault{
		Problem: fmt.Sprintf("%s cannot build even a correct %s file (%s)", filepath.Base(tool.Path), strings.ToLower(extension), said),
		Advice:  "repair that, or install " + languageOf(extension).install,
	}
}

// A ToolFault says that a tool is installed, but fails on a program that is known to be right. It wraps a MachineFault.
type ToolFault struct{ Problem, Advice string }

func (f *ToolFault) Error() string { return "on this machine, " + f.Problem + "; " + f.Advice }
func (f *ToolFault) Unwrap() error { return process.MachineFault(f.Error()) }
