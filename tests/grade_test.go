//go:build unix

package tests

// These tests mark faulty work as a teacher would, and follow up its failures as a student would.

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bombs/internal/check/report"
	"bombs/tests/testkit"
)

// clockedPuppet is the source of a puppet that takes its boards from the clock.
func clockedPuppet(t *testing.T, traits string) string {
	testkit.Need(t, "cc")
	return fmt.Sprintf("#define SEED time(NULL)\n#define TRAITS %q\n%s", traits, testkit.ReadFile(t, samples+"/puppet.c"))
}

func saved(t *testing.T, name, text string) string {
	return testkit.WriteFile(t, filepath.Join(t.TempDir(), name), text)
}

func gradeOf(r report.Report) string {
	if r.Grade == nil {
		return fmt.Sprint("none of ", r.OutOf)
	}
	return fmt.Sprint(*r.Grade, " of ", r.OutOf)
}

func TestWrongNumbersCostNoWinWhereTheBoardCanBeHadAgain(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	want := [][]string{
		{"counts fail .*The count misses a bomb that is above left, above right, below left or below right", "win pass", "early-win pass", "random pass"},
		{"reveal fail .*In C, store '0' \\+ count", "counts untested .*the check .reveal. did not pass", "early-win fail", "lose pass", "random fail"},
		{"counts fail", "early-win fail .*no bomb has been marked"},
	}
	reports := mark(t,
		saved(t, "a.c", clockedPuppet(t, "no-diagonals")),
		saved(t, "b.c", clockedPuppet(t, "count-raw unseeded win-all-marked")),
		saved(t, "c.c", clockedPuppet(t, "no-diagonals win-no-marks")))
	for i, r := range reports {
		expectVerdicts(t, r, want[i])
	}
	if got := gradeOf(reports[0]); got != "91.67 of 100" {
		t.Errorf("got %s", got)
	}
}

func TestNoWinFailsOnSquaresThatCannotBeRead(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	reports := mark(t, saved(t, "a.c", clockedPuppet(t, "count-wide")), saved(t, "b.c", clockedPuppet(t, "count-letter")))
	expectVerdicts(t, reports[0], []string{"reveal fail .*should show one digit", "win pass", "early-win pass"})
	expectVerdicts(t, reports[1], []string{"reveal fail .*shows 'X'", "win untested .*the check .reveal. did not pass", "early-win untested .*the check .reveal. did not pass"})
}

func TestSeedingBeforeEachBombIsNamed(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	source := strings.NewReplacer(
		"r = rand()", "srand(time(NULL)); r = rand()",
		"if (!mine[r][c]) {", "{",
	).Replace(testkit.ReadFile(t, samples+"/bombs_a.c"))
	expectVerdicts(t, mark(t, saved(t, "a.c", source))[0], []string{
		"counts fail The numbers in this game imply 1 bomb.*srand is called before each rand", "win untested .*the check .counts. did not pass",
		"early-win untested .*did not pass", "random untested .*the check .counts. did not pass",
	})
}

func TestAProgramThatSpinsOnTheStandInClockIsMarkedOnTheRealOne(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	source := strings.Replace(clockedPuppet(t, "waits-on-clock"), "time(NULL)", "getpid()", 1)
	if r := mark(t, saved(t, "a.c", source))[0]; !r.Passed {
		t.Errorf("got %+v", r.Checks)
	}
}

func TestTheSameWorkGetsTheSameReportAndItsFailureCanBeSeenAgain(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	source := clockedPuppet(t, "nine bomb-no-wait")
	folder, out := export{"a/it's.c": source, "b/it's.c": source, "c/it's.c": source}.asFolder(t), t.TempDir()
	stdout, _, _ := call("", "check", "--json", "--class", folder, "--out", out)
	lines := strings.Split(regexp.MustCompile(`"(program|student)":"."`).ReplaceAllString(stdout, ""), "\n")
	if len(lines) != 4 || lines[0] != lines[1] || lines[0] != lines[2] {
		t.Fatalf("got %s", stdout)
	}
	var r report.Report
	json.NewDecoder(strings.NewReader(stdout)).Decode(&r)
	failed := r.With(report.Fail)
	places := regexp.MustCompile(`^The numbers in this game imply 9 bombs, but there should be 10. The bombs are at (\w+), (\w+, ){6}\w+ and \w+\.$`).FindStringSubmatch(failed[0].Reason)
	if len(failed) != 2 || places == nil || failed[0].Seed == 0 {
		t.Fatalf("got %+v", failed)
	}
	typed := strings.Join(append(failed[0].Typed, "R", places[1]), "\r\n")
	if shown, _, _ := call(typed, "check", "--play", folder+"/a", "--seed", fmt.Sprint(failed[0].Seed)); !strings.HasSuffix(shown, places[1]+"\nGAME OVER\n\n") {
		t.Errorf("got %s", shown)
	}

	feedback := testkit.ReadFile(t, out+"/a.txt")
	commands := regexp.MustCompile(`To see it again, your teacher, .* can run .*:\n  (.*)`).FindAllStringSubmatch(feedback, -1)
	if len(commands) != 2 || strings.Contains(strings.ToLower(feedback), "grade") {
		t.Fatalf("got %s", feedback)
	}
	shell := exec.Command("sh", "-c", commands[1][1])
	shell.Dir = folder + "/a"
	if shown, err := shell.Output(); err != nil || !strings.HasSuffix(string(shown), "GAME OVER\n\n") {
		t.Errorf("%s gave %s, %v", commands[1][1], shown, err)
	}
}

func TestABoardThatCannotBeHadAgainHasNoSeed(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	source := strings.Replace(clockedPuppet(t, "nine"), "time(NULL)", "getpid()", 1)
	if failed := mark(t, saved(t, "a.c", source))[0].With(report.Fail); len(failed) != 1 || failed[0].Seed != 0 || len(failed[0].Typed) == 0 {
		t.Errorf("got %+v", failed)
	}
}

func TestATeacherPlaysTurboCWorkAtATerminal(t *testing.T) {
	testkit.Need(t, "cc")
	const source = "#include <conio.h>\nvoid main() { clrscr(); cprintf(\"Key?\"); cprintf(\" got %c at %ld\", getch(), time(0)); getch(); abort(); }"
	y := newDesk(t).start("check", "--play", saved(t, "GAME.C", source), "--seed", "2")
	y.send("", "Key?")
	y.send("k", "got k at 1700001994")
	y.send("k", "it crashed (aborted)")
	y.exits(1)
	if _, stderr, status := call("", "check", "--play", saved(t, "a.c", "int main() { return 0 }")); status != 1 || !strings.Contains(stderr, "a.c:1:") {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestTheLinesThatAreWrongAreNamedOnlyWhenACheckFails(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	testkit.Need(t, "python3")
	testkit.Need(t, "javac")
	testkit.Need(t, "node")
	const sloppy = "#include <stdio.h>\n#include <stdlib.h>\n#include \"Field.h\"\nint main() {\n  int unused, n = 0;\n  if (n = 3) look(n);\n  %s\n}\n"
	const header = "int field[3], beyond;\nvoid look(int n) { beyond = field[n]; }\n"
	class := export{
		"a/exam.c":      fmt.Sprintf(sloppy, `sscanf("1 blasto1.txt", "%d", n);`),
		"a/src/field.h": header,
		"b/exam.c":      fmt.Sprintf(sloppy, `system("bombs blasto blasto1.txt");`),
		"b/field.h":     header,
		"c/exam.py":     "import json\ndef read():\n    return json.load(open('blasto1.txt'))\nread()\n",
		"d/exam-1.java": "public class Exam {\npublic static void main(String[] a) {\nInteger.parseInt(\"blasto1.txt\");\n}}",
		"e/exam.js":     "let field;\nconsole.log(field['blasto1.txt']);",
	}
	want := []string{
		"exam.c:6:= stores a value|exam.c:7:The format needs an address|src/field.h:2:The index was 3 here",
		"",
		`exam.py:3:It stopped the program with "json.decoder.JSONDecodeError`,
		"exam-1.java:3:What was read is not in the form",
		"exam.js:2:Something that was never set",
	}
	out := t.TempDir()
	for i, r := range mark(t, "--class", class.asZip(t), "--out", out) {
		var got []string
		for _, w := range r.Warnings {
			got = append(got, fmt.Sprintf("%s:%d:%s", w.File, w.Line, w.Message))
		}
		expectStarts(t, got, strings.FieldsFunc(want[i], func(c rune) bool { return c == '|' })...)
	}
	if feedback := testkit.ReadFile(t, out+"/a.txt"); !strings.Contains(feedback, "exam.c, line 6: = stores a value, and does not compare it. A test needs ==.\n      if (n = 3) look(n);\n") {
		t.Errorf("got %s", feedback)
	}
}

func TestWithoutASanitizerThereAreFewerLines(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "cc")
	cmd := exec.Command("bombs", "check", "--blasto", saved(t, "a.c", "int a[3], n;\nint main() {\nif (n = 3)\nreturn a[n];\n}"))
	cmd.Env = append(os.Environ(), "CC="+script(t, "cc", `case $* in *sanitize*) echo cannot find -lubsan; exit 1;; esac; exec cc "$@"`))
	if stdout, _ := cmd.Output(); !strings.Contains(string(stdout), "a.c, line 3") || strings.Contains(string(stdout), "line 4") {
		t.Errorf("got %s", stdout)
	}
}

func TestABlastoSlipCostsItsOwnPartsAndIsNamed(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "cc")
	folder := t.TempDir()
	cases := []struct{ program, grade, lost, advice string }{
		{sample(t, folder, "blasto_a.c", "1"), "90", "diagonals", "Only the four mines"},
		{sample(t, folder, "blasto_a.c", "2"), "90", "a chain", "The field is changed while it is being searched"},
		{sample(t, folder, "blasto_a.c", "4"), "90", "the end of the file", "The last missile is played twice"},
		{sample(t, folder, "blasto_b.c", "1"), "90", "edges", "An explosion at the side of the field"},
		{sample(t, folder, "blasto_b.c", "5"), "90", "", ""}, // no part and no known slip has this fault
		{script(t, "blasto", "bombs blasto blasto1.txt | sed s/Number/Total/"), "80", "a miss,a hit", "In this example the fault is in the words"},
		{script(t, "blasto", "bombs blasto --example"), "20", "all", "It prints the same whatever"},
		{saved(t, "path.c", `int main() { return *(int *)0 + fopen("C:\\Users\\me\\blasto1.txt", "r"); }`), "0", "all", "It opens"},
	}
	var paths []string
	for _, c := range cases {
		paths = append(paths, c.program)
	}
	reports := mark(t, paths...)
	for i, r := range reports {
		result := r.With(report.Fail)[0]
		var lost []string
		for _, part := range slices.DeleteFunc(result.Parts, func(p report.Part) bool { return p.Status == report.Pass }) {
			lost = append(lost, part.Name)
		}
		if len(lost) == 8 {
			lost = []string{"all"}
		}
		c := cases[i]
		isNamed := strings.HasPrefix(string(result.Advice), c.advice) && (c.advice != "" || result.Advice == "")
		if gradeOf(r) != c.grade+" of 100" || strings.Join(lost, ",") != c.lost || !isNamed {
			t.Errorf("%s: got %s, %v, %s", r.Program, gradeOf(r), lost, result.Advice)
		}
	}
	evidence := reports[0].With(report.Fail)[0].Evidence
	sides := regexp.MustCompile(`It should print: +It prints:\nIteration 2: +Iteration 2:\nNumber exploded: 1 +Number exploded: 0 +<- differs\n`)
	if field, _, _ := strings.Cut(evidence, "It should"); !sides.MatchString(evidence) || strings.Count(field[:220], "1") != 3 {
		t.Errorf("the file should have two mines, and be followed by both outputs:\n%s", evidence)
	}
}

func TestAGradeFollowsTheWeightsAndIsWithheldWhenInDoubt(t *testing.T) {
	t.Parallel()
	puppet := buildPuppet(t)
	var args []string
	for _, traits := range []string{"only-grid", "quit-sticks win-never", "option-sticks"} {
		args = append(args, saved(t, "bombs", traits))
	}
	var got []string
	for _, r := range mark(t, append(args, "--run", puppet, "--out-of", "20", "--weights", "win=3, GRID=0.5 quit=0")...) {
		got = append(got, gradeOf(r))
	}
	// The weights come to 12.5. The second loses 3 for win, and 1 for early-win, which rests on it.
	expectStarts(t, got, "0.8 of 20", "13.6 of 20", "none of 20")
}

func TestAnotherYearsAssignmentIsMarkedByItsOwnNumbers(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	folder := handInFolder(t)
	applyRecipe(t, "```diff\n--- grid.go\n-\tcolumns   = 10\n-\trows      = 10\n-\tbombCount = 10\n+\tcolumns = 8\n+\trows = 8\n+\tbombCount = 12", folder)
	changed := buildListing(t, folder)
	if r := mark(t, "--size", "8x8", "--bombs", "12", "--blasto=false", changed)[0]; !r.Passed {
		t.Errorf("got %+v", r.Checks)
	}
	for _, kind := range []string{"5x5 1", "20x5 20", "6x13 9", "20x20 10"} {
		size, bombs, _ := strings.Cut(kind, " ")
		right := script(t, "bombs", "exec bombs --size "+size+" --bombs "+bombs)
		if r := mark(t, "--size", size, "--bombs", bombs, right)[0]; !r.Passed {
			t.Errorf("%s: got %+v", kind, r.Checks)
		}
	}
	reports := mark(t, "--size", "8x8", "--bombs", "12", script(t, "bombs", "exec bombs --size 8x8 --bombs 10"), script(t, "bombs", "exec bombs"))
	expectVerdicts(t, reports[0], []string{"counts fail The numbers in this game imply 10 bombs, but there should be 12"})
	expectVerdicts(t, reports[1], []string{"grid fail The grid has more than 8 columns"})
}
