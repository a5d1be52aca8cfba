package tests

// These tests read the source. The other tests here only run a binary that is built from it, which go test does not see as
// an input. So its cache notices a change to the source only when these tests run too. With -run, add -count=1.

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

var listing = []string{"display.go", "grid.go", "main.go", "prompt.go"}

const blastoListing = "cmd/blasto/blasto.go"

func TestTheListingIsShortAndHoldsOnlyTheAssignment(t *testing.T) {
	root, _ := filepath.Glob("*.go")
	sources := slices.DeleteFunc(root, func(path string) bool { return !isSource(path) || path == "extras.go" })
	if !slices.Equal(sources, listing) {
		t.Errorf("the root holds %v", sources)
	}
	extras := regexp.MustCompile(`(?i)cascade|chord|json|flags|hint|saved game|level|replay|modern|undo|internal`)
	lines := 0
	for _, path := range listing {
		text := testkit.ReadFile(t, path)
		lines += strings.Count(text, "\n")
		if word := extras.FindString(text); word != "" {
			t.Errorf("%s knows of %q", path, word)
		}
	}
	if lines > 660 {
		t.Errorf("the listing has %d lines", lines)
	}
}

func TestEachLineOfAListingFitsThePrintedPage(t *testing.T) {
	const widest = 100
	for _, path := range append([]string{"grid_test.go", blastoListing}, listing...) {
		for line := range strings.SplitSeq(testkit.ReadFile(t, path), "\n") {
			if len(strings.ReplaceAll(line, "\t", "    ")) > widest {
				t.Errorf("%s has a line of over %d columns: %s", path, widest, line)
			}
		}
	}
}

var (
	layerRow    = regexp.MustCompile(`(?m)^\| [^|]+ \| (.*) \|$`)
	packageName = regexp.MustCompile("`([a-z/]+)`")
)

func TestEachPackageImportsOnlyFromItsOwnLayerOrALowerOne(t *testing.T) {
	_, table, _ := strings.Cut(testkit.ReadFile(t, "docs/architecture.md"), "| Layer | Packages |")
	table, _, _ = strings.Cut(table, "\n\n")
	depth := map[string]int{}
	for i, row := range layerRow.FindAllStringSubmatch(table, -1) {
		for _, name := range packageName.FindAllStringSubmatch(row[1], -1) {
			depth["bombs/internal/"+name[1]] = i + 1
		}
	}
	for _, path := range projectFiles(func(path string) bool { return isSource(path) && strings.HasPrefix(path, "internal/") }) {
		own := "bombs/" + filepath.ToSlash(filepath.Dir(path))
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil || depth[own] == 0 {
			t.Fatalf("%s is not in the table of layers, or cannot be read: %v", path, err)
		}
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); strings.HasPrefix(imported, "bombs/") && depth[imported] < depth[own] {
				t.Errorf("%s imports %s, which is in a higher layer", path, imported)
			}
		}
	}
}
