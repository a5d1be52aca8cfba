package check

import (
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
		"A1 shows 0, but touches the bomb at B2.":                          {[]string{"0"}, square('B', 2)},
		"No bombs fit its numbers, so the position is impossible: A1 (3)":  {[]string{"31"}, square('J', 10)},
		"C2 exploded, but the numbers prove it safe. A 1-1 pattern.":       {[]string{"11"}, square('C', 2)},
		"This game has at least 17 bombs by its own numbers, and not ten.": {[]string{"", ".8..8"}, square('J', 10)},
	} {
		m := &bombsMarker{sheet: &sheet{checks: map[Name]Check{}}}
		g := newGame(m, byMark, board.Square{}, nil)
		g.driver = &driver{screen: []string{}}
		g.fatal = []board.Square{c.fatal}
		for row, text := range c.rows {
			copy(g.position.Cells[row], []board.Cell(text))
		}
		g.checkCounts()
		if got := m.checks[counts]; got.Status != Fail || !strings.HasPrefix(got.Reason, want) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestGamesProveOnlyWhatTheySaw(t *testing.T) {
	played := func(seconds int, wonBy *plan) record {
		cells := testkit.View(board.NewLayout(gridSize), func(board.Square) bool { return true }).Cells
		return record{started: time.Unix(int64(seconds), 0), cells: cells, whole: true, wonBy: wonBy}
	}
	for _, c := range []struct {
		records     []record
		win, random Status
	}{
		{[]record{played(0, nil), played(1, nil)}, Untested, Untested},
		{[]record{played(0, new(byMark)), played(3, nil)}, Untested, Fail},
		{[]record{played(0, new(byMark)), played(0, new(byReveal))}, Pass, Untested},
	} {
		m := &bombsMarker{sheet: &sheet{checks: map[Name]Check{}}, games: gameLog{records: c.records}}
		m.judgeGames()
		if m.status(win) != c.win || m.status(random) != c.random {
			t.Errorf("win is %s and random is %s, want %s and %s", m.status(win), m.status(random), c.win, c.random)
		}
	}
}

func TestNothingStartsOnceTheMarkerIsClosed(t *testing.T) {
	m, err := NewMarker(nil, true)
	if err != nil {
		t.Fatal(err)
	}
	m.Close()
	if _, err := m.host.Run(process.Command{}, process.Job{}); err == nil || err.Error() != "the marking was stopped" {
		t.Errorf("got %v", err)
	}
}
