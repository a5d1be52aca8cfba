// Package autoplay lets the solver play many games, through the same rules as a person.
package autoplay

import (
	"math"
	"sync"
	"sync/atomic"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/solve"
)

// play plays a new game to its end, from the given first reveal, and reports whether it was won. It is
// given the game, and never the layout or the seed. The guesser and the tally are its working memory.
func play(game board.Game, opening board.Square, g *guess.Guesser, tally *solve.Tally) bool {
	position := game.Position()
	g.Reset(position.Bombs)
	next := g.Spot(opening)
	for {
		g.Reveal(game, position, next)
		g.PlayCertain(game, tally)
		if game.Status() != board.Playing || g.Unknown == 0 {
			break
		}
		next = g.Choose(tally).Spot
	}
	if game.Status() == board.Playing {
		g.MarkBombs(game) // the assignment's game is not won without the marks
	}
	return game.Status() == board.Won
}

// A Score is how many games were played, and how many of them won.
type Score struct{ Played, Won int }

// Rate is the share that were won.
func (s Score) Rate() float64 { return float64(s.Won) / float64(max(s.Played, 1)) }

// Interval is Wilson's 95% interval for the rate, which stays sensible near 0 and 1.
func (s Score) Interval() (low, high float64) {
	const z = 1.959964
	if s.Played == 0 {
		return 0, 1
	}
	wins := float64(s.Won)
	n := float64(s.Played)
	centre := (wins + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(wins*(n-wins)/n+z*z/4) / (n + z*z)
	low = min(max(centre-margin, 0), s.Rate())
	high = max(min(centre+margin, 1), s.Rate())
	return low, high
}

// A Run is a batch of games that several goroutines share. Game k is dealt from Seed+k, so the
// result does not depend on who plays it.
type Run struct {
	Kind  board.Kind
	Seed  uint64
	Games int
	// Deal starts the game that a seed gives for a first reveal. Any goroutine may call it.
	Deal func(seed uint64, first board.Square) (board.Game, error)

	started atomic.Int64
	mu      sync.Mutex
	score   Score
	err     error
}

// Play plays the games on the given number of goroutines, and calls progress after each.
func (r *Run) Play(jobs int, progress func(Score)) {
	opening, _ := guess.BestOpening(r.Kind.Size, r.Kind.Bombs, r.Kind.First)
	var workers sync.WaitGroup
	for range min(jobs, r.Games) {
		workers.Go(func() { r.work(opening, progress) })
	}
	workers.Wait()
}

// Result is the score so far, and the error that stopped the run if one has.
func (r *Run) Result() (Score, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.score, r.err
}

func (r *Run) work(opening board.Square, progress func(Score)) {
	guesser := guess.New(solve.New(r.Kind.Size, r.Kind.Bombs))
	var tally solve.Tally
	for {
		k := r.started.Add(1) - 1
		if _, stopped := r.Result(); stopped != nil || k >= int64(r.Games) {
			return
		}
		game, err := r.Deal(r.Seed+uint64(k), opening)
		won := err == nil && play(game, opening, guesser, &tally)
		progress(r.report(won, err))
	}
}

func (r *Run) report(won bool, err error) Score {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.score.Played++
	if won {
		r.score.Won++
	}
	if err != nil {
		r.err = err
	}
	return r.score
}
