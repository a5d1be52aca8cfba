//go:build unix

package tests

// These tests make each change in docs/changing.md to a copy of the four files, and play the result.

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
	undone       string // what it shows once the last line has been taken back
}

var tryouts = map[string]tryout{
	"A smaller grid with more bombs": {"", "m h8", "A B C D E F G H\n", " 8|\n--+"},
	"Show marks as F":                {"", "m a1", " 1|F\n", " 1|\n"},
	"Allow at most ten marks":        {"", "m a1:i1\nm j1 a2", " 1|X X X X X X X X X X\n 2|\n", " 1|X X X X X X X X X\n"},
	"Let a mark protect its square":  {"", "m c2\nr c2 a1", " 1|0\n 2|    X\n", " 1|\n 2|    X\n"},
	"Show the number of moves":       {"", "m a1\nr e5", "\nMoves: 2\n" + optionPrompt, "\nMoves: 1\n" + optionPrompt},
	"Give three lives":               {"", "r c2\nr d6 a1", " 1|0\n", " 1|\n"},
	"Ask the player's name":          {"Player One\n", "m a1", "\nGood luck, Player One\n" + optionPrompt, " 1|\n"},
	"Add an option":                  {"", "d a1\nd c2", " 1|0\n 2|    X\n", " 1|0\n 2|\n"},
	"Open the squares round a 0":     {"", "r a1", " 7|1 1 1\n", " 1|\n"},
}

// withRecipe builds the program with one recipe's changes.
func withRecipe(t *testing.T, recipe string) (program string) {
	folder := t.TempDir()
	copies := map[string]string{}
	_, diff, _ := strings.Cut(recipe, "```diff")
	for _, hunk := range strings.Split(diff, "\n--- ")[1:] {
		name, lines, _ := strings.Cut(hunk+"\n", "\n")
		if copies[name] == "" {
			copies[name] = testkit.WriteFile(t, filepath.Join(folder, name), testkit.ReadFile(t, name))
		}
		before, after := "", ""
		for _, line := range regexp.MustCompile(`(?m)^([-+ ])(.*\n)`).FindAllStringSubmatch(lines, -1) {
			if line[1] != "+" {
				before += line[2]
			}
			if line[1] != "-" {
				after += line[2]
			}
		}
		text := testkit.ReadFile(t, copies[name])
		if strings.Count(text, before) != 1 {
			t.Fatalf("%s does not have just one place for:\n%s", name, before)
		}
		testkit.WriteFile(t, copies[name], strings.Replace(text, before, after, 1))
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": copies})
	program = filepath.Join(folder, "changed")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-overlay", testkit.WriteFile(t, program+".json", string(overlay)), "-o", program, ".")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func TestEveryRecipeWorksWithUndoAndResume(t *testing.T) {
	t.Parallel()
	recipes := strings.Split(testkit.ReadFile(t, "docs/changing.md"), "\n## ")[1:]
	if len(recipes) != len(tryouts) {
		t.Errorf("the page has %d recipes, and %d are tried", len(recipes), len(tryouts))
	}
	for _, recipe := range recipes {
		name, _, _ := strings.Cut(recipe, "\n")
		t.Run(name, func(t *testing.T) {
			further := map[string]func(*testing.T, string){"Show the number of moves": printsAsCDoes, "Give three lives": keepsLostLives}[name]
			if further == nil {
				testkit.Slow(t)
			}
			program := withRecipe(t, recipe)
			try := tryouts[name]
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
