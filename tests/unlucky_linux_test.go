package tests

// These tests show that a student loses no mark to the confinement, the machine, a classmate or a language.

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"bombs/internal/check/report"
	"bombs/tests/testkit"
)

// reports marks some programs in the office.
func (o *office) reports(args ...string) (all []report.Report) {
	said, _ := o.run(append([]string{"bombs", "check", "--json"}, args...)...)
	for line := range strings.Lines(said) {
		var r report.Report
		if json.Unmarshal([]byte(line), &r) == nil {
			all = append(all, r)
		}
	}
	if all == nil {
		o.t.Fatalf("%v gave %s", args, said)
	}
	return all
}

// expectNoGrade wants a report to fail nothing, and to give a cause.
func expectNoGrade(t *testing.T, r report.Report, cause string) {
	t.Helper()
	if r.Grade != nil || verdicts(r, report.Fail) != nil || !strings.Contains(strings.Join(verdicts(r, report.Untested), "\n"), cause) {
		t.Errorf("%s should have no grade, because of %q, but got %+v", r.Program, cause, r.Checks)
	}
}

// Each is a correct Blasto program, unless it cannot write LOG. None says so in the system's own words.
var keepLogs = map[string]string{
	"exits.c":   "#include <stdio.h>\n#include <stdlib.h>\nint main() { return fopen(LOG, \"a\") ? system(\"bombs blasto\") : 0; }",
	"crashes.c": "#include <stdio.h>\n#include <stdlib.h>\nint main() { system(\"bombs blasto\"); fputs(\"won\", fopen(LOG, \"a\")); }",
	"exits.cpp": "#include <cstdlib>\n#include <fstream>\nint main() { std::ofstream log(LOG); return log ? system(\"bombs blasto\") : 0; }",
	"exits.py":  "import os\ntry: open(LOG, 'a')\nexcept OSError: exit()\nos.system('bombs blasto')",
	"exits.js":  "try { require('fs').appendFileSync(LOG, 'a'); } catch { process.exit(); }\n" + nodeBlasto,
	"Exits.java": "public class Exits { public static void main(String[] a) { try { new java.io.FileWriter(LOG, true);\n" +
		"new ProcessBuilder(\"bombs\", \"blasto\").inheritIO().start().waitFor(); } catch (Exception e) {} } }",
	"exits.go": "package main\nimport (\"os\"; \"os/exec\")\nfunc main() {\nif os.WriteFile(LOG, nil, 0o666) == nil {\n" +
		"out, _ := exec.Command(\"bombs\", \"blasto\").Output(); os.Stdout.Write(out) } }",
}

func TestARefusedWriteFailsNobodyInAnyLanguage(t *testing.T) {
	t.Parallel()
	for name, text := range keepLogs {
		t.Run(name, func(t *testing.T) {
			if name != "crashes.c" {
				testkit.Slow(t)
			}
			o := newOffice(t)
			o.save(export{"a/" + name: strings.ReplaceAll(text, "LOG", fmt.Sprintf("%q", o.home+"/game.log"))})
			expectNoGrade(t, o.reports("--blasto", "a")[0], "It tried to write game.log, which is outside its own folder")
			o.expectFullMarks("--unconfined", "a")
		})
	}
}

func TestARefusedWriteIsToldOnceAndNotForEveryCheck(t *testing.T) {
	o := newOffice(t)
	r := o.reports("--blasto=false", script(t, "bombs", "echo 2>/dev/null >"+o.home+"/game.log; exit 0"))[0]
	expectVerdicts(t, r, []string{"grid untested It tried to write game.log", `mark untested .*the check "grid" did not pass`})
}

func TestARefusedWriteAtTheEndOfAGameLeavesTheOtherChecksPassed(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	keepsScore := fmt.Sprintf("void end(const char *text)\n{\n    fputs(text, fopen(%q, \"a\"));", o.home+"/scores")
	source := strings.Replace(testkit.ReadFile(t, samples+"/puppet.c"), "void end(const char *text)\n{", keepsScore, 1)
	o.save(export{"scores.c": "#define TRAITS \"\"\n" + source})
	r := o.reports("scores.c")[0]
	expectNoGrade(t, r, "It tried to write scores,")
	expectVerdicts(t, r, []string{"grid pass", "mark pass", "quit pass"})
}

func TestAQuestionAboutTheMachineFailsNobody(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	testkit.Need(t, "g++")
	o := newOffice(t)
	game := testkit.ReadFile(t, samples+"/bombs_g.py")
	o.save(export{
		"locale/a.py":  "import locale\nlocale.setlocale(locale.LC_ALL, 'xx_YY.UTF-8')\n" + game,
		"locale/b.cpp": "#include <locale>\nint main() { std::locale::global(std::locale(\"xx_YY.UTF-8\")); } // GAME OVER",
		"login.py":     "import os\nprint('Welcome,', os.getlogin())\n" + game,
		"variable.c":   "#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(getenv(\"NO_SUCH_NAME\")); puts(\"GAME OVER\"); }",
	})
	for _, r := range o.reports("--blasto=false", "locale/a.py", "locale/b.cpp", "login.py", "variable.c") {
		if !r.Passed { // there may be a login session
			expectNoGrade(t, r, "machine")
		}
	}
}

func TestARealCrashStillFails(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.save(export{
		"null.c":    "int main() { return *(volatile int *)0; }",
		"own_log.c": "#include <stdio.h>\nint main() { fputs(\"a\", fopen(\"log\", \"w\")); return *(volatile int *)0; }",
		"index.py":  "import os\nos.getenv('USER')\n[][0]",
	})
	for _, exercise := range []string{"--blasto", "--blasto=false"} {
		for _, r := range o.reports(exercise, "null.c", "own_log.c", "index.py") {
			if failed := verdicts(r, report.Fail); gradeOf(r) != "0 of 100" || !strings.Contains(failed[0], "It crashed") {
				t.Errorf("%s with %s got %+v", r.Program, exercise, r.Checks)
			}
		}
	}
}

func TestWrongNumbersCostNoMoreWhereABoardCannotBeRepeated(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	source := "#define TRAITS \"no-diagonals\"\n" + testkit.ReadFile(t, samples+"/puppet.c")
	const entropy = "#include <sys/random.h>\n#define SEED ({ unsigned n; getrandom(&n, sizeof n, 0); n; })\n"
	o.save(export{"clock.c": "#define SEED time(NULL)\n" + source, "entropy.c": entropy + source, "traits": "no-diagonals"})
	all := append(o.reports("clock.c", "entropy.c"), o.reports("--run", buildPuppet(t), "traits")...)
	if gradeOf(all[0]) != "91.67 of 100" {
		t.Errorf("with the stand-in clock it got %+v", all[0].Checks)
	}
	for _, r := range all[1:] {
		if r.Grade != nil && gradeOf(r) != gradeOf(all[0]) {
			t.Errorf("%s got %s for %+v", r.Program, gradeOf(r), r.Checks)
		}
		expectVerdicts(t, r, []string{"counts fail", "win (pass|untested .*the same board twice)"})
	}
}

// writesFiles makes files of some size without end. It stops at 200 MiB, in case the marker does not stop it.
func writesFiles(bytes int) string {
	return fmt.Sprintf(`#include <stdio.h>
static char block[%d], name[99] = "blasto1.txt";
int main() {
	for (int step = 0; step < 3200; step++) {
		sprintf(name, "step%%d.txt", step);
		FILE *file = fopen(name, "w");
		if (file != NULL) fwrite(block, 1, sizeof block, file), fclose(file);
	}
}`, bytes)
}

func TestAFewLargeFilesPassTheLimitInAll(t *testing.T) {
	testkit.Slow(t)
	o := newOffice(t)
	for files, want := range map[string]string{"a b": `but should go on with`, "a b c": "It wrote more than 32 MiB of files in all"} {
		r := o.reports("--blasto", script(t, "blasto", "truncate -s 12M "+files))[0] // these take no room on the disk
		expectVerdicts(t, r, []string{"result fail .*" + want})
	}
}

func TestARunsFilesHaveALimitInAll(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.save(export{"large.c": writesFiles(1 << 16), "many.c": writesFiles(1)})
	for _, confinement := range []string{"--unconfined=false", "--unconfined"} {
		for _, r := range o.reports("--blasto", confinement, "large.c", "many.c") {
			expectVerdicts(t, r, []string{"result fail It wrote more than 32 MiB of files in all, or more than 2000 files"})
		}
	}
}

func TestAProgramThatFillsASmallDiskCostsNoClassmateAMark(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	onSmallDisk := []string{"unshare", "--map-root-user", "--mount", "sh", "-c", `mount -t tmpfs -o size=48m none "$TMPDIR" && exec "$@"`, "sh"}
	if said, status := o.run(append(onSmallDisk, "true")...); status != 0 {
		t.Skip("no small disk can be mounted here:", said)
	}
	class := export{"class/a/exam.c": writesFiles(1 << 16), "class/b/exam.c": writesFiles(1<<16 + 1)}
	for i := range 10 {
		class[fmt.Sprint("class/good", i, "/exam.c")] = rightBlasto
	}
	o.save(class)
	if said, _ := o.run(append(onSmallDisk, "bombs", "check", "--blasto", "--class", "class")...); !strings.Contains(said, "10 of 12 students passed") {
		t.Errorf("got %s", said)
	}
}

// The first run takes the marker's folder away for a moment, so that other runs cannot start, as on a full disk.
func TestAShortageOfRoomThatHasPassedIsForgotten(t *testing.T) {
	t.Parallel()
	once := t.TempDir() + "/once"
	text := fmt.Sprintf(`f=${PWD%%/run-*}
case $f in */bombs-check-*) mkdir %s 2>/dev/null && { mv "$f" "$f.gone"; sleep 0.3; mv "$f.gone" "$f"; };; esac
exec bombs blasto`, once)
	cmd := exec.Command("bombs", "check", "--unconfined", "--blasto", script(t, "a", text), script(t, "b", "exec bombs blasto"))
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	said, err := cmd.CombinedOutput()
	if _, missing := os.Stat(once); err != nil || missing != nil {
		t.Errorf("got %s", said)
	}
}
