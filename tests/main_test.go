// Package tests runs the built program, as its users do: through scripts, on pipes and on a real
// pseudo-terminal. It also keeps the documents true.
package tests

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bombs/tests/testkit"
)

var (
	update = flag.Bool("update", false, "rewrite the expected output in scripts and docs")
	binary = flag.String("bombs", "", "test this binary, where there is no Go to build one")
)

const sampleBoard = "docs/examples/board.txt"

func TestMain(m *testing.M) {
	// Most tests spend their time waiting. But a slow one may run dozens of programs, and would starve the others.
	flag.Set("test.parallel", "16")
	if testkit.IsSlowRun() {
		flag.Set("test.parallel", "4")
	}
	flag.Parse()
	// Under nohup or in the background, the program would inherit signals that are ignored.
	for _, sig := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(sig) {
			signal.Notify(make(chan os.Signal, 1), sig)
		}
	}
	folder, err := os.MkdirTemp("", "bombs")
	if err == nil {
		defer os.RemoveAll(folder)
		err = install(folder)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// install moves to the project's root, and puts the program on the PATH under both of its names.
func install(folder string) error {
	suffix := map[string]string{"windows": ".exe"}[runtime.GOOS]
	if err := os.Chdir(".."); err != nil {
		return err
	}
	if *binary == "" {
		*binary = filepath.Join(folder, "built")
		if out, err := exec.Command("go", "build", "-o", *binary, ".").CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
	}
	program, err := os.ReadFile(*binary)
	if err != nil {
		return err
	}
	for _, name := range []string{"bombs", "blasto"} {
		if err := os.WriteFile(filepath.Join(folder, name+suffix), program, 0o777); err != nil {
			return err
		}
	}
	return os.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// call runs the program on a pipe.
func call(input string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	cmd := exec.Command("bombs", args...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &out
	cmd.Stderr = &errs
	cmd.Run()
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// projectFiles lists the project's files whose paths are wanted.
func projectFiles(wanted func(path string) bool) (paths []string) {
	fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, _ error) error {
		if path == ".git" || path == "dist" {
			return fs.SkipDir
		}
		if !entry.IsDir() && wanted(path) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// isSource reports whether a file is part of the program itself.
func isSource(path string) bool {
	inProgram := !strings.Contains(path, "/") || strings.HasPrefix(path, "internal/")
	return inProgram && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
}
