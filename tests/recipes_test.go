//go:build unix

package tests

// These tests make each change in docs/changing.md to a copy of the four files, and play the result: in the
// student's folder, and in the whole project.

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

// A tryout is some lines to type on the sample board, and what the last screen must show after them.
type tryout struct {
	first, typed string // the first line is typed again when the game is resumed
	shows        string
	undone       string // what it shows once the last line has been taken back, or "" if it is only for the folder
}

var tryouts = map[string]tryout{
	"A smaller grid with more bombs": {"", "m h8", "A B C D E F G H\n", " 8|\n--+"},
	"Show marks as F":                {"", "m a1", " 1|F\n", " 1|\n"},
	"Allow at most ten marks": {"", "m a1\nm b1\nm c1\nm d1\nm e1\nm f1\nm g1\nm h1\nm i1\nm j1\nm a2",
		" 1|X X X X X X X X X X\n 2|\n", " 1|X X X X X X X X X\n"},
	"Let a mark protect its square": {"", "m c2\nr c2\nr a1", " 1|0\n 2|    X\n", " 1|\n 2|    X\n"},
	"Show the number of moves":      {"", "m a1\nr e5", "\nMoves: 2\n" + optionPrompt, "\nMoves: 1\n" + optionPrompt},
	"Give three lives":              {"", "r c2\nr d6\nr a1", " 1|0\n", " 1|\n"},
	"Ask the player's name":         {"Player One\n", "m a1", "\nGood luck, Player One\n" + optionPrompt, " 1|\n"},
	"Add an option":                 {"", "d a1\nd c2", " 1|0\n 2|    X\n", " 1|0\n 2|\n"},
	"Open the squares round a 0":    {"", "r a1", " 7|1 1 1\n", " 1|\n"},
	"Play again":                    {"", "r d6\ny\nm a1", " 1|X\n 2|\n", ""},
	"Ask how many bombs":            {"many\n100\n7\n", "", "There are 7 bombs to find.", ""},
	"Add a ? mark":                  {"", "q a1\nq b1\nq c1\nq b1\nm c1\nq c1", " 1|?   X\n", ""},
}

// applyRecipe makes a recipe's changes to the four files in a folder.
func applyRecipe(t *testing.T, recipe, folder string) {
	_, diff, _ := strings.Cut(recipe, "```diff")
	for _, hunk := range strings.Split(diff, "\n--- ")[1:] {
		name, lines, _ := strings.Cut(hunk+"\n", "\n")
		before, after := "", ""
		for _, line := range regexp.MustCompile(`(?m)^([-+ ])(.*\n)`).FindAllStringSubmatch(lines, -1) {
			if line[1] != "+" {
				before += line[2]
			}
			if line[1] != "-" {
				after += line[2]
			}
		}
		path := filepath.Join(folder, name)
		text := testkit.ReadFile(t, path)
		if strings.Count(text, before) != 1 {
			t.Fatalf("%s does not have just one place for:\n%s", name, before)
		}
		testkit.WriteFile(t, path, strings.Replace(text, before, after, 1))
	}
}

// wholeProgramWith builds the whole project, with the four files of a folder in place of its own.
func wholeProgramWith(t *testing.T, folder string) (program string) {
	copies := map[string]string{}
	for _, name := range listing {
		copies[name] = filepath.Join(folder, name)
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": copies})
	program = filepath.Join(t.TempDir(), "changed")
	goIn(t, ".", "build", "-ldflags=-s -w", "-overlay", testkit.WriteFile(t, program+".json", string(overlay)), "-o", program, ".")
	return program
}

func TestEveryRecipeWorksAloneAndWithUndoAndResume(t *testing.T) {
	t.Parallel()
	page, _, _ := strings.Cut(testkit.ReadFile(t, "docs/changing.md"), "\n## In the whole project")
	recipes := strings.Split(page, "\n## ")[1:]
	if len(recipes) != len(tryouts) {
		t.Errorf("the page has %d recipes, and %d are tried", len(recipes), len(tryouts))
	}
	for _, recipe := range recipes {
		name, _, _ := strings.Cut(recipe, "\n")
		t.Run(name, func(t *testing.T) {
			try := tryouts[name]
			folder := handInFolder(t)
			applyRecipe(t, recipe, folder)
			further := map[string]func(*testing.T, string){"Show the number of moves": printsAsCDoes, "Give three lives": keepsLostLives}[name]
			if further == nil {
				testkit.Slow(t)
			}
			lastScreenShows(t, try.shows, listingOnTheSampleBoard(t, folder), try.first+try.typed+"\n")
			if try.undone == "" {
				return
			}
			program := wholeProgramWith(t, folder)
			game := filepath.Join(t.TempDir(), "game")
			start := []string{"--record", game, "--board", sampleBoard}
			if strings.Contains(name, "smaller") {
				start = start[:2]
			}
			lastScreenShows(t, try.shows, program, try.first+try.typed+"\n", start...)
			lastScreenShows(t, try.shows, program, try.first, "resume", game)
			lastScreenShows(t, "\nMove ", program, "", "replay", game)
			lastScreenShows(t, try.undone, program, try.first+"undo\n", "resume", game)
			if further != nil {
				further(t, program)
			}
		})
	}
}

func TestAChangeToTheDrawingShowsWhereThereIsColour(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	folder := handInFolder(t)
	applyRecipe(t, "```diff\n--- display.go\n-\tprintLine(\"   \" + letters)\n+\tprintLine(\">> \" + letters)", folder)
	lastScreenShows(t, ">> A B C", wholeProgramWith(t, folder), "m a1\n", "--color", "always")
}

func runChanged(t *testing.T, program, typed string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Stdin = strings.NewReader(typed)
	cmd.Env = append(os.Environ(), "BOMBS_HOME="+t.TempDir())
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return string(out)
}

func lastScreenShows(t *testing.T, want, program, typed string, args ...string) {
	t.Helper()
	out := runChanged(t, program, typed, args...)
	if last := out[strings.LastIndex(out, "Bombs Game"):]; !strings.Contains(last, want) {
		t.Errorf("%v and %q should show %q, but show:\n%s", args, typed, want, last)
	}
}

func printsAsCDoes(t *testing.T, program string) {
	d := &desk{t: t, home: t.TempDir(), cols: 80, rows: 24}
	d.run(program, "--seed", "1").send("m a1\r", "--+-------------------\n\nMoves: 1\n"+ready)
	d.run(program, "--level", "beginner").send("m a1\r", "--+-----------------\nMoves: 1\n"+ready)
	lastScreenShows(t, "Moves: 1\n"+optionPrompt, program, "m a1\n", "--rules", "modern")
	if out := runChanged(t, program, "m a1\n", "--json"); strings.Count(out, "\n") != 2 || strings.Contains(out, "Moves") {
		t.Errorf("a bot was sent %s", out)
	}
}

func keepsLostLives(t *testing.T, program string) {
	game := filepath.Join(t.TempDir(), "game")
	lastScreenShows(t, "C2 is a bomb. Lives left: 2.", program, "r c2\nm a1\nundo\nr d6\nundo\nundo\nr c2\n", "--board", sampleBoard, "--record", game)
	lastScreenShows(t, "D6 is a bomb. Lives left: 1.", program, "m a1\nundo\nr d6\n", "resume", game)
	lastScreenShows(t, "D6 is a bomb. Lives left: 1.", program, "", "replay", game)
	lastScreenShows(t, "BOOM!", program, "r h3\n", "resume", game)
}
