package main

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/boardfile"
	"bombs/internal/testkit"
)

func gridOf(rules board.Rules, layout *board.Layout) *Grid {
	grid := newGrid(board.Kind{Rules: rules, Size: layout.Size, Bombs: layout.Count(), First: board.FirstAny})
	grid.lay(layout)
	return grid
}

func shownRows(g *Grid) string {
	var rows []string
	for _, row := range g.shown {
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}

func drawRules(t *rapid.T) board.Rules { return rapid.SampledFrom(board.AllRules).Draw(t, "rules") }

func drawStep(t *rapid.T, size board.Size) board.Step {
	step := board.Step{Action: board.Action(rapid.IntRange(0, len(board.ActionNames)-1).Draw(t, "action")), Area: board.Single(testkit.Square(t, size))}
	if rapid.Bool().Draw(t, "rectangle") {
		step.Area = board.Span(step.Area.From, testkit.Square(t, size))
	}
	return step
}

// The assignment's winning screen has other digits at these squares. These are the true ones.
func TestTheWorkedExample(t *testing.T) {
	layout, _, err := boardfile.OpenBoard(sampleBoard, nil)
	if err != nil {
		t.Fatal(err)
	}
	grid := gridOf(board.Classic, layout)
	for name, want := range map[string]board.Cell{"E5": '3', "E7": '3', "G7": '4', "A1": '0'} {
		s, _ := layout.Size.ParseSquare(name)
		if grid.Play(board.Reveal, s); grid.at(s) != want {
			t.Errorf("%s shows %c, want %c", name, grid.at(s), want)
		}
	}
}

func TestAClassicRevealShowsOneTrueCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 10)
		grid, s := gridOf(board.Classic, layout), testkit.Square(t, layout.Size)
		grid.Play(board.Reveal, s)
		for other := range layout.Size.Whole().Squares() {
			want := board.Hidden
			if layout.Has(s) && layout.Has(other) {
				want = board.Bomb
			} else if other == s {
				want = board.Zero + board.Cell(testkit.Number(layout, s))
			}
			if grid.at(other) != want {
				t.Fatalf("after revealing %s, %s shows %c, want %c", s, other, grid.at(other), want)
			}
		}
	})
}

func TestCountsDoNotWrapRoundAnEdge(t *testing.T) {
	grid := gridOf(board.Classic, boardfile.FromRows([]string{"...*", "...*", "....", "****"}))
	grid.apply(board.Step{Action: board.Reveal, Area: board.Span(board.Square{}, board.Square{Row: 1, Col: 1})}, nil)
	if got := shownRows(grid); got != "00../00../..../...." {
		t.Errorf("got %s", got)
	}
}

// statusByTheBook words the rules as the assignment does, and looks at every square.
func statusByTheBook(g *Grid, layout *board.Layout) board.Status {
	status := board.Won
	for s := range layout.Size.Whole().Squares() {
		switch cell := g.at(s); {
		case cell == board.Bomb:
			return board.Lost
		case cell == board.Hidden && !g.modern(), !cell.Revealed() && !layout.Has(s):
			status = board.Playing
		}
	}
	return status
}

func TestAnyMovesKeepTheWinRuleAndTheCounts(t *testing.T) {
	wins := 0
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 4)
		grid := gridOf(drawRules(t), layout)
		for range 30 {
			before, step := shownRows(grid), drawStep(t, layout.Size)
			changed := grid.apply(step, nil)
			after := shownRows(grid)
			if changed != (before != after) || grid.Status() != statusByTheBook(grid, layout) {
				t.Fatalf("%v took %s to %s: changed %t, status %s", step, before, after, changed, grid.Status())
			}
			if !grid.exploded && grid.marks != strings.Count(after, "X") {
				t.Fatalf("%d marks counted on %s", grid.marks, after)
			}
			for i := range before {
				if board.Cell(before[i]).Revealed() && after[i] != before[i] {
					t.Fatalf("%v changed a number: %s to %s", step, before, after)
				}
			}
		}
		if grid.Status() == board.Won && !grid.modern() {
			wins++
		}
	})
	if wins == 0 {
		t.Error("no classic game was won, so the win rule was not tried")
	}
}

func TestACascadeOpensJustWhatTheZerosReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 9)
		grid, start, marked := gridOf(board.Modern, layout), testkit.Square(t, layout.Size), testkit.Square(t, layout.Size)
		if layout.Has(start) || start == marked {
			return
		}
		grid.Play(board.Mark, marked)
		grid.Play(board.Reveal, start)
		want := map[board.Square]bool{start: true}
		for range layout.Size.Squares() {
			for s := range want {
				for n := range layout.Size.Neighbours(s) {
					if n != marked && testkit.Number(layout, s) == 0 {
						want[n] = true
					}
				}
			}
		}
		for s := range layout.Size.Whole().Squares() {
			if grid.at(s).Revealed() != want[s] {
				t.Fatalf("%s is wrong in %s", s, shownRows(grid))
			}
		}
	})
}

func TestTheLargestCascadeNeedsNoStack(t *testing.T) {
	grid := gridOf(board.Modern, board.NewLayout(board.Size{Cols: board.MaxSide, Rows: board.MaxSide}))
	if grid.Play(board.Reveal, board.Square{}); grid.Status() != board.Won {
		t.Errorf("only %d squares opened", grid.revealed)
	}
}

func TestThreeBVIsTheFewestRevealsThatClearTheBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 9)
		grid, reveals := gridOf(board.Modern, layout), 0
		for _, zerosOnly := range []bool{true, false} {
			for s := range layout.Size.Whole().Squares() {
				if !layout.Has(s) && grid.at(s) == board.Hidden && (!zerosOnly || testkit.Number(layout, s) == 0) {
					grid.Play(board.Reveal, s)
					reveals++
				}
			}
		}
		if layout.ThreeBV() != reveals {
			t.Fatalf("3BV is %d, but it took %d reveals", layout.ThreeBV(), reveals)
		}
	})
}
