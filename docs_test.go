//go:build unix

package main

// These tests keep the documents true. With -update they rewrite what the program generates.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bombs/internal/cli"
	"bombs/internal/manual"
	"bombs/internal/screen"
)

func checkFresh(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		writeFile(t, path, want)
	} else if readFile(t, path) != want {
		t.Errorf("%s is stale; run: go test . -update", path)
	}
}

// shell runs a command in a folder and returns all that it prints.
func shell(folder, command string) (string, error) {
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "BOMBS_HOME="+filepath.Join(folder, "state"))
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
		text, folder := readFile(t, path), scratch(t)
		if _, err := exec.LookPath("python3"); err != nil && strings.Contains(text, "$ python3") {
			t.Logf("%s is not checked, because it needs python3", path)
			continue
		}
		text = screenBlock.ReplaceAllStringFunc(text, func(block string) string {
			parts := screenBlock.FindStringSubmatch(block)
			out, _ := shell(folder, parts[2])
			return parts[1] + typedText.ReplaceAllString(strings.TrimPrefix(out, "\n"), "$1«$2»") + parts[3]
		})
		text = consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
			parts, fresh := consoleBlock.FindStringSubmatch(block), ""
			for line := range strings.Lines(parts[2]) {
				if command, ok := strings.CutPrefix(line, "$ "); ok {
					out, _ := shell(folder, command)
					fresh += line + out
				}
			}
			return parts[1] + fresh + parts[3]
		})
		checkFresh(t, path, text)
	}
}

func TestGeneratedFilesAreFresh(t *testing.T) {
	var typed []manual.Entry
	for _, c := range commands {
		typed = append(typed, manual.Entry{Term: c.usage(), Meaning: c.summary})
	}
	checkFresh(t, "docs/bombs.6", manual.Page(calls, typed))
	checkFresh(t, "docs/completions/bombs.bash", manual.Bash(calls))
	checkFresh(t, "docs/completions/_bombs", manual.Zsh(calls))
	checkFresh(t, "docs/completions/bombs.fish", manual.Fish(calls))

	game, _, _ := call(readFile(t, "testdata/picture.txt"), "--level", "intermediate", "--seed", "3", "--color", "always")
	last, message := strings.LastIndex(game, title), strings.LastIndex(game, "-\n")+len("-\n")
	wrapped := screen.Window{Width: 80}.Wrap(game[message:])
	checkFresh(t, "docs/hint.svg", manual.Picture(game[last:message]+strings.Join(wrapped, "\n")))
}

func TestHelpIsShortAndItsExamplesRun(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	setup, _ := shell(folder, `bombs deal --seed 1 >board.txt; echo 'r e5' >moves.txt; printf '.1.\n...\n...\n' >rows.txt
		bombs --board board.txt --record game.bombs <moves.txt >/dev/null; bombs --seed 1 </dev/null >screen.txt`)
	writeFile(t, filepath.Join(folder, "field.txt"), readFile(t, "internal/blasto/blasto1.txt"))
	for _, c := range calls {
		help := cli.Help(calls, c)
		if lines := strings.Count(help, "\n"); lines > 48 || len(screen.Window{Width: 80}.Wrap(help)) != lines {
			t.Errorf("this help does not fit two screens:\n%s", help)
		}
		for _, example := range c.Examples {
			line := example.Line(c)
			if line == "bombs resume" || line == "bombs replay" {
				continue // these need a terminal, and TestResumeReplayAndScores runs them on one
			}
			if out, err := shell(folder, line); err != nil {
				t.Errorf("%s: %v\n%s%s", line, err, setup, out)
			}
		}
	}
}

// filesUnder joins the text of every file in the project whose path is wanted.
func filesUnder(t *testing.T, wanted func(path string) bool) (paths []string, text string) {
	var all strings.Builder
	fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, _ error) error {
		if path == ".git" || path == "dist" {
			return fs.SkipDir
		}
		if !entry.IsDir() && wanted(path) {
			paths = append(paths, path)
			all.WriteString(readFile(t, path))
		}
		return nil
	})
	return paths, all.String()
}

func isSource(path string) bool {
	return strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
}

func TestTheDocsNameRealFunctionsAndFiles(t *testing.T) {
	_, source := filesUnder(t, isSource)
	for _, match := range regexp.MustCompile(`<b>(\w+)</b>`).FindAllStringSubmatch(readFile(t, "docs/flowchart.md"), -1) {
		if !regexp.MustCompile(`func (\(.*\) )?` + match[1] + `\(`).MatchString(source) {
			t.Errorf("the flowchart names %s, which is no function", match[1])
		}
	}
	for _, path := range documents() {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(readFile(t, path), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s links to %s, which is not there", path, link[1])
			}
		}
	}
}

// TestEveryMessageAppearsInATest looks for each run of three or more words in the program's strings.
func TestEveryMessageAppearsInATest(t *testing.T) {
	_, tested := filesUnder(t, func(path string) bool {
		return strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, "testdata/") || path == "docs/bombs.6"
	})
	tested = strings.NewReplacer(`\(aq`, "'", `\`, "", "''", "'").Replace(tested)
	phrase, verb := regexp.MustCompile(`[A-Za-z']{2,}(,? [A-Za-z']+){2,}`), regexp.MustCompile(`%[-.*\d]*[a-z]`)
	paths, _ := filesUnder(t, isSource)
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.Contains(p, "/manual/") || strings.Contains(p, "/testkit/") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				text, _ := strconv.Unquote(literal.Value)
				for _, words := range phrase.FindAllString(verb.ReplaceAllString(text, "%"), -1) {
					if !strings.Contains(tested, words[1:]) { // a message may capitalise its first letter
						t.Errorf("%s: no test has %q", path, words)
					}
				}
			}
		}
	}
}
