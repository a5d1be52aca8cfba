package bombs

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/tests/testkit"
)

var judge = &Judge{Assignment: Classic}

// Which of these a real game runs into depends on its bombs.
func TestWrongCountsAreExplained(t *testing.T) {
	for want, c := range map[string]struct {
		rows  []string
		fatal board.Square
	}{
		"A1 shows 0, but touches the bomb at B2":                                   {[]string{"0"}, board.Square{Row: 1, Col: 1}},
		"A1 shows 3, but touches only 2 hidden squares":                            {[]string{"31"}, board.Square{Row: 9, Col: 9}},
		"C2 exploded, but the numbers show that it has no bomb.":                   {[]string{"11"}, board.Square{Row: 1, Col: 2}},
		"the numbers in this game imply at least 17 bombs, but there should be 10": {[]string{"", ".8..8"}, board.Square{Row: 9, Col: 9}},
	} {
		g := judge.newGame(board.Square{})
		g.exploded = []board.Square{c.fatal}
		for row, text := range c.rows {
			copy(g.position.Cells[row], []board.Cell(text))
		}
		got := g.whyWrongTotal
		if !g.fits(board.UnknownTotal) {
			got = func() string { return g.whyNoLayout(g.exploded) }
		}
		if !strings.HasPrefix(got(), want) {
			t.Errorf("got %s, want %s", got(), want)
		}
	}
}

// explore gives a game that found all the given bombs.
func explore(bombs []board.Square) *game {
	layout := board.NewLayout(judge.Size)
	for _, s := range bombs {
		layout.Bombs[s.Row][s.Col] = true
	}
	g := judge.newGame(board.Square{})
	g.position.Cells = testkit.View(layout, func(s board.Square) bool { return !slices.Contains(bombs, s) }).Cells
	g.bombs = slices.DeleteFunc(judge.squares(), func(s board.Square) bool { return !slices.Contains(bombs, s) })
	g.stage = explored
	return g
}

// A placer chooses a square for a board's nth bomb.
type placer func(random *rand.Rand, nth int) (row, col int)

func anywhere(random *rand.Rand, _ int) (row, col int) { return random.IntN(10), random.IntN(10) }

// exploreUntilSettled deals boards for as long as the survey wants them. A bomb that lands on another is placed again.
func exploreUntilSettled(seed uint64, place placer, most int) (all games) {
	random := rand.New(rand.NewPCG(seed, 1))
	for len(all) < 2 || len(all) < most && judge.survey(all).wanted() > 0 {
		var bombs []board.Square
		for len(bombs) < judge.Bombs {
			row, col := place(random, len(bombs))
			if s := (board.Square{Row: row, Col: col}); !slices.Contains(bombs, s) {
				bombs = append(bombs, s)
			}
		}
		all = append(all, explore(bombs))
	}
	return all
}

func randomCheck(all games) report.Check {
	j := &Judge{Assignment: Classic, games: func() games { return all }}
	return j.checkRandom().Check("random", "")
}

func TestBombsThatAreNotSpreadFailWithTheLikelyCause(t *testing.T) {
	for want, place := range map[string]placer{
		"On 30 different boards there was never a bomb in row 10 or column J. " +
			"The range of the random numbers is one too small": func(r *rand.Rand, _ int) (int, int) { return r.IntN(9), r.IntN(9) },
		"On 30 different boards there was never a bomb in column A. " +
			"The range of the random numbers": func(r *rand.Rand, _ int) (int, int) { return r.IntN(10), 1 + r.IntN(9) },
		"On 30 different boards no row ever had more than one bomb. The loop's counter is probably used as a row or a column. " +
			"Choose both at random for each bomb.": func(r *rand.Rand, nth int) (int, int) { return nth, r.IntN(10) },
		"On 30 different boards no column ever had more than one bomb.": func(r *rand.Rand, nth int) (int, int) { return r.IntN(10), nth },
		"On 30 different boards only 50 of the squares ever held a bomb.": func(r *rand.Rand, _ int) (int, int) {
			row := r.IntN(10)
			return row, 2*r.IntN(5) + row%2
		},
		"All 2 games had the same bombs. The same number is used for each bomb's row " +
			"and for its column.": func(_ *rand.Rand, nth int) (int, int) { return nth, nth },
	} {
		got := randomCheck(exploreUntilSettled(1, place, 100))
		if got.Status != report.Fail || !strings.HasPrefix(got.Reason+" "+string(got.Advice), want) || !strings.HasPrefix(got.Evidence, "Each * held a bomb") {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestOneBoardShortOfTheSumAccusesNobody(t *testing.T) {
	notInRowTen := func(r *rand.Rand, _ int) (int, int) { return r.IntN(9), r.IntN(10) }
	got := randomCheck(exploreUntilSettled(1, notInRowTen, 29))
	if got.Status != report.Untested || !strings.HasSuffix(got.Reason, "never a bomb in row 10, but that is too few boards to be sure of a fault.") {
		t.Errorf("got %+v", got)
	}
}

func TestTheSpreadOfTooFewBombsRestsOnCounts(t *testing.T) {
	var all games
	for _, bomb := range judge.squares()[:40] {
		all = append(all, explore([]board.Square{bomb}))
	}
	if got, _ := judge.survey(all).verdict(); got.Err != countsAreRight {
		t.Errorf("got %+v", got)
	}
	if more := judge.survey(all[:3]).wanted(); more != 0 {
		t.Errorf("%d more games are wanted", more)
	}
}

// A program with no srand and a safe first reveal has other bombs when it is opened on another square.
func TestGamesThatOpenOnDifferentSquaresAreNotCompared(t *testing.T) {
	bombs := judge.squares()[10:20]
	moved := explore(judge.squares()[11:21])
	moved.first = bombs[0]
	if got := randomCheck(games{explore(bombs), moved, explore(bombs)}); got.Status != report.Fail {
		t.Errorf("got %+v", got)
	}
}

func TestFairBoardsPass(t *testing.T) {
	for seed := range uint64(30) {
		all := exploreUntilSettled(seed, anywhere, 100)
		if got := randomCheck(all); got.Status != report.Pass || len(all) != fewestBoards {
			t.Errorf("seed %d: %+v after %d boards", seed, got, len(all))
		}
	}
}

func TestAFairProgramIsAccusedLessThanOnceInTenMillionMarkings(t *testing.T) {
	const lines, shareExplored = 20, 0.7
	empty := 1.0 // the chance that a given line has no bomb, when the first reveal is kept safe
	for placed := range 10 {
		empty *= float64(90-placed) / float64(99-placed)
	}
	boards := judge.survey(exploreUntilSettled(1, anywhere, 100)).boardsToAccuse()
	if chance := lines * math.Pow(empty/shareExplored, float64(boards)); chance > 1e-7 {
		t.Errorf("the chance is %g", chance)
	}
}

func TestAWrongTotalHasACauseOnlyIfTheTotalsBearItOut(t *testing.T) {
	for totals, want := range map[[3]int]report.Advice{
		{10, 9, 10}: lostBomb, {9, 8, 9}: lostBomb, {9, 9, 9}: wrongTotal, {11, 11, 11}: wrongTotal, {10, 11, 10}: "", {7, 12, 9}: "",
	} {
		var all games
		for _, total := range totals {
			g := explore(judge.squares()[:total])
			if total != judge.Bombs {
				g.faults[countsAreRight] = report.Finding{Err: report.Fault(g.whyWrongTotal())}
			}
			all = append(all, g)
		}
		if got := all.causeOfMiscounts(); got != want {
			t.Errorf("%v: got %q", totals, got)
		}
	}
}

func TestEveryNeedHasOneCheckThatAnswersForIt(t *testing.T) {
	table := Classic.Checks()
	for _, rule := range table {
		for _, prerequisite := range slices.Concat(rule.Requires, rule.MayFindUnmet) {
			answering := lists.Filter(table, func(r report.Rule[*Judge]) bool { return slices.Contains(r.Reports, prerequisite) })
			if len(answering) != 1 || slices.Contains(rule.Requires, prerequisite) && answering[0].Name == rule.Name {
				t.Errorf("%s needs that %s, and %d checks answer for that", rule.Name, string(prerequisite), len(answering))
			}
		}
	}
}

func TestAWinPassesOnlyIfBothAMarkAndARevealHaveFinishedAGame(t *testing.T) {
	for want, wonBy := range map[report.Status][]plan{report.Untested: {byMark, byMark}, report.Pass: {byMark, byReveal}} {
		all := exploreUntilSettled(1, anywhere, 2)
		for i, g := range all {
			g.stage = won
			g.plan = wonBy[i]
		}
		j := &Judge{Assignment: Classic, games: func() games { return all }, knownBoardGames: func() games { return nil }}
		j.afterMarkingAll = func() markAllResult { return markAllResult{} }
		if got := j.checkWin().Check("win", ""); got.Status != want {
			t.Errorf("%v: got %+v", wonBy, got)
		}
	}
}

// wide has more columns than rows, so that one cannot be taken for the other.
var wide = Assignment{Size: board.Size{Cols: 8, Rows: 6}, Bombs: 3}

func TestAGridThatIsTooLargeIsToldItsOwnSize(t *testing.T) {
	for flaw, want := range map[drive.Flaw]string{drive.TooManyColumns: "more than 8 columns", drive.TooManyRows: "more than 6 rows"} {
		j := &Judge{Assignment: wide, facts: facts{opening: &drive.Picture{Flaw: flaw}}}
		if got := j.checkGrid().Err; !report.IsFailure(got) || !strings.HasSuffix(got.Error(), want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestAnEdgeIsNamedOnlyIfItsOwnBombsAreLeftOut(t *testing.T) {
	inRow, inColumn, inside := board.Square{Row: 5, Col: 2}, board.Square{Row: 1, Col: 7}, board.Square{Row: 2, Col: 3}
	for want, counted := range map[string][]board.Square{
		"row 6": {inColumn, inside}, "column H": {inRow, inside}, "row 6 or column H": {inside}, "": {inRow, inColumn},
	} {
		g := (&Judge{Assignment: wide}).newGame(board.Square{})
		g.bombs = []board.Square{inRow, inColumn, inside}
		for _, s := range wide.squares() {
			g.position.Cells[s.Row][s.Col] = '0'
			g.shown[s.Row][s.Col] = '0' + rune(len(lists.Filter(counted, func(bomb board.Square) bool { return touches(s, bomb) })))
		}
		if got := g.uncountedEdges(wide.Size.Whole().To); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
