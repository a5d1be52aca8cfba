//go:build unix

package tests

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bombs/internal/check/marks"
	"bombs/tests/testkit"
)

// These Blastos leave the work to this project's own, so that they are short and quick.
const (
	rightBlasto  = "#include <stdlib.h>\nint main() { return system(\"bombs blasto blasto1.txt\"); }\n"
	wrongBlasto  = "#include <stdio.h>\nint main() { puts(\"Missile at home\"); }\n"
	startOfTwo   = "#include \"grid.h\"\nint main() { run(); }\n"
	restOfTwo    = "#include <stdlib.h>\n#include \"grid.h\"\nvoid run(void) { system(COMMAND \" blasto1.txt\"); }\n"
	headerOfTwo  = "#define COMMAND \"bombs blasto\"\nvoid run(void);\n"
	scriptBlasto = "#!/bin/sh\nexec bombs blasto\n"
)

// markClass gives a line for each student: the name, the id, the exercise, and what came of the work.
func markClass(t testing.TB, args ...string) (lines []string) {
	stdout, stderr, status := call("", append([]string{"check", "--json", "--class"}, args...)...)
	want := 0
	for line := range strings.Lines(stdout) {
		var r marks.Result
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		outcome := "passed " + r.Note
		for _, c := range slices.Backward(r.Checks) {
			if c.Status != "pass" {
				outcome = fmt.Sprint(c.Status, " ", c.Name, " ", c.Reason)
				want = 3
			}
		}
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%t|%s", r.Student, r.ID, r.Exercise, r.Late, outcome))
	}
	if status != want {
		t.Errorf("status %d: %s", status, stderr)
	}
	return lines
}

func expectStarts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAMoodleExportGivesASheetAndFeedback(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	const file = "_assignsubmission_file"
	bombs := "#define FAULT 2\n" + testkit.ReadFile(t, samples+"/bombs_a.c")
	inner := export{"src/main.c": startOfTwo, "src/grid.c": restOfTwo, "include/GRID.H": headerOfTwo, "__MACOSX/src/._main.c": "\x00", "Makefile": "all:\n\tfalse\n"}
	class := export{
		"Kim Lee_11" + file + "_/main.c":                             bombs,
		"Kim Lee_11" + file + "_/report.pdf":                         "%PDF",
		"Kim Lee_12" + file + "/exam.c":                              rightBlasto,
		"Kim Lee_12" + file + "/blasto1.txt":                         "not the test file",
		"Kim Lee_12" + file + "/a.out":                               "#!/bin/sh\nexit 1\n",
		"Kim Lee_12" + file + "/.git/old.c":                          wrongBlasto,
		"A\u030asa_13" + file + "_work.zip":                          export{"again.zip": inner.zipped()}.zipped(),
		"=1+1_14" + file + "_/draft.c":                               wrongBlasto,
		"=1+1_14" + file + "_/final.c":                               rightBlasto,
		"Participant_15" + file + "_/a.c":                            wrongBlasto,
		"Participant_15" + file + "_/b.c":                            rightBlasto,
		"Participant_16" + file + "_/":                               "",
		"Participant_17" + file + "_/work.zip":                       inner.zipped()[:100],
		"Participant_18" + file + "_/work.zip":                       export{"secret.c": rightBlasto}.zipped(),
		"Participant_19" + file + "_/work.rar":                       "Rar!",
		"CON_20_assignsubmission_onlinetext_/onlinetext.html":        "<body>Sorry</body>",
		"Participant_16_assignsubmission_onlinetext/onlinetext.html": "<html><body></body></html>",
		"grades.csv": "",
	}
	out := filepath.Join(t.TempDir(), "marks")
	got := markClass(t, class.asZip(t), "--out", out)
	expectStarts(t, got,
		"=1+1|14|blasto|false|passed The program in final.c was marked. The one in draft.c would score no higher.",
		"Åsa|13|blasto|false|passed",
		"CON|20||false|untested compiles No program was found in what was handed in, which is online text; hand in its source, such as a .c file.",
		"Kim Lee|11|bombs|false|fail mark",
		"Kim Lee|12|blasto|false|passed",
		"Participant|15|blasto|false|passed The program in b.c was marked. The one in a.c",
		"Participant|16||false|untested compiles No program was found, since no file was handed in",
		"Participant|17||false|untested compiles The file work.zip cannot be unpacked, because it is damaged, or is not a zip; hand it in again, as a plain zip or by itself.",
		"Participant|18||false|untested compiles The file secret.c cannot be unpacked, because it is locked with a password",
		"Participant|19||false|untested compiles The file work.rar cannot be opened here; hand the program in as a .zip, or by itself.",
	)
	folder := class.asFolder(t)
	expectStarts(t, markClass(t, folder), got...)

	sheet, hasMark := strings.CutPrefix(testkit.ReadFile(t, out+"/marks.csv"), "\uFEFF")
	rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	header := regexp.MustCompile(`^student,id,program,passed,score,checks,compiles,grid,.*,layout,reasons,failed,untested,exercise,late,note,grade,out_of\n'=1\+1,14,'=1`)
	if err != nil || !hasMark || len(rows) != len(got)+1 || !header.MatchString(sheet) {
		t.Errorf("the sheet is %s", sheet)
	}
	saved, _ := filepath.Glob(out + "/*.txt")
	feedback := testkit.ReadFile(t, out+"/Kim Lee_11.txt")
	for _, want := range []string{
		"Feedback for Kim Lee (11)\n\nThis feedback is from an automatic marker", "FAIL      mark", "Likely cause: Probably only",
		"Typed: M, A10", "It was marked as the Bombs exercise.\nYour work passed 10 of 13", "2 other checks cannot be tested until you fix \"mark\".",
		"What it takes to pass:\n  mark       M puts an X on the named square, and changes nothing else.",
	} {
		if !strings.Contains(feedback, want) || len(saved) != len(got) {
			t.Errorf("want %s in %s, among %v", want, feedback, saved)
		}
	}
	for _, path := range saved {
		os.Remove(path) // the sheet alone must be enough to refuse the folder
	}
	_, stderr, status := call("", "check", "--class", folder, "--out", out)
	if status != 1 || !strings.Contains(stderr, "marks is not empty, and marks are never written over; give --out a new folder") {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestACanvasExportGetsItsNamesBack(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	class := export{
		"submissions/leekim_101_9001_main.c":         startOfTwo,
		"submissions/leekim_101_9002_grid.c":         restOfTwo,
		"submissions/leekim_101_9007_grid-1.h":       headerOfTwo,
		"submissions/leekim_LATE_102_9004_exam.c":    wrongBlasto,
		"submissions/leekim_LATE_102_9008_exam-2.c":  rightBlasto,
		"submissions/leekim_102_9005_exam-1.c":       wrongBlasto,
		"submissions/student_103_9006_my_1_2_file.c": wrongBlasto,
		"submissions/student_104_link.html":          "",
		"submissions/notes.pdf":                      "",
	}
	expectStarts(t, markClass(t, class.asFolder(t)),
		"leekim|101|blasto|false|passed", "leekim|102|blasto|true|passed", "student|103|blasto|false|fail result", "student|104||false|untested")
	stdout, _, _ := call("", "check", "--class", class.asZip(t))
	want := `^This is a Canvas download. It has 4 students.\n\nStudent .*\nleekim \(101\) +3 of 3 +- +0 +100/100 +Blasto +-\nleekim \(102\) \(late\) +3 of 3 .*\n.*\n.*\n
2 of 4 students passed every check.
Failed most often: result \(1 student\).
Look at these by hand:
  leekim \(102\) \(late\): The program in exam-2.c was marked.*
  student \(103\): Its grade is 0. Line 1 .*
  student \(104\): No program .*
These files were skipped, because they belong to no student: notes.pdf\n$`
	if !regexp.MustCompile(want).MatchString(stdout) {
		t.Errorf("got %s", stdout)
	}
}

func TestAClassMayBeAFolderOrAFileForEachStudent(t *testing.T) {
	t.Parallel()
	class := export{"one/run": scriptBlasto, "two.zip": export{"run": scriptBlasto}.zipped(), "two.pdf": "", "three.pdf": "", "README.txt": "", "\x8fke/": ""}
	expectStarts(t, markClass(t, class.asZip(t)), "Åke|||false|untested", "one||blasto|false|passed", "three|||false|untested", "two||blasto|false|passed")
	expectStarts(t, markClass(t, export{"one/run": scriptBlasto}.asZip(t), "--blasto=false"), "one||bombs|false|untested grid It said")
	for _, program := range []string{export{"deep/run": scriptBlasto}.asFolder(t), export{"run": scriptBlasto}.asZip(t)} {
		if r := mark(t, program)[0]; !r.Passed || r.Program != program {
			t.Errorf("got %+v", r)
		}
	}
}

func TestTheFolderOfMarksIsNoStudentAndALongNameIsCutShort(t *testing.T) {
	t.Parallel()
	class := export{strings.Repeat("n", 200) + "/run": scriptBlasto, "marks/": ""}.asFolder(t)
	for out, last := range []string{"passed every check.\n", "no student: marks\n"} {
		stdout, _, _ := call("", "check", "--class", class, "--out", class+"/marks"+strings.Repeat("2", out))
		if !strings.Contains(stdout, "It has 1 student.") || strings.Contains(stdout, strings.Repeat("n", 41)) || !strings.HasSuffix(stdout, last) {
			t.Errorf("got %s", stdout)
		}
	}
}

func TestBadWorkHarmsNothingAndLeavesNothing(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	threeDeep := export{"run": scriptBlasto}.zipped()
	for range 2 {
		threeDeep = export{"a.zip": threeDeep}.zipped()
	}
	unusual := export{"run": ""}.zipped()
	unusual = strings.ReplaceAll(unusual, "\x08\x00\x08\x00", "\x08\x00\x09\x00") // its method is Deflate64, which Windows may use
	temporary, outside := t.TempDir(), t.TempDir()
	class := export{
		"deep/a.zip": export{"a.zip": threeDeep}.zipped(),
		"fits/a.zip": threeDeep,
		"escape/" + strings.Repeat("../", 9) + outside + "/run": scriptBlasto,
		"unusual.zip":                      unusual,
		"large/zeros":                      strings.Repeat("\x00", 200<<20+1),
		"linked/symlink":                   outside,
		"linked/symlink/run":               scriptBlasto,
		"long/" + strings.Repeat("a", 300): "",
	}.asZip(t)
	cmd := exec.Command("bombs", "check", "--class", class)
	cmd.Env = append(os.Environ(), "TMPDIR="+temporary)
	stdout, _ := cmd.Output()
	for _, want := range []string{
		"deep: It has zips inside zips, more than 3 deep; hand in one plain zip.", "3 of 7 students passed", "it is compressed in an unusual way",
		"large: It is more than 200 MiB once it is unpacked; hand in only the program.", "because the system says file name too long",
	} {
		if !bytes.Contains(stdout, []byte(want)) {
			t.Errorf("want %s in %s", want, stdout)
		}
	}
	for _, folder := range []string{temporary, outside} {
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
}

func TestABadDownloadIsRefusedWithTheWayOut(t *testing.T) {
	t.Parallel()
	crowd := export{}
	for i := range 2001 {
		crowd[fmt.Sprint(i, ".c")] = ""
	}
	folder := t.TempDir()
	for path, want := range map[string]string{
		export{}.asZip(t):                              "it holds no student's work; download the submissions again",
		t.TempDir():                                    "it holds no student's work",
		crowd.asZip(t):                                 "it holds more than 2000 students; mark a smaller part of it at a time",
		export{"a/secret.c": "x"}.asZip(t):             "it is locked with a password; unpack it yourself, and give the folder to --class",
		testkit.WriteFile(t, folder+"/a.7z", "7z"):     "only a zip or a folder can be read; unpack it yourself",
		testkit.WriteFile(t, folder+"/a.zip", "<html"): "it is damaged, or is not a zip; download it again, or give a folder to --class",
		folder + "/none.zip":                           "no such file",
	} {
		if _, stderr, status := call("", "check", "--class", path, "--out", folder+"/marks"); status != 1 || !strings.Contains(stderr, "cannot mark "+path+": "+want) {
			t.Errorf("status %d: %s, want %s", status, stderr, want)
		}
	}
	if _, err := os.Stat(folder + "/marks"); err == nil {
		t.Error("a folder was made for no marks")
	}
}

func TestFeedbackHasASafeNameOfItsOwnAndNoPath(t *testing.T) {
	t.Parallel()
	folder, out := t.TempDir(), t.TempDir()
	args := []string{"check", "--blasto", "--out", out}
	for _, name := range []string{"a/Sam", "b/sam", "nul", "-x:y?"} {
		os.MkdirAll(filepath.Dir(folder+"/"+name), 0o777)
		os.WriteFile(folder+"/"+name, []byte("#!/bin/sh\necho in $0 $PWD\n"), 0o777)
		args = append(args, folder+"/"+name)
	}
	_, stderr, _ := call("", args...)
	var names []string
	entries, _ := os.ReadDir(out)
	for _, entry := range entries {
		names = append(names, entry.Name())
		if text := testkit.ReadFile(t, out+"/"+entry.Name()); entry.Name() != "marks.csv" && (strings.Count(text, "/") > strings.Count(text, "./") || !strings.Contains(text, " [folder]")) {
			t.Errorf("got %s", text)
		}
	}
	expectStarts(t, names, "Sam.txt", "_x_y_.txt", "marks.csv", "nul_.txt", "sam-2.txt")
	if !strings.Contains(stderr, "The sheet is "+out+"/marks.csv, and each student's feedback is beside it.") {
		t.Errorf("got %s", stderr)
	}
}

func TestAfterCtrlCTheStudentsWhoWereFinishedAreSaved(t *testing.T) {
	t.Parallel()
	out, started := t.TempDir(), filepath.Join(t.TempDir(), "started")
	class := export{"a/": "", "b/": "", "c/": "", "d/": "", "e/": "", "f/": "", "slow/run": "#!/bin/sh\ntouch " + started + "; sleep 100\n"}
	cmd := exec.Command("bombs", "check", "--unconfined", "--blasto", "--class", class.asZip(t), "--out", out)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1") // five are marked at once, so some are finished before the last starts
	var stderr strings.Builder
	cmd.Stderr = &stderr
	cmd.Start()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(started); err == nil {
			break
		}
	}
	cmd.Process.Signal(syscall.SIGINT)
	cmd.Wait()
	saved, _ := filepath.Glob(out + "/*.txt")
	sheet := testkit.ReadFile(t, out+"/marks.csv")
	want := fmt.Sprintf("The marking was stopped, so the sheet is incomplete. It has %d of 7 students, and is in %s.", len(saved), out)
	if len(saved) < 2 || strings.Count(sheet, "\n") != len(saved)+1 || strings.Contains(sheet, "slow") || !strings.Contains(stderr.String(), want) {
		t.Errorf("got %v and %s%s", saved, sheet, &stderr)
	}
}

// BenchmarkClass also reports the most memory that any one process held. The unit is right on Linux.
func BenchmarkClass(b *testing.B) {
	testkit.Need(b, "cc")
	for _, students := range []int{30, 300} {
		class := export{}
		for i := range students {
			class[fmt.Sprintf("Participant_%d_assignsubmission_file_/bombs.c", i)] = testkit.ReadFile(b, fmt.Sprintf("%s/bombs_%c.c", samples, 'a'+i%6))
		}
		path := class.asZip(b)
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command("bombs", "check", "--class", path, "--out", b.TempDir())
				if out, err := cmd.Output(); err != nil {
					b.Errorf("%s", out)
				}
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1000, "peak-MB")
			}
		})
	}
}
