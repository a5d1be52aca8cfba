package main

// This file measures which first reveal wins the most games.

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/autoplay"
)

// An entrant is a first reveal, and how it has done so far.
type entrant struct {
	square  board.Square
	results []float64 // 1 for each seed that was won, and 0 for each that was lost
	autoplay.Score
}

// entrants lists the squares near one corner, since the other corners are its mirror images.
func entrants(size board.Size) (all []*entrant) {
	const reach = 5
	for s := range (board.Size{Cols: reach, Rows: reach}).Whole().Squares() {
		if s.Row <= s.Col || size.Rows != size.Cols {
			all = append(all, &entrant{square: s})
		}
	}
	return all
}

// trails reports whether an entrant is behind another by more than chance is likely to explain. A seed gives
// nearly the same board from any first reveal, so comparing seed by seed takes out much of the luck.
func (e *entrant) trails(leader *entrant) bool {
	const standardErrors = 3
	differences := make([]float64, len(e.results))
	for k, result := range e.results {
		differences[k] = leader.results[k] - result
	}
	lead := gainOf(differences)
	return lead.mean > standardErrors*lead.standardError
}

// race doubles the games in each round, up to those of the batch, and drops the squares that trail.
func race(kind board.Kind, b batch, out io.Writer) {
	const firstRound = 2500
	all := entrants(kind.Size)
	left := slices.Clone(all)
	for played := 0; played < b.games && len(left) > 1; played = left[0].Played {
		games := min(max(played, firstRound), b.games-played)
		for _, e := range left {
			for _, won := range playAll(kind, b.seed+uint64(played), games, e.play) {
				e.results = append(e.results, won)
				e.Won += int(won)
			}
			e.Played += games
		}
		leader := slices.MaxFunc(left, func(a, b *entrant) int { return a.Won - b.Won })
		left = slices.DeleteFunc(left, func(e *entrant) bool { return e.trails(leader) })
	}
	slices.SortStableFunc(all, func(a, b *entrant) int { return cmp.Or(b.Played-a.Played, b.Won-a.Won) })
	for _, e := range all {
		low, high := e.Interval()
		fmt.Fprintf(out, "%s won %.2f%% of %d games (%.2f%% to %.2f%%)\n", e.square, 100*e.Rate(), e.Played, 100*low, 100*high)
	}
}

func (e *entrant) play(t *table, seed uint64) float64 {
	t.opening = e.square
	t.deal(seed)
	for t.start(); t.status == board.Playing; {
		t.take(t.Choose(&t.tally).Spot)
	}
	return t.result()
}
