package guess

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// An oracle finds how many layouts the best play wins, by trying every square in every position.
type oracle map[string]int

func (o oracle) wins(layouts []*board.Layout) int {
	key := fmt.Sprintf("%p", layouts[0])
	for _, layout := range layouts[1:] {
		key += fmt.Sprintf("%p", layout)
	}
	if o[key] == 0 {
		best := 1
		for s := range layouts[0].Size.Whole().Squares() {
			best = max(best, o.winsAfter(layouts, s, 0))
		}
		o[key] = best
	}
	return o[key]
}

// winsAfter gives the fallback for a square that changes nothing.
func (o oracle) winsAfter(layouts []*board.Layout, s board.Square, fallback int) (wins int) {
	var byNumber [board.MaxNumber + 1][]*board.Layout
	for _, layout := range layouts {
		n := testkit.Number(layout, s)
		if !layout.Has(s) {
			byNumber[n] = append(byNumber[n], layout)
		}
	}
	for _, group := range byNumber {
		if len(group) == len(layouts) {
			return fallback
		} else if group != nil {
			wins += o.wins(group)
		}
	}
	return wins
}

// choose gives the guess for a position, unless some square is safe or none is in doubt.
func choose(position board.Position) (choice Choice, square board.Square, ok bool) {
	solver := solve.For(position)
	tally := new(solve.Tally)
	for solver.Count(tally, solve.Full); solver.SettleProven(tally); {
		solver.Count(tally, solve.Full)
	}
	for range solver.Where(logic.Safe) {
		return choice, square, false
	}
	if solver.Unknown == 0 {
		return choice, square, false
	}
	choice = New(solver).Choose(tally)
	return choice, solver.Square(choice.Spot), true
}

func TestTheEndgameEqualsTheOptimum(t *testing.T) {
	drawn, searched := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		drawn++
		layout := board.NewLayout(board.Size{Cols: rapid.IntRange(2, 4).Draw(t, "cols"), Rows: rapid.IntRange(1, 3).Draw(t, "rows")})
		for range rapid.IntRange(1, 4).Draw(t, "drops") {
			s := testkit.Square(t, layout.Size)
			layout.Bombs[s.Row][s.Col] = true
		}
		a := testkit.Square(t, layout.Size)
		b := testkit.Square(t, layout.Size)
		position := testkit.View(layout, func(s board.Square) bool { return s == a || s == b })
		choice, square, ok := choose(position)
		if !ok {
			return
		}
		layouts := testkit.Layouts(position)
		o := oracle{}
		best := o.wins(layouts)
		if got := o.winsAfter(layouts, square, -1); got != best {
			t.Fatalf("in %s, %s wins %d layouts, but the best wins %d", position.Cells, square, got, best)
		}
		if choice.Motive == Endgame {
			searched++
			if math.Abs(choice.Wins*float64(len(layouts))-float64(best)) > 1e-6 {
				t.Fatalf("in %s, it expects %v of %d layouts, but the best wins %d", position.Cells, choice.Wins, len(layouts), best)
			}
		}
	})
	if searched < drawn/6 {
		t.Errorf("only %d positions were searched", searched)
	}
}
