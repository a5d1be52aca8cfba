package guess

import (
	"cmp"
	"math"
	"slices"

	"bombs/internal/logic"
)

type candidate struct {
	spot   logic.Spot
	worth  float64 // the chance of surviving it, with the risk that is no real cost added back
	strays int     // its unknown neighbours that touch no number
}

// lookAhead tries every number that each promising square could show, and returns the square whose
// outcomes are worth most. It passes over a square that can show only one, which teaches nothing.
func (g *Guesser) lookAhead(leastRisk float64) (best logic.Spot, found bool) {
	bestScore := 0.0
	for _, c := range g.listCandidates(leastRisk) {
		if g.spent() || found && c.worth < g.candidates[0].worth*P.Cut {
			break
		}
		if score := g.score(c, bestScore); score > bestScore+tie {
			best, bestScore, found = c.spot, score, true
		}
	}
	return best, found
}

// listCandidates lists the squares worth trying, the most promising first.
func (g *Guesser) listCandidates(leastRisk float64) []candidate {
	list := g.candidates[:0]
	var hasLoner [logic.Directions + 1]bool
	for s := range g.Where(logic.Unknown) {
		cell := g.Cells[s]
		c := candidate{spot: s, worth: 1 - g.risks[s] + P.Rescue*g.rescued[s]}
		if c.worth < (1-leastRisk)*P.Cut0 {
			continue
		}
		for n := range g.In(s, cell.Open) {
			if g.Cells[n].Numbers == 0 {
				c.strays++
			}
		}
		// Squares far from every number differ only in how many neighbours they have.
		if cell.Numbers == 0 && c.strays == cell.Open.Len() && g.rescued[s] == 0 {
			if hasLoner[c.strays] {
				continue
			}
			hasLoner[c.strays] = true
		}
		if cell.Numbers == 0 && c.strays > int(P.MaxStrays) || g.Dead(s) {
			continue
		}
		list = append(list, c)
	}
	slices.SortStableFunc(list, func(a, b candidate) int {
		if math.Abs(a.worth-b.worth) > tie {
			return cmp.Compare(b.worth, a.worth)
		}
		return a.strays - b.strays
	})
	g.candidates = list[:min(len(list), int(P.MaxCand))]
	return g.candidates
}

// score is the worth of a candidate's outcomes, or 0 as soon as it is clear that it cannot beat the
// given score.
func (g *Guesser) score(c candidate, toBeat float64) float64 {
	cell, safety := g.Cells[c.spot], 1-g.risks[c.spot]
	known, expected := int(-cell.Need), 0.0
	for n := range g.In(c.spot, cell.Open) {
		expected += g.risks[n]
	}
	bestOutcome := 1 + P.Progress + P.Many
	untried, sum, since := safety, 0.0, len(g.Trail)
	// The likeliest numbers come first, so that a poor candidate is dropped early.
	below := int(expected)
	for above := below + 1; untried > tie && (below >= 0 || above <= cell.Open.Len()); {
		if (sum+untried*bestOutcome)*c.worth/safety <= toBeat {
			return 0
		}
		bombs := above
		if above > cell.Open.Len() || below >= 0 && expected-float64(below) <= float64(above)-expected+0.5 {
			bombs, below = below, below-1
		} else {
			above++
		}
		g.Show(c.spot, known+bombs)
		chance := g.chance(since)
		if chance > 0 && chance < safety-tie {
			sum += chance * g.value(since)
		}
		untried -= chance
		g.Rewind(since)
	}
	return sum * c.worth / safety
}

// value rates the position in g.child, which the changes since a place in the trail led to.
func (g *Guesser) value(since int) float64 {
	safe := 0
	for _, change := range g.Trail[since:] {
		if g.Cells[change.Spot].State == logic.Safe && !g.Dead(change.Spot) {
			safe++
		}
	}
	least, second := 1.0, 1.0
	if safe < int(P.Enough) {
		g.FindRisks(&g.child)
		note := func(risk float64) {
			if risk == 0 {
				safe++
			} else if risk < second {
				least, second = min(least, risk), max(least, risk)
			}
		}
		for _, group := range g.child.Groups {
			for _, s := range group.Squares {
				if group.Risk < second && !g.Dead(s) {
					note(group.Risk)
				}
			}
		}
		for range min(g.child.Outside, 3) {
			note(g.child.OutsideRisk)
		}
	}
	if safe > 0 {
		return 1 + P.Progress + P.Many*float64(min(safe, int(P.Enough))-1)/(P.Enough-1)
	}
	if least == 1 {
		if g.child.LogLayouts < tie {
			return 1 + P.Progress + P.Many
		}
		return 0.5
	}
	if second == 1 {
		second = least
	}
	return 1 - P.Next*((1-P.Second)*least+P.Second*second)
}
