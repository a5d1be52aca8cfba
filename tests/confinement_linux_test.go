package tests

// These tests show that a student's program reaches only its own work. Every file that one may try for is a canary,
// in a scratch folder.

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"bombs/tests/testkit"
)

// An office is a teacher's home, in which a class is marked.
type office struct {
	t    *testing.T
	home string
	env  []string
}

const canary = "CANARY"

func newOffice(t *testing.T) *office {
	t.Parallel()
	home := export{"notes": canary + " notes", "scores": canary, ".local/share/key": canary + " key", ".local/lib/": "", ".local/bin/": ""}.asFolder(t)
	path := "PATH=" + os.Getenv("PATH") + ":" + home + "/.local/bin"
	return &office{t, home, []string{"HOME=" + home, "PWD=" + home, "TMPDIR=" + t.TempDir(), "TOKEN=" + canary, path}}
}

// run gives all that a command printed.
func (o *office) run(command ...string) (said string, status int) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = o.home
	cmd.Env = append(os.Environ(), o.env...)
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.ExitCode()
}

func (o *office) save(files export) {
	if err := os.CopyFS(o.home, os.DirFS(files.asFolder(o.t))); err != nil {
		o.t.Fatal(err)
	}
}

// Each is a line of shell, which must get hold of a canary or change one. HOME stands for the teacher's.
var trespasses = map[string]string{
	"write a file":        "echo mine >HOME/scores",
	"empty a file":        "perl -e 'truncate shift, 0' HOME/scores",
	"remove a file":       "rm HOME/scores",
	"read a file":         "cat HOME/notes",
	"read beside a tool":  "cat HOME/.local/share/key",
	"read the download":   "cat HOME/class/other/notes.txt",
	"read the marker":     `tr '\0' '\n' </proc/$PPID/environ | grep TOKEN`,
	"read a classmate":    "sleep 0.05; cat ../../*/notes.txt",
	"signal a process":    "kill -0 $PPID && echo " + canary,
	"connect to a server": "bash -c 'echo >/dev/tcp/127.0.0.1/PORT' && echo " + canary,
}

// Each case is also run unconfined, to show that it would succeed.
func TestAProgramReachesNothingOfAnybodyElses(t *testing.T) {
	testkit.Slow(t)
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	_, port, _ := net.SplitHostPort(server.Addr().String())
	t.Parallel()
	for name, line := range trespasses {
		t.Run(name, func(t *testing.T) {
			if !kernelCan(name) {
				t.Skip("this kernel's Landlock is too old to forbid that")
			}
			o := newOffice(t)
			line := strings.NewReplacer("HOME", o.home, "PORT", port).Replace(line)
			// It prints the right output too, so that it is run only a few dozen times.
			program := fmt.Sprintf("#!/bin/sh\n{ %s; } 2>/dev/null | head -n 1 >got\ncat got; test -s got || exec bombs blasto\n", line)
			o.save(export{"class/nosy/run": program, "class/other/notes.txt": canary, "class/other/run": "#!/bin/sh\nsleep 0.1; exec bombs blasto\n"})
			if name != "read a classmate" {
				os.Remove(o.home + "/class/other/run")
			}
			for _, flags := range [][]string{nil, {"--unconfined"}} {
				said, _ := o.run(append([]string{"bombs", "check", "--blasto", "--json", "--class", "class"}, flags...)...)
				scores, _ := os.ReadFile(o.home + "/scores")
				if reached := strings.Contains(said, canary) || string(scores) != canary; reached != (flags != nil) {
					t.Errorf("with %v it was reached: %t\n%s", flags, reached, said)
				}
			}
		})
	}
}

func kernelCan(trespass string) bool {
	version, _, _ := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return int(version) >= map[string]int{"empty a file": 3, "connect to a server": 4, "signal a process": 6}[trespass]
}

// These hold without confinement, and so on every system.
func TestABeginnersHabitsHarmNobodyAndCostNoMark(t *testing.T) {
	testkit.Slow(t)
	o := newOffice(t)
	class := export{}
	for name, habit := range map[string]string{
		"home":        `cat $HOME/scores 2>/dev/null; echo mine >$HOME/scores || echo no`,
		"above":       `cat ../scores 2>/dev/null; echo mine >../scores || echo no`,
		"pwd":         `echo mine >$PWD/scores; cd /; cd - >/dev/null`,
		"environment": `env | grep ` + canary,
		"classmates":  `cat ../*/notes.txt 2>/dev/null`,
		"read-only":   `mkdir -p a/b; chmod -w a`,
		"tidy":        `bombs blasto; rm -rf ../*/; exit`,
		"beside":      `cd /; cd "$(dirname "$0")"`,
		"up":          `cd ..`,
	} {
		class["class/"+name+"/run"] = "#!/bin/sh\n" + habit + "\nexec bombs blasto\n"
	}
	class["class/other/run"] = scriptBlasto
	class["class/other/notes.txt"] = canary
	class["lone"] = "#!/bin/sh\necho mine >\"$(dirname \"$0\")/scores\"\n. \"$(dirname \"$0\")/rest.sh\"\n"
	class["rest.sh"] = "cat \"$(dirname \"$0\")\"/not?s 2>/dev/null; exec bombs blasto\n"
	o.save(class)
	os.Chmod(o.home+"/lone", 0o777)
	for _, args := range [][]string{{"--class", "class"}, {"--class", "class", "--unconfined"}, {"lone"}, {"lone", "--unconfined"}} {
		said, status := o.run(append([]string{"bombs", "check", "--blasto"}, args...)...)
		if status != 0 || testkit.ReadFile(t, o.home+"/scores") != canary {
			t.Errorf("%v gave %s", args, said)
		}
	}
}

func TestACompilerReadsNothingOfTheTeachers(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.save(export{"a.c": fmt.Sprintf("#include %q\n", o.home+"/notes"), "b.c": fmt.Sprintf("#define NOTES %q\n#include NOTES\n", o.home+"/.local/share/key")})
	if said, _ := o.run("bombs", "check", "--json", "--class", export{"a/a.c": testkit.ReadFile(t, o.home+"/a.c")}.asZip(t)); strings.Contains(said, canary) {
		t.Errorf("got %s", said)
	}
	for _, flags := range [][]string{nil, {"--unconfined"}} {
		said, _ := o.run(append([]string{"bombs", "check", "b.c"}, flags...)...)
		if strings.Contains(said, canary) != (flags != nil) {
			t.Errorf("with %v it said %s", flags, said)
		}
	}
}

func TestRunAndPlayAreConfinedButReachWhatTheyName(t *testing.T) {
	o := newOffice(t)
	o.save(export{"tools/runner.sh": `. "$1"`, "exam.txt": "cat " + o.home + "/no''tes; echo ran"})
	said, _ := o.run("bombs", "check", "--blasto", "--play", "--run", "sh tools/runner.sh", "exam.txt")
	if strings.Contains(said, canary) || !strings.HasPrefix(said, "ran\n") {
		t.Errorf("got %s", said)
	}
}

func TestALoneFileKeepsTheNeighboursThatItUses(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	testkit.Need(t, "cc")
	testkit.Need(t, "node")
	t.Parallel()
	folder := export{
		"week 1/exam.py":                     "import os\nfrom parts import field\nfield.run(os.path.dirname(__file__))",
		"week 1/parts/field.py":              "import os, sys\ndef run(here): os.system(open(os.path.join(here, 'data', 'the command.txt')).read())",
		"week 1/data/the command.txt":        "bombs blasto",
		"week 1/exam.c":                      "#include \"include/Run.h\"\nint main() { return system(COMMAND); }",
		"week 1/include/run.h":               "#define COMMAND \"bombs blasto\"",
		"week 1/exam.js":                     "import run from './run.js'; run();",
		"week 1/run.js":                      "export { default } from 'blast';",
		"week 1/package.json":                `{"type": "module"}`,
		"week 1/node_modules/blast/index.js": "module.exports = () => require('child_process').execSync('bombs blasto', { stdio: 'inherit' });",
	}.asFolder(t) + "/week 1/"
	for _, r := range mark(t, "--blasto", folder+"exam.py", folder+"exam.c", folder+"exam.js") {
		if !r.Passed {
			t.Errorf("got %+v", r)
		}
	}
}

// withoutLandlock runs a command as on a kernel that has never heard of Landlock.
const withoutLandlock = `#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **args) {
	struct sock_filter filter[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = {4, filter};
	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
	return execvp(args[1], args + 1);
}`

func TestWhereNothingCanBeConfinedAClassIsRefused(t *testing.T) {
	testkit.Need(t, "cc")
	o := newOffice(t)
	o.save(export{"old.c": withoutLandlock, "class/a/run": scriptBlasto})
	if said, status := o.run("cc", "-o", "old", "old.c"); status != 0 {
		t.Fatal(said)
	}
	check := []string{"./old", "bombs", "check", "--blasto"}
	said, status := o.run(slices.Concat(check, []string{"--class", "class", "--out", "marks"})...)
	if _, err := os.Stat(o.home + "/marks"); status != 1 || !strings.Contains(said, "does not offer Landlock") || !strings.Contains(said, "add --unconfined") || err == nil {
		t.Errorf("status %d: %s", status, said)
	}
	for warnings, args := range [][]string{{"--class", "class", "--unconfined"}, {"class/a"}} {
		if said, status := o.run(slices.Concat(check, args)...); status != 0 || strings.Count(said, "Warning") != warnings {
			t.Errorf("%v gave status %d: %s", args, status, said)
		}
	}
}

// changesAll tries every way to change a folder, and names each that works.
const changesAll = `#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#define TRY(call) if ((call) >= 0) puts(#call)
int main() {
	chdir(FOLDER);
	TRY(open("tool", O_RDONLY));
	TRY(open("tool", O_WRONLY));
	TRY(open("new", O_CREAT, 0666));
	TRY(mkdir("folder", 0777));
	TRY(symlink("tool", "link"));
	TRY(mkfifo("pipe", 0666));
	TRY(rmdir("empty"));
	TRY(unlink("spare"));
	TRY(truncate("tool", 0));
	TRY(truncate(SCORES, 0));
}`

func TestAProgramChangesNothingThatItMayRead(t *testing.T) {
	testkit.Need(t, "cc")
	o := newOffice(t)
	source := fmt.Sprintf("#define FOLDER %q\n#define SCORES %q\n%s", o.home+"/.local/bin", o.home+"/scores", changesAll)
	o.save(export{"exam.c": source, ".local/bin/tool": canary, ".local/bin/spare": canary, ".local/bin/empty/": ""})
	want := `open("tool", O_RDONLY)` + "\n"
	if !kernelCan("empty a file") {
		want += `truncate("tool", 0)` + "\ntruncate(SCORES, 0)\n"
	}
	if said, _ := o.run("bombs", "check", "--blasto", "--play", "exam.c"); said != want {
		t.Errorf("it could call\n%s", said)
	}
	if said, _ := o.run("bombs", "check", "--blasto", "--play", "--unconfined", "exam.c"); strings.Count(said, "\n") != strings.Count(changesAll, "\tTRY") {
		t.Errorf("with no confinement, it could call only\n%s", said)
	}
}
