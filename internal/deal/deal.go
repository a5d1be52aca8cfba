// Package deal turns a kind of game, a seed and a first reveal into a layout.
package deal

import (
	"fmt"
	"math/rand/v2"

	"bombs/internal/board"
)

// A Dealer deals boards.
type Dealer struct {
	PlaceBombs board.Placer
	// Hurried is for a player who is waiting. It gives up on a no-guess board much sooner.
	Hurried bool
	// Progress, if not nil, is told from time to time how a slow no-guess deal is going.
	Progress func(share float64, label string)
}

// Deal deals the layout that the seed gives when the first reveal is first. Without NoGuess it
// cannot fail, and is uniform over the layouts that keep the promise.
//
// Released seeds depend on every random number drawn here, and on the order that they are drawn in.
func (d Dealer) Deal(kind board.Kind, seed uint64, first board.Square) (*board.Layout, error) {
	random := Random(seed)
	layout := d.scatter(kind, first, random)
	if kind.NoGuess {
		return layout, d.removeGuesses(layout, first, random)
	}
	return layout, nil
}

// Random gives the random numbers that a seed stands for.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(scramble(seed), scramble(^seed))) }

// scramble is the finishing step of SplitMix64, so that seeds N and N+1 give unrelated streams.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// scatter keeps the promise by having the bombs placed on one long row of just the other squares.
func (d Dealer) scatter(kind board.Kind, first board.Square, random *rand.Rand) *board.Layout {
	kept := kind.First.Clear(kind.Size, first)
	if kept == nil {
		return &board.Layout{Size: kind.Size, Bombs: d.PlaceBombs(kind.Size, kind.Bombs, random)}
	}
	others := board.Size{Cols: kind.Size.Squares() - len(kept), Rows: 1}
	placed := d.PlaceBombs(others, kind.Bombs, random)[0]
	layout := board.NewLayout(kind.Size)
	for row, bombs := range layout.Bombs {
		for len(kept) > 0 && kept[0].Row == row {
			before := kept[0].Col - (kind.Size.Cols - len(bombs))
			placed = placed[copy(bombs[:before], placed):]
			bombs = bombs[before+1:]
			kept = kept[1:]
		}
		placed = placed[copy(bombs, placed):]
	}
	return layout
}

// RandomSeed picks a seed that is short enough to retype, and to survive a JSON reader's floats.
func RandomSeed() uint64 { return rand.Uint64N(1e12) }

// SeedLine is the line that tells a random seed, so that its boards can be dealt again.
func SeedLine(seed uint64) string { return fmt.Sprintf("Seed: %d", seed) }
