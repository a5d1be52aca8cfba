package main

// These tests put the solver to work on the real rules.

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/coach"
	"bombs/internal/deal"
	"bombs/internal/guess"
	"bombs/internal/solve"
	"bombs/internal/testkit"
)

var soundGames = flag.Int("games", 1500, "how many games TestProofsAreNeverWrong plays")

var (
	expert   = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 30, Rows: 16}, Bombs: 99, First: board.FirstSafe}
	beginner = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 9, Rows: 9}, Bombs: 16, First: board.FirstSafe}
)

// opened is a dealt game after the solver's first reveal.
func opened(kind board.Kind, seed uint64) (*Grid, *board.Layout) {
	opening := guess.Opening(kind.Size, kind.First)
	layout, _ := deal.Board(kind, seed, opening, func(float64) {})
	grid := newGrid(kind)
	grid.lay(layout)
	grid.Play(board.Reveal, opening)
	return grid, layout
}

func TestProofsAreNeverWrong(t *testing.T) {
	t.Parallel()
	kinds := []board.Kind{expert, beginner, board.Assignment, expert}
	var tally solve.Tally
	for seed := range *soundGames {
		grid, layout := opened(kinds[seed%len(kinds)], uint64(seed))
		solver := solve.For(grid.Position())
		for guesser := guess.New(solver); grid.Status() == board.Playing; {
			solver.PlayCertain(grid, &tally)
			solver.MarkBombs(grid)
			for s := range layout.Size.Whole().Squares() {
				if grid.exploded || grid.at(s) == board.Marked && !layout.Has(s) {
					t.Fatalf("seed %d: a proof was wrong in %s", seed, shownRows(grid))
				}
			}
			if grid.Status() == board.Playing {
				if !tally.Exact {
					t.Fatalf("seed %d: ordinary play gave estimates in %s", seed, shownRows(grid))
				}
				solver.Reveal(grid, grid.Position(), guesser.Choose(&tally).Spot)
			}
		}
	}
}

var claim = regexp.MustCompile(`(?:so|:) ((?:[A-Z]+\d+(?:, | and )?)+) (?:is|are) (safe|a bomb|bombs)`)

// followHints plays a game by its hints, with now and then a mark put anywhere. It checks what
// each hint claims, and that marks change nothing but whether a move is still to be made.
func followHints(t *testing.T, grid *Grid, layout *board.Layout, random *rand.Rand) (texts []string) {
	for grid.Status() == board.Playing {
		if random.IntN(10) == 0 {
			grid.Play(board.Mark, layout.Size.Square(random.IntN(layout.Size.Squares())))
		}
		if grid.Status() != board.Playing {
			break
		}
		hint := coach.Advise(grid.Position())
		for _, match := range claim.FindAllStringSubmatch(hint.Reason, -1) {
			areas, _ := layout.Size.ParseAreas(strings.ReplaceAll(match[1], " and ", " "))
			for _, area := range areas {
				if layout.Has(area.From) == (match[2] == "safe") {
					t.Fatalf("%s is wrong about %s", hint.Reason, area)
				}
			}
		}
		if odds, _ := coach.Odds(grid.Position()); odds.At(hint.Square) != hint.Risk {
			t.Fatalf("%+v has the wrong risk in %s", hint, shownRows(grid))
		}
		if !grid.apply(board.Step{Action: hint.Action, Area: board.Single(hint.Square)}, nil) || grid.exploded && hint.Risk == 0 {
			t.Fatalf("%+v cannot be followed in %s", hint, shownRows(grid))
		}
		texts = append(texts, hint.Text())
	}
	return texts
}

func TestHintsAreTrueAndCanBeFollowed(t *testing.T) {
	t.Parallel()
	random, classic, noGuess := rand.New(rand.NewPCG(1, 1)), beginner, expert
	classic.Rules, noGuess.First, noGuess.NoGuess = board.Classic, board.FirstOpen, true
	var texts []string
	for seed := range uint64(240) {
		kind := []board.Kind{beginner, classic, beginner}[seed%3]
		if seed%40 == 0 {
			kind = []board.Kind{noGuess, expert, expert}[seed%3]
		}
		grid, layout := opened(kind, seed)
		if texts = append(texts, followHints(t, grid, layout, random)...); kind.NoGuess && grid.exploded {
			t.Errorf("seed %d: a no-guess game was lost", seed)
		}
	}
	for _, want := range []string{
		"shows 0, so", "and already touches the bombs at", "and touches only two hidden squares", "so both are bombs", "so all are bombs",
		"; it touches those squares too and needs no more, so", ", so it needs one bomb elsewhere", "The rest of what", "needs is then all that", "can take, so",
		", apart from the safe ", " is wrong. Type U", ", no way of placing their bombs would fit them all, so",
		"Count the bombs: the board has", ", and single numbers and pairs pin down", "That is all of them, so", "The other numbers need all of the", " left, so none is away from them",
		"In every way to fit the numbers with exactly the", "No move is certain. The best guess is", "The best play from here wins",
		"is safer, at", "is likelier to lead to safe moves, or to head off a coin toss",
		"trying every way to finish shows that no square wins more often than",
	} {
		if !strings.Contains(strings.Join(texts, "\n"), want) {
			t.Errorf("no hint said %q", want)
		}
	}
}

func TestLayoutsThatLookTheSameGetTheSameHint(t *testing.T) {
	position := testkit.Position(4, "1...", "....", "..2.", "....")
	var first coach.Hint
	for i, layout := range testkit.Layouts(position) {
		grid := gridOf(board.Classic, layout)
		grid.Play(board.Reveal, board.Square{})
		grid.Play(board.Reveal, board.Square{Row: 2, Col: 2})
		if hint := coach.Advise(grid.Position()); i == 0 {
			first = hint
		} else if !reflect.DeepEqual(hint, first) {
			t.Fatalf("got %+v and %+v", first, hint)
		}
	}
}

func TestAutoplayDoesNotDependOnJobs(t *testing.T) {
	t.Parallel()
	won := map[string]bool{}
	for _, jobs := range []int{1, 2, 7} {
		stdout, _, _ := call("", "autoplay", "--level", "expert", "--games", "200", "--seed", "1", "--jobs", fmt.Sprint(jobs))
		won[strings.Split(stdout, "\n")[1]] = true
	}
	if len(won) != 1 {
		t.Errorf("got %v", won)
	}
}
