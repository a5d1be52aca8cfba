package build

// This file builds, or checks the syntax of, programs in languages other than C and C++.

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bombs/internal/check/process"
)

// checkWith is for a language whose tool runs a file, and checks only its syntax if it is given some flags.
func checkWith(flags ...string) func(job) (Runnable, error) {
	return func(j job) (Runnable, error) {
		start := j.path(j.Sources[0])
		return Runnable{Command: with(j.tool, start)}, j.run(with(j.tool, append(flags, start)...))
	}
}

// checkPython also asks Python where it really is, since the command may be a slow script that chooses a version.
func checkPython(j job) (Runnable, error) {
	const syntaxCheck = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n" +
		"open(sys.argv[2], 'w').write(sys.executable)"
	start := j.path(j.Sources[0])
	where := filepath.Join(j.folder, "python")
	if err := j.run(with(j.tool, "-c", syntaxCheck, start, where)); err != nil {
		return Runnable{}, err
	}
	real, err := os.ReadFile(where)
	return Runnable{Command: process.Command{Path: string(real), Args: []string{string(real), start}}}, err
}

func buildJava(j job) (Runnable, error) {
	java, found := findTool("java")
	if !found {
		return Runnable{}, errors.New("it needs java, which is not installed; install a JDK")
	}
	// These make the machine start quickly, and leave no file behind.
	quick := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en"}
	javac := with(j.tool, "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", j.folder)
	for _, flag := range quick {
		javac.Args = append(javac.Args, "-J"+flag)
	}
	javac.Files = map[string]string{}
	start := ""
	for i, source := range j.Sources {
		text, err := ReadSource(j.path(source))
		if err != nil {
			return Runnable{}, err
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
		javac.Files[name] = strings.ToValidUTF8(text, "|")
		javac.Args = append(javac.Args, name)
	}
	return Runnable{Command: with(java, append(quick, "-Dfile.encoding=UTF-8", "-cp", j.folder, start)...)}, j.run(javac)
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

func buildGo(j job) (Runnable, error) {
	// It is built where it is, since it may be in a module with packages of its own.
	command := with(j.tool, "-C", filepath.Dir(j.path(j.Sources[0])), "build", "-buildvcs=false", "-o", j.executable())
	for _, source := range j.Sources {
		command.Args = append(command.Args, "./"+path.Base(source))
	}
	if len(j.Sources) == 1 && path.Ext(j.Sources[0]) != ".go" { // go takes no other case
		text, err := ReadSource(j.path(j.Sources[0]))
		if err != nil {
			return Runnable{}, err
		}
		command = with(j.tool, "build", "-o", j.executable(), "main.go")
		command.Files = map[string]string{"main.go": text}
	}
	command.Env = []string{"GOTOOLCHAIN=local", "GOPROXY=off", "GOWORK=off"} // nothing is fetched for a stranger's program
	return Runnable{Command: process.Command{Path: j.executable()}}, j.run(command)
}
