package tests

// These tests show that no student harms another or the machine, and that the machine's faults are no student's.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bombs/internal/check"
	"bombs/internal/check/handin"
	"bombs/internal/check/report"
	"bombs/tests/testkit"
)

func TestTenGoodStudentsKeepTheirMarksBesideHarmfulOnes(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	const blasto = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nchar *name = \"blasto1.txt\";\n"
	macros := "#define M0 1,\n"
	for i := 1; i < 40; i++ {
		macros += fmt.Sprintf("#define M%d M%d M%[2]d\n", i, i-1)
	}
	class := export{
		"a/self.c":                               "/*\n#include \"self.c\"\n*/\n" + rightBlasto,
		"b/memory.c":                             blasto + "int main() { for (;;) memset(malloc(1 << 20), 1, 1 << 20); }",
		"c/log.c":                                blasto + `int main() { FILE *f = fopen("log", "w"); for (;;) fprintf(f, "%9999d", 1); }`,
		"d/exam.c":                               rightBlasto,
		"d/screenshots.zip":                      "PK",
		"d/" + strings.Repeat("a", 300) + ".pdf": "",
		"e/memory.py":                            "name, kept = 'blasto1.txt', []\nwhile True: kept.append(bytearray(1 << 24))",
		"f/macro.c":                              blasto + macros + "int all[] = {M39};\nint main() {}",
	}
	want := []string{
		"a||blasto|false|passed",
		"b||blasto|false|fail result It asked for more than 512 MiB of memory, which is the limit.",
		"c||blasto|false|fail result It wrote a file of more than 16 MiB, which is the limit.",
		"d||blasto|false|passed The file aaaa",
		"e||blasto|false|fail result It asked for more than 512 MiB",
		"f||blasto|false|untested compiles The compiler was stopped, because it needed more than 1024 MiB of memory or 30 seconds.",
	}
	for i := range 10 {
		class[fmt.Sprint("good", i, "/exam.c")] = rightBlasto
		want = append(want, fmt.Sprint("good", i, "||blasto|false|passed"))
	}
	got := markClass(t, class.asZip(t))
	expectStarts(t, got, want...)
	if !strings.Contains(got[3], "The file screenshots.zip cannot be unpacked, because it is damaged, or is not a zip, so it was skipped.") {
		t.Errorf("got %s", got[3])
	}
}

func TestABlastoProgramThatRunsOutOfMemoryIsNotRunTwiceAtOnce(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	text := "cd " + folder + "; mkdir running || touch twice; sleep 0.02; rmdir running; echo MemoryError >&2; exit 1"
	r := mark(t, "--unconfined", "--blasto", script(t, "blasto", text))[0]
	if _, err := os.Stat(filepath.Join(folder, "twice")); err == nil || len(r.Checks[0].Parts) == 0 || !strings.Contains(r.Checks[0].Reason, "512 MiB") {
		t.Errorf("two at once: %t, and got %+v", err == nil, r.Checks[0])
	}
}

// A watcher that is not there makes the marker panic as soon as it looks at a program, and no sooner.
func TestAPanicInTheMarkerCostsOnlyThatStudentsMarks(t *testing.T) {
	marker := ownMarker(t, check.Options{Exercise: report.Blasto}, nil)
	r := marker.Mark(handin.At(script(t, "blasto", "sleep 100"), "blasto"))
	if c := r.Checks[0]; r.Program != "blasto" || c.Status != report.Untested || !strings.Contains(c.Reason, "which is not the fault of this work; mark it by hand") {
		t.Errorf("got %+v", r)
	}
}

func TestAStubForAToolIsToldOnceAndFailsNobody(t *testing.T) {
	t.Parallel()
	tools := filepath.Dir(script(t, "javac", "echo 'Unable to locate a Java Runtime.' >&2; exit 1"))
	os.Symlink("javac", filepath.Join(tools, "java"))
	cmd := exec.Command("bombs", "check", "--class", export{"a/A.java": "class A { int n }", "b/B.java": "", "c/run": scriptBlasto}.asZip(t))
	cmd.Env = append(os.Environ(), "PATH="+tools+":"+os.Getenv("PATH"))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, _ := cmd.Output()
	const want = "A problem with this machine left 2 programs untested: On this machine, javac cannot build even a correct .java file (Unable to locate"
	if strings.Count(stderr.String(), want) != 1 || strings.Contains(string(stdout), "Failed most") || !strings.Contains(string(stdout), "1 of 3 students passed") {
		t.Errorf("got %s%s", stdout, &stderr)
	}
}

// The program takes the marker's folder away, after which nothing can be written there, as on a full disk.
func TestAFailureThatAFullDiskMayHaveCausedIsNotHeldAgainstAProgram(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("bombs", "check", "--unconfined", "--blasto", script(t, "blasto", `case $PWD in */bombs-check-*) mv "${PWD%/run-*}" "${PWD%/run-*}.gone";; esac`))
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	out, _ := cmd.CombinedOutput()
	if !strings.Contains(string(out), "left 1 program untested: The temporary folder is full, or cannot be written") || strings.Contains(string(out), "FAIL") {
		t.Errorf("got %s", out)
	}
}

func TestNoProgramOutlivesAMarkerThatIsKilled(t *testing.T) {
	t.Parallel()
	temporary, pidFile := t.TempDir(), filepath.Join(t.TempDir(), "pid")
	cmd := exec.Command("bombs", "check", "--unconfined", "--blasto", script(t, "blasto", "trap '' HUP INT TERM; echo $$ >"+pidFile+"; exec sleep 900"))
	cmd.Env = append(os.Environ(), "TMPDIR="+temporary)
	cmd.Start()
	var pid []byte
	isStarted := eventually(func() bool {
		pid, _ = os.ReadFile(pidFile)
		pidFiles, _ := filepath.Glob(temporary + "/*/*.pid")
		return len(pid) > 0 && pidFiles != nil
	})
	cmd.Process.Kill()
	cmd.Wait()
	isGone := eventually(func() bool {
		line, _ := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/cmdline")
		left, _ := os.ReadDir(temporary)
		return len(line)+len(left) == 0
	})
	if !isStarted || !isGone {
		t.Errorf("started: %t, gone: %t", isStarted, isGone)
	}
}

func eventually(happened func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if happened() {
			return true
		}
	}
	return false
}
