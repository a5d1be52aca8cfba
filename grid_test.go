package main

// These tables are docs/test-plan.md, row for row. Each row plays the game, and checks its last screen.
// If you change a rule or a constant, "go test ." names the rows that no longer hold.

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/files/boardfile"
	"bombs/tests/testkit"
)

type testCase struct {
	name   string
	typed  string // a slash stands for the Enter key
	result string // what the last screen must show
}

var normalInput = []testCase{
	{"N1", "R/E5", " 5|        3\n"},
	{"N2", "M/C2", " 2|    X\n"},
	{"N3", "M/C2/U/C2", " 2|\n"},
	{"N4", "R/D6", "BOOM! You hit a bomb. GAME OVER."},
	{"N5", "R/D6", " 8|*         *   *\n"},
	{"N6", "m c2 h3 f4 d6 f6 h6 a8 f8 h8 j9/r a1:j10", "GAME OVER. WELL DONE."},
	{"N7", "X/N/R/E5", " 5|        3\n"},
	{"N8", "X/Y/R/E5", "N for No: Y\n"},
	{"N9", "reveal e 7/r G,7", " 7|        3   4\n"},
	{"N10", "r 5e", " 5|        3\n"},
	{"N11", "", "10|\n--+-------------------\n\nThere are 10 bombs to find."},
	{"N12", "R", "Enter a grid reference (eg. E10): "},
}

var boundaryInput = []testCase{
	{"B1", "R/A1/R/J1", " 1|0                 0\n 2|\n"},
	{"B2", "R/A10/R/J10", "10|0                 1\n"},
	{"B3", "R/J8/R/A9", " 8|                  1\n 9|1\n"},
	{"B4", "R/K1", "K1 is off the grid."},
	{"B5", "R/A11", "A11 is off the grid."},
	{"B6", "R/A0", "A0 is off the grid."},
	{"B7", "m a1:j10", "No square is blank, but at least one mark is not on a bomb."},
	{"B8", "m c2 h3 f4 d6 f6 h6 a8 f8 h8 j9 a1/r a1:j10/u j9/r a1", "\n\nChoose from:"},
	{"B9", "m c2 h3 f4 d6 f6 h6 a8 f8 h8 j9 a1/r a1:j10/u j9/r a1/m j9", "GAME OVER. WELL DONE."},
	{"B10", "M/D6/R/D6", "BOOM!"},
}

var invalidInput = []testCase{
	{"I1", "Z", `"Z" is not an option.`},
	{"I2", "E5", "E5 is a square, not an option."},
	{"I3", "R/E", `"E" is not a grid reference.`},
	{"I4", "R/55", `"55" is not a grid reference.`},
	{"I5", "r e5 k1", " 5|\n"},
	{"I6", "R/E5/M/E5", "E5 is already revealed, so it stays as it is."},
	{"I7", "R/E5/U/E5", " 5|        3\n"},
	{"I8", "M/A1/M/A1", "A1 is already marked."},
	{"I9", "U/A1", "A1 is not marked."},
	{"I10", "X/maybe", "N for No: maybe\nAre you sure"},
}

func TestNormalInput(t *testing.T)   { runTable(t, normalInput) }
func TestBoundaryInput(t *testing.T) { runTable(t, boundaryInput) }
func TestInvalidInput(t *testing.T)  { runTable(t, invalidInput) }

func runTable(t *testing.T, table []testCase) {
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "board.txt"), planBoard())
	for _, row := range table {
		output, _, _ := call(strings.ReplaceAll(row.typed, "/", "\n"), "--board", path)
		screens := strings.Split(output, title)
		last := screens[len(screens)-1]
		if !strings.Contains(last, row.result) {
			t.Errorf("Row %s of the plan does not hold. Typing %s should show %q, but shows:\n%s", row.name, row.typed, row.result, last)
		}
	}
}

// planBoard has the size and the number of bombs that the constants give. The bombs are those of
// docs/examples/board.txt, as far as they fit. Any more fill the grid from its bottom right corner.
func planBoard() string {
	layout := board.NewLayout(assignment.Size)
	squares := slices.Collect(layout.Size.Whole().Squares())
	slices.Reverse(squares)
	var places []board.Square
	for _, name := range strings.Fields("C2 H3 F4 D6 F6 H6 A8 F8 H8 J9") {
		square, _, offTheGrid := readSquare(name, layout.Size)
		if offTheGrid == nil {
			places = append(places, square)
		}
	}
	for _, s := range append(places, squares...) {
		if layout.Count() < bombCount {
			layout.Bombs[s.Row][s.Col] = true
		}
	}
	return string(boardfile.Text(layout))
}
