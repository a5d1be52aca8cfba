package check

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/tests/testkit"
)

// Which of these a real game runs into depends on its bombs.
func TestWrongCountsAreExplained(t *testing.T) {
	for want, c := range map[string]struct {
		rows  []string
		fatal board.Square
	}{
		"A1 shows 0, but touches the bomb at B2":                          {[]string{"0"}, square('B', 2)},
		"no bombs fit its numbers, so the position is impossible: A1 (3)": {[]string{"31"}, square('J', 10)},
		"C2 exploded, but the numbers prove it safe.":                     {[]string{"11"}, square('C', 2)},
		"this game has at least 17 bombs by its own numbers, and not ten": {[]string{"", ".8..8"}, square('J', 10)},
	} {
		g := &game{driver: &driver{screen: []string{}}, record: newRecord(board.Square{})}
		g.fatal = []board.Square{c.fatal}
		for row, text := range c.rows {
			copy(g.position.Cells[row], []board.Cell(text))
		}
		g.checkCounts()
		if got := g.miscount.err; !isEvidence(got) || !strings.HasPrefix(got.Error(), want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

// explore gives the record of a game that found all the given bombs, so many seconds into the marking.
func explore(bombs []board.Square, seconds int) record {
	layout := board.NewLayout(gridSize)
	for _, s := range bombs {
		layout.Bombs[s.Row][s.Col] = true
	}
	g := &game{driver: &driver{screen: []string{}}, record: newRecord(board.Square{})}
	g.position.Cells = testkit.View(layout, func(s board.Square) bool { return !slices.Contains(bombs, s) }).Cells
	g.bombs = slices.DeleteFunc(slices.Clone(allSquares), func(s board.Square) bool { return !slices.Contains(bombs, s) })
	g.explored = true
	g.started = time.Unix(int64(seconds), 0)
	g.seeded = g.started
	g.checkCounts()
	return g.record
}

// A placer chooses a square for a board's nth bomb.
type placer func(random *rand.Rand, nth int) (row, col int)

func anywhere(random *rand.Rand, _ int) (row, col int) { return random.IntN(side), random.IntN(side) }

// exploreUntilSettled deals boards for as long as the survey wants them. A bomb that lands on another is placed again.
func exploreUntilSettled(random *rand.Rand, place placer, most int) (records []record) {
	for len(records) < 2 || len(records) < most && surveyBoards(records).wanted() > 0 {
		var bombs []board.Square
		for len(bombs) < bombTotal {
			row, col := place(random, len(bombs))
			if s := (board.Square{Row: row, Col: col}); !slices.Contains(bombs, s) {
				bombs = append(bombs, s)
			}
		}
		records = append(records, explore(bombs, 2*len(records)))
	}
	return records
}

func TestBombsThatAreNotSpreadFailWithTheLikelyCause(t *testing.T) {
	for want, place := range map[string]placer{
		"On 32 different boards there was never a bomb in row 10 or column J. " +
			"The range of the random numbers is probably one too small.": func(r *rand.Rand, _ int) (int, int) { return r.IntN(9), r.IntN(9) },
		"On 32 different boards there was never a bomb in column A. The random numbers probably start at 1, " +
			"but the array starts at 0. Use rand() % 10, and add nothing to it.": func(r *rand.Rand, _ int) (int, int) { return r.IntN(10), 1 + r.IntN(9) },
		"On 32 different boards no row ever had more than one bomb. The loop's counter is probably used as a row or a column. " +
			"Choose both at random for each bomb.": func(r *rand.Rand, nth int) (int, int) { return nth, r.IntN(10) },
		"On 32 different boards no column ever had more than one bomb.": func(r *rand.Rand, nth int) (int, int) { return r.IntN(10), nth },
		"On 32 different boards the bombs kept to only 50 of the squares.": func(r *rand.Rand, _ int) (int, int) {
			row := r.IntN(10)
			return row, 2*r.IntN(5) + row%2
		},
		"All 2 games had the same bombs. One random number is probably used for both the row and the column. " +
			"Call rand() once for each.": func(_ *rand.Rand, nth int) (int, int) { return nth, nth },
	} {
		got := surveyBoards(exploreUntilSettled(rand.New(rand.NewPCG(1, 1)), place, 100)).verdict().check(random)
		if got.Status != Fail || !strings.HasPrefix(got.Reason+" "+got.Advice, want) || !strings.HasPrefix(got.Evidence, "Each * held a bomb in at least one game") {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestFewBoardsOnTheDiagonalAccuseNobody(t *testing.T) {
	var records []record
	for k := range fewestBoards {
		records = append(records, explore([]board.Square{{Row: k % side, Col: k % side}, {Row: k / side, Col: k / side}}, 0))
	}
	records = append(records, explore([]board.Square{{Row: 8, Col: 8}, {Row: 9, Col: 9}}, 0), explore([]board.Square{{Row: 7, Col: 7}, {Row: 9, Col: 9}}, 0))
	got := surveyBoards(records).verdict().check(random)
	if got.Status != Untested || !strings.HasSuffix(got.Reason, "every bomb was on the diagonal, but that is too few boards to be sure of a fault.") {
		t.Errorf("got %+v", got)
	}
}

func TestOneBoardShortOfTheSumAccusesNobody(t *testing.T) {
	notInRowTen := func(r *rand.Rand, _ int) (int, int) { return r.IntN(9), r.IntN(10) }
	records := exploreUntilSettled(rand.New(rand.NewPCG(1, 1)), notInRowTen, boardsToAccuse-1)
	if got := surveyBoards(records).verdict().check(random); got.Status != Untested {
		t.Errorf("got %+v", got)
	}
}

// A program with no srand and a safe first reveal has other bombs when it is opened on another square.
func TestGamesThatOpenOnDifferentSquaresAreNotCompared(t *testing.T) {
	bombs := allSquares[side : side+bombTotal]
	moved := explore(allSquares[side+1:side+1+bombTotal], 2)
	moved.first = bombs[0]
	if got := surveyBoards([]record{explore(bombs, 0), moved, explore(bombs, 4)}).verdict().check(random); got.Status != Fail {
		t.Errorf("got %+v", got)
	}
}

func TestFairBoardsPass(t *testing.T) {
	for seed := range uint64(30) {
		records := exploreUntilSettled(rand.New(rand.NewPCG(seed, 1)), anywhere, 100)
		if got := surveyBoards(records).verdict(); got.err != nil || len(records) != fewestBoards {
			t.Errorf("seed %d: %v after %d boards", seed, got.err, len(records))
		}
	}
}

// This is the sum in docs/marking.md.
func TestAFairProgramIsAccusedLessThanOnceInAMillionMarkings(t *testing.T) {
	const lines, shareExplored = 2 * side, 0.7
	empty := 1.0 // the chance that a given line has no bomb, when the first reveal is kept safe
	for placed := range bombTotal {
		empty *= float64(side*side-side-placed) / float64(side*side-1-placed)
	}
	if chance := lines * math.Pow(empty/shareExplored, boardsToAccuse); chance > 1e-6 {
		t.Errorf("the chance is %g", chance)
	}
}

func TestBoardsThatAreSometimesShortOfABombPointToASharedSquare(t *testing.T) {
	records := exploreUntilSettled(rand.New(rand.NewPCG(1, 1)), anywhere, 3)
	records = append(records, explore(records[0].bombs[1:], 0))
	if got := adviseOnCounts(records); got != "Two bombs probably land on the same square sometimes. If a square already has a bomb, choose another." {
		t.Errorf("got %q", got)
	}
}

func TestGamesProveOnlyWhatTheySaw(t *testing.T) {
	bombs := allSquares[side : side+bombTotal]
	for _, c := range []struct {
		secondsApart int
		wonBy        []plan
		win, random  Status
	}{
		{1, nil, Untested, Untested},
		{3, []plan{byMark}, Untested, Fail},
		{0, []plan{byMark, byReveal}, Pass, Untested},
	} {
		m := &bombsMarker{sheet: newSheet(), games: gameLog{records: []record{explore(bombs, 0), explore(bombs, c.secondsApart)}}}
		for _, p := range c.wonBy {
			m.games.noteWin(p)
		}
		m.judgeGames()
		if m.status(win) != c.win || m.status(random) != c.random {
			t.Errorf("win is %s and random is %s, want %s and %s", m.status(win), m.status(random), c.win, c.random)
		}
	}
}

func TestNothingStartsOnceTheMarkerIsClosed(t *testing.T) {
	m, err := NewMarker(Options{}, process.Blind{})
	if err != nil {
		t.Fatal(err)
	}
	m.Close()
	if _, err := m.host.Run(process.Command{}, process.Job{}); err == nil || err.Error() != "the marking was stopped" {
		t.Errorf("got %v", err)
	}
}
