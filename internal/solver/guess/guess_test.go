package guess

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/tests/testkit"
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

// stuckIn gives a guesser for a position, unless some square is safe or none is in doubt.
func stuckIn(position board.Position) (g *Guesser, tally *solve.Tally, ok bool) {
	solver := solve.For(position)
	tally = new(solve.Tally)
	solver.Count(tally, solve.Full)
	for solver.SettleProven(tally) {
		solver.Count(tally, solve.Full)
	}
	for range solver.Where(logic.Safe) {
		return nil, nil, false
	}
	return New(solver), tally, solver.Unknown > 0
}

// choose gives a strategy's guess for such a position.
func choose(position board.Position, strategy Strategy) (choice Choice, square board.Square, ok bool) {
	g, tally, ok := stuckIn(position)
	if !ok {
		return choice, square, false
	}
	g.Strategy = strategy
	choice = g.Choose(tally)
	return choice, g.Square(choice.Spot), true
}

// playedOut deals a small board, and reveals a square and then all that can be proven safe.
func playedOut(random *rand.Rand, size board.Size, bombs int) board.Position {
	layout := board.NewLayout(size)
	order := random.Perm(size.Squares())
	for _, i := range order[:bombs] {
		s := size.Square(i)
		layout.Bombs[s.Row][s.Col] = true
	}
	shown := map[board.Square]bool{size.Square(order[bombs]): true, size.Square(order[bombs+1]): true}
	for {
		position := testkit.View(layout, func(s board.Square) bool { return shown[s] })
		solver := solve.For(position)
		var tally solve.Tally
		solver.Count(&tally, solve.Full)
		solver.SettleProven(&tally)
		before := len(shown)
		for s := range solver.Where(logic.Safe) {
			shown[solver.Square(s)] = true
		}
		if len(shown) == before {
			return position
		}
	}
}

// regret is how many fewer layouts a guess wins than the best does, with the best play after it.
func regret(position board.Position, guess board.Square) int {
	layouts := testkit.Layouts(position)
	o := oracle{}
	return o.wins(layouts) - o.winsAfter(layouts, guess, 0)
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
		choice, square, ok := choose(position, Standard())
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

// Coin tosses are rare, so this looks through many positions for them.
func TestAFreeTossNeverLosesButAnotherCan(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	taken := map[Tosses]int{}
	lost := map[Tosses]int{}
	for range 6000 {
		position := playedOut(random, board.Size{Cols: 4, Rows: 4}, 5)
		for _, tosses := range []Tosses{NoTosses, FreeTosses, AllTosses} {
			choice, square, ok := choose(position, Strategy{Tosses: tosses})
			if !ok || choice.Motive != CoinToss {
				continue
			}
			taken[tosses]++
			if regret(position, square) > 0 {
				lost[tosses]++
			}
		}
	}
	if taken[NoTosses] > 0 || taken[FreeTosses] < 100 || lost[FreeTosses] > 0 || lost[AllTosses] == 0 {
		t.Errorf("took %v, and lost by %v", taken, lost)
	}
}

func TestTheNarrowSearchPromisesNoMoreThanItsGuessWins(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 2))
	var searched, perfect, modest int
	for range 150 {
		position := playedOut(random, board.Size{Cols: 4, Rows: 3}, 4)
		choice, square, ok := choose(position, Strategy{NarrowLayouts: 1000})
		if !ok {
			continue
		}
		layouts := testkit.Layouts(position)
		o := oracle{}
		promised := int(math.Round(choice.Wins * float64(len(layouts))))
		wins := o.winsAfter(layouts, square, 0)
		if choice.Motive != Playout || promised > wins {
			t.Fatalf("in %s, %+v promises %d layouts, but %s wins %d", position.Cells, choice, promised, square, wins)
		}
		searched++
		if wins == o.wins(layouts) {
			perfect++
		}
		if promised < wins {
			modest++
		}
	}
	if perfect < searched*9/10 || modest == 0 {
		t.Errorf("of %d guesses, %d were the best, and %d did better than they promised", searched, perfect, modest)
	}
}

func TestTheBestOpeningOnFourByFour(t *testing.T) {
	position := testkit.Position(4, "....", "....", "....", "....")
	choice, square, _ := choose(position, Standard())
	if wins := math.Round(choice.Wins * 1820); square.String() != "B1" || choice.Motive != Endgame || wins != 961 {
		t.Errorf("%s wins %v layouts, by %+v", square, wins, choice)
	}
}

func TestOnlyTrueSymmetriesSaveAGuess(t *testing.T) {
	for _, c := range []struct {
		rows  []string
		tried int
	}{
		{[]string{"....", "....", "....", "...."}, 3},
		{[]string{"....", "....", "...."}, 4},
		{[]string{"1..", "...", "..."}, 5},
		{[]string{"1..1", "....", "...."}, 5},
		{[]string{"1..2", "....", "...."}, 10},
		{[]string{".1..", "....", "....", "...."}, 15},
	} {
		g, _, _ := stuckIn(testkit.Position(4, c.rows...))
		squares := slices.Collect(g.Where(logic.Unknown))
		if tried := len(squares) - bits.OnesCount64(g.mirrored(squares)); tried != c.tried {
			t.Errorf("in %v it tries %d squares, not %d", c.rows, tried, c.tried)
		}
	}
}

func TestOutcomesAreEveryNumberWithItsChance(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 3))
	checked := 0
	for range 200 {
		position := playedOut(random, board.Size{Cols: 4, Rows: 4}, 4)
		g, tally, ok := stuckIn(position)
		if !ok {
			continue
		}
		layouts := testkit.Layouts(position)
		for _, c := range g.Study(tally) {
			var missing [board.MaxNumber + 1]float64
			for _, layout := range layouts {
				if s := g.Square(c.Spot); !layout.Has(s) {
					missing[testkit.Number(layout, s)] += 1 / float64(len(layouts))
				}
			}
			for outcome := range g.Outcomes(c.Spot) {
				missing[outcome.Number] -= outcome.Chance
				if worth := g.Strategy.Weights.Worth(&outcome.Features); !(0 < worth && worth < 100) {
					t.Fatalf("in %s, an outcome is worth %v", position.Cells, worth)
				}
			}
			if slices.Max(missing[:]) > tie || slices.Min(missing[:]) < -tie {
				t.Fatalf("in %s, the chances of %s are out by %v", position.Cells, g.Square(c.Spot), missing)
			}
			checked++
		}
	}
	if checked < 200 {
		t.Errorf("only %d squares were checked", checked)
	}
}

// A guesser that has played other positions must answer as a new one does.
func TestAGuessDependsOnlyOnThePosition(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 4))
	size := board.Size{Cols: 9, Rows: 9}
	used := New(solve.New(size, 1))
	motives := map[Motive]int{}
	for range 300 {
		position := playedOut(random, size, 14)
		fresh, tally, ok := stuckIn(position)
		if !ok {
			continue
		}
		want := fresh.Choose(tally)
		used.Solver = fresh.Solver
		if got := used.Choose(tally); got != want {
			t.Fatalf("in %s: %+v, and then %+v", position.Cells, want, got)
		}
		motives[want.Motive]++
	}
	if motives[Outlook] == 0 || motives[Endgame] == 0 || motives[Playout] == 0 {
		t.Errorf("the motives were only %v", motives)
	}
}
