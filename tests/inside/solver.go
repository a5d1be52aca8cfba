package inside

// These tests put the solver to work on the real rules.

import (
	"flag"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/files/boardfile"
	"bombs/internal/solver/coach"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/solve"
	"bombs/internal/testkit"
	"bombs/internal/variant"
)

var soundGames = flag.Int("games", 1500, "how many games ProofsAreNeverWrong plays")

var (
	expert   = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 30, Rows: 16}, Bombs: 99, First: board.FirstSafe}
	beginner = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 9, Rows: 9}, Bombs: 16, First: board.FirstSafe}
)

// opened is a dealt game after the solver's first reveal.
func (z Suite) opened(kind board.Kind, seed uint64) (*variant.Field, *board.Layout) {
	opening := guess.Opening(kind.Size, kind.First)
	layout, _ := z.deal(kind, seed, opening)
	field := z.laid(kind, layout)
	field.Play(board.Reveal, opening)
	return field, layout
}

func (z Suite) TestProofsAreNeverWrong(t *testing.T) {
	t.Parallel()
	kinds := []board.Kind{expert, beginner, z.lent.Kind(), expert}
	var tally solve.Tally
	for seed := range *soundGames {
		field, layout := z.opened(kinds[seed%len(kinds)], uint64(seed))
		solver := solve.For(field.Position())
		for guesser := guess.New(solver); field.Status() == board.Playing; {
			solver.PlayCertain(field, &tally)
			solver.MarkBombs(field)
			for s := range layout.Size.Whole().Squares() {
				if field.Status() == board.Lost || field.At(s) == board.Marked && !layout.Has(s) {
					t.Fatalf("seed %d: a proof was wrong in %s", seed, shownRows(field))
				}
			}
			if field.Status() == board.Playing {
				if !tally.Exact {
					t.Fatalf("seed %d: ordinary play gave estimates in %s", seed, shownRows(field))
				}
				solver.Reveal(field, field.Position(), guesser.Choose(&tally).Spot)
			}
		}
	}
}

var claim = regexp.MustCompile(`(?:so|:) ((?:[A-Z]+\d+(?:, | and )?)+) (?:is|are) (safe|a bomb|bombs)`)

// followHints plays a game by its hints, with now and then a mark put anywhere. It checks what
// each hint claims, and that marks change nothing but whether a move is still to be made.
func (z Suite) followHints(t *testing.T, field *variant.Field, layout *board.Layout, random *rand.Rand) (texts []string) {
	for field.Status() == board.Playing {
		if random.IntN(10) == 0 {
			field.Play(board.Mark, layout.Size.Square(random.IntN(layout.Size.Squares())))
		}
		if field.Status() != board.Playing {
			break
		}
		hint := coach.Advise(field.Position())
		for _, match := range claim.FindAllStringSubmatch(hint.Reason, -1) {
			areas, _ := z.lent.ReadSquare.Areas(strings.ReplaceAll(match[1], " and ", " "), layout.Size)
			for _, area := range areas {
				if layout.Has(area.From) == (match[2] == "safe") {
					t.Fatalf("%s is wrong about %s", hint.Reason, area)
				}
			}
		}
		if odds, _ := coach.Odds(field.Position()); odds.At(hint.Square) != hint.Risk {
			t.Fatalf("%+v has the wrong risk in %s", hint, shownRows(field))
		}
		if !field.Apply(board.Step{Action: hint.Action, Area: board.Single(hint.Square)}, nil) || field.Status() == board.Lost && hint.Risk == 0 {
			t.Fatalf("%+v cannot be followed in %s", hint, shownRows(field))
		}
		texts = append(texts, hint.Text())
	}
	return texts
}

func (z Suite) TestHintsAreTrueAndCanBeFollowed(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	classic := beginner
	noGuess := expert
	classic.Rules = board.Classic
	noGuess.First = board.FirstOpen
	noGuess.NoGuess = true
	var texts []string
	for seed := range uint64(240) {
		kind := []board.Kind{beginner, classic, beginner}[seed%3]
		if seed%40 == 0 {
			kind = []board.Kind{noGuess, expert, expert}[seed%3]
		}
		field, layout := z.opened(kind, seed)
		texts = append(texts, z.followHints(t, field, layout, random)...)
		if kind.NoGuess && field.Status() == board.Lost {
			t.Errorf("seed %d: a no-guess game was lost", seed)
		}
	}
	for _, want := range []string{
		"shows 0, so", "and already touches the bombs at", "and touches only two hidden squares", "so both are bombs", "so all are bombs",
		". That gives it all its bombs, so", ", so it needs one bomb elsewhere", " still needs one among ", "That gives", " all its bombs, so",
		", apart from the safe ", " is wrong. Type U",
		"No move is certain. The best guess is", "The best play from here wins",
		"is safer, at", "is likelier to lead to safe moves, or to head off a coin toss",
		"trying every way to finish shows that no square wins more often than",
	} {
		if !strings.Contains(strings.Join(texts, "\n"), want) {
			t.Errorf("no hint said %q", want)
		}
	}
}

// Help that looked at the bombs would differ between some two of these games.
func (z Suite) TestLayoutsThatLookTheSameGetTheSameHelp(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "board")
	answers := map[string]bool{}
	layouts := testkit.Layouts(testkit.Position(4, "1...", "....", "..2.", "...."))
	for _, layout := range layouts {
		testkit.WriteFile(t, path, string(boardfile.Text(layout)))
		stdout, _, _ := z.call("r a1 c3\nhint\nodds\nauto\n", "--board", path, "--json")
		answers[stdout] = strings.Contains(stdout, `"hint":`)
	}
	if len(layouts) < 100 || !slices.Equal(slices.Collect(maps.Values(answers)), []bool{true}) {
		t.Errorf("%d layouts gave %v", len(layouts), answers)
	}
}
