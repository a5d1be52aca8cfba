//go:build unix

package tests

// These tests keep the flowcharts and the test plan true.

import (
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
		for _, match := range regexp.MustCompile(`<b>(\w+)</b>`).FindAllStringSubmatch(diagram, -1) {
			if !regexp.MustCompile(`func (\(.*\) )?` + match[1] + `\(`).MatchString(code) {
				t.Errorf("%s names %s, which is no function in %v", source, match[1], paths)
			}
		}
	}
}

var (
	// planRow matches a row of the test plan: its name, the lines typed, what is expected and what happened.
	planRow = regexp.MustCompile(`(?m)^\| ([A-Z]\d+) \| .*? \| (.*?) \|.*$`)
	// rowRun matches what go test -v says of a row: its name, what was typed, and the last screen.
	rowRun = regexp.MustCompile(`Row (\w+) holds. Typing (.*) shows:\n((?: {8}.*\n)+)`)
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
		return fmt.Sprintf("| %s | %s | %s | %s |", row[1], describeTyping(run[2]), row[2], describeLastScreen(screen))
	})
	if len(runs) > 0 {
		t.Errorf("row %s of grid_test.go is not in the plan", runs[0][1])
	}
	checkFresh(t, path, fresh)
}

func describeTyping(typed string) string {
	if typed == "" {
		return "Nothing"
	}
	var steps []string
	for step := range strings.SplitSeq(typed, "/") {
		if option, which, isMany := strings.Cut(step, " each "); isMany {
			steps = append(steps, "`"+option+"` on each "+which)
		} else {
			steps = append(steps, "`"+step+"`")
		}
	}
	return strings.Join(steps, ", ")
}

// describeLastScreen says what the squares show, and quotes the lines under the grid but for the usual prompt.
func describeLastScreen(transcript string) string {
	const border, mostNamed = "--+-------------------\n", 10
	parts := strings.Split(transcript, border)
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
	} else if shown == 0 {
		facts = []string{"The grid is blank."}
	}
	for line := range strings.Lines(below) {
		line = strings.TrimSpace(line)
		if line == strings.TrimSpace(optionPrompt) {
			facts = append(facts, "It asks for an option.")
		} else if line != "" && !strings.HasPrefix(line, optionPrompt) {
			facts = append(facts, "`"+line+"`")
		}
	}
	return strings.Join(facts, " ")
}
