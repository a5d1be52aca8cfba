//go:build unix

package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bombs/internal/check/report"
	"bombs/tests/testkit"
)

const samples = "tests/testdata/submissions"

// sample writes a C file that is a sample with a fault planted.
func sample(t testing.TB, folder, name, fault string) string {
	source, _ := filepath.Abs(filepath.Join(samples, name))
	if filepath.Ext(name) != ".c" {
		return source
	}
	return testkit.WriteFile(t, filepath.Join(folder, strings.TrimSuffix(name, ".c")+fault+".c"), "#define FAULT "+fault+"\n"+testkit.ReadFile(t, source))
}

func mark(t testing.TB, args ...string) (reports []report.Report) {
	stdout, stderr, status := call("", append([]string{"check", "--json"}, args...)...)
	passed := true
	for line := range strings.Lines(stdout) {
		var r report.Report
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		reports = append(reports, r)
		passed = passed && r.Passed
	}
	if want := map[bool]int{true: 0, false: 3}[passed]; status != want {
		t.Fatalf("status %d: %s%s", status, stdout, stderr)
	}
	return reports
}

// verdicts lists the checks that have a status, each with its reason.
func verdicts(r report.Report, status report.Status) (lines []string) {
	for _, c := range r.Checks {
		if c.Status == status {
			lines = append(lines, string(c.Name)+": "+c.Reason)
		}
	}
	return lines
}

// tools gives the program that a sample's language needs.
var tools = map[string]string{".c": "cc", ".CPP": "g++", ".py": "python3", ".java": "javac", ".js": "node", ".go": "go"}

func TestEachSampleFailsJustTheCheckThatItShould(t *testing.T) {
	t.Parallel()
	few := []string{"bombs_h.c 0", "bombs_e.c 0", "bombs_a.c 3", "blasto_a.c 0", "blasto_a.c 5"}
	folder := t.TempDir()
	var paths, wants []string
	for _, line := range strings.Split(strings.TrimSpace(testkit.ReadFile(t, samples+"/manifest.tsv")), "\n")[1:] {
		fields := strings.Split(line, "\t")
		if testkit.IsSlowRun() || slices.Contains(few, fields[0]+" "+fields[1]) {
			testkit.Need(t, tools[filepath.Ext(fields[0])])
			paths = append(paths, sample(t, folder, fields[0], fields[1]))
			wants = append(wants, fields[2])
		}
	}
	for i, r := range mark(t, paths...) {
		failed := verdicts(r, report.Fail)
		t.Log(filepath.Base(r.Program), failed)
		name, _, _ := strings.Cut(strings.Join(failed, ""), ":")
		if wants[i] == "-" && !r.Passed || wants[i] != "-" && (len(failed) != 1 || !slices.Contains(strings.Split(wants[i], ","), name)) {
			t.Errorf("%s should fail %s, but got %+v", filepath.Base(r.Program), wants[i], r.Checks)
		}
	}
}

func TestAProgramThatDoesNotCompile(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	folder := t.TempDir()
	reports := mark(t, testkit.WriteFile(t, filepath.Join(folder, "a\x1b\u009b.c"), "int main() { return 0 }"),
		testkit.WriteFile(t, filepath.Join(folder, "b.c"), "#include <graphics.h>\n"))
	if c := reports[0].Checks[0]; c.Status != report.Fail || c.Reason != "It does not compile." || !strings.Contains(c.Evidence, ".c:1:") {
		t.Errorf("got %+v", c)
	}
	if c := reports[1].Checks[0]; c.Status != report.Untested || !strings.Contains(c.Reason, "graphics.h: No such file") {
		t.Errorf("got %+v", c)
	}
	for _, form := range []string{"--json", "--csv", "--blasto"} {
		if stdout, _, _ := call("", "check", form, reports[0].Program); strings.ContainsAny(stdout, "\x1b\u009b") {
			t.Errorf("%s printed %q", form, stdout)
		}
	}
}

func TestTheProgramPassesItsOwnChecks(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere the marker has to wait for silence, which takes minutes")
	}
	onOneCore := script(t, "bombs", "GOMAXPROCS=1 exec bombs") // where it is hardest to tell when it is waiting
	for _, r := range append(mark(t, onOneCore, "blasto"), mark(t, "--blasto", "bombs")...) {
		if !r.Passed {
			t.Errorf("got %+v", r)
		}
	}
}

// script writes a shell script that can be run.
func script(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+text+"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestProgramsThatMisbehaveFailWithTheCause(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	cases := [][3]string{
		{"blasto", "kill -SEGV $$", "result: It crashed (segmentation fault)."},
		{"blasto", "yes", "result: It printed without end."},
		{"blasto", "sleep 100", "result: It hung."},
		{"blasto", "kill -PIPE $$; bombs blasto", "result: It crashed (broken pipe)."},
		{"blasto", "sleep 100 >/dev/null & bombs blasto", "result: It exited, but left a process running."},
		{"blasto", "bombs blasto | head -n 3", `result: The output ends after 3 lines, but should go on with "..........".`},
		{"blasto", "bombs blasto; echo bye", `result: Line 15 of the output is "bye", but nothing more should be printed.`},
		{"blasto", `printf '\033[2J\n'`, `result: Line 1 of the output is "\x1b[2J", but should be "Missile at`},
		{"blasto", `printf %s "$(bombs blasto)"`, "layout: Line 13 of the output has no line end."},
		// A smaller file than the two mines that show this fault would show another.
		{"blasto", `case $(head -n 10 blasto1.txt | tr -cd 1) in "") bombs blasto;; 1) echo wrong;; *) bombs blasto; echo;; esac`, `layout: Line `},
		{"bombs", "kill -SEGV $$", "grid: It crashed (segmentation fault)."},
		{"bombs", "yes", "grid: It printed without end."},
		// The words GAME OVER spare these two a slow trial as Blasto.
		{"bombs", "while :; do :; done; echo GAME OVER", "grid: It hung."},
		{"bombs", "sleep 100; echo GAME OVER", "grid: It hung."},
		{"bombs", "echo hello", "grid: It exited without waiting for any input."},
		{"bombs", "echo '  A B C D E F G H I J'; seq 0 9; read -r x", "grid: The rows are labelled 0 to 9, but should be 1 to 10."},
		{"bombs", "bombs --size 11x10", "grid: The grid has more than 10 columns."},
		{"bombs", "bombs --size 10x11", "grid: The grid has more than 10 rows."},
	}
	var paths []string
	for _, c := range cases {
		paths = append(paths, script(t, c[0], c[1]))
	}
	for i, r := range mark(t, paths...) {
		if failed := verdicts(r, report.Fail); len(failed) != 1 || !strings.HasPrefix(failed[0], cases[i][2]) || strings.Contains(failed[0], `"wrong"`) {
			t.Errorf("%s: got %+v", cases[i][1], r.Checks)
		}
	}
}

func TestAProgramThatCannotBeFollowedIsNotAccused(t *testing.T) {
	t.Parallel()
	grid := "while echo '   A B C D E F G H I J'; seq 10; echo Move; read -r x; do :; done"
	var paths, wants []string
	for text, want := range map[string]string{
		"sleep 1; grep -q 1.1.1.1.1 blasto1.txt && sleep 100; bombs blasto":                          "It takes too long to be marked; take out any sleeps, or try when the machine is less busy.",
		"while echo Hello; read -r x; do :; done":                                                    "The marker could not find a grid with the right labels on the screen.",
		`printf '\033[99999999999999999999;9999999H\033[999999999@Hello'; read -r x; read -r x; cat`: "could not find a grid",
		`printf '\033[-5@'; cat`:              "It sends codes for the screen that the marker cannot follow.",
		"echo No module named pygame; exit 1": "It needs pygame, which is not here or is too old; install that, or mark the program where it is.",
		grid:                                  "The marker tried many ways to type a move, and none put a mark on the grid.",
	} {
		if strings.Contains(text, "sleep") && !testkit.IsSlowRun() {
			continue
		}
		paths = append(paths, script(t, "program", text))
		wants = append(wants, want)
	}
	for i, r := range mark(t, paths...) {
		if verdicts(r, report.Fail) != nil || !strings.Contains(strings.Join(verdicts(r, report.Untested), ""), wants[i]) {
			t.Errorf("got %+v, want %s", r.Checks, wants[i])
		}
	}
}

func TestAnInterruptedMarkingLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	temporary, pidFile := t.TempDir(), filepath.Join(t.TempDir(), "pids")
	// The child leaves the session, the folder and the environment, by which it could be traced.
	text := "trap '' HUP INT TERM; mktemp; cd /; env -i $(command -v setsid) sleep 100 & echo $! >>" + pidFile + "; wait"
	cmd := exec.Command("bombs", "check", "--unconfined", script(t, "bombs", text), script(t, "blasto", text))
	cmd.Env = append(os.Environ(), "TMPDIR="+temporary)
	cmd.Start()
	var pids []string
	for deadline := time.Now().Add(patience); len(pids) < 2 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		data, _ := os.ReadFile(pidFile)
		pids = strings.Fields(string(data))
	}
	cmd.Process.Signal(syscall.SIGINT)
	cmd.Wait()
	for _, pid := range pids {
		// A process that is dead, but that nothing has yet waited for, has no command line.
		if line, _ := os.ReadFile("/proc/" + pid + "/cmdline"); len(line) > 0 {
			t.Errorf("%s is still running", pid)
		}
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 || len(pids) < 2 {
		t.Errorf("%v is left, after %d processes started", left, len(pids))
	}
}

func BenchmarkMarking(b *testing.B) {
	testkit.Need(b, "cc")
	for _, c := range []struct {
		name, exercise, styles string
		programs               int
	}{{"one", "bombs", "b", 1}, {"one-that-sleeps", "bombs", "h", 1}, {"one-with-cls", "bombs", "e", 1}, {"thirty", "bombs", "abcdef", 30}, {"thirty-blastos", "blasto", "ab", 30}} {
		var paths []string
		for i := range c.programs {
			paths = append(paths, fmt.Sprintf("%s/%s_%c.c", samples, c.exercise, c.styles[i%len(c.styles)]))
		}
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				for _, r := range mark(b, paths...) {
					if !r.Passed {
						b.Errorf("got %+v", r)
					}
				}
			}
		})
	}
}
