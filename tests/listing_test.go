//go:build unix

package tests

// These tests take the two listings out of the project, as a student does, and build and play them there.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"bombs/tests/testkit"
)

// goIn runs the go command in a folder, and returns what it printed. Without -trimpath, each new folder
// would be compiled afresh.
func goIn(t *testing.T, folder string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = folder
	if folder != "." {
		cmd.Env = append(os.Environ(), "GOFLAGS=-trimpath")
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// projectCopy is a copy of as much of the project as the hand-in is made from.
func projectCopy(t *testing.T) string {
	project := t.TempDir()
	for _, folder := range []string{"docs", "scripts"} {
		if err := os.CopyFS(filepath.Join(project, folder), os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range handedIn {
		testkit.WriteFile(t, filepath.Join(project, name), testkit.ReadFile(t, name))
	}
	return project
}

var handedIn = slices.Sorted(slices.Values(append([]string{"go.mod", "go.sum", "grid_test.go"}, listing...)))

// handInFolder is a new copy of the student's folder.
func handInFolder(t *testing.T) string {
	project := projectCopy(t)
	if out, err := shell(project, "sh scripts/hand-in/folder.sh"); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(project, "hand-in")
}

// listingOnTheSampleBoard builds a student's folder, with a fifth file that puts the bombs where the test plan does.
func listingOnTheSampleBoard(t *testing.T, folder string) (program string) {
	tests := testkit.ReadFile(t, filepath.Join(folder, "grid_test.go"))
	planned := regexp.MustCompile(`(?ms)^var plannedBombs.*?\n|^func plannedGrid.*?^}\n`).FindAllString(tests, -1)
	source := "package main\nimport (\"slices\"; \"strings\")\nfunc init() { newGame = plannedGrid }\n" + strings.Join(planned, "")
	testkit.WriteFile(t, filepath.Join(folder, "planned.go"), source)
	goIn(t, folder, "build", "-o", "game", ".")
	return filepath.Join(folder, "game")
}

func TestTheFolderHoldsOnlyTheAssignmentAndKeepsAStudentsChanges(t *testing.T) {
	t.Parallel()
	folder := handInFolder(t)
	entries, _ := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, handedIn) {
		t.Errorf("it holds %v", names)
	}
	needed := regexp.MustCompile(`(\S+) v\d`).FindAllString(testkit.ReadFile(t, filepath.Join(folder, "go.mod")), -1)
	if want := []string{"github.com/chzyer/readline v1", "golang.org/x/term v0", "golang.org/x/sys v0"}; !slices.Equal(needed, want) {
		t.Errorf("its go.mod names %q", needed)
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

func TestTheListingAloneOnAPipe(t *testing.T) {
	t.Parallel()
	program := listingOnTheSampleBoard(t, handInFolder(t))
	for _, typed := range []string{"", "R", "\ufeffM\r\nC2\r\nR\r\nAA1\r\nr e5\r\nX\r\nN\r\nX\r\nY\r\nR\r\n", "r d6\nk\n"} {
		whole, _, _ := call(typed, "--board", sampleBoard)
		if alone := runChanged(t, program, typed); alone != whole {
			t.Errorf("for %q the listing gives:\n%s\nbut the whole program gives:\n%s", typed, alone, whole)
		}
	}
	lastScreenShows(t, "Name just one square.", program, "r e5 a1\n")
}

func TestTheListingAloneAtATerminal(t *testing.T) {
	d := newDesk(t)
	program := listingOnTheSampleBoard(t, handInFolder(t))
	y := d.run(program)
	y.send("", "There are 10 bombs", ready)
	// Delete on an empty line, Ctrl-Space, Ctrl-S and Ctrl-Z do nothing, and nor does Ctrl-T.
	y.send("\x1b[3~\x00\x13\x1ar\x14 x5\x1b[D\x1b[D\x1b[3~e\r", " 5|        3\n", "--+-------------------\n\n"+ready)
	if text := y.text(); !strings.HasPrefix(text, "Bombs Game\n") || strings.Count(text, "Bombs Game") != 1 {
		t.Errorf("the screen was not cleared:\n%s", text)
	}
	y.send("?\r", "Bombs Game", "To win, reveal", ready)
	y.send("r d6\r", "Press a key to exit.")
	y.until("raw mode", func() bool { return !y.restored() })
	y.send("\x1b[A")
	y.exits(0)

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
}

func TestTheListingAloneGetsFullMarks(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	if stdout, stderr, status := call("", "check", handInFolder(t)); status != 0 {
		t.Errorf("%s%s", stdout, stderr)
	}
}

func TestThePageIsAboutTheAssignmentAlone(t *testing.T) {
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
	inOrder := `Name.*\(g\).*\(a\).*a puzzle.*no scores.*\(b\).*WELL DONE.*\(c\).*JSP.*\(d\).*func play.*my own note.*` +
		`\(e\).*is not marked.*\(f\).*I10.*func TestNormalInput.*\(g\).*Random numbers`
	if !regexp.MustCompile(inOrder).MatchString(text) || strings.Count(page, "<img") != 4 {
		t.Errorf("a part is missing from:\n%s", text)
	}
	if word := regexp.MustCompile(`(?i)wine|fuzz|blasto|internal|extras|undo|hint|chord|modern|--[a-z]`).FindString(text); word != "" {
		t.Errorf("the page speaks of %q", word)
	}
}
