package deal_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/deal"
	"bombs/internal/files/boardfile"
	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var assignment = board.Kind{Rules: board.Classic, Size: board.Size{Cols: 10, Rows: 10}, Bombs: 10, First: board.FirstAny}

func kindOf(cols, rows, bombs int, first board.First, noGuess bool) board.Kind {
	return board.Kind{Size: board.Size{Cols: cols, Rows: rows}, Bombs: bombs, First: first, NoGuess: noGuess}
}

func TestEveryAllowedCountKeepsThePromise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kind := board.Kind{Size: testkit.Size(t, 8), First: rapid.SampledFrom(board.AllFirsts).Draw(t, "first")}
		kind.Bombs = kind.MaxBombs() - rapid.IntRange(0, kind.MaxBombs()).Draw(t, "spare")
		first := testkit.Square(t, kind.Size)
		layout, err := testkit.Dealer.Deal(kind, rapid.Uint64().Draw(t, "seed"), first)
		if err != nil || layout.Count() != kind.Bombs {
			t.Fatalf("got %d bombs and %v, want %d", layout.Count(), err, kind.Bombs)
		}
		for s := range kind.Size.Around(first).Squares() {
			if layout.Has(s) && (kind.First == board.FirstOpen || kind.First == board.FirstSafe && s == first) {
				t.Fatalf("bomb at %s", s)
			}
		}
	})
}

// checkEven applies a chi-squared test that a fair dealer would fail about once in a million times.
func checkEven[K comparable](t *testing.T, counts map[K]int, kinds int) {
	t.Helper()
	total, chi := 0, 0.0
	for _, n := range counts {
		total += n
	}
	expected := float64(total) / float64(kinds)
	for _, n := range counts {
		chi += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	if limit := float64(kinds-1) + 6*math.Sqrt(2*float64(kinds-1)); len(counts) != kinds || chi > limit {
		t.Errorf("%d outcomes with chi-squared %.0f; want %d and at most %.0f", len(counts), chi, kinds, limit)
	}
}

func TestLayoutsAreUniformOverThoseThatFirstAllows(t *testing.T) {
	// Three bombs on 12, 11 or 6 allowed squares.
	for first, layouts := range map[board.First]int{board.FirstAny: 220, board.FirstSafe: 165, board.FirstOpen: 20} {
		counts := map[string]int{}
		for seed := range uint64(100 * layouts) {
			layout, _ := testkit.Dealer.Deal(kindOf(4, 3, 3, first, false), seed, board.Square{Col: 1})
			counts[string(boardfile.MBF(layout))]++
		}
		checkEven(t, counts, layouts)
	}
}

func TestTheAssignmentsBombsFallEvenly(t *testing.T) {
	counts := map[board.Square]int{}
	for seed := range uint64(10_000) {
		layout, _ := testkit.Dealer.Deal(assignment, seed, board.Square{})
		for s := range layout.Size.Whole().Squares() {
			if layout.Has(s) {
				counts[s]++
			}
		}
	}
	checkEven(t, counts, 100)
}

func TestNoGuessBoardsCanBeFinished(t *testing.T) {
	for _, c := range []struct{ cols, rows, bombs, boards int }{
		{9, 9, 10, 100}, {30, 16, 99, 40}, {30, 16, 170, 15}, {30, 16, 200, 15}, {30, 16, 260, 3}, {16, 30, 99, 5},
		{100, 100, 3500, 1}, {100, 100, 7000, 1}, {50, 50, 1750, 1}, {9, 9, 72, 3}, {4, 4, 7, 10}, {1, 9, 2, 10}, {20, 2, 8, 10},
	} {
		if c.bombs == 7000 && !testkit.IsSlowRun() {
			continue
		}
		kind := kindOf(c.cols, c.rows, c.bombs, board.FirstOpen, true)
		for seed := range c.boards {
			first := kind.Size.Square((kind.Size.Index(kind.Size.Centre()) + seed*7) % kind.Size.Squares())
			layout, err := testkit.Dealer.Deal(kind, uint64(seed), first)
			if err != nil {
				t.Fatalf("%v seed %d: %v", kind, seed, err)
			}
			opening := checker{bombs: layout.Bombs}.clueAt(cell{first.Row, first.Col})
			if layout.Count() != c.bombs || opening.bombs != 0 || !finishable(layout.Bombs, first.Row, first.Col) {
				t.Fatalf("%v seed %d from %s is not a no-guess board:\n%s", kind, seed, first, boardfile.Text(layout))
			}
		}
	}
}

func TestBoardsThatTrapTheRepairsAreStillDealt(t *testing.T) {
	for seed, bombs := range map[uint64]int{18980: 99, 3023: 170} {
		kind := kindOf(30, 16, bombs, board.FirstOpen, true)
		first := kind.Size.Centre()
		if layout, err := testkit.Dealer.Deal(kind, seed, first); err != nil || layout.Count() != bombs || !finishable(layout.Bombs, first.Row, first.Col) {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestTheCheckerRefusesACoinToss(t *testing.T) {
	if finishable(board.LayoutOf([]string{"...*", "...."}).Bombs, 0, 0) {
		t.Error("a board that ends in a 50/50 passed")
	}
}

func TestDealingGivesUpWhenThereIsNoSuchBoard(t *testing.T) {
	// On two rows, a single bomb always has a twin above or below it.
	reports := 0
	dealer := deal.Dealer{PlaceBombs: testkit.PlaceBombs, Progress: func(float64, string) { reports++ }}
	_, err := dealer.Deal(kindOf(4, 2, 1, board.FirstOpen, true), 1, board.Square{})
	if err == nil || reports == 0 {
		t.Errorf("got %v after %d progress reports", err, reports)
	}
}

func BenchmarkNoGuess(b *testing.B) {
	for _, c := range [][3]int{{30, 16, 99}, {30, 16, 170}, {30, 16, 200}, {100, 100, 2000}, {100, 100, 3500}, {1000, 1000, 200_000}} {
		kind := kindOf(c[0], c[1], c[2], board.FirstOpen, true)
		b.Run(fmt.Sprintf("%s-%d", kind.Size, kind.Bombs), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := testkit.Dealer.Deal(kind, seed, kind.Size.Centre()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestTheLargestCrowdedBoardIsDealt(t *testing.T) {
	t.Parallel()
	if _, err := testkit.Dealer.Deal(kindOf(1000, 1000, 990_000, board.FirstOpen, true), 1, board.Square{}); err != nil {
		t.Error(err)
	}
}
