//go:build unix

package tests

// These tests keep the documents true. With -update they rewrite what the program generates.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bombs/internal/app"
	"bombs/internal/board"
	"bombs/internal/screen"
	"bombs/internal/session"
	"bombs/tests/manual"
	"bombs/tests/testkit"
)

func checkFresh(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		testkit.WriteFile(t, path, want)
	} else if testkit.ReadFile(t, path) != want {
		t.Errorf("%s is stale; run: go test ./tests -update", path)
	}
}

// shell runs a command in a folder and returns all that it prints.
func shell(folder, command string) (string, error) {
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "BOMBS_HOME="+filepath.Join(folder, "state"))
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// scratch is a folder in which the documents' paths to docs/examples work.
func scratch(t *testing.T) string {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "docs", "examples"), os.DirFS("docs/examples")); err != nil {
		t.Fatal(err)
	}
	return folder
}

var (
	// A console block holds commands, each after "$ ", and what they print.
	consoleBlock = regexp.MustCompile("(?s)(```console\n)(.*?)(```\n)")
	// A screen block holds what the command in the comment above it prints.
	screenBlock = regexp.MustCompile("(?s)(<!-- screen: ([^\n]*) -->\n```text\n).*?(```\n)")
	// Screens show typed text between guillemets.
	typedText = regexp.MustCompile(`(?m)^(.*(?:e\[X\]it|E10\)|for No): )(.+)$`)
)

func documents() []string {
	paths, _ := filepath.Glob("docs/*.md")
	return append(paths, "README.md")
}

func TestScreensAndCommandsInTheDocsAreReal(t *testing.T) {
	t.Parallel()
	for _, path := range documents() {
		text := testkit.ReadFile(t, path)
		folder := scratch(t)
		text = screenBlock.ReplaceAllStringFunc(text, func(block string) string {
			parts := screenBlock.FindStringSubmatch(block)
			out, _ := shell(folder, parts[2])
			return parts[1] + typedText.ReplaceAllString(strings.TrimPrefix(out, "\n"), "$1«$2»") + parts[3]
		})
		text = consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
			t.Run(path, func(t *testing.T) { block = runBlock(t, folder, block) })
			return block
		})
		checkFresh(t, path, text)
	}
}

// needTools skips a test whose commands use a tool that is missing.
func needTools(t *testing.T, commands string) {
	if strings.Contains(commands, "python3 ") {
		testkit.Need(t, "python3")
	}
	if regexp.MustCompile(`bombs check .*\.(c|zip)\b`).MatchString(commands) {
		testkit.Need(t, "cc")
	}
	if regexp.MustCompile(`--class|handback`).MatchString(commands) {
		needConfinement(t)
	}
}

// runBlock gives a console block with what its commands print now.
func runBlock(t *testing.T, folder, block string) string {
	needTools(t, block)
	parts := consoleBlock.FindStringSubmatch(block)
	fresh := ""
	for line := range strings.Lines(parts[2]) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			out, _ := shell(folder, command)
			fresh += line + out
		}
	}
	return parts[1] + fresh + parts[3]
}

var calls = app.Commands(session.Assignment{Size: board.Size{Cols: 10, Rows: 10}})

func TestGeneratedFilesAreFresh(t *testing.T) {
	var typed []manual.Entry
	for _, c := range session.Commands {
		typed = append(typed, manual.Entry{Term: c.Usage(), Meaning: c.Summary})
	}
	// The page keeps its date until its text changes.
	page := testkit.ReadFile(t, "docs/bombs.6")
	date := regexp.MustCompile(`\d{4}-\d\d-\d\d`).FindString(page)
	if date == "" || page != manual.Page(calls, typed, date) {
		date = time.Now().Format(time.DateOnly)
	}
	checkFresh(t, "docs/bombs.6", manual.Page(calls, typed, date))
	checkFresh(t, "docs/completions/bombs.bash", manual.Bash(calls))
	checkFresh(t, "docs/completions/_bombs", manual.Zsh(calls))
	checkFresh(t, "docs/completions/bombs.fish", manual.Fish(calls))

	game, _, _ := call(testkit.ReadFile(t, "tests/testdata/picture.txt"), "--level", "intermediate", "--seed", "3", "--color", "always")
	last := strings.LastIndex(game, "Bombs Game")
	message := strings.LastIndex(game, "-\n") + len("-\n")
	wrapped := screen.Window{Width: 80}.Wrap(game[message:])
	checkFresh(t, "docs/hint.svg", manual.Picture(game[last:message]+strings.Join(wrapped, "\n")))
}

func TestHelpIsShortAndItsExamplesRun(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	folder := t.TempDir()
	setup, _ := shell(folder, `bombs deal --seed 1 >board.txt; echo 'r e5' >moves.txt; printf '.1.\n...\n...\n' >rows.txt
		bombs --board board.txt --record game.bombs <moves.txt >/dev/null; bombs --seed 1 </dev/null >screen.txt`)
	testkit.WriteFile(t, filepath.Join(folder, "field.txt"), testkit.ReadFile(t, "internal/blasto/blasto1.txt"))
	blasto := testkit.ReadFile(t, samples+"/blasto_a.c")
	testkit.WriteFile(t, filepath.Join(folder, "bombs.c"), blasto)
	testkit.WriteFile(t, filepath.Join(folder, "class.zip"), export{"Kim_1_assignsubmission_file/exam.c": blasto}.zipped())
	testkit.WriteFile(t, filepath.Join(folder, "worksheet.csv"), "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Kim,,20\n")
	testkit.WriteFile(t, filepath.Join(folder, "marks.csv"), "student,id,program,grade,out_of\nkim,1,kim_1_2_a.c,5,10\n")
	testkit.WriteFile(t, filepath.Join(folder, "grades.csv"), "Student,ID,Section,Bombs (4)\nPoints Possible,,,20\nKim,1,A,\n")
	testkit.WriteFile(t, filepath.Join(folder, "blasto.sh"), "bombs blasto\n")
	for _, c := range calls {
		help := app.Help(calls, c)
		if lines := strings.Count(help, "\n"); lines > 48 || len(screen.Window{Width: 80}.Wrap(help)) != lines {
			t.Errorf("this help does not fit two screens:\n%s", help)
		}
		for _, example := range c.Examples {
			line := example.Line(c)
			if line == "bombs resume" || line == "bombs replay" {
				continue // these need a terminal, and TestResumeReplayAndScores runs them on one
			}
			t.Run(line, func(t *testing.T) {
				needTools(t, line)
				if c.Name == "handback" {
					testkit.Need(t, "cc") // for the marks that it reads
				}
				if out, err := shell(folder, line); err != nil {
					t.Errorf("%v\n%s%s", err, setup, out)
				}
			})
		}
	}
}

func TestTheDocsLinkToRealFiles(t *testing.T) {
	for _, path := range documents() {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(testkit.ReadFile(t, path), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s links to %s, which is not there", path, link[1])
			}
		}
	}
}

func TestBashCompletion(t *testing.T) {
	testkit.Need(t, "bash")
	for typed, want := range map[string]string{
		"re": "resume replay", "--json re": "", "--level ex": "expert", "--level = ex": "expert", "deal --format =": "text tatham mbf",
	} {
		script := `. docs/completions/bombs.bash; COMP_WORDS=(bombs ` + typed + `); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _bombs; echo "${COMPREPLY[*]}"`
		if out, err := exec.Command("bash", "-c", script).Output(); err != nil || string(out) != want+"\n" {
			t.Errorf("%s: got %q, %v", typed, out, err)
		}
	}
}

func TestTheLineThatSaveSuggestsRuns(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for _, name := range []string{"plain", "my game.bombs", `"two words"`, "it's", "$HOME", "a;b", "-x", "~/here", "'~/over there'", `a\b`, "*"} {
		testkit.WriteFile(t, filepath.Join(folder, "typed"), "m a1\nsave "+name+"\n")
		out, _ := shell(folder, `export HOME="$PWD"; bombs <typed | sed -n 's/^Saved.*here: //p' >line; eval "$(cat line) --json" </dev/null`)
		if !strings.Contains(out, `"marks":1`) {
			t.Errorf("save %s: %s", name, out)
		}
	}
}
