// Package guess chooses a square when none is certain. Hints, solve and autoplay all use it. Like
// the solver, it sees only the position. docs/solver.md says what each idea is worth.
package guess

import (
	"math"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// A Motive is why a guess was chosen.
type Motive int

// The motives.
const (
	Safest   Motive = iota // no more than the lowest risk could be worked out
	CoinToss               // it can never be resolved, so it is best taken now
	Endgame                // it wins the most layouts, by exact search
	Outlook                // it gives the best chance of surviving and getting further
)

// A Choice is a guess and the reason for it.
type Choice struct {
	Spot   logic.Spot
	Motive Motive
	Wins   float64 // for Endgame, the chance of winning with the best play
}

// A Guesser holds the working memory for choosing guesses on one solver.
type Guesser struct {
	*solve.Solver
	base       *solve.Tally // of the position to guess in
	child      solve.Tally  // of the outcome that is being supposed
	risks      []float64    // by spot, for the unknown squares of the base
	childRisks []float64    // and for the frontier of the child
	rescued    []float64    // by spot; see twins.go
	candidates []candidate
	endgame    endgame
}

// New makes a guesser for the solver's boards.
func New(solver *solve.Solver) *Guesser {
	bySpot := func() []float64 { return make([]float64, len(solver.Sites)) }
	return &Guesser{Solver: solver, risks: bySpot(), childRisks: bySpot(), rescued: bySpot()}
}

// Opening is the best first reveal. A corner is likeliest to be a 0. When a 0 is promised anyway,
// the best is far enough from the edges to leave room for the numbers round it.
func Opening(size board.Size, first board.First) board.Square {
	const inset = 3
	if first != board.FirstOpen {
		return board.Square{}
	}
	return board.Square{Row: min(inset, (size.Rows-1)/3), Col: min(inset, (size.Cols-1)/3)}
}

// Choose picks a guess. The tally must be the solver's latest, and must prove nothing.
func (g *Guesser) Choose(tally *solve.Tally) Choice {
	g.base, g.Work = tally, 0
	safest := g.noteRisks()
	if !tally.Exact {
		return Choice{Spot: safest, Motive: Safest}
	}
	if choice, ok := g.playEndgame(); ok {
		return choice
	}
	if spot, ok := g.findTwins(); ok {
		return Choice{Spot: spot, Motive: CoinToss}
	}
	if spot, ok := g.lookAhead(safest); ok {
		return Choice{Spot: spot, Motive: Outlook}
	}
	return Choice{Spot: safest, Motive: Safest}
}

// noteRisks fills in g.risks, and returns the safest square. Among equals it is the one with the
// fewest unknown neighbours, which is the likeliest to settle them.
func (g *Guesser) noteRisks() (safest logic.Spot) {
	for _, group := range g.base.Groups {
		for _, s := range group.Squares {
			g.risks[s] = group.Risk
		}
	}
	least := math.Inf(1)
	for s := range g.Where(logic.Unknown) {
		if g.Sites[s].Numbers == 0 {
			g.risks[s] = g.base.OutsideRisk
		}
		g.rescued[s] = 0
		if rank := g.risks[s] + tie*float64(g.Sites[s].Open.Len()); rank < least-tie/2 {
			safest, least = s, rank
		}
	}
	return safest
}

// tie is a difference too small to be anything but rounding.
const tie = 1e-9

// chance is the share of the base's layouts that fit the changes made since a place in the trail.
// It leaves their tally in g.child. If that is not exact, the budget is spent.
func (g *Guesser) chance(since int) float64 {
	g.Recount(&g.child, g.base, since, budget)
	if !g.child.Possible || !g.child.Exact {
		return 0
	}
	return math.Exp(g.child.LogLayouts - g.base.LogLayouts)
}

// budget bounds the counting for one guess.
const budget solve.Budget = 15_000_000

func (g *Guesser) spent() bool { return g.Work > int(budget)/2 }
