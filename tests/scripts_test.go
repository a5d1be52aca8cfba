package tests

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs each transcript in testdata/script in a folder of its own, which also holds the
// files of docs/examples and testdata.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "tests/testdata/script", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("BOMBS_HOME", filepath.Join(env.WorkDir, "state"))
			return copyFiles(env.WorkDir, "docs/examples/*", "tests/testdata/*.*", "internal/blasto/*.txt")
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "unmet": unmet, "type": typeLines, "write": write},
	})
}

func copyFiles(folder string, patterns ...string) error {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, filepath.Base(path)), data, 0o666)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// exits STATUS PROGRAM ARGS... runs a program that must fail with that status and print no result.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	exit, failed := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...))
	if !failed || strconv.Itoa(exit.ExitCode()) != args[0] || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want exit status %s and no output, got %v", args[0], exit)
	}
}

// unmet PROGRAM ARGS... runs a program that must find fault with something, and so exit with 3.
func unmet(ts *testscript.TestScript, _ bool, args []string) {
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec(args[0], args[1:]...)); !failed || exit.ExitCode() != 3 {
		ts.Fatalf("want exit status 3, got %v", exit)
	}
}

// type LINE... writes the lines to the file "typed".
func typeLines(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs("typed"), []byte(strings.Join(args, "\n")+"\n"), 0o666))
}

// write FILE TEXT writes text, with Go's escapes, to a file.
func write(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}
