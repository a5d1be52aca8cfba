package build

// This file builds, or checks the syntax of, programs in languages other than C and C++.

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bombs/internal/check/process"
)

// checkWith returns the build function for an interpreted language. The given flags make its interpreter check the
// syntax of a file without running it.
func checkWith(flags ...string) func(job) (Runnable, error) {
	return func(j job) (Runnable, error) {
		return Runnable{Command: withArgs(j.tool, j.Start())}, j.run(withArgs(j.tool, append(flags, j.path(j.Sources[0]))...))
	}
}

func checkNode(j job) (Runnable, error) {
	// Without these, Node has threads and timers that hide when it is waiting for input.
	j.tool = withArgs(j.tool, "--single-threaded", "--v8-pool-size=1", "--no-memory-reducer")
	ready, err := checkWith("--check")(j)
	if !strings.Contains(j.Text, "keypress") && !strings.Contains(j.Text, "RawMode") {
		ready.Env = []string{"BOMBS_CHECK_LINES=1"}
	}
	return ready, err
}

func checkPython(j job) (Runnable, error) {
	const syntaxCheck = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
	ready, err := checkWith("-c", syntaxCheck)(j)
	folders := []string{j.builder.standin("python")}
	for depth := range strings.Count(j.Sources[0], "/") + 1 { // an editor puts the project's folder on the path
		folders = append(folders, process.Here+strings.Repeat("/..", depth))
	}
	if text, _ := ReadSource(j.path(j.Sources[0])); relativeImport.MatchString(text) {
		module := j.pythonModule()
		ready.Command = withArgs(j.tool, "-m", strings.Join(module, "."))
		folders = append(folders, process.Here+strings.Repeat("/..", len(module)-1))
	}
	ready.Env = append(slices.Clone(ready.Env), prependTo("PYTHONPATH", folders...))
	return ready, err
}

var relativeImport = regexp.MustCompile(`(?m)^\s*from \.`)

// pythonModule returns the parts of the main file's module name, starting from its outermost package.
func (p Program) pythonModule() []string {
	start := strings.TrimSuffix(p.Sources[0], path.Ext(p.Sources[0]))
	names := strings.Split(path.Join(process.WorkFolder, start), "/")
	outermost := len(names) - 2
	for outermost > 0 && exists(p.path(path.Join(path.Join(names[1:outermost]...), "__init__.py"))) {
		outermost--
	}
	return names[outermost:]
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func buildJava(j job) (Runnable, error) {
	java, found := j.builder.findTool(filepath.Join(filepath.Dir(j.tool.Path), "java"), "java")
	if !found {
		return Runnable{}, process.MachineFault("the command java is not installed on this machine; install a JDK")
	}
	// These flags make the JVM start quickly, stay within the memory limit, and write only in the run's folder.
	quick := append([]string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.language=en", "-Xms16m", "-Xmx320m"}, JavaFolders...)
	javac := withArgs(j.tool, "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", j.folder)
	for _, flag := range quick {
		javac.Args = append(javac.Args, "-J"+flag)
	}
	javac.Env = []string{inUTF8()} // so that javac reads file names as UTF-8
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
	java = withArgs(withArgs(java, quick...), "-Dfile.encoding=UTF-8", "-cp", ".", start)
	java.Links = map[string]string{}
	fs.WalkDir(os.DirFS(j.folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			java.Links[name] = filepath.Join(j.folder, name)
		}
		return nil
	})
	return Runnable{Command: java}, err
}

// JavaFolders are the flags that keep Java inside a run's own folders. Java ignores HOME and TMPDIR, and would write
// statistics in /tmp.
var JavaFolders = []string{"-XX:-UsePerfData", "-Duser.home=" + process.Home, "-Djava.io.tmpdir=" + process.Home}

// javaClasses names a file's public class, and the class that has main, with its package.
func javaClasses(text string) (public, main string) {
	tokens := tokensOf(text)
	prefix, class := "", ""
	for i, t := range tokens {
		switch {
		case t.depth == 0 && t.text == "package":
			name, _, _ := strings.Cut(joinTokens(tokens[i+1:]), ";")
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

// buildGo builds a whole folder, because go ignores build constraints in files that are named one by one. If the work
// has no go.mod, the files are copied into a new module.
func buildGo(j job) (Runnable, error) {
	folder := filepath.Dir(j.path(j.Sources[0]))
	inModule := slices.ContainsFunc(j.Data, func(name string) bool { return path.Base(name) == "go.mod" })
	if !inModule && !exists(filepath.Join(folder, "go.mod")) {
		folder = j.folder
		for _, source := range j.Sources {
			text, err := ReadSource(j.path(source))
			if err != nil {
				return Runnable{}, err
			}
			name := strings.TrimLeft(strings.ToLower(path.Base(source)), "._") // go ignores a file whose name starts with a dot or an underscore
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
				return Runnable{}, err
			}
		}
		if err := j.run(withArgs(j.tool, "-C", folder, "mod", "init", "program")); err != nil {
			return Runnable{}, err
		}
	}
	compiler := withArgs(j.tool, "-C", folder, "build", "-buildvcs=false", "-o", j.executable())
	return Runnable{Command: j.compiled(process.Command{})}, j.run(compiler)
}
