// Package guess chooses a square when none is certain. Hints, solve and autoplay all use it. Like
// the solver, it sees only the position. docs/solver.md explains the ideas.
package guess

import (
	"math"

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
	Playout                // it wins the most layouts, by narrow search
	Outlook                // it gives the best chance of surviving and getting further
)

// Searched reports whether the guess comes from playing out every layout.
func (m Motive) Searched() bool { return m == Endgame || m == Playout }

// A Choice is a guess and the reason for it.
type Choice struct {
	Spot   logic.Spot
	Motive Motive
	Twin   logic.Spot // of a coin toss, the square that it cannot be told from
	Wins   float64    // if it was searched, the chance of winning with the play that was found
}

// A Guesser holds the working memory for choosing guesses on one solver.
type Guesser struct {
	*solve.Solver
	Strategy Strategy

	base    *solve.Tally // of the position to guess in
	present outlook      // of that position
	risks   []float64    // by spot, for its unknown squares
	rescued []float64    // by spot; see twins.go

	child   solve.Tally // of the outcome that is being supposed
	outcome Outcome

	surveyed      *solve.Tally // the base or the child
	surveyedRisks []float64    // by spot, for its frontier

	edges      []uint8 // by spot, how many edges of the board it lies on
	candidates []Candidate
	endgame    endgame
}

// New makes a guesser for the solver's boards, with the standard strategy.
func New(solver *solve.Solver) *Guesser {
	spots := len(solver.Sites)
	g := &Guesser{
		Solver:        solver,
		Strategy:      Standard(),
		risks:         make([]float64, spots),
		surveyedRisks: make([]float64, spots),
		rescued:       make([]float64, spots),
		edges:         make([]uint8, spots),
	}
	for s := range g.Size.Whole().Squares() {
		g.edges[g.Spot(s)] = edgesOf(s, g.Size)
	}
	return g
}

// Choose picks a guess. The tally must be the solver's latest, and must prove nothing.
func (g *Guesser) Choose(tally *solve.Tally) Choice {
	safest := g.noteRisks(tally)
	if !tally.Exact {
		return Choice{Spot: safest, Motive: Safest}
	}
	if choice, ok := g.playEndgame(Endgame, g.Strategy.ExactLayouts); ok {
		return choice
	}
	if choice, ok := g.findTwins(); ok {
		return choice
	}
	if choice, ok := g.playEndgame(Playout, g.Strategy.NarrowLayouts); ok {
		return choice
	}
	g.survey(&g.present, tally, g.Now())
	if spot, ok := g.lookAhead(safest); ok {
		return Choice{Spot: spot, Motive: Outlook}
	}
	return Choice{Spot: safest, Motive: Safest}
}

// Study is for fitting and judging the weights. It takes an exact tally as Choose does, and gives the
// squares that the look-ahead may try, the most promising first. Before and Outcomes can then be called.
func (g *Guesser) Study(tally *solve.Tally) []Candidate {
	safest := g.noteRisks(tally)
	g.findTwins()
	g.survey(&g.present, tally, g.Now())
	return g.listCandidates(safest)
}

// Before describes the studied position as it is just before a guess, and gives the chance of surviving that.
func (g *Guesser) Before(s logic.Spot) (f Features, safety float64) {
	safety = 1 - g.risks[s]
	g.describe(&f, &g.present, &outlook{})
	g.describeGuess(&f, s, g.strays(s), safety)
	return f, safety
}

// noteRisks starts on a position. It fills in g.risks, and returns the safest square. Among equals that
// is the one with the fewest unknown neighbours, which is the likeliest to settle them.
func (g *Guesser) noteRisks(tally *solve.Tally) (safest logic.Spot) {
	g.base = tally
	g.Work = 0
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
			safest = s
			least = rank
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
