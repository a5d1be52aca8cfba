//go:build unix

package tests

// These tests keep the flowcharts and the test plan true.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/words"
	"bombs/tests/testkit"
)

func TestTheDiagramsAreFreshAndNameRealFunctions(t *testing.T) {
	sources, _ := filepath.Glob("docs/diagrams/*.dot")
	page := testkit.ReadFile(t, "docs/flowchart.md")
	if len(sources) == 0 || len(sources) != strings.Count(page, ".svg)") {
		t.Errorf("the page does not show each of %v", sources)
	}
	for _, source := range sources {
		diagram := testkit.ReadFile(t, source)
		picture := testkit.ReadFile(t, strings.TrimSuffix(source, ".dot")+".svg")
		if !strings.Contains(picture, fmt.Sprintf("%x", sha256.Sum256([]byte(diagram)))) {
			t.Errorf("the picture of %s is stale; run scripts/diagrams.sh", source)
		}
		paths := listing
		if filepath.Base(source) == "blasto.dot" {
			paths = []string{blastoListing}
		}
		code := ""
		for _, path := range paths {
			code += testkit.ReadFile(t, path)
		}
		for _, bold := range regexp.MustCompile(`<b>(.*?)</b>`).FindAllStringSubmatch(diagram, -1) {
			for name := range strings.SplitSeq(bold[1], ", ") {
				if !regexp.MustCompile(`func (\(.*\) )?` + name + `\(`).MatchString(code) {
					t.Errorf("%s names %s, which is no function in %v", source, name, paths)
				}
			}
		}
	}
}

var (
	// planRow matches a row of the test plan: its name, the lines typed, what is expected and what happened.
	planRow = regexp.MustCompile(`(?m)^\| ([A-Z]\d+) \| .*? \| (.*?) \|.*$`)
	// rowRun matches what go test -v says of a row: its name, what was typed, and the last screen.
	rowRun = regexp.MustCompile(`Row (\w+) passes. Typing (.*) shows:\n((?: {8}.*\n)+)`)
)

func TestTheTestPlanIsWhatTheListingAloneDoes(t *testing.T) {
	t.Parallel()
	const path = "docs/test-plan.md"
	runs := rowRun.FindAllStringSubmatch(goIn(t, handInFolder(t), "test", "-v", "."), -1)
	fresh := planRow.ReplaceAllStringFunc(testkit.ReadFile(t, path), func(text string) string {
		row := planRow.FindStringSubmatch(text)
		if len(runs) == 0 || runs[0][1] != row[1] {
			t.Fatalf("row %s of the plan is not the next in grid_test.go", row[1])
		}
		run := runs[0]
		runs = runs[1:]
		screen := regexp.MustCompile(`(?m)^ {8}`).ReplaceAllString(run[3], "")
		return fmt.Sprintf("| %s | %s | %s | %s | Pass |", row[1], describeTyping(run[2]), row[2], describeLastScreen(screen, run[2] != ""))
	})
	if len(runs) > 0 {
		t.Errorf("row %s of grid_test.go is not in the plan", runs[0][1])
	}
	checkFresh(t, path, fresh)
}

func TestEveryMessageHasARowAndNoTwoRowsAreTheSameRun(t *testing.T) {
	plan := testkit.ReadFile(t, "docs/test-plan.md")
	_, messages, _ := strings.Cut(testkit.ReadFile(t, "docs/screen-layout.md"), "<!-- hand-in e -->")
	messages, _, _ = strings.Cut(messages, "<!-- end -->")
	found := regexp.MustCompile("(?m)^\\| `(.*?) ?` \\||^(.{60,}\\.)$").FindAllStringSubmatch(messages, -1)
	if len(found) < 25 {
		t.Errorf("only %d messages were found", len(found))
	}
	for _, match := range found {
		if message := match[1] + match[2]; !strings.Contains(plan, "`"+message) {
			t.Errorf("no row shows %q", message)
		}
	}
	rowOf := map[string]string{}
	for _, row := range regexp.MustCompile(`(?m)^\| ([A-Z]\d+) \| (.*?) \|`).FindAllStringSubmatch(plan, -1) {
		if other, repeated := rowOf[row[2]]; repeated {
			t.Errorf("rows %s and %s are the same run", other, row[1])
		}
		rowOf[row[2]] = row[1]
	}
}

func describeTyping(typed string) string {
	if typed == "" {
		return "Nothing"
	}
	var steps []string
	for step := range strings.SplitSeq(typed, "/") {
		if strings.HasSuffix(step, "of win.txt") || step == "an empty line" {
			steps = append(steps, step)
		} else {
			steps = append(steps, "`"+step+"`")
		}
	}
	return strings.Join(steps, ", ")
}

// describeLastScreen says what the squares show, if any is not blank, and quotes the lines under the grid. The usual prompt
// and the opening message are quoted only if nothing has been typed.
func describeLastScreen(transcript string, typed bool) string {
	const border, mostNamed = "--+-------------------\n", 10
	parts := strings.Split(border+transcript, border)
	grid, below := parts[len(parts)-2], parts[len(parts)-1]
	var symbols []string
	squares := map[string][]board.Square{}
	for row, line := range strings.Split(grid, "\n") {
		_, cells, _ := strings.Cut(line, "|")
		for at, c := range cells {
			symbol := "`" + string(c) + "`"
			if c != ' ' && squares[symbol] == nil {
				symbols = append(symbols, symbol)
			}
			squares[symbol] = append(squares[symbol], board.Square{Row: row, Col: at / 2})
		}
	}
	shown := 0
	var facts []string
	for _, symbol := range symbols {
		shown += len(squares[symbol])
		facts = append(facts, fmt.Sprintf("%s %s %s.", words.List(squares[symbol]), words.Pick(len(squares[symbol]), "shows", "show"), symbol))
	}
	if marks := len(squares["`X`"]); shown > mostNamed {
		facts = []string{fmt.Sprintf("The grid has %d numbers and %d marks.", shown-marks, marks)}
	}
	for line := range strings.Lines(below) {
		line = strings.TrimSpace(line)
		usual := strings.HasPrefix(line, strings.TrimSpace(optionPrompt)) || strings.HasPrefix(line, "There are 10 bombs")
		if line != "" && !(typed && usual) {
			facts = append(facts, "`"+line+"`")
		}
	}
	return cmp.Or(strings.Join(facts, "<br>"), "The grid is blank.")
}
