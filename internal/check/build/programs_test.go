package build

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

func programsIn(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	for name, text := range files {
		os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777)
		testkit.WriteFile(t, filepath.Join(root, name), text)
	}
	found, err := Programs(root, slices.Sorted(maps.Keys(files)))
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, p := range found {
		all = append(all, strings.Join(p.Sources, " "))
	}
	return strings.Join(all, ", ")
}

func TestAProgramTakesInOnlyTheFilesThatItNeeds(t *testing.T) {
	const start, draw = "int main() { draw(); }", "void draw() { cells[0] = 1; }"
	for want, files := range map[string]map[string]string{
		"draft/main.c draft/grid.c, final/main.c final/grid.c": {"draft/main.c": start, "draft/grid.c": draw, "final/main.c": start, "final/grid.c": draw},
		"main.c grid.c data/cells.c, main.c a_grid_old.c data/cells.c": {
			"main.c": start, "grid.c": draw, "a_grid_old.c": draw, "data/cells.c": "int cells[9];", "notes.c": "to do",
			"build/CMakeFiles/id.c": start,
		},
		"all.c":                {"all.c": "#include \"Grid.c\"\n" + start, "grid.c": draw},
		"wrapper.c":            {"wrapper.c": "#include \"game.c\"\n", "game.c": start},
		"game.cpp grid.cpp":    {"game.cpp": "#include \"grid.h\"\nint main() { Grid g; }", "grid.h": "class Grid { Grid(); };", "grid.cpp": "Grid::Grid() : n(1) {}"},
		"main.py grid.py":      {"main.py": "from grid import draw", "grid.py": "import random", "venv/lib/a.py": ""},
		"a.py, test_a.py a.py": {"a.py": "if __name__ == '__main__': pass", "test_a.py": "import a"},
		"index.js grid.js":     {"index.js": "const grid = require('./grid.js')", "grid.js": "", "node_modules/a/index.js": ""},
		"Game.java Grid.java":  {"Game.java": "class Game { public static void main(String[] a) throws Exception { new Grid(); } }", "Grid.java": "class Grid {}"},
		"main.go grid.go":      {"main.go": "package main\nfunc main() {}", "grid.go": "package main", "grid_test.go": "", "sub/a.go": ""},
		"no_main.c":            {"no_main.c": "int mian() {}"},
		"":                     {"grid.h": "", "notes.txt": start},
	} {
		if got := programsIn(t, files); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTooMuchSourceIsRefused(t *testing.T) {
	files := map[string]string{}
	for i := range mostSources + 1 {
		files[fmt.Sprint(i, ".c")] = ""
	}
	if got := programsIn(t, files); got != "it has more than 500 source files, or 8 MiB of them; hand in only the program" {
		t.Errorf("got %s", got)
	}
}
