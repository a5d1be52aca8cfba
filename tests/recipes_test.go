//go:build unix

package tests

// These tests make each change in docs/changing.md to a copy of the student's folder, and play the result.

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bombs/internal/screen"
	"bombs/tests/testkit"
)

// A tryout is some lines to type, and what the last screen must show after them.
type tryout struct {
	typed, shows string
	onAnyBoard   bool // and not on the sample board
}

var tryouts = map[string]tryout{
	"A smaller grid with more bombs": {"m h8", " 8|              X\n--+", true},
	"Show marks as F":                {"m a1", " 1|F\n", false},
	"Allow at most ten marks":        {"m a1\nm b1\nm c1\nm d1\nm e1\nm f1\nm g1\nm h1\nm i1\nm j1\nm a2", " 1|X X X X X X X X X X\n 2|\n", false},
	"Let a mark protect its square":  {"m c2\nr c2\nr a1", " 1|0\n 2|    X\n", false},
	"Show the number of moves":       {"m a1\nr e5", "\nMoves: 2\n" + optionPrompt, false},
	"Give three lives":               {"r c2\nr d6", "D6 is a bomb. Lives left: 1.", false},
	"Ask the player's name":          {"Player One\nm a1", "\nGood luck, Player One\n" + optionPrompt, false},
	"Add an option":                  {"d a1\nd c2", " 1|0\n 2|    X\n", false},
	"Open the squares round a 0":     {"r a1", " 7|1 1 1\n", false},
	"Play again":                     {"r d6\ny\nm a1", " 1|X\n 2|\n", false},
	"Ask how many bombs":             {"many\n100\n7", "There are 7 bombs to find.", true},
	"Add a ? mark":                   {"q a1\nq b1\nq c1\nq b1\nm c1\nq c1", " 1|?   X\n", false},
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

func TestEveryRecipeWorks(t *testing.T) {
	t.Parallel()
	recipes := strings.Split(testkit.ReadFile(t, "docs/changing.md"), "\n## ")[1:]
	if len(recipes) != len(tryouts) {
		t.Errorf("the page has %d recipes, and %d are tried", len(recipes), len(tryouts))
	}
	folder := handInFolder(t)
	for _, recipe := range recipes {
		name, _, _ := strings.Cut(recipe, "\n")
		t.Run(name, func(t *testing.T) {
			for _, file := range listing {
				testkit.WriteFile(t, filepath.Join(folder, file), testkit.ReadFile(t, file))
			}
			applyRecipe(t, recipe, folder)
			testkit.Slow(t)
			try := tryouts[name]
			args := []string{"--board", sampleBoard}
			if try.onAnyBoard {
				args = nil
			}
			lastScreenShows(t, try.shows, buildListing(t, folder), try.typed+"\n", args...)
		})
	}
}

func TestAFunctionOfTheListingCanCallAnyOther(t *testing.T) {
	t.Parallel()
	folder := handInFolder(t)
	applyRecipe(t, "```diff\n--- main.go\n \t\treturn instructions\n+\tcase \"n\":\n+\t\tui.start()\n+\t\tui.quit(0)\n"+
		"--- main.go\n-\t\treturn problem\n+\t\treturn move(grid, action, \"\")", folder)
	lastScreenShows(t, " 1|  X\n", buildListing(t, folder), "m a1\nn\nm k1\nb1\n")
}

func TestAChangeToTheDrawingShowsInTheWholeProgramInColour(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	changed := filepath.Join(t.TempDir(), "display.go")
	wider := strings.NewReplacer(`Cols], " ")`, `Cols], " | ")`, `[col], ' ')`, `[col], ' ', '|', ' ')`, `"Bombs Game"`, `"Bombs Game 2"`)
	testkit.WriteFile(t, changed, wider.Replace(testkit.ReadFile(t, "display.go")))
	overlay := testkit.WriteFile(t, changed+".json", fmt.Sprintf(`{"Replace": {"display.go": %q}}`, changed))
	program := filepath.Join(t.TempDir(), "changed")
	if out, err := exec.Command("go", "build", "-overlay", overlay, "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	markInColour := screen.Palette{Colour: true}.Paint(screen.Mark, "X")
	for _, want := range []string{"Bombs Game 2\n", " 1|  | " + markInColour + " |"} {
		lastScreenShows(t, want, program, "m b1\nm a2\n", "--color", "always")
	}
}

func lastScreenShows(t *testing.T, want, program, typed string, args ...string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Stdin = strings.NewReader(typed)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	if last := string(out[bytes.LastIndex(out, []byte("Bombs Game")):]); !strings.Contains(last, want) {
		t.Errorf("%v and %q should show %q, but show:\n%s", args, typed, want, last)
	}
}
