package guess

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"bombs/internal/solver/logic"
)

// A Candidate is a square that is worth trying.
type Candidate struct {
	Spot    logic.Spot
	promise float64 // a quick rating, which decides what is tried and in what order
}

// An Outcome is a number that a guess could show.
type Outcome struct {
	Number   int
	Chance   float64 // that the guess is safe and shows it
	Features Features
}

// lookAhead tries every number that each promising square could show, and returns the square whose
// outcomes are worth most.
func (g *Guesser) lookAhead(safest logic.Spot) (best logic.Spot, found bool) {
	var bestScore, meanWorth float64
	for _, c := range g.listCandidates(safest) {
		if g.spent() || found && c.promise < g.candidates[0].promise*g.Strategy.LeastPromise {
			break
		}
		if score := g.score(c.Spot, bestScore, meanWorth*g.Strategy.Hope); score > bestScore*(1+tie) {
			best = c.Spot
			bestScore = score
			found = true
			meanWorth = max(meanWorth, score/g.realSafety(c.Spot))
		}
	}
	return best, found
}

// realSafety is the chance of surviving a square, with the risk that is no real cost added back.
func (g *Guesser) realSafety(s logic.Spot) float64 { return 1 - g.risks[s] + g.rescued[s] }

// listCandidates lists the squares worth trying, the most promising first.
func (g *Guesser) listCandidates(safest logic.Spot) []Candidate {
	// Each stray makes a square's own number less telling.
	const strayPenalty = 0.008
	leastSafety := g.realSafety(safest) * g.Strategy.LeastPromise * g.Strategy.LeastPromise
	list := g.candidates[:0]
	var hasLoner [logic.Directions + 1]bool
	for s := range g.Where(logic.Unknown) {
		if g.realSafety(s) < leastSafety {
			continue
		}
		site := g.Sites[s]
		strays := g.strays(s).Len()
		// Squares far from every number differ only in how many neighbours they have.
		if site.Numbers == 0 && strays == site.Open.Len() && g.rescued[s] == 0 {
			if hasLoner[strays] {
				continue
			}
			hasLoner[strays] = true
		}
		if !g.Dead(s) {
			list = append(list, Candidate{s, math.Round((g.realSafety(s)-strayPenalty*float64(strays))/tie) * tie})
		}
	}
	slices.SortFunc(list, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.promise, a.promise), cmp.Compare(a.Spot, b.Spot))
	})
	g.candidates = list[:min(len(list), g.Strategy.Candidates)]
	return g.candidates
}

// strays are the unknown neighbours of a square that touch no number.
func (g *Guesser) strays(s logic.Spot) (strays logic.Ring) {
	for open := g.Sites[s].Open; open != 0; open &= open - 1 {
		if d := open.First(); g.Sites[s+g.Steps[d]].Numbers == 0 {
			strays |= 1 << d
		}
	}
	return strays
}

// score adds up the chance times the worth of each number that a square could show. It gives 0 for
// a square that can show only one, which teaches nothing, and gives 0 early if the square would not
// reach toBeat even with every untried outcome worth bestCase.
func (g *Guesser) score(s logic.Spot, toBeat, bestCase float64) (sum float64) {
	safety := 1 - g.risks[s]
	bestCase *= g.realSafety(s) / safety
	untried := safety
	if untried*bestCase < toBeat {
		return 0
	}
	for outcome := range g.Outcomes(s) {
		sum += outcome.Chance * g.Strategy.Weights.Worth(&outcome.Features)
		untried -= outcome.Chance
		if outcome.Chance > safety-tie || untried > tie && sum+untried*bestCase < toBeat {
			return 0
		}
	}
	return sum
}

// Outcomes yields each number that a square could show, roughly the likeliest first. Each is good
// only until the next.
func (g *Guesser) Outcomes(s logic.Spot) iter.Seq[*Outcome] {
	return func(yield func(*Outcome) bool) {
		site := g.Sites[s]
		expected := 0.0
		for n := range g.In(s, site.Open) {
			expected += g.risks[n]
		}
		untried := 1 - g.risks[s]
		for bombs := range likeliestFirst(expected, site.Open.Len()) {
			possible := g.suppose(s, bombs-int(site.Need))
			untried -= g.outcome.Chance
			if possible && !yield(&g.outcome) || untried < tie {
				return
			}
		}
	}
}

// suppose fills in g.outcome, and reports whether the square could show the number.
func (g *Guesser) suppose(s logic.Spot, number int) bool {
	since := g.Now()
	defer g.Rewind(since)
	strays := g.strays(s)
	g.Show(s, number)
	g.outcome.Number = number
	g.outcome.Chance = g.chance(since)
	if g.outcome.Chance == 0 {
		return false
	}
	var next outlook
	g.FindRisks(&g.child)
	g.survey(&next, &g.child, since)
	g.describe(&g.outcome.Features, &next, &g.present)
	g.describeGuess(&g.outcome.Features, s, strays, g.outcome.Chance)
	return true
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
