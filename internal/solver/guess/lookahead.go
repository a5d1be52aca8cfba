package guess

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"bombs/internal/solver/logic"
)

// How widely the look-ahead searches. Wider settings cost time and won no more games.
const (
	maxCandidates = 24
	// A square is tried if its promise is at least this share of the best.
	leastPromise = 0.88
	// Each unknown neighbour that touches no number makes a square's own number less telling.
	strayPenalty = 0.008
	// No outcome is expected to be worth more than this many times the mean of the best square's.
	hope = 1.2
)

type candidate struct {
	spot    logic.Spot
	promise float64 // a quick rating, which decides what is tried and in what order
}

// lookAhead tries every number that each promising square could show, and returns the square whose
// outcomes are worth most.
func (g *Guesser) lookAhead(safest logic.Spot) (best logic.Spot, found bool) {
	bestScore, meanWorth := 0.0, 0.0
	for _, c := range g.listCandidates(safest) {
		if g.spent() || found && c.promise < g.candidates[0].promise*leastPromise {
			break
		}
		if score := g.score(c.spot, bestScore, meanWorth*hope); score > bestScore+tie {
			best = c.spot
			bestScore = score
			found = true
			meanWorth = max(meanWorth, score/g.realSafety(c.spot))
		}
	}
	return best, found
}

// realSafety is the chance of surviving a square, with the risk that is no real cost added back.
func (g *Guesser) realSafety(s logic.Spot) float64 { return 1 - g.risks[s] + g.rescued[s] }

// listCandidates lists the squares worth trying, the most promising first.
func (g *Guesser) listCandidates(safest logic.Spot) []candidate {
	list := g.candidates[:0]
	var hasLoner [logic.Directions + 1]bool
	for s := range g.Where(logic.Unknown) {
		if g.realSafety(s) < g.realSafety(safest)*leastPromise*leastPromise {
			continue
		}
		site, strays := g.Sites[s], 0
		for n := range g.In(s, site.Open) {
			if g.Sites[n].Numbers == 0 {
				strays++
			}
		}
		// Squares far from every number differ only in how many neighbours they have.
		if site.Numbers == 0 && strays == site.Open.Len() && g.rescued[s] == 0 {
			if hasLoner[strays] {
				continue
			}
			hasLoner[strays] = true
		}
		if !g.Dead(s) {
			list = append(list, candidate{s, math.Round((g.realSafety(s)-strayPenalty*float64(strays))/tie) * tie})
		}
	}
	slices.SortFunc(list, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.promise, a.promise), cmp.Compare(a.spot, b.spot))
	})
	g.candidates = list[:min(len(list), maxCandidates)]
	return g.candidates
}

// score adds up the chance times the worth of each number that a square could show. It gives 0 for
// a square that can show only one, which teaches nothing, and gives 0 early if the square would not
// reach toBeat even with every untried outcome worth bestCase.
func (g *Guesser) score(s logic.Spot, toBeat, bestCase float64) float64 {
	site := g.Sites[s]
	safety := 1 - g.risks[s]
	expected := 0.0
	for n := range g.In(s, site.Open) {
		expected += g.risks[n]
	}
	bestCase *= g.realSafety(s) / safety
	untried := safety
	sum := 0.0
	since := g.Now()
	for bombs := range likeliestFirst(expected, site.Open.Len()) {
		if untried < tie {
			break
		}
		if sum+untried*bestCase < toBeat {
			return 0
		}
		g.Show(s, bombs-int(site.Need))
		chance := g.chance(since)
		if chance > 0 && chance < safety-tie {
			sum += chance * g.survey(s, since, chance/safety).worth()
		}
		untried -= chance
		g.Rewind(since)
	}
	return sum
}

// likeliestFirst yields 0 to most, working outwards from just below the expected value.
func likeliestFirst(expected float64, most int) iter.Seq[int] {
	const skew = 0.5
	return func(yield func(int) bool) {
		for below, above := int(expected), int(expected)+1; below >= 0 || above <= most; {
			next := above
			if above > most || below >= 0 && expected-float64(below) <= float64(above)-expected+skew {
				next, below = below, below-1
			} else {
				above++
			}
			if !yield(next) {
				return
			}
		}
	}
}
