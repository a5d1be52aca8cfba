// Package deal turns a kind of game, a seed and a first reveal into a layout.
package deal

import (
	"math/rand/v2"

	"bombs/internal/board"
)

// Board deals the layout that the seed gives when the first reveal is first. Without NoGuess it
// cannot fail, and is uniform over the layouts that keep the promise. With NoGuess it reports from
// time to time what share of its effort is spent.
//
// Released seeds depend on every random number drawn here, and on the order that they are drawn in.
func Board(kind board.Kind, seed uint64, first board.Square, progress func(spent float64)) (*board.Layout, error) {
	random := rand.New(rand.NewPCG(scramble(seed), scramble(^seed)))
	layout := scatter(kind, first, random)
	if kind.NoGuess {
		return layout, removeGuesses(layout, first, random, progress)
	}
	return layout, nil
}

// scramble is the finishing step of SplitMix64, so that seeds N and N+1 give unrelated streams.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// scatter uses Floyd's sampling, which takes one draw for each bomb however full the board is.
func scatter(kind board.Kind, first board.Square, random *rand.Rand) *board.Layout {
	layout := board.NewLayout(kind.Size)
	kept := kind.First.Clear(kind.Size, first)
	allowed := func(n int) board.Square {
		for _, s := range kept {
			if kind.Size.Index(s) <= n {
				n++
			}
		}
		return kind.Size.Square(n)
	}
	room := kind.Size.Squares() - len(kept)
	for top := room - kind.Bombs; top < room; top++ {
		s := allowed(random.IntN(top + 1))
		if layout.Has(s) {
			s = allowed(top)
		}
		layout.Bombs[s.Row][s.Col] = true
	}
	return layout
}
