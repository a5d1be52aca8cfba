package solve

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func oddsOf(position board.Position, budget Budget) (board.Odds, *Tally) {
	s := For(position)
	tally := new(Tally)
	s.Count(tally, budget)
	return s.Odds(tally), tally
}

func drawPosition(t *rapid.T) board.Position {
	layout := board.NewLayout(testkit.Size(t, 5))
	for range rapid.IntRange(0, 6).Draw(t, "drops") {
		s := testkit.Square(t, layout.Size)
		layout.Bombs[s.Row][s.Col] = true
	}
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	return testkit.View(layout, func(board.Square) bool { return random.IntN(3) == 0 })
}

func share(layouts []*board.Layout, s board.Square) float64 {
	bombs := 0
	for _, layout := range layouts {
		if layout.Has(s) {
			bombs++
		}
	}
	return float64(bombs) / float64(len(layouts))
}

func same(got, want float64) bool {
	return math.Abs(got-want) < 1e-9 && (got == 0) == (want == 0) && (got == 1) == (want == 1)
}

func TestOddsEqualThoseFromListingEveryLayout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		position := drawPosition(t)
		position.Bombs = max(position.Bombs+rapid.IntRange(-1, 1).Draw(t, "miscount"), 0)
		layouts := testkit.Layouts(position)
		odds, tally := oddsOf(position, Full)
		if tally.Possible != (layouts != nil) || !tally.Exact {
			t.Fatalf("%s has %d layouts, but got %+v", position.Cells, len(layouts), tally)
		}
		if layouts == nil {
			return
		}
		starved, _ := oddsOf(position, Budget(rapid.IntRange(0, 2000).Draw(t, "budget")))
		for s := range position.Size.Whole().Squares() {
			want := share(layouts, s)
			if position.At(s).Revealed() != math.IsNaN(odds.At(s)) {
				t.Fatalf("%s in %s has odds %v", s, position.Cells, odds.At(s))
			} else if guess := starved.At(s); !position.At(s).Revealed() && (!same(odds.At(s), want) || (guess <= 0 || guess >= 1) && guess != want) {
				t.Fatalf("%s in %s: got %v, and %v on a small budget; want %v", s, position.Cells, odds.At(s), guess, want)
			}
		}
	})
}

func TestRecountEqualsListingAfterAReveal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		position := drawPosition(t)
		s := For(position)
		square := testkit.Square(t, position.Size)
		var base, child Tally
		s.Count(&base, Full)
		if s.Sites[s.Spot(square)].State != logic.Unknown {
			return
		}
		for number := range 4 {
			position.Cells[square.Row][square.Col] = board.Zero + board.Cell(number)
			since := s.Now()
			layouts := testkit.Layouts(position)
			s.Show(s.Spot(square), number)
			s.Recount(&child, &base, since, Full)
			if child.Possible != (layouts != nil) || child.Possible && math.Abs(child.LogLayouts-math.Log(float64(len(layouts)))) > 1e-9 {
				t.Fatalf("%s has %d layouts, but got %+v", position.Cells, len(layouts), child)
			}
			s.Rewind(since)
		}
	})
}

func TestBothScalesAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := For(drawPosition(t))
		var plainTally, logTally Tally
		s.Count(&plainTally, Full)
		want := s.Odds(&plainTally)
		logTally.reset(logarithmic)
		s.nextVisit()
		s.addParts(&logTally, s.frontier, Full)
		s.weigh(&logTally, Full)
		s.FindRisks(&logTally)
		got := s.Odds(&logTally)
		for spot := range s.Where(logic.Unknown) {
			if square := s.Square(spot); !same(got.At(square), want.At(square)) {
				t.Fatalf("%s: got %v, want %v", square, got.At(square), want.At(square))
			}
		}
	})
}

// This is the worked example of Drew Roos's minesweepr, whose odds are published.
func TestPublishedOdds(t *testing.T) {
	rows := strings.Fields("001....... 002....... 003....... 002....... 112....... " + strings.Repeat(".......... ", 5))
	odds, _ := oddsOf(testkit.Position(10, rows...), Full)
	if got := odds[5]; !same(got[0], 6.0/77) || !same(got[1], 71.0/77) || got[2] != 0 || !same(odds[9][9], 6.0/77) {
		t.Errorf("got %v", odds)
	}
}

func TestATinyChanceOnAHugeBoardIsNotCalledSafe(t *testing.T) {
	// The two 1s share one bomb, or have one each. The count makes one of those very unlikely.
	hidden := strings.Repeat(".", board.MaxSide)
	rows := append([]string{".1.1." + hidden[5:]}, strings.Fields(strings.Repeat(hidden+" ", board.MaxSide-1))...)
	for _, bombs := range []int{2, 500_000, 999_990} {
		odds, tally := oddsOf(testkit.Position(bombs, rows...), Full)
		shared, own := odds[0][2], odds[0][0]
		if !tally.Exact || !(0 < shared && shared < 1 && 0 < own && own < 1) || math.Abs(2*shared+3*own-1) > 1e-6 {
			t.Errorf("%d bombs: got %v and %v", bombs, shared, own)
		}
	}
	if odds, _ := oddsOf(testkit.Position(1, rows...), Full); odds[999][999] != 0 || odds[0][0] != 0 || !same(odds[0][2], 0.5) {
		t.Errorf("the count alone proves squares safe, but got %v", odds[0][:5])
	}
}

// These positions are too large to list, and keep many numbers half done at once.
func TestWideOddsAddUpToEveryNumberAndToTheTotal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	exact := 0
	for range 10 {
		layout := board.NewLayout(board.Size{Cols: 22, Rows: 22})
		for s := range layout.Size.Whole().Squares() {
			layout.Bombs[s.Row][s.Col] = random.IntN(3) == 0
		}
		position := testkit.View(layout, func(board.Square) bool { return random.IntN(5) < 2 })
		odds, tally := oddsOf(position, Full/10)
		if !tally.Exact {
			continue
		}
		exact++
		sum := func(area board.Area) (total float64) {
			for s := range area.Squares() {
				if !position.At(s).Revealed() {
					total += odds.At(s)
				}
			}
			return total
		}
		for s := range position.Size.Whole().Squares() {
			if cell := position.At(s); cell.Revealed() && math.Abs(sum(position.Size.Around(s))-float64(cell.Number())) > 1e-9 {
				t.Fatalf("the odds round %s do not add up to %s", s, cell)
			}
		}
		if total := sum(position.Size.Whole()); math.Abs(total-float64(position.Bombs)) > 1e-6 {
			t.Fatalf("the odds add up to %v, not %d", total, position.Bombs)
		}
	}
	if exact < 3 {
		t.Errorf("only %d positions were exact", exact)
	}
}

func TestACornerThatIsDenseWithNumbersIsExact(t *testing.T) {
	position := testkit.Position(17, "..........", "....11.2X2", ".....2122.", ".....3.12.", ".1..X.11..", ".224331111", ".2.2X2.100", "...212.100")
	if _, tally := oddsOf(position, Full); !tally.Possible || !tally.Exact {
		t.Errorf("got %+v", tally)
	}
}

func TestATangledPositionGivesEstimatesAndOnlyTrueProofs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	layout := board.NewLayout(board.Size{Cols: 100, Rows: 100})
	for s := range layout.Size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = random.IntN(3) == 0
	}
	odds, tally := oddsOf(testkit.View(layout, func(board.Square) bool { return random.IntN(3) == 0 }), Small)
	if tally.Exact {
		t.Fatal("the position is not tangled")
	}
	for s := range layout.Size.Whole().Squares() {
		if risk := odds.At(s); risk <= 0 && layout.Has(s) || risk >= 1 && !layout.Has(s) {
			t.Fatalf("%s has odds %v", s, risk)
		}
	}
}

func TestWithoutATotalOnlyWhatEveryTotalAgreesOnIsCertain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := testkit.Layout(t, 3)
		position := testkit.View(layout, func(board.Square) bool { return rapid.Bool().Draw(t, "shown") })
		var layouts []*board.Layout
		for position.Bombs = range position.Size.Squares() + 1 {
			layouts = append(layouts, testkit.Layouts(position)...)
		}
		position.Bombs = board.UnknownTotal
		odds, tally := oddsOf(position, Full)
		for s := range position.Size.Whole().Squares() {
			got, want := odds.At(s), share(layouts, s)
			if !tally.Exact || !position.At(s).Revealed() && ((got == 0) != (want == 0) || (got == 1) != (want == 1)) {
				t.Fatalf("%s in %s: got %v, want %v", s, position.Cells, got, want)
			}
		}
	})
}
