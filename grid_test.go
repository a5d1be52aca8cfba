package main

// These tables are the test plan, row for row. Each row plays the game, and checks its last screen.
// "go test ." names the rows that fail, and "go test -v ." shows every last screen.

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const examples = "docs/examples" // the folder that has board.txt and win.txt

type testCase struct {
	name   string
	typed  string // a slash stands for the Enter key
	result string // what the last screen must show
}

var normalInput = []testCase{
	{"N1", "", "10|\n--+-------------------\n\nThere are 10 bombs to find."},
	{"N2", "R", "Enter a grid reference (eg. E10): "},
	{"N3", "R/E5", " 5|        3\n"},
	{"N4", "M/C2", " 2|    X\n"},
	{"N5", "M/C2/U/C2", " 2|\n"},
	{"N6", "R/D6", " 9|                  *\n10|\n--+-------------------\n\nBOOM! You hit a bomb."},
	{"N7", "all of win.txt", "GAME OVER. WELL DONE."},
	{"N8", "X/N/R/E5", " 5|        3\n"},
	{"N9", "X/Y/R/E5", "N for No: Y\n"},
	{"N10", "reveal e 7/r G,7/r 5e", " 5|        3\n 6|\n 7|        3   4\n"},
	{"N11", "?", "To win, reveal every safe square and mark every bomb."},
}

var boundaryInput = []testCase{
	{"B1", "R/A1/R/J1", " 1|0                 0\n 2|\n"},
	{"B2", "R/A10/R/J10", "10|0                 1\n"},
	{"B3", "R/J8/R/A9", " 8|                  1\n 9|1\n"},
	{"B4", "R/K1", "K1 is off the grid."},
	{"B5", "R/A11", "A11 is off the grid."},
	{"B6", "R/A0", "A0 is off the grid."},
	{"B7", "most of win.txt/M/J10", "No square is blank, but at least one mark is not on a bomb."},
	{"B8", "most of win.txt/U/J9/R/J10", "\n\nChoose from:"},
	{"B9", "most of win.txt/U/J9/R/J10/M/J9", "GAME OVER. WELL DONE."},
	{"B10", "M/D6/R/D6", "BOOM!"},
	{"B11", "most of win.txt/M/J10/R/J10", "GAME OVER. WELL DONE."},
}

var invalidInput = []testCase{
	{"I1", "Z", `"Z" is not an option.`},
	{"I2", "E5", "E5 is a square, not an option."},
	{"I3", "R/E", `"E" is not a grid reference.`},
	{"I4", "R/55", `"55" is not a grid reference.`},
	{"I5", "R/E5x", `"E5x" is not a grid reference.`},
	{"I6", "R/an empty line", "No square was given."},
	{"I7", "R/E5 A1", "Name just one square."},
	{"I8", "R/E5/M/E5", "E5 is already revealed, so it stays as it is."},
	{"I9", "R/A1/U/A1", "A1 is already revealed, so it stays as it is."},
	{"I10", "M/A1/M/A1", "A1 is already marked."},
	{"I11", "U/A1", "A1 is not marked."},
	{"I12", "X now", "Type exit by itself, with nothing after it."},
	{"I13", "X/maybe", "maybe\nThe answer must be Y or N.\nAre you sure"},
}

var startingTheProgram = []testCase{
	{"S1", "go run .", "There are 10 bombs to find."},
	{"S2", "go run . --easy", "Usage: bombs [--board FILE]\nexit status 2"},
	{"S3", "go run . --board none.txt", "Cannot read the board:"},
	{"S4", "go run . --board win.txt", "wrong at row 1. It needs 10 rows of 10 characters"},
	{"S5", "go run . --board utf16.txt", "or is not text. Save it as UTF-8.\nexit status 1"},
}

func TestNormalInput(t *testing.T)        { runTable(t, normalInput) }
func TestBoundaryInput(t *testing.T)      { runTable(t, boundaryInput) }
func TestInvalidInput(t *testing.T)       { runTable(t, invalidInput) }
func TestStartingTheProgram(t *testing.T) { runTable(t, startingTheProgram) }

func runTable(t *testing.T, table []testCase) {
	for _, row := range table {
		command, typed := "go run . --board board.txt", row.typed
		if strings.HasPrefix(typed, "go run") {
			command, typed = typed, ""
		}
		screens := strings.Split(transcriptOf(argumentsOf(t, command), linesOf(t, typed)), title)
		last := screens[len(screens)-1]
		if !strings.Contains(last, row.result) {
			t.Errorf("Row %s fails. Typing %s should show %q, but shows:\n%s",
				row.name, row.typed, row.result, last)
		} else if testing.Verbose() {
			t.Logf("Row %s passes. Typing %s shows:\n%s", row.name, row.typed, last)
		}
	}
}

// argumentsOf gives the words that follow "go run .", with the full path of any file.
func argumentsOf(t *testing.T, command string) []string {
	args := strings.Fields(strings.TrimPrefix(command, "go run ."))
	if len(args) == 2 && args[1] == "utf16.txt" {
		args[1] = filepath.Join(t.TempDir(), args[1])
		os.WriteFile(args[1], []byte("\xff\xfe.\x00.\x00"), 0o666) // two dots, in UTF-16
	} else if len(args) == 2 {
		args[1] = filepath.Join(examples, args[1])
	}
	return args
}

// linesOf gives the lines to type. "Most of win.txt" is all but its last move, which reveals J10.
func linesOf(t *testing.T, typed string) string {
	data, err := os.ReadFile(filepath.Join(examples, "win.txt"))
	if err != nil {
		t.Fatal(err)
	}
	all := string(data)
	most, _, _ := strings.Cut(all, "r j10")
	steps := strings.NewReplacer("/", "\n", "all of win.txt", all, "most of win.txt", most)
	return steps.Replace(typed)
}

// A tester is the UI of these tests. It is a Console, except for these two functions.
type tester struct{ Console }

// readLine can give an empty line, which a Console would skip in a script.
func (tester) readLine(prompt string) string {
	return strings.TrimPrefix(Console{}.readLine(prompt), "an empty line")
}

// quit reports a failure as "go run" does, and ends only the thread that the game is on.
func (tester) quit(status int) {
	if status != 0 {
		printLine(fmt.Sprint("exit status ", status))
	}
	runtime.Goexit()
}

// transcriptOf runs the program with some arguments and lines of input, and returns what it prints.
func transcriptOf(args []string, lines string) string {
	var transcript strings.Builder
	output, errorOutput = &transcript, &transcript
	input = bufio.NewReader(strings.NewReader(lines))
	atTerminal, canEdit = false, false
	os.Args = append([]string{"bombs"}, args...)
	ui = tester{}
	over := make(chan bool)
	go func() { // the game's own thread
		defer close(over)
		main()
	}()
	<-over
	return transcript.String()
}

func TestEachGameHidesItsBombsInNewPlaces(t *testing.T) {
	first := fmt.Sprint(randomGrid(bombCount).bombs)
	second := fmt.Sprint(randomGrid(bombCount).bombs)
	if strings.Count(first, "true") != bombCount || first == second {
		t.Errorf("Two games had these bombs:\n%s\n%s", first, second)
	}
}

func TestTheHighestNumberCannotBeMarked(t *testing.T) {
	grid := newGrid(Size{Cols: 3, Rows: 3}, 8)
	grid.bombs = [][]bool{{true, true, true}, {true, false, true}, {true, true, true}}
	middle := Square{Row: 1, Col: 1}
	grid.Play(Reveal, middle)
	grid.Play(Mark, middle)
	if grid.shown[1][1] != '8' {
		t.Errorf("A square among eight bombs shows %c after R and M.", grid.shown[1][1])
	}
}
