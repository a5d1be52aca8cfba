package build

// This file builds, or checks the syntax of, programs in languages other than C and C++.

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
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

func checkNode(j job) (Runnable, error) {
	// Without these, Node has threads and timers that hide when it is waiting for input.
	j.tool = with(j.tool, "--single-threaded", "--v8-pool-size=1", "--no-memory-reducer")
	ready, err := checkWith("--check")(j)
	if !strings.Contains(j.Text, "keypress") && !strings.Contains(j.Text, "RawMode") {
		ready.Env = []string{"BOMBS_CHECK_LINES=1"}
	}
	return ready, err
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
	command := process.Command{Path: string(real), Args: []string{string(real), start}}
	folders := []string{j.builder.standin("python")}
	for folder := filepath.Dir(start); len(folder) >= len(j.Root) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		folders = append(folders, folder) // an editor puts the project's folder on the path
	}
	if text, _ := ReadSource(start); relativeImport.MatchString(text) {
		above, module := pythonModule(start)
		command.Args = []string{command.Path, "-m", module}
		folders = append(folders, above)
	}
	command.Env = []string{before("PYTHONPATH", folders...)}
	return Runnable{Command: command}, err
}

var relativeImport = regexp.MustCompile(`(?m)^\s*from \.`)

// pythonModule gives the folder above a file's outermost package, and the file's name from there.
func pythonModule(file string) (above, module string) {
	above = filepath.Dir(filepath.Dir(file))
	for exists(filepath.Join(above, "__init__.py")) && above != filepath.Dir(above) {
		above = filepath.Dir(above)
	}
	name, _ := filepath.Rel(above, strings.TrimSuffix(file, filepath.Ext(file)))
	return above, strings.ReplaceAll(filepath.ToSlash(name), "/", ".")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func buildJava(j job) (Runnable, error) {
	java, found := findTool("java")
	if !found {
		return Runnable{}, process.MachineFault("the command java is not installed on this machine; install a JDK")
	}
	// These make the machine start quickly, keep within its memory, and leave no file behind.
	quick := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en", "-Xms16m", "-Xmx320m"}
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
	err := j.run(javac)
	if err == nil && start == "" {
		err = errors.New("no class with a main method was found; hand in the file that starts the program")
	}
	return Runnable{Command: with(java, append(quick, "-Dfile.encoding=UTF-8", "-cp", j.folder, start)...)}, err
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

// buildGo builds a folder, since files that are named one by one lose their build constraints. Files with no
// module of their own are copied into one. Nothing is fetched for a stranger's program.
func buildGo(j job) (Runnable, error) {
	j.tool.Env = []string{"GOTOOLCHAIN=local", "GOPROXY=off", "GOWORK=off"}
	folder := filepath.Dir(j.path(j.Sources[0]))
	inModule := slices.ContainsFunc(j.Data, func(name string) bool { return path.Base(name) == "go.mod" })
	if !inModule && !exists(filepath.Join(folder, "go.mod")) {
		folder = j.folder
		for _, source := range j.Sources {
			text, err := ReadSource(j.path(source))
			name := strings.TrimLeft(strings.ToLower(path.Base(source)), "._") // go passes over other spellings
			if err := cmp.Or(err, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666)); err != nil {
				return Runnable{}, err
			}
		}
		if err := j.run(with(j.tool, "-C", folder, "mod", "init", "program")); err != nil {
			return Runnable{}, err
		}
	}
	return Runnable{Command: process.Command{Path: j.executable()}}, j.run(with(j.tool, "-C", folder, "build", "-buildvcs=false", "-o", j.executable()))
}
