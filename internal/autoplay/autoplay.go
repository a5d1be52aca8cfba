// Package autoplay lets the solver play many games, through the same rules as a person.
package autoplay

import (
	"math"
	"runtime"
	"sync"

	"bombs/internal/board"
	"bombs/internal/deal"
	"bombs/internal/guess"
	"bombs/internal/solve"
)

// Rules starts a game on a layout. The rules live in package main, which lends them through this.
type Rules func(board.Kind, *board.Layout) board.Game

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
	g, position := p.guesser, game.Position()
	g.Reset(position.Bombs)
	for next := g.Spot(opening); ; next = g.Choose(&p.tally).Spot {
		g.Reveal(game, position, next)
		if g.PlayCertain(game, &p.tally); game.Status() != board.Playing || g.Unknown == 0 {
			break
		}
	}
	if game.Status() == board.Playing {
		g.MarkBombs(game) // the assignment's game is not won without the marks
	}
	return game.Status() == board.Won
}

// A run is a batch of games that several goroutines share. Game k is dealt from seed+k, so the
// result does not depend on who plays it.
type run struct {
	rules Rules
	kind  board.Kind
	seed  uint64
	games int

	mu                   sync.Mutex
	started, played, won int
	err                  error
}

// playAll plays the games on the given number of goroutines, and calls progress after each.
func (r *run) playAll(jobs int, progress func(played, won int)) error {
	var workers sync.WaitGroup
	// More players than cores would only take more memory.
	for range min(jobs, r.games, runtime.NumCPU()) {
		workers.Go(func() {
			p, opening := newPlayer(r.kind), guess.Opening(r.kind.Size, r.kind.First)
			for k, ok := r.claim(); ok; k, ok = r.claim() {
				layout, err := deal.Board(r.kind, r.seed+uint64(k), opening, func(float64) {})
				progress(r.report(err == nil && p.play(r.rules(r.kind, layout), opening), err))
			}
		})
	}
	workers.Wait()
	return r.err
}

func (r *run) claim() (game int, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.started == r.games || r.err != nil {
		return 0, false
	}
	r.started++
	return r.started - 1, true
}

func (r *run) report(won bool, err error) (playedSoFar, wonSoFar int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.played++; won {
		r.won++
	}
	if err != nil {
		r.err = err
	}
	return r.played, r.won
}

// interval is Wilson's 95% interval for a rate, which stays sensible near 0 and 1.
func interval(won, played int) (low, high float64) {
	const z = 1.959964
	wins, n := float64(won), float64(played)
	if played == 0 {
		return 0, 1
	}
	centre, margin := (wins+z*z/2)/(n+z*z), z*math.Sqrt(wins*(n-wins)/n+z*z/4)/(n+z*z)
	return min(max(centre-margin, 0), wins/n), max(min(centre+margin, 1), wins/n)
}
