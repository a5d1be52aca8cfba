package build

// This file builds, or checks the syntax of, programs in languages other than C and C++.

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bombs/internal/check/process"
	"bombs/internal/lazy"
)

func missing(tool, language string) error {
	return errors.New("it needs " + tool + ", which is not installed; install " + language)
}

// A doubt is a compiler's message that need not be the student's fault, and what to say of it.
type doubt struct {
	message lazy.Regexp
	reason  string
}

var doubts = []doubt{
	{lazy.MustCompile(`Missing parentheses in call to 'print'`), "it is written for Python 2; install that, and use --run"},
	{lazy.MustCompile(`Cannot use import statement|ES module`), "it is a module, which Node must be told; rename it to end in .mjs"},
	{
		lazy.MustCompile(`package \S+ does not exist|no required module|is not in std|GOPROXY=off|missing go.sum|requires go >=|preview feature`),
		"it needs a package or a newer tool that is not installed here; install what the compiler's message names",
	},
}

// runChecked runs a compiler, and makes a refusal of any messages.
func (b *Builder) runChecked(c process.Command, files map[string]string) error {
	messages, err := b.runTool(c, files)
	if messages == "" {
		return err
	}
	if at := slices.IndexFunc(doubts, func(d doubt) bool { return d.message().MatchString(messages) }); at >= 0 {
		return refuse(messages, doubts[at].reason)
	}
	return refuse(messages, "")
}

// findPython asks Python where it really is, since the command may be a slow script that chooses a version.
func (b *Builder) findPython() *process.Command {
	python := findTool("python3", "python")
	if python == nil {
		return nil
	}
	ending, _ := b.host.Run(with(python, "-c", "import sys; print(sys.executable)"), process.Job{Patience: time.Minute})
	return cmp.Or(findTool(strings.TrimSpace(ending.Output)), python)
}

func (b *Builder) checkPython(p Program) (process.Command, error) {
	const syntaxCheck = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
	python := b.python()
	if python == nil {
		return process.Command{}, missing("python3", "Python 3")
	}
	start := p.path(p.Sources[0])
	return with(python, start), b.runChecked(with(python, "-c", syntaxCheck, start), nil)
}

func (b *Builder) checkJavaScript(p Program) (process.Command, error) {
	node := findTool("node", "nodejs")
	if node == nil {
		return process.Command{}, missing("node", "Node.js")
	}
	start := p.path(p.Sources[0])
	return with(node, start), b.runChecked(with(node, "--check", start), nil)
}

func (b *Builder) buildJava(p Program, classes string) (process.Command, error) {
	javac, java := findTool("javac"), findTool("java")
	if javac == nil || java == nil {
		return process.Command{}, missing("javac", "a JDK")
	}
	// These make the machine start quickly, and leave no file behind.
	quick := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en"}
	args := []string{"-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", classes}
	for _, flag := range quick {
		args = append(args, "-J"+flag)
	}
	files := map[string]string{}
	start := ""
	for i, source := range p.Sources {
		text, err := ReadSource(p.path(source))
		if err != nil {
			return process.Command{}, err
		}
		public, main := javaClasses(text)
		if i == 0 {
			start = main
		}
		// A file must have the name of its public class, which a download may have changed.
		name := path.Join("src", path.Dir(source), public+".java")
		if public == "" {
			name = path.Join("src", strings.TrimSuffix(source, path.Ext(source))+".java")
		}
		files[name] = strings.ToValidUTF8(text, "|")
		args = append(args, name)
	}
	run := with(java, slices.Concat(quick, []string{"-Dfile.encoding=UTF-8", "-cp", classes, start})...)
	return run, b.runChecked(with(javac, args...), files)
}

// javaClasses names a file's public class, and the class that has main, with its package.
func javaClasses(text string) (public, main string) {
	tokens := tokensOf(text)
	prefix, class := "", ""
	for i, t := range tokens {
		switch {
		case t.depth == 0 && t.text == "package":
			name, _, _ := strings.Cut(spell(tokens[i+1:]), ";")
			prefix = strings.ReplaceAll(name, " ", "") + "."
		case t.depth == 0 && slices.Contains([]string{"class", "interface", "enum", "record"}, t.text):
			class = textAt(tokens, i+1)
			if textAt(tokens, i-1) == "public" || textAt(tokens, i-2) == "public" {
				public = class
			}
		case t.depth == 1 && t.text == "main" && textAt(tokens, i-1) == "void":
			main = prefix + class
		}
	}
	return public, main
}

func (b *Builder) buildGo(p Program, built string) (process.Command, error) {
	tool := findTool("go")
	if tool == nil {
		return process.Command{}, missing("go", "Go")
	}
	// It is built where it is, since it may be in a module with packages of its own.
	command := with(tool, "-C", filepath.Dir(p.path(p.Sources[0])), "build", "-buildvcs=false", "-o", built)
	var files map[string]string
	for _, source := range p.Sources {
		command.Args = append(command.Args, "./"+path.Base(source))
	}
	if len(p.Sources) == 1 && path.Ext(p.Sources[0]) != ".go" { // go takes no other case
		text, err := ReadSource(p.path(p.Sources[0]))
		if err != nil {
			return process.Command{}, err
		}
		command = with(tool, "build", "-o", built, "main.go")
		files = map[string]string{"main.go": text}
	}
	command.Env = []string{"GOTOOLCHAIN=local", "GOPROXY=off", "GOWORK=off"} // nothing is fetched for a stranger's program
	return process.Command{Path: built}, b.runChecked(command, files)
}
