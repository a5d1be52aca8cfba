package main

// These tables are the test plan, row for row. Each row plays the game, and checks its last screen.
// "go test ." names the rows that do not hold, and "go test -v ." shows every last screen.

import (
	"bufio"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// The plan puts the bombs here, and not at random, so that each result is known in advance.
var plannedBombs = strings.Fields("C2 H3 F4 D6 F6 H6 A8 F8 H8 J9")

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
	{"N6", "M each bomb/R each safe square", "GAME OVER. WELL DONE."},
	{"N7", "X/N/R/E5", " 5|        3\n"},
	{"N8", "X/Y/R/E5", "N for No: Y\n"},
	{"N9", "reveal e 7/r G,7", " 7|        3   4\n"},
	{"N10", "r 5e", " 5|        3\n"},
	{"N11", "", "10|\n--+-------------------\n\nThere are 10 bombs to find."},
	{"N12", "R", "Enter a grid reference (eg. E10): "},
	{"N13", "?", "To win, reveal every safe square and mark every bomb."},
}

var boundaryInput = []testCase{
	{"B1", "R/A1/R/J1", " 1|0                 0\n 2|\n"},
	{"B2", "R/A10/R/J10", "10|0                 1\n"},
	{"B3", "R/J8/R/A9", " 8|                  1\n 9|1\n"},
	{"B4", "R/K1", "K1 is off the grid."},
	{"B5", "R/A11", "A11 is off the grid."},
	{"B6", "R/A0", "A0 is off the grid."},
	{"B7", "M each square", "No square is blank, but at least one mark is not on a bomb."},
	{"B8", "M each bomb/U/J9/R each safe square", "\n\nChoose from:"},
	{"B9", "M each bomb/U/J9/R each safe square/M/J9", "GAME OVER. WELL DONE."},
	{"B10", "M/D6/R/D6", "BOOM!"},
}

var invalidInput = []testCase{
	{"I1", "Z", `"Z" is not an option.`},
	{"I2", "E5", "E5 is a square, not an option."},
	{"I3", "R/E", `"E" is not a grid reference.`},
	{"I4", "R/55", `"55" is not a grid reference.`},
	{"I5", "R/E5x", `"E5x" is not a grid reference.`},
	{"I6", "R/E5/M/E5", "E5 is already revealed, so it stays as it is."},
	{"I7", "R/E5/U/E5", " 5|        3\n"},
	{"I8", "M/A1/M/A1", "A1 is already marked."},
	{"I9", "U/A1", "A1 is not marked."},
	{"I10", "X/maybe", "maybe\nThe answer must be Y or N.\nAre you sure"},
}

func TestNormalInput(t *testing.T)   { runTable(t, normalInput) }
func TestBoundaryInput(t *testing.T) { runTable(t, boundaryInput) }
func TestInvalidInput(t *testing.T)  { runTable(t, invalidInput) }

func runTable(t *testing.T, table []testCase) {
	for _, row := range table {
		screens := strings.Split(transcriptOf(spellOut(row.typed)), title)
		last := screens[len(screens)-1]
		if !strings.Contains(last, row.result) {
			t.Errorf("Row %s fails. Typing %s should show %q, but shows:%s",
				row.name, row.typed, row.result, last)
		} else if testing.Verbose() {
			t.Logf("Row %s holds. Typing %s shows:%s", row.name, row.typed, last)
		}
	}
}

// spellOut gives the lines to type. For example, "M each bomb" becomes ten moves.
func spellOut(typed string) string {
	lines := ""
	for _, step := range strings.Split(typed, "/") {
		option, which, isMany := strings.Cut(step, " each ")
		if !isMany {
			lines += step + "\n"
			continue
		}
		for n := 0; n < rows*columns; n++ {
			name := Square{Row: n / columns, Col: n % columns}.Name()
			isBomb := slices.Contains(plannedBombs, name)
			if which == "square" || which == "bomb" && isBomb || which == "safe square" && !isBomb {
				lines += option + "\n" + name + "\n"
			}
		}
	}
	return lines
}

// transcriptOf plays one game from a script, and returns all that it printed.
func transcriptOf(lines string) string {
	var transcript strings.Builder
	output = &transcript
	script = bufio.NewReader(strings.NewReader(lines))
	atTerminal = false
	newGame = plannedGrid
	// The game gets a thread of its own, so that it can quit without ending the tests.
	quit = func(int) { runtime.Goexit() }
	over := make(chan bool)
	go func() {
		defer close(over)
		play()
	}()
	<-over
	return transcript.String()
}

func plannedGrid(total int) *Grid {
	grid := randomGrid(total)
	for n := 0; n < rows*columns; n++ {
		s := Square{Row: n / columns, Col: n % columns}
		grid.bombs[s.Row][s.Col] = slices.Contains(plannedBombs, s.Name())
	}
	return grid
}

func TestEachGameHidesItsBombsInNewPlaces(t *testing.T) {
	first := fmt.Sprint(randomGrid(bombCount).bombs)
	second := fmt.Sprint(randomGrid(bombCount).bombs)
	if strings.Count(first, "true") != bombCount || first == second {
		t.Errorf("Two games had these bombs:\n%s\n%s", first, second)
	}
}
