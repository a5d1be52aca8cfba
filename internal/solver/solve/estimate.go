package solve

// Estimates, for when the budget runs out. Nothing here can call a square certain: a part that was
// counted keeps the certainties that its own numbers prove, and every other risk stays inside 0 to 1.

import (
	"math"
	"slices"

	"bombs/internal/solver/logic"
)

// doubt is how far from certainty an estimate stays.
const doubt = 0.001

func estimated(chance float64) float64 { return min(max(chance, doubt), 1-doubt) }

func (s *Solver) density() float64 {
	const evens = 0.5
	if s.noTotal {
		return evens
	}
	return estimated(float64(s.BombsLeft) / float64(max(s.Unknown, 1)))
}

// weighByDensity weighs the rest of the board as if each square were a bomb by its own chance.
func (s *Solver) weighByDensity(p *part, sc scale) {
	const deepest = 200 // a logarithm; plain weights this far below 1 are still well above zero
	perBomb := math.Log(s.density() / (1 - s.density()))
	p.rest = make([]weight, len(p.total.weights))
	lowest := min(perBomb*float64(len(p.rest)), 0)
	highest := max(perBomb*float64(len(p.rest)), 0)
	for k := range p.rest {
		log := perBomb * float64(k)
		if sc == logarithmic {
			p.rest[k] = one + log - lowest
		} else {
			p.rest[k] = math.Exp(max(log-highest, -deepest))
		}
	}
}

// estimate adds groups for the tangled parts, and spreads the bombs that are left over the outside.
// Round each number in turn, it scales the odds of the squares until they add up to about its need.
func (s *Solver) estimate(t *Tally, tangled []*part) {
	const rounds = 6
	var risks []float32
	if tangled != nil {
		risks = make([]float32, len(s.Sites))
	}
	squares := 0
	for _, p := range tangled {
		squares += len(p.squares)
		for _, square := range p.squares {
			risks[square] = float32(s.density())
		}
		for range rounds {
			for _, number := range p.numbers {
				s.fit(number, risks)
			}
		}
	}
	t.Groups = slices.Grow(t.Groups, squares)
	for _, p := range tangled {
		for i, square := range p.squares {
			t.Groups = append(t.Groups, Group{p.squares[i : i+1], estimated(float64(risks[square]))})
		}
	}
	left := float64(s.BombsLeft)
	for _, group := range t.Groups {
		left -= group.Risk * float64(len(group.Squares))
	}
	t.OutsideRisk = estimated(left / float64(max(t.Outside, 1)))
}

func (s *Solver) fit(number logic.Spot, risks []float32) {
	site := s.Sites[number]
	var sum float32
	for square := range s.In(number, site.Open) {
		sum += risks[square]
	}
	need := float32(site.Need)
	open := float32(site.Open.Len())
	factor := need * (open - sum) / (sum * (open - need))
	for square := range s.In(number, site.Open) {
		scaled := risks[square] * factor
		risks[square] = min(max(scaled/(scaled+1-risks[square]), doubt), 1-doubt)
	}
}
