package store

// This file works out the statistics of each kind of game from the results, and sets them out in a table.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bombs/internal/board"
)

const bestKept = 10

// A Standing is the statistics of one kind of game.
type Standing struct {
	Kind                  board.Kind
	Played, Won           int
	Streak, LongestStreak int
	Best                  []Result // the fastest wins, fastest first
}

// Standings sums the results by kind, in the order that the kinds were first played.
func Standings(results []Result) []*Standing {
	var standings []*Standing
	byKind := map[board.Kind]*Standing{}
	for _, result := range results {
		t := byKind[result.Kind]
		if t == nil {
			t = &Standing{Kind: result.Kind}
			standings = append(standings, t)
			byKind[result.Kind] = t
		}
		t.Played++
		if !result.Won {
			t.Streak = 0
			continue
		}
		t.Won++
		t.Streak++
		t.LongestStreak = max(t.LongestStreak, t.Streak)
		t.Best = append(t.Best, result)
		slices.SortStableFunc(t.Best, func(a, b Result) int { return cmp.Compare(a.Time, b.Time) })
		t.Best = t.Best[:min(len(t.Best), bestKept)]
	}
	return standings
}

// Pace is 3BV per second. A game won by its first reveal takes no time, and has no pace.
func Pace(threeBV int, elapsed time.Duration) string {
	if elapsed == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", float64(threeBV)/elapsed.Seconds())
}

// ReadStandings sums the results in the state folder. It also returns warnings.
func ReadStandings() ([]*Standing, []string, error) {
	home, err := FindHome()
	if err != nil {
		return nil, nil, err
	}
	results, warnings, err := home.Results()
	return Standings(results), warnings, err
}

// ScoreTable is the text that shows some standings.
func ScoreTable(standings []*Standing) string {
	if standings == nil {
		return "No scores yet. A game counts when it is played to its end at a terminal,\n" +
			"without hint, nudge, why, odds, auto, undo, --seed or --board.\n"
	}
	var tables []string
	for _, s := range standings {
		tables = append(tables, s.table())
	}
	return strings.Join(tables, "\n")
}

func heading(kind board.Kind) string {
	assignment := board.Kind{Size: board.Size{Cols: 10, Rows: 10}, Bombs: 10, Rules: board.Classic, First: board.FirstAny}
	switch {
	case kind == assignment:
		return fmt.Sprintf("The assignment's game: %s with %d bombs", kind.Size, kind.Bombs)
	case kind.Level() != "":
		return fmt.Sprintf("%s: %s", kind.Level(), kind)
	}
	return kind.String()
}

func (s *Standing) table() (text string) {
	text = fmt.Sprintf("%s\nPlayed %d, won %d (%.0f%%), streak %d, longest streak %d\n",
		heading(s.Kind), s.Played, s.Won, 100*float64(s.Won)/float64(s.Played), s.Streak, s.LongestStreak)
	if s.Won > 0 {
		text += fmt.Sprintf("%3s %10s %6s %7s  %s\n", "#", "Seconds", "3BV", "3BV/s", "Date")
	}
	for rank, r := range s.Best {
		text += fmt.Sprintf("%3d %10.2f %6d %7s  %s\n", rank+1, r.Time.Seconds(), r.ThreeBV, Pace(r.ThreeBV, r.Time), r.Date)
	}
	return text
}
