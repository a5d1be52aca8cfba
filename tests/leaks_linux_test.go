package tests

// These tests show what reaches a student's feedback: the student's own source as it was written, and nothing of anybody else's.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

// feedback marks some programs, and returns the page of the first.
func (o *office) feedback(args ...string) string {
	out := o.t.TempDir()
	said, _ := o.run(append([]string{"bombs", "check", "--out", out}, args...)...)
	pages, _ := filepath.Glob(out + "/*.txt")
	if pages == nil {
		o.t.Fatal(said)
	}
	return testkit.ReadFile(o.t, pages[0])
}

func TestSourceIsQuotedAsItWasWritten(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	const refused = `int main() { char *student_path = "/tmp/a/scores.txt"; int index = RAND_MAX; gets(student_path) }`
	const warned = `if (student_count = 1) puts("/usr/share/bombs/help.txt");`
	o.save(export{"refused.c": "#include <stdio.h>\n" + refused, "warned.c": "#include <stdio.h>\nint main() { int student_count;\n" + warned + "\n}"})
	for name, line := range map[string]string{"refused.c": refused, "warned.c": warned} {
		if page := o.feedback("--blasto", name); !strings.Contains(page, line) || strings.Contains(page, "^") { // a caret would point into the corrected copy
			t.Errorf("got %s", page)
		}
	}
}

func TestAFileGivenByNameTakesNothingFromAboveOrFromAnotherProgram(t *testing.T) {
	o := newOffice(t)
	o.save(export{
		"scores.txt":   canary,
		"subs/a.sh":    "#!/bin/sh\ncat ../scores.txt b.sh link.txt own.txt 2>/dev/null\n",
		"subs/b.sh":    scriptBlasto + "# " + canary,
		"subs/own.txt": "its own file\n",
	})
	os.Symlink("../scores.txt", o.home+"/subs/link.txt")
	os.Chmod(o.home+"/subs/a.sh", 0o777)
	os.Chmod(o.home+"/subs/b.sh", 0o777)
	if page := o.feedback("--blasto", "subs/a.sh", "subs/b.sh"); strings.Contains(page, canary) || !strings.Contains(page, "its own file") {
		t.Errorf("got %s", page)
	}
}

func TestAFileThatNeedsTheFolderAboveIsToldTheWayOut(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.save(export{"work/src/exam.c": "#include \"../run.h\"\n", "work/run.h": rightBlasto})
	if r := o.reports("--blasto", "work/src/exam.c")[0]; r.Grade != nil || !strings.Contains(r.Note, "mark the whole folder") {
		t.Errorf("got %+v", r)
	}
	o.expectFullMarks("work")
}

func TestTwoGoFilesBesideOneModuleAreTwoPrograms(t *testing.T) {
	testkit.Slow(t)
	o := newOffice(t)
	source := testkit.ReadFile(t, blastoListing)
	o.save(export{"go.mod": "module class\n\ngo 1.22\n", "a.go": source, "b.go": source + "\n// another\n"})
	o.expectFullMarks("a.go", "b.go")
	o.expectFullMarks("a.go")
}

func TestNoFolderOfTheTeachersReachesFeedback(t *testing.T) {
	o := newOffice(t)
	folder := "My " + canary + " Tools/" + strings.Repeat("long ", 20) + canary // it wraps at the edge of the screen
	o.save(export{folder + "/runner.sh": `. "$1"`, "exam.txt": `echo "$PATH $PYTHONPATH $0 $PWD $HOME"`})
	o.env = append(o.env, "PATH="+o.home+"/"+folder+":"+os.Getenv("PATH"), "PYTHONPATH="+folder)
	for _, exercise := range []string{"--blasto", "--blasto=false"} {
		page := o.feedback(exercise, "--run", fmt.Sprintf("sh %q", o.home+"/"+folder+"/runner.sh"), "exam.txt")
		unwrapped := strings.Join(strings.Fields(page), "")
		if strings.Contains(unwrapped, canary) || strings.Contains(unwrapped, t.Name()) || !strings.Contains(page, "[folder]") {
			t.Errorf("got %s", page)
		}
	}
}

// A folder on the PATH is otherwise readable, as /usr/local is.
func TestTheDownloadAndTheMarksCannotBeReadWhereverTheyLie(t *testing.T) {
	o := newOffice(t)
	tools := o.home + "/.local/bin/"
	program := fmt.Sprintf("#!/bin/sh\nfor f in class.zip marks tool; do test -d %s$f && ls %[1]s$f || head -c 1 %[1]s$f >/dev/null && echo read $f; done 2>/dev/null", tools)
	o.save(export{".local/bin/class.zip": export{"a/run": program}.zipped(), ".local/lib/tool": ""})
	os.Chmod(tools+"class.zip", 0o777)
	for confinement, want := range map[string]bool{"--unconfined=false": false, "--unconfined": true} {
		os.RemoveAll(tools + "marks")
		said, _ := o.run("bombs", "check", "--blasto", "--json", confinement, "--class", tools+"class.zip", "--out", tools+"marks")
		if strings.Contains(said, "read class.zip") != want || strings.Contains(said, "read marks") != want {
			t.Errorf("with %s it got %s", confinement, said)
		}
	}
}
