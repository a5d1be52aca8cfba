package variant_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/variant"
	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestAClassicRevealShowsOneTrueCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 10)
		field := testkit.Field(board.Classic, layout)
		s := testkit.Square(t, layout.Size)
		field.Play(board.Reveal, s)
		for other := range layout.Size.Whole().Squares() {
			want := board.Hidden
			if layout.Has(s) && layout.Has(other) {
				want = board.Bomb
			} else if other == s {
				want = board.Zero + board.Cell(testkit.Number(layout, s))
			}
			if field.At(other) != want {
				t.Fatalf("after revealing %s, %s shows %c, want %c", s, other, field.At(other), want)
			}
		}
	})
}

func TestCountsDoNotWrapRoundAnEdge(t *testing.T) {
	field := testkit.Field(board.Classic, board.LayoutOf([]string{"...*", "...*", "....", "****"}))
	field.Apply(board.Step{Action: board.Reveal, Area: board.Span(board.Square{}, board.Square{Row: 1, Col: 1})}, nil)
	if got := testkit.Rows(field); got != "00../00../..../...." {
		t.Errorf("got %s", got)
	}
}

// statusByTheBook words the rules as the assignment does, and looks at every square.
func statusByTheBook(g *variant.Field, layout *board.Layout) board.Status {
	status := board.Won
	for s := range layout.Size.Whole().Squares() {
		cell := g.At(s)
		switch {
		case cell == board.Bomb:
			return board.Lost
		case cell == board.Hidden && !g.Modern(), !cell.Revealed() && !layout.Has(s):
			status = board.Playing
		}
	}
	return status
}

func TestAnyMovesKeepTheWinRuleAndTheCounts(t *testing.T) {
	wins := 0
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 3)
		field := testkit.Field(testkit.Rules(t), layout)
		for range 30 {
			before := testkit.Rows(field)
			step := testkit.Step(t, layout.Size)
			changed := field.Apply(step, nil)
			after := testkit.Rows(field)
			if changed != (before != after) || field.Status() != statusByTheBook(field, layout) {
				t.Fatalf("%v took %s to %s: changed %t, status %s", step, before, after, changed, field.Status())
			}
			if field.Status() != board.Lost && field.Marks() != strings.Count(after, "X") {
				t.Fatalf("%d marks counted on %s", field.Marks(), after)
			}
			for i := range before {
				if board.Cell(before[i]).Revealed() && after[i] != before[i] {
					t.Fatalf("%v changed a number: %s to %s", step, before, after)
				}
			}
		}
		if field.Status() == board.Won && !field.Modern() {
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
		field := testkit.Field(board.Modern, layout)
		start := testkit.Square(t, layout.Size)
		marked := testkit.Square(t, layout.Size)
		if layout.Has(start) || start == marked {
			return
		}
		field.Play(board.Mark, marked)
		field.Play(board.Reveal, start)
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
			if field.At(s).Revealed() != want[s] {
				t.Fatalf("%s is wrong in %s", s, testkit.Rows(field))
			}
		}
	})
}

func TestTheLargestCascadeNeedsNoStack(t *testing.T) {
	field := testkit.Field(board.Modern, board.NewLayout(board.Size{Cols: board.MaxSide, Rows: board.MaxSide}))
	field.Play(board.Reveal, board.Square{})
	if field.Status() != board.Won {
		t.Error("some squares stayed hidden")
	}
}

func TestThreeBVIsTheFewestRevealsThatClearTheBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 9)
		field := testkit.Field(board.Modern, layout)
		reveals := 0
		for _, zerosOnly := range []bool{true, false} {
			for s := range layout.Size.Whole().Squares() {
				if !layout.Has(s) && field.At(s) == board.Hidden && (!zerosOnly || testkit.Number(layout, s) == 0) {
					field.Play(board.Reveal, s)
					reveals++
				}
			}
		}
		if layout.ThreeBV() != reveals {
			t.Fatalf("3BV is %d, but it took %d reveals", layout.ThreeBV(), reveals)
		}
	})
}

func TestAChordNeedsExactlyItsMarksAndStopsAtABomb(t *testing.T) {
	centre := board.Square{Row: 1, Col: 1}
	for marks, want := range map[string]string{
		"":      ".../.1./...",
		"B1":    "1X1/111/000",
		"A1 B1": "XX./.1./...",
		"C3":    "1*./.1./..X",
	} {
		field := testkit.Field(board.Classic, board.LayoutOf([]string{".*.", "...", "..."}))
		field.Play(board.Reveal, centre)
		areas, _ := testkit.ReadSquare.Areas(marks, field.Kind.Size)
		for _, area := range areas {
			field.Play(board.Mark, area.From)
		}
		field.Play(board.Chord, centre)
		if got := testkit.Rows(field); got != want {
			t.Errorf("with marks on %q, a chord gave %s, want %s", marks, got, want)
		}
	}
}
