// Package autoplay lets the solver play many games, through the same rules as a person.
package autoplay

import (
	"math"
	"sync"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/solve"
)

// A player plays one game at a time. It is given the game, and never the layout or the seed.
type player struct {
	guesser *guess.Guesser
	tally   solve.Tally
}

func newPlayer(kind board.Kind) *player {
	return &player{guesser: guess.New(solve.New(kind.Size, kind.Bombs))}
}

// play plays a new game to its end, from the given first reveal, and reports whether it was won.
func (p *player) play(game board.Game, opening board.Square) bool {
	g := p.guesser
	position := game.Position()
	g.Reset(position.Bombs)
	next := g.Spot(opening)
	for {
		g.Reveal(game, position, next)
		g.PlayCertain(game, &p.tally)
		if game.Status() != board.Playing || g.Unknown == 0 {
			break
		}
		next = g.Choose(&p.tally).Spot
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

	mu      sync.Mutex
	started int
	score   Score
	err     error
}

// Play plays the games on the given number of goroutines, and calls progress after each.
func (r *Run) Play(jobs int, progress func(Score)) {
	opening := guess.BestOpening(r.Kind.Size, r.Kind.Bombs, r.Kind.First)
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
	p := newPlayer(r.Kind)
	for {
		k, ok := r.claim()
		if !ok {
			return
		}
		game, err := r.Deal(r.Seed+uint64(k), opening)
		won := err == nil && p.play(game, opening)
		score := r.report(won, err)
		progress(score)
	}
}

func (r *Run) claim() (game int, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.started == r.Games || r.err != nil {
		return 0, false
	}
	r.started++
	return r.started - 1, true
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
