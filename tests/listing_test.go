//go:build unix

package tests

// These tests take the two listings out of the project, as a student does, and build and play them there.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"bombs/tests/testkit"
)

// goIn runs the go command in a folder, as on a lab machine with no network and no downloaded libraries. It returns what was
// printed. Without -trimpath, each new folder would be compiled afresh.
func goIn(t *testing.T, folder string, args ...string) string {
	t.Helper()
	return offline(t, folder, "go", args...)
}

func offline(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "GOFLAGS=-trimpath", "GOPROXY=off", "GOMODCACHE="+t.TempDir(), "GOTOOLCHAIN=local", "GOROOT=")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// projectCopy is a copy of as much of the project as the hand-in is made from.
func projectCopy(t *testing.T) string {
	project := t.TempDir()
	for _, folder := range []string{"docs", "scripts", "cmd", "internal/blasto"} {
		if err := os.CopyFS(filepath.Join(project, folder), os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range append([]string{"grid_test.go"}, listing...) {
		testkit.WriteFile(t, filepath.Join(project, name), testkit.ReadFile(t, name))
	}
	return project
}

// handInFolder is a new copy of the student's folder.
func handInFolder(t *testing.T) string {
	project := projectCopy(t)
	if out, err := shell(project, "sh scripts/hand-in/folder.sh"); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(project, "hand-in")
}

// buildListing builds a student's folder.
func buildListing(t *testing.T, folder string) (program string) {
	goIn(t, folder, "build", "-ldflags=-s -w", "-o", "game", ".")
	return filepath.Join(folder, "game")
}

func TestTheFolderHoldsOnlyTheAssignmentAndKeepsAStudentsChanges(t *testing.T) {
	t.Parallel()
	folder := handInFolder(t)
	const want = "README.md board.txt display.go go.mod go.sum grid.go grid_test.go lose.txt main.go prompt.go vendor win.txt\n"
	if names, _ := shell(folder, "LC_ALL=C ls -A | xargs"); names != want {
		t.Errorf("it holds %s", names)
	}

	changed := testkit.WriteFile(t, filepath.Join(folder, "grid.go"), "mine\n")
	os.Remove(filepath.Join(folder, "main.go"))
	out, err := shell(filepath.Dir(folder), "sh scripts/hand-in/folder.sh")
	if err != nil || strings.Count(out, "Kept") != 1 || !strings.Contains(out, "Kept your hand-in/grid.go") {
		t.Errorf("%v\n%s", err, out)
	}
	if testkit.ReadFile(t, changed) != "mine\n" || testkit.ReadFile(t, filepath.Join(folder, "main.go")) != testkit.ReadFile(t, "main.go") {
		t.Error("a change was written over, or a missing file was not put back")
	}
}

func TestTheFoldersBuildAndPlayOffline(t *testing.T) {
	t.Parallel()
	for name, goCommand := range map[string]string{"this Go": "go", "Go 1.22": os.Getenv("BOMBS_OLD_GO")} {
		t.Run(name, func(t *testing.T) {
			if goCommand == "" {
				t.Skip("set BOMBS_OLD_GO to the go command of Go 1.22")
			}
			folder := handInFolder(t)
			offline(t, folder, goCommand, "vet", ".") // this also finds what is newer than the Go that go.mod names
			offline(t, folder, goCommand, "test", ".")
			for script, ending := range map[string]string{"win.txt": "WELL DONE", "lose.txt": "BOOM"} {
				alone := offline(t, folder, "sh", "-c", `"$0" run . --board board.txt <`+script, goCommand)
				whole, _, _ := call(testkit.ReadFile(t, filepath.Join(folder, script)), "--board", sampleBoard)
				if alone != whole || !strings.Contains(alone, ending) {
					t.Errorf("%s gives:\n%s", script, alone)
				}
			}
			exam, _, _ := call("", "blasto", "--example")
			if got := offline(t, folder+"-blasto", goCommand, "run", "blasto.go"); got != exam {
				t.Errorf("Blasto prints:\n%s", got)
			}
		})
	}
}

func TestTheListingsReadFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	folder := handInFolder(t)
	buildListing(t, folder)
	goIn(t, folder+"-blasto", "build", "-o", "../hand-in/blasto", ".")
	board := testkit.ReadFile(t, sampleBoard)
	won, _ := shell(folder, "./game --board board.txt <win.txt")
	utf16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	const play = "./game --board file <win.txt"
	for _, c := range []struct {
		file, text, command, want string
		status                    int
	}{
		{"file", "\ufeff" + strings.ReplaceAll(board, "\n", "\r\n"), play, won, 0},
		{"file", "# mine\n\n" + strings.TrimSpace(board), play, won, 0},
		{"file", strings.Replace(board, "..*", "..x", 1), play, "wrong at row 2.", 1},
		{"file", strings.Replace(board, "..*", ".*", 1), play, "wrong at row 2.", 1},
		{"file", board[:33], play, "wrong at row 4.", 1},
		{"file", board + board, play, "wrong at row 11.", 1},
		{"file", utf16(board), play, "UTF-16", 1},
		{"file", utf16("r e5\r\n"), "./game <file", "UTF-16", 1},
		{"file", board, "./game --board .", "is a directory", 1},
		{"file", board, "./game file", "Usage:", 2},
		{"file", board, "./game --board", "Usage:", 2},
		{"file", board, "./game --board file more", "Usage:", 2},
		{"blasto1.txt", utf16(testkit.ReadFile(t, "internal/blasto/blasto1.txt")), "./blasto", "UTF-16", 1},
	} {
		testkit.WriteFile(t, filepath.Join(folder, c.file), c.text)
		out, _ := shell(folder, c.command+"; echo status $?")
		if !strings.Contains(out, c.want) || !strings.HasSuffix(out, fmt.Sprintln("status", c.status)) {
			t.Errorf("%s on %q gives %.300s", c.command, c.text, out)
		}
	}
}

func TestTheListingAloneAtATerminal(t *testing.T) {
	d := newDesk(t)
	program := buildListing(t, handInFolder(t))
	y := d.run(program, "--board", sampleBoard)
	y.send("", "There are 10 bombs", ready)
	// Delete on an empty line, Ctrl-Space, Ctrl-S, Ctrl-Z and Ctrl-T do nothing.
	y.send("\x1b[3~\x00\x13\x1ar\x14 x5\x1b[D\x1b[D\x1b[3~e\r", " 5|        3\n", "--+-------------------\n\n"+ready)
	if text := y.text(); !strings.HasPrefix(text, "Bombs Game\n") || strings.Count(text, "Bombs Game") != 1 {
		t.Errorf("the screen was not cleared:\n%s", text)
	}
	y.send("r a10\x1b[3~\r", " 1|\n", "10|0\n", ready)
	y.send("\x0cm", "10|0\n", "it: m\n")
	y.send("\x1bb") // as readline gives b on Windows, after Alt+Tab
	y.send("", "it: mb\n")
	y.send("\x15"+strings.Repeat("z", 100_000)+"\r", `"zzzzzzzzzzzzzzzzzzzzzzzz..." is not an option`, ready)
	y.send("?\r", "Bombs Game", "To win, reveal", ready)
	y.send(strings.ReplaceAll(testkit.ReadFile(t, "docs/examples/win.txt"), "\n", "\r"), "WELL DONE", "Press a key.")
	y.until("raw mode", func() bool { return !y.restored() })
	y.send("\x1b[A")
	y.exits(0)

	for _, d.cols = range []int{45, 51, 52, 54, 56, 60} {
		y = d.run(program)
		y.send("", "There are 10 bombs", "Choose from")
		y.send("r e10", "r e10")
		y.send("\x15x\r", "Are you sure")
		y.send("maybe", "maybe")
		if text := y.text(); strings.Count(text, "Choose from") != 1 || strings.Count(text, "Are you") != 1 || !strings.Contains(text, "for help.") {
			t.Errorf("in %d columns:\n%s", d.cols, text)
		}
	}

	d.cols, d.rows = 0, 0
	for keys, status := range map[string]int{"\x04": 0, "r e\x03": 130, "x\ry\r": 0, "": 130} {
		y = d.run(program)
		y.send("", ready)
		y.send(keys)
		if keys == "" {
			y.cmd.Process.Signal(syscall.SIGTERM)
		}
		y.exits(status)
	}

	d.cols, d.rows, d.env = 80, 50, []string{"TERM=dumb"}
	y = d.run(program, "--board", sampleBoard)
	y.send("", ready)
	y.send("r d6\r", "it: r d6\n\nBombs Game\n", "Press a key to exit.")
	if strings.Contains(y.received.String(), "\x1b") {
		t.Errorf("a dumb terminal was sent %q", y.received.String())
	}
}

func TestTheListingAloneGetsFullMarksWithAnEmptyModuleCache(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	offline(t, handInFolder(t), "bombs", "check", ".", "main.go") // its status is 0 only for full marks
}

func TestThePageIsAboutTheAssignmentAlone(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "pandoc")
	t.Parallel()
	project := projectCopy(t)
	if out, err := shell(project, "sh scripts/hand-in/folder.sh; echo '// my own note' >>hand-in/grid.go; sh scripts/hand-in.sh"); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	_, page, _ := strings.Cut(testkit.ReadFile(t, filepath.Join(project, "hand-in.html")), "<body>")
	if link := regexp.MustCompile(`(href|src)="[^#d][^"]*`).FindString(page); link != "" {
		t.Errorf("the page needs another file: %s", link)
	}
	text := strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, "")), " ")
	inOrder := `Name.*\(g\).*\(a\).*a puzzle.*diagonals.*no scores.*\(b\).*WELL DONE.*\(c\).*path of one move.*JSP.*\(d\).*func play.*my own note.*` +
		`\(e\).*R reveals.*is not marked.*\(f\).*by hand.*Pass or fail.*I10.*func TestNormalInput.*\(g\).*Random numbers`
	if !regexp.MustCompile(inOrder).MatchString(text) || strings.Count(page, "<img") != 4 {
		t.Errorf("a part is missing from:\n%s", text)
	}
	if word := regexp.MustCompile(`(?i)wine|fuzz|blasto|internal|extras|undo|hint|chord|modern|assignment|--[ac-df-z]`).FindString(text); word != "" {
		t.Errorf("the page speaks of %q", word)
	}
}
