package tests

// These tests read the source. That also makes go test run this package again when the source changes.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

var listing = []string{"display.go", "grid.go", "main.go", "prompt.go"}

func TestTheListingIsShortAndHoldsOnlyTheAssignment(t *testing.T) {
	root, _ := filepath.Glob("*.go")
	if sources := slices.DeleteFunc(root, func(path string) bool { return !isSource(path) }); !slices.Equal(sources, listing) {
		t.Errorf("the root holds %v", sources)
	}
	extras := regexp.MustCompile(`(?i)cascade|chord|json|flags|hint|sav(e|ing)|level|replay|modern`)
	lines := 0
	for _, path := range listing {
		text := testkit.ReadFile(t, path)
		lines += strings.Count(text, "\n")
		if word := extras.FindString(text); word != "" {
			t.Errorf("%s knows of %q", path, word)
		}
	}
	if lines > 550 {
		t.Errorf("the listing has %d lines", lines)
	}
}

// literals lists the strings in a Go file, and so leaves out its comments. It also leaves out patterns and
// lists of words, which nobody is shown.
func literals(t *testing.T, path string) (texts []string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			texts = append(texts, text)
		}
		call, isCall := node.(*ast.CallExpr)
		return !isCall || !isSource(path) || !slices.Contains([]string{"regexp.MustCompile", "lazy.MustCompile", "strings.Fields"}, types.ExprString(call.Fun))
	})
	return texts
}

// expectedTexts is the strings in Go tests, and what the scripts expect: not comments or typed input.
func expectedTexts(t *testing.T) string {
	var texts []string
	isTest := func(path string) bool { return strings.HasSuffix(path, "_test.go") }
	for _, path := range projectFiles(isTest) {
		texts = append(texts, literals(t, path)...)
	}
	expectation := regexp.MustCompile(`(?m)^(\[\w+\] )?std(out|err) .*`)
	for _, path := range projectFiles(func(path string) bool { return strings.HasSuffix(path, ".txtar") }) {
		script, files, _ := strings.Cut(testkit.ReadFile(t, path), "\n-- ")
		texts = append(texts, expectation.FindAllString(script, -1)...)
		texts = append(texts, files)
	}
	return strings.NewReplacer(`\`, "", "''", "'").Replace(strings.Join(texts, "\n"))
}

// TestEveryMessageIsExpectedByATest looks for each run of three or more words in the program's strings.
func TestEveryMessageIsExpectedByATest(t *testing.T) {
	expected := expectedTexts(t)
	phrase := regexp.MustCompile(`[A-Za-z']{2,}(,? [A-Za-z']+){2,}`)
	verb := regexp.MustCompile(`%[-.*\d]*[a-z]`)
	for _, path := range projectFiles(isSource) {
		for _, text := range literals(t, path) {
			for _, words := range phrase.FindAllString(verb.ReplaceAllString(text, "%"), -1) {
				if !strings.Contains(expected, words[1:]) { // a message may capitalise its first letter
					t.Errorf("%s: no test expects %q", path, words)
				}
			}
		}
	}
}
