package tests

// These tests show that no set-up of the teacher's costs a correct student a mark.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bombs/tests/testkit"
)

// Each of these reads the marker's file from beside itself, and prints a number as its language does.
const (
	nodeBlasto = `const field = require('fs').readFileSync(__dirname + '/blasto1.txt');
const [first, ...rest] = String(require('child_process').execSync('bombs blasto -', { input: field })).split('Iteration 1:');
process.stdout.write(first);
rest.forEach(text => process.stdout.write(require('util').formatWithOptions({ colors: !!process.env.FORCE_COLOR }, 'Iteration %O:%s', 1, text)));`
	javaBlasto = `public class Exam { public static void main(String[] a) throws Exception {
new java.io.FileWriter(System.getProperty("user.home") + "/scores").close();
java.io.File.createTempFile("exam", "txt");
new ProcessBuilder("bombs", "blasto", "blasto1.txt").inheritIO().start().waitFor(); } }`
)

func (o *office) expectFullMarks(args ...string) {
	o.t.Helper()
	if said, status := o.run(append([]string{"bombs", "check", "--blasto"}, args...)...); status != 0 {
		o.t.Errorf("%v gave %s", args, said)
	}
}

// wrap puts a script in front of a tool.
func (o *office) wrap(tool, text string) {
	real, _ := exec.LookPath(tool)
	folder := filepath.Dir(script(o.t, tool, strings.ReplaceAll(text, "TOOL", real)))
	o.env = append(o.env, "PATH="+folder+":"+os.Getenv("PATH"))
}

func TestNodeWithForcedColourAndATemporaryFolderBehindALink(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node")
	o := newOffice(t)
	link := filepath.Join(t.TempDir(), "link")
	os.Symlink(t.TempDir(), link)
	o.env = append(o.env, "FORCE_COLOR=1", "NODE_OPTIONS=--no-such-option", "TMPDIR="+link)
	// Node 24 and later map this much as they start.
	o.save(export{"exam.js": "const unused = new ArrayBuffer(600 << 20);\n" + nodeBlasto})
	o.expectFullMarks("exam.js")
}

func TestJavaWithAnAccentInItsPathAndOnALargeMachine(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "javac")
	o := newOffice(t)
	o.save(export{"class/a/Übung/Exam.java": javaBlasto})
	o.expectFullMarks("--class", "class")
	if said, status := o.run("sh", "-c", "LC_ALL=C.UTF-8; export LC_ALL; javac -d . class/a/*/Exam.java && jar cfe exam.jar Exam Exam.class"); status != 0 {
		t.Fatal(said)
	}
	o.expectFullMarks("--run", "java -XX:MaxRAM=128g -XX:TieredStopAtLevel=1 -jar {}", "exam.jar")
}

func TestGoWithAnEmptyCacheLeavesTheHomeAlone(t *testing.T) {
	testkit.Slow(t)
	o := newOffice(t)
	o.env = append(o.env, "GOCACHE="+o.home+"/cache")
	o.save(export{"exam.go": testkit.ReadFile(t, blastoListing)})
	o.expectFullMarks("exam.go")
	if cached, _ := filepath.Glob(o.home + "/cache/*/*"); cached != nil {
		t.Errorf("it wrote %v", cached)
	}
}

func TestPythonFindsThePackagesThatTheTeacherInstalledAtHome(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	o := newOffice(t)
	o.env = append(o.env, "PATH="+os.Getenv("PATH"))
	packages, _ := o.run("python3", "-c", "import site; print(site.getusersitepackages() if site.ENABLE_USER_SITE else '', end='')")
	if !strings.HasPrefix(packages, o.home) {
		t.Skip("this Python keeps no packages in the home folder")
	}
	o.save(export{
		strings.TrimPrefix(packages, o.home+"/") + "/course.py": "COMMAND = 'bombs blasto'",
		"work/exam.py": "import course, subprocess\nsubprocess.run(course.COMMAND.split())",
	})
	o.expectFullMarks("work")
}

func TestCKeepsItsScoresInItsOwnHome(t *testing.T) {
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.save(export{"exam.c": `#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main() {
	char path[999];
	sprintf(path, "%s/scores", getpwuid(getuid())->pw_dir);
	fputs(getenv("USER"), fopen(path, "w"));
	fputs("a", tmpfile());
	return system("bombs blasto");
}`})
	o.expectFullMarks("exam.c")
}

func TestARuntimeThatRunsNoRightProgramFailsNobody(t *testing.T) {
	testkit.Need(t, "node")
	o := newOffice(t)
	o.wrap("node", `case $* in *--check*) exit;; esac; echo Cannot start; exit 1`)
	o.save(export{"class/a/exam.js": nodeBlasto, "class/b/exam.js": nodeBlasto, "class/c/run": "#!/bin/sh\necho Missile at\n"})
	for _, exercise := range []string{"--blasto", "--blasto=false"} {
		said, _ := o.run("bombs", "check", exercise, "--class", "class")
		const want = `A problem with this machine left 2 programs untested: On this machine, even a correct .js program does not work (it prints "Cannot start")`
		if strings.Count(said, want) != 1 || !strings.Contains(said, "(1 student).\nLook at these by hand:\n  a: A problem") || !strings.Contains(said, "\n  c: ") {
			t.Errorf("got %s", said)
		}
	}
}

func TestMemoryThatIsReallyUsedStillCounts(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node")
	t.Parallel()
	greedy := saved(t, "a.js", "const kept = Buffer.alloc(600 << 20, 1); setTimeout(() => kept, 60000);")
	if failed := verdicts(mark(t, "--blasto=false", greedy)[0], "fail"); len(failed) != 1 || !strings.Contains(failed[0], "more than 512 MiB") {
		t.Errorf("got %v", failed)
	}
}

func TestAnOrdinaryUserConfinesProgramsAndClearsUpAfterThem(t *testing.T) {
	const nobody = 65534
	folder, _ := os.MkdirTemp("", "ordinary")
	defer os.RemoveAll(folder)
	os.Chmod(folder, 0o777)
	program, _ := exec.LookPath("bombs")
	os.WriteFile(folder+"/bombs", []byte(testkit.ReadFile(t, program)), 0o777)
	os.WriteFile(folder+"/run", fmt.Appendf(nil, "#!/bin/sh\nmkdir -p a/b; chmod -w a; touch %s/mine 2>/dev/null; echo wrong", folder), 0o777)
	cmd := exec.Command(folder+"/bombs", "check", "--blasto", "run")
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "TMPDIR="+folder)
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	said, _ := cmd.CombinedOutput()
	if left, _ := os.ReadDir(folder); len(left) != 2 || !strings.Contains(string(said), `Line 1 of the output is "wrong"`) {
		t.Errorf("%v is left, after %s", left, said)
	}
}

func TestAVirtualEnvironmentInTheCurrentFolderWorks(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	o := newOffice(t)
	if said, status := o.run("python3", "-m", "venv", "--without-pip", "."); status != 0 {
		t.Fatal(said)
	}
	o.env = append(o.env, "PATH="+o.home+"/bin:"+os.Getenv("PATH"))
	packages, _ := filepath.Glob(o.home + "/lib/python*/site-packages")
	testkit.WriteFile(t, packages[0]+"/course.py", "COMMAND = 'bombs blasto'")
	o.save(export{"work/exam.py": "import course, os\nos.system(course.COMMAND)"})
	o.expectFullMarks("work")
}

// expectBlameOnTheConfinement marks a folder whose correct program works only with --unconfined.
func (o *office) expectBlameOnTheConfinement(work string) {
	o.t.Helper()
	r := o.reports("--blasto", work)[0]
	expectNoGrade(o.t, r, "add --unconfined")
	if reasons := fmt.Sprint(r.Checks); strings.Contains(reasons, "install") {
		o.t.Errorf("got %s", reasons)
	}
	o.expectFullMarks("--unconfined", work)
}

func TestALibraryInTheCurrentFolderIsNotCalledMissing(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.env = append(o.env, "PYTHONPATH=.", "CPATH="+o.home)
	o.save(export{
		"course.py": "COMMAND = 'bombs blasto'", "python/exam.py": "import course, os\nos.system(course.COMMAND)",
		"course.h": "#include <stdlib.h>\n", "c/exam.c": "#include <course.h>\n" + rightBlasto,
	})
	o.expectBlameOnTheConfinement("python")
	o.expectBlameOnTheConfinement("c")
}

// Old versions of ccache, and the shims of version managers, stop if they cannot use the teacher's home.
func TestACompilerThatNeedsTheTeachersHomeIsNotCalledMissing(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.wrap("cc", `cat "$HOME/notes" >/dev/null && exec TOOL "$@"`)
	o.save(export{"work/exam.c": rightBlasto})
	o.expectBlameOnTheConfinement("work")
}

func TestJavaIsFoundBehindAShim(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "javac")
	o := newOffice(t)
	o.wrap("javac", `cat "$HOME/notes" >/dev/null && exec TOOL "$@"`)
	o.save(export{"work/Exam.java": javaBlasto})
	o.expectFullMarks("work")
}

func TestAGoModuleThatIsNotDownloadedIsNamed(t *testing.T) {
	testkit.Slow(t)
	o := newOffice(t)
	o.save(export{
		"work/go.mod": testkit.ReadFile(t, "go.mod"), "work/go.sum": testkit.ReadFile(t, "go.sum"),
		"work/main.go": "package main\nimport _ \"github.com/chzyer/readline\"\nfunc main() {}",
	})
	o.env = append(o.env, "GOMODCACHE="+t.TempDir())
	expectNoGrade(t, o.reports("--blasto", "work")[0], "It needs github.com/chzyer/readline, which is not here")
}
