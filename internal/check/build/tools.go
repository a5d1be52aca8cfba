package build

// This file finds each language's tool, and proves that it works.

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

// findTool gives the first of some commands that is installed, or else the name of the first. One that comes
// from a variable, such as $CC, is the only choice if that is set.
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
			return process.Command{Path: args[0], Args: args, Reads: b.host.Reachable(args...)}, true
		}
		tool.Path = cmp.Or(tool.Path, args[0])
		if command[0] == '$' {
			break
		}
	}
	return tool, false
}

// setUp gives the tool that builds a language's programs. It is called once for each language.
func (b *Builder) setUp(l *language) (process.Command, error) {
	tool, found := b.findTool(l.tools...)
	if !found {
		return tool, process.MachineFault(fmt.Sprintf("the command %s is not installed on this machine; install %s", tool.Path, l.install))
	}
	tool.Reserves = l.reserves
	if l.locate == nil {
		return tool, nil
	}
	return l.locate(b, tool), nil
}

// askAsTeacher runs a tool as the teacher would, because it may be a script that chooses a version by the settings in the
// teacher's home. It is given nothing of a student's.
func (b *Builder) askAsTeacher(tool process.Command, run func(*exec.Cmd) ([]byte, error), args ...string) ([]byte, error) {
	limit, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(limit, tool.Path, args...)
	cmd.Env = append(os.Environ(), "PYTHONUTF8=1", noGoTelemetry)
	cmd.Dir = b.host.Folder
	return run(cmd)
}

// ask has a tool say where it keeps its files, a line for each. A tool that cannot answer gives nil, and will be found
// out by its sample.
func (b *Builder) ask(tool process.Command, lines int, args ...string) []string {
	out, err := b.askAsTeacher(tool, (*exec.Cmd).Output, args...)
	answers := strings.Split(strings.TrimSpace(lineEnds.Replace(string(out))), "\n")
	if err != nil || len(answers) != lines || !filepath.IsAbs(answers[0]) {
		return nil
	}
	return answers
}

// at is a tool at its real path, which may also read some other files.
func (b *Builder) at(tool process.Command, path string, reads ...string) process.Command {
	tool.Path = path
	tool.Args = []string{path}
	tool.Reads = b.host.Reachable(append(reads, path)...)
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
	return b.at(tool, answers[0], answers[1:4]...)
}

var javaHome = regexp.MustCompile(`(?m)^ *java\.home = (.*\S)`)

// locateJava asks the machine that javac runs on where it is installed.
func locateJava(b *Builder, tool process.Command) process.Command {
	said, _ := b.askAsTeacher(tool, (*exec.Cmd).CombinedOutput, "-J-XshowSettings:properties", "-version")
	if home := javaHome.FindSubmatch(said); home != nil {
		if real, err := exec.LookPath(filepath.Join(string(home[1]), "bin", "javac")); err == nil {
			return b.at(tool, real)
		}
	}
	return tool
}

func locateNode(b *Builder, tool process.Command) process.Command {
	if answers := b.ask(tool, 1, "-e", "process.stdout.write(process.execPath)"); answers != nil {
		return b.at(tool, answers[0])
	}
	return tool
}

// noGoTelemetry keeps the go command from leaving a helper running, as it would in every fresh home.
const noGoTelemetry = "GO_TELEMETRY_CHILD=2"

// locateGo gives the compilers a cache to share, which no program can write. It fills that from the sample, so that no
// student's time is spent on Go's own library. Nothing is fetched for a stranger's program.
func locateGo(b *Builder, tool process.Command) process.Command {
	const fillingTime = 4 * time.Minute
	cache := filepath.Join(b.host.Folder, "go-cache")
	os.Mkdir(cache, 0o777)
	tool.Writes = []string{cache}
	tool.Env = []string{"GOTOOLCHAIN=local", "GOPROXY=off", "GOWORK=off", "GOCACHE=" + cache, noGoTelemetry}
	if answers := b.ask(tool, 2, "env", "GOROOT", "GOMODCACHE"); answers != nil {
		tool.Env = append(tool.Env, "GOMODCACHE="+answers[1])
		tool = b.at(tool, filepath.Join(answers[0], "bin", filepath.Base(tool.Path)), answers...)
	}
	fill := with(tool, "build", "bufio", "fmt", "math/rand", "os/exec", "strings")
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

// tryTool gives a *ToolFault if a tool cannot build its language's sample, in a file with the given extension.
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
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		said = refusal.Messages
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
