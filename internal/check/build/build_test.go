//go:build unix

package build

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"bombs/internal/check/process"
	"bombs/tests/testkit"
)

func newBuilder(t *testing.T) *Builder {
	host, err := process.NewHost(process.SystemWatcher(), process.Confinement{IsOn: process.WhyUnconfinable() == nil})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	b, err := NewBuilder(host)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// outcome builds one file and runs it, with "E 10" and "hello" as its lines of input. It gives what the program
// printed, or else "fail" or "untested", the reason and the compiler's messages.
func outcome(t *testing.T, b *Builder, name, text string) string {
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), name), text)
	program := Program{Root: filepath.Dir(path), Sources: []string{name}}
	command, err := b.Build(program)
	if testkit.ReadFile(t, path) != text {
		t.Errorf("%s was changed", name)
	}
	if compileErr, isCompileErr := errors.AsType[*CompileError](err); isCompileErr && compileErr.Doubt == nil {
		return "fail " + compileErr.Messages
	} else if isCompileErr {
		return "untested " + compileErr.Doubt.Error()
	} else if err != nil {
		return "untested " + err.Error()
	}
	if command.Args == nil {
		command.Args = []string{command.Path}
	}
	piped := b.Prepare(command, program).Command
	piped.Path = "/bin/sh"
	piped.Args = append([]string{"sh", "-c", `printf 'E 10\nhello\n' | "$@"`, "sh"}, command.Args...)
	piped.Env = append(piped.Env, ClockAt(0), "TERM=screen")
	result, err := b.host.Run(piped, time.Minute)
	if err != nil {
		t.Errorf("%s: %v", name, err)
	}
	return result.Output + result.Errors
}

func inUTF16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// Each program holds several habits of one kind of course, because compiling is slow.
var programs = []struct{ name, tool, text, want string }{
	{"TURBO.C", "cc", `#include <Stdio.h>
#include <CONIO.H>
#include <dos.h>
void main() {
	char line[20], digits[9];
	struct time now;
	gettime(&now); fpurge(stdin); srandomdev(); arc4random_uniform(9);
	clrscr(); textcolor(BLUE); randomize(); delay(60000); sound(9); nosound();
	gets(line); flushall();
	cprintf("%s %d %s %d", strlwr(line), random(1), itoa(255, digits, 16), max(2, min(3, 4)));
}` + "\x1a", "e 10 0 ff 3"},
	{"listing.c", "g++", `#include <stdio.h>
int const SIDE = 10;
char grid[SIDE][SIDE];
void main() { char line[9]; randomize(); gets(line); printf("%d %s", (int)sizeof grid, line); }`, "100 E 10"},
	{"visual.c", "cc", inUTF16(`#include "stdafx.h"` + "\r\n" + `#include <Windows.h>
int main(void) {
	char column, word[9]; int row; FILE *file; boolean done; SYSTEMTIME now;
	GetLocalTime(&now);
	SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED);
	scanf_s(" %c%d %s", &column, 1, &row, word, (unsigned)_countof(word));
	system("CLS"); system("Pause > NUL"); Sleep(60000);
	printf_s("%c %d %s %d", column, row, _strupr(word), fopen_s(&file, "none", "r") != 0);
}`), "E 10 HELLO 1"},
	{"clashes.c", "cc", `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <math.h>
int y1 = 1, index = 2;
int random(int low, int high) { return low; }
int getline(char *line) { return 4; }
void delay(int a, int b) { printf("%d%d%d%d", y1, index, random(3, 9), getline("")); }
int main() { bool done = false; delay(0, 0); }`, "1234"},
	{"sloppy.c", "cc", `#include <stdio.h>
#include <stdlib.h>
int compare(int *a, int *b) { return *a - *b; }
void show(int grid[2]) { printf("%d", grid[0]); return 0; }
main() {
	int grid[2] = {2, 1};
	qsort(grid, 2, sizeof(int), compare); show(&grid); later(toupper('a'));
	return;
}
void later(int c) { putchar(c); }`, "1A"},
	{"clock.c", "cc", `#include <stdio.h>
#include <time.h>
#include <unistd.h>
int main() {
	long start = time(NULL);
	sleep(500);
	while (time(NULL) < start + 600) {}
	printf("%ld %ld", start / 100, (long)time(NULL) / 100);
}`, "17000000 17000006"},
	{"OLD.CPP", "g++", `#include <iostream.h>
enum bool { false, true };
int show() { for (int i = 0; i < 3; i++) {} cout << i; }
void main() { int n = true; show(); cout << n << toupper('a'); }`, "3165"},
	{"curses.c", "ncursesw6-config", "#include <ncurses.h>\nint main() { printf(\"%d\", isendwin()); }", "0"},
	{"A.PY", "python3", "import os, time\ntime.sleep(600)\nos.system('cls')\nprint(input(), time.time() // 100)", "E 10 17000006.0"},
	{"a.js", "node", "console.log(6 * 7)", "42"},
	{"hand-in (1).java", "javac", "package game;\npublic class Bombs { public static void main(String[] a) { System.out.print(42); } }", "42"},
	{"A.GO", "go", "package main\nfunc main() { print(42) }", "42"},

	{"range.c", "cc", `#include <stdio.h>
#include <stdlib.h>
/* This file is range.c, and is used like this:
#include "range.c"
*/
int main() {
	int inside = 0;
	for (int i = 0; i < 999; i++) { int n = (double)rand() / (RAND_MAX + 1) * 10; inside += n >= 0 && n < 10 && rand() <= 32767; }
	printf("%d all", inside);
}`, "999 all"},
	{"japanese.c", "cc", "int main() { // \x95\x5c\nputs(\"kept\"); }", "kept"},
	{"borland.c", "cc", `#include <conio.h>
void main() { char line[12] = {9}; window(1, 1, 80, 25); highvideo(); clreol(); cputs(cgets(line)); cprintf(" %d", line[1]); }`, " E 10 4"},
	{"Block.java", "javac", "class Menu { String text = \"\"\"\n1) Reveal {\n\"\"\"; }\nclass Game { public static void main(String[] a) { System.out.print(42); } }", "42"},

	{"semicolon.c", "cc", "#include <conio.h>\nvoid main() {\ntextcolor(BLUE); randomize();\nclrscr()\ngetch();\n}", "fail semicolon.c:4:"},
	{"brace.c", "cc", "int main() {\nif (1) {\n}", "fail brace.c:3:"},
	{"head.c", "cc", "int main( {\nreturn 0;\n}", "fail head.c:1:"},
	{"extra.c", "cc", "int main() {\n}\n}", "fail extra.c:3:"},
	{"quote.c", "cc", "int main() {\nputs(\"a);\n}", "fail quote.c:2:"},
	{"else.c", "cc", "int main() {\nif (1); puts(\"\");\nelse {}\n}", "fail else.c:3:"},
	{"chain.c", "cc", "int main() { int k = 20; printf(\"%d\", 0 < k < 10); }", "1"},
	{"bracket.py", "python3", "print(1", "fail line 1"},
	{"End.java", "javac", "class End { public static void main(String[] a) { int n = 1 } }", "fail End.java:1:"},
	{"unused.go", "go", "package main\nfunc main() { n := 1 }", "fail unused.go:2:"},

	// Another compiler, version, header or library may take each of these.
	{"graphics.c", "cc", "#include <graphics.h>", "untested graphics.h: No such file"},
	{"game.c", "cc", "#include \"game.h\"\nint main() {}", "untested game.h: No such file"},
	{"window.c", "cc", "#include <windows.h>\nint main() { MessageBox(0, 0, 0, 0); }", "untested MessageBox"},
	{"far.c", "cc", "#include <dos.h>\nchar far *screen;", "untested Another compiler, version or code page may accept it"},
	{"asm.c", "cc", "int main() { int n = 0 asm; }", "untested Another compiler"},
	{"accent.c", "cc", "int main() { int n\xfamero = 1; }", "untested Another compiler"},
	{"two.py", "python3", "print 'hello'", "untested Python 3"},
	{"package.go", "go", "package main\nimport _ \"example.invalid/colour\"\nfunc main() {}", "untested example.invalid/colour"},
	{"huge.c", "cc", strings.Repeat(" ", MaxSource+1), "untested the source huge.c is not an ordinary file of up to 4 MiB"},
}

func TestWhatCoursesTeachIsBuiltAndMistakesAreNot(t *testing.T) {
	testkit.Slow(t)
	b := newBuilder(t)
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			testkit.Need(t, p.tool)
			got := outcome(t, b, p.name, p.text)
			start, rest, _ := strings.Cut(p.want, " ")
			if !strings.HasPrefix(got, start) || !strings.Contains(got, rest) || start == "fail" && strings.Contains(got, "BLUE'") {
				t.Errorf("got %s\nwant %s", got, p.want)
			}
		})
	}
}

// The messages are those of clang 23.
func TestClangsWordsAreUnderstoodToo(t *testing.T) {
	for _, message := range []string{
		"expected expression\n    4 |  else a = 2;", "expected expression\n    3 |  printf(\"hi);", "expression is not assignable\n",
		"extraneous closing brace ('}')\n", "expected parameter declarator\n    1 | int main( {",
	} {
		if !plainMistakeInC.MatchString("error: " + message) {
			t.Errorf("%q is not taken for a plain mistake", message)
		}
	}
	if plainMistakeInC.MatchString("error: expected expression\n    3 |  puts(\"a\", {});") {
		t.Error("another dialect may take that")
	}
	for _, message := range []string{
		"unannotated fall-through between switch labels", "result of comparison against a string literal is unspecified",
		"equality comparison result unused", "overlapping comparisons always evaluate to true", "use of logical '||' with constant operand",
		"chained comparison 'X < Y < Z' does not behave", "non-overlapping comparisons always evaluate to false",
	} {
		if meaningOf(message) == "" {
			t.Errorf("%q has no meaning", message)
		}
	}
}

// Each tool here is a script that says what the real one says on a machine that lacks something.
func TestAToolThatCannotBuildARightProgramIsAFaultOfTheMachine(t *testing.T) {
	for _, c := range []struct{ name, tool, says, want string }{
		{"a.cpp", "cc", "cc: fatal error: cannot execute 'cc1plus'", "on this machine, cc cannot build even a correct .cpp file (cc: fatal error: cannot execute"},
		{"a.c", "cc", "a.c:1:1: error: expected ';' before it", "on this machine, cc cannot build even a correct .c file (a.c:1:1"},
		{"a.c", "cc", "", "on this machine, cc cannot build even a correct .c file (the compiler failed, and did not say why)"},
		{"a.go", "go", "build cache is required, but could not be located", "on this machine, go cannot build even a correct .go file (build cache"},
		{"a.java", "cc", "", "the command javac is not installed on this machine; install a JDK"},
	} {
		folder := t.TempDir()
		script := "#!/bin/sh\ncase $* in *library.c) exit;; esac\necho \"" + c.says + "\"\nexit 1\n"
		if err := os.WriteFile(filepath.Join(folder, c.tool), []byte(script), 0o777); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", folder)
		t.Setenv("CC", "")
		t.Setenv("CXX", "")
		if got := outcome(t, newBuilder(t), c.name, ""); !strings.HasPrefix(got, "untested "+c.want) {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func TestAMissingFunctionGetsTheSameMessagesEveryTime(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "cc")
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "a.c"), "void draw(void);\nint main(void) { draw(); }")
	b := newBuilder(t)
	messages := func() string {
		_, err := b.Build(Program{Root: filepath.Dir(path), Sources: []string{"a.c"}})
		compileErr, isCompileErr := errors.AsType[*CompileError](err)
		if !isCompileErr {
			t.Fatalf("got %v", err)
		}
		return compileErr.Messages
	}
	if first, second := messages(), messages(); first != second || !strings.Contains(first, "draw") {
		t.Errorf("got %s\nand then %s", first, second)
	}
}

func TestPythonReadsSingleKeysAsOnWindows(t *testing.T) {
	testkit.Need(t, "python3")
	b := newBuilder(t)
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "keys.py"), "import msvcrt, subprocess\nprint('Key?')\nprint(msvcrt.getch())\nmsvcrt.getwch()")
	program := Program{Root: filepath.Dir(path), Sources: []string{"keys.py"}}
	ready, err := b.Build(program)
	if err != nil {
		t.Fatal(err)
	}
	terminal, err := b.host.Open(b.Prepare(ready, program).Command, &process.Prompts{})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	terminal.Type("")
	if got, err := terminal.Type("E"); strings.TrimSpace(got) != "b'E'" || terminal.Exited() {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestOnlyAnOrdinaryFileIsReadAsSource(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe.c")
	if err := syscall.Mkfifo(pipe, 0o666); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{pipe: "the source pipe.c is not an ordinary file", pipe + "x": "a source file cannot be read"} {
		if _, err := ReadSource(path); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
