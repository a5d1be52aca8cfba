package guess

// Coin tosses, present and to come.
//
// Two layouts are twins if they differ by swapping bombs within a domino or a 2x2 block, and every
// square that could tell them apart is a bomb. No play wins both. So a guess that loses one twin
// and keeps the other has lost nothing by it, and a guess that loses both has lost only one win.
// Either way, part of its risk is no real cost.
//
// If all of it is, the square is a coin toss, and it is tempting to take it now, while its number can
// still be of use. That can lose, because the other side of the toss may show a more telling number.
// It cannot lose in a domino that surely holds one bomb, where either number tells the same about
// every twin, nor in one whose watchers are all known bombs, where the two sides are interchangeable.
// Only those tosses are free. The look-ahead weighs the others like any guess.

import (
	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// Tosses says which coin tosses are taken at once.
type Tosses string

// The choices.
const (
	NoTosses   Tosses = "none"
	FreeTosses Tosses = "free"
	AllTosses  Tosses = "all"
)

// A pattern is a way to swap bombs: from the squares on one side to those on the other.
type pattern struct {
	sides    [2][]board.Square
	watchers []board.Square // the squares whose numbers the swap would change
}

// The first two patterns are the dominoes.
var patterns = []pattern{
	newPattern([]board.Square{{}}, []board.Square{{Col: 1}}),
	newPattern([]board.Square{{}}, []board.Square{{Row: 1}}),
	newPattern([]board.Square{{}, {Row: 1, Col: 1}}, []board.Square{{Col: 1}, {Row: 1}}),
}

func newPattern(from, to []board.Square) pattern {
	p := pattern{sides: [2][]board.Square{from, to}}
	for s := range board.Span(board.Square{Row: -1, Col: -1}, board.Square{Row: 2, Col: 2}).Squares() {
		change, inside := 0, false
		for side, squares := range p.sides {
			for _, t := range squares {
				inside = inside || s == t
				if s.Distance(t) == 1 {
					change += 2*side - 1
				}
			}
		}
		if change != 0 && !inside {
			p.watchers = append(p.watchers, s)
		}
	}
	return p
}

// findTwins fills in g.rescued, the part of each square's risk that is no real cost. It returns a
// coin toss that should be taken at once, if there is one.
func (g *Guesser) findTwins() (toss Choice, found bool) {
	for corner := range g.Where(logic.Unknown) {
		// In open country every watcher is unknown, and too many would have to be bombs.
		if g.Sites[corner].Open.Len() == logic.Directions || g.spent() {
			continue
		}
		for i := range patterns {
			if p := &patterns[i]; g.fits(p, corner) {
				if s, ok := g.weighTwins(p, corner); ok && !found {
					toss = Choice{Spot: s, Motive: CoinToss, Twin: corner}
					if s == corner {
						toss.Twin += g.Step(p.sides[1][0])
					}
					found = true
				}
			}
		}
	}
	return toss, found
}

// maxMissing is the most watchers that may still be unknown. With more, twins are too rare to matter.
const maxMissing = 2

// fits reports whether the pattern, placed at corner, is near enough to being a pair of twins.
func (g *Guesser) fits(p *pattern, corner logic.Spot) bool {
	for _, side := range p.sides {
		for _, offset := range side {
			if g.Sites[corner+g.Step(offset)].State != logic.Unknown {
				return false
			}
		}
	}
	missing := 0
	for _, offset := range p.watchers {
		switch g.Sites[corner+g.Step(offset)].State {
		case logic.Shown:
			return false
		case logic.Unknown:
			missing++
		}
	}
	return missing <= maxMissing
}

// weighTwins finds the chance of one side of the twins, and credits it to each square involved.
func (g *Guesser) weighTwins(p *pattern, corner logic.Spot) (toss logic.Spot, found bool) {
	since := g.Now()
	suppose := func(offsets []board.Square, state logic.State) {
		for _, offset := range offsets {
			if s := corner + g.Step(offset); g.Sites[s].State == logic.Unknown {
				g.Settle(s, state)
			}
		}
	}
	suppose(p.sides[0], logic.Bomb)
	suppose(p.sides[1], logic.Safe)
	swapped := g.Now()
	suppose(p.watchers, logic.Bomb)
	supposed := g.Now()
	pairs := g.chance(since)
	for i, change := range g.Since(since)[:supposed-since] {
		s := change.Spot
		g.rescued[s] += pairs
		if since+i < swapped && !found && pairs > g.risks[s]-tie && pairs > 0 {
			toss = s
			found = true
		}
	}
	g.Rewind(since)
	isDomino := len(p.sides[0]) == 1
	oneBomb := g.risks[corner]+g.risks[corner+g.Step(p.sides[1][0])] > 1-tie
	free := isDomino && (oneBomb || supposed == swapped)
	return toss, found && (g.Strategy.Tosses == AllTosses || g.Strategy.Tosses == FreeTosses && free)
}

// tossesIn estimates, without counting, the chance of one side of each domino of twins that lies
// within a group of the position that is being surveyed, and adds them up.
func (g *Guesser) tossesIn(group solve.Group) (sum float64) {
	size := float64(len(group.Squares))
	for i, a := range group.Squares {
		for _, b := range group.Squares[i+1:] {
			for _, domino := range patterns[:2] {
				if b-a == g.Step(domino.sides[1][0]) {
					sum += group.Risk * (1 - group.Risk) * size / (size - 1) * g.allBombs(a, domino.watchers)
				}
			}
		}
	}
	return sum
}

// allBombs is the chance that no watcher can be revealed, taking them as independent.
func (g *Guesser) allBombs(corner logic.Spot, watchers []board.Square) float64 {
	chance := 1.0
	for _, offset := range watchers {
		s := corner + g.Step(offset)
		switch g.Sites[s].State {
		case logic.Unknown:
			chance *= g.surveyedRisk(s)
		case logic.Safe, logic.Shown:
			return 0
		}
	}
	return chance
}
