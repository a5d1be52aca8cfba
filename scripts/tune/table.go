package main

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// A table shows the solver one layout at a time. It is a board.Game that only reveals, since the
// solver needs no cascades and no marks.
type table struct {
	*guess.Guesser
	kind     board.Kind
	opening  board.Square
	tally    solve.Tally
	layout   *board.Layout
	position board.Position
	hidden   int // safe squares
	status   board.Status
}

func newTable(kind board.Kind) *table {
	return &table{
		Guesser:  guess.New(solve.New(kind.Size, kind.Bombs)),
		kind:     kind,
		opening:  guess.Opening(kind.Size, kind.First),
		position: board.Position{Size: kind.Size, Bombs: kind.Bombs, First: kind.First, Cells: board.Table[board.Cell](kind.Size)},
	}
}

// deal lays the bombs of a seed. It returns the random numbers, for the caller to go on drawing.
// These are not the boards that the program's own seeds give.
func (t *table) deal(seed uint64) *rand.Rand {
	random := rand.New(rand.NewPCG(seed, seed*0x9e3779b97f4a7c15))
	size := t.kind.Size
	t.layout = board.NewLayout(size)
	kept := t.kind.First.Clear(size, t.opening)
	for _, s := range kept {
		t.layout.Bombs[s.Row][s.Col] = true
	}
	for placed := 0; placed < t.kind.Bombs; {
		bomb := &t.layout.Bombs[random.IntN(size.Rows)][random.IntN(size.Cols)]
		if !*bomb {
			*bomb = true
			placed++
		}
	}
	for _, s := range kept {
		t.layout.Bombs[s.Row][s.Col] = false
	}
	return random
}

// start hides every square, makes the opening, and plays on until a guess is needed.
func (t *table) start() {
	for s := range t.kind.Size.Whole().Squares() {
		t.position.Cells[s.Row][s.Col] = board.Hidden
	}
	t.hidden = t.kind.Size.Squares() - t.kind.Bombs
	t.status = board.Playing
	t.Reset(t.kind.Bombs)
	t.take(t.Spot(t.opening))
}

// replay starts again, and takes the given guesses.
func (t *table) replay(guesses []logic.Spot) {
	t.start()
	for _, s := range guesses {
		t.take(s)
	}
}

// take reveals a square, and plays on until another guess is needed.
func (t *table) take(s logic.Spot) {
	t.Reveal(t, t.position, s)
	t.PlayCertain(t, &t.tally)
}

func (t *table) choose(strategy guess.Strategy) guess.Choice {
	t.Strategy = strategy
	return t.Choose(&t.tally)
}

// result is 1 for a game that is won, and otherwise 0.
func (t *table) result() float64 {
	if t.status == board.Won {
		return 1
	}
	return 0
}

// number is what a square would show, unless it is a bomb.
func (t *table) number(s board.Square) (number int, safe bool) {
	around := t.kind.Size.Around(s)
	for n := range around.Squares() {
		if t.layout.Has(n) {
			number++
		}
	}
	return number, !t.layout.Has(s)
}

func (t *table) Position() board.Position { return t.position }
func (t *table) Status() board.Status     { return t.status }

func (t *table) Play(_ board.Action, s board.Square) {
	number, safe := t.number(s)
	if !safe {
		t.status = board.Lost
		return
	}
	t.position.Cells[s.Row][s.Col] = board.Zero + board.Cell(number)
	t.hidden--
	if t.hidden == 0 {
		t.status = board.Won
	}
}

// playAll plays the games of a run of seeds on every core, and returns their results in order.
func playAll[Result any](kind board.Kind, seed uint64, games int, play func(t *table, seed uint64) Result) []Result {
	results := make([]Result, games)
	var started atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			t := newTable(kind)
			for k := started.Add(1) - 1; k < int64(games); k = started.Add(1) - 1 {
				results[k] = play(t, seed+uint64(k))
			}
		})
	}
	workers.Wait()
	return results
}
