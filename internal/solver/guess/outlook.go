package guess

// What a position is worth, without playing it out.
//
// The worth is relative: only the ratio between two outcomes of the same position means anything.
// Its logarithm is a weighted sum of a few features. The weights were fitted to the results of
// Expert games that the solver played against random boards; docs/solver.md gives the method.

import (
	"math"

	"bombs/internal/solver/logic"
)

// An outlook is the features of the position that one outcome of a guess leads to.
type outlook struct {
	safe           int     // proven safe squares that can tell something new
	noZero         float64 // the chance that none of them settles its neighbours by showing no more bombs
	least, second  float64 // the two lowest risks, among other squares that can tell something new
	nextZero       float64 // the chance that the safest of those would
	nextOnFrontier bool    // it touches a number

	surprise float64 // the information in the number shown, in nats
	frontier int     // squares in doubt that touch a number
	doubt    float64 // the sum of their variances
	drawn    float64 // the expected bombs that the outcome takes away from the outside squares
	tosses   float64 // the expected number of dominoes that will end as coin tosses, halved

	lateness float64 // from near 0 on an untouched board to near 1 at its end
	rescued  float64 // see twins.go; as a share of the guess's safety
	edges    int     // how many edges of the board the guess lies on
}

// The fitted weights. Those named late are multiplied by lateness.
const (
	stuckWeight, lateStuckWeight         = -0.077, 0.063
	leastWeight, secondWeight            = -0.750, -0.602
	nextZeroWeight, nextOnFrontierWeight = 0.029, -0.011
	oneSafeWeight, twoSafeWeight         = -0.051, -0.027
	fallbackWeight                       = -0.447
	noZeroWeight, lateNoZeroWeight       = -0.046, 0.072
	surpriseWeight                       = 0.033
	frontierWeight, doubtWeight          = 0.0086, -0.053
	drawnWeight, lateDrawnWeight         = -0.054, 0.147
	tossWeight, rescuedWeight            = -0.869, 0.276
	edgeWeight, cornerWeight             = 0.005, 0.010
)

func (o outlook) worth() float64 {
	sum := surpriseWeight*o.surprise + frontierWeight*float64(o.frontier) + doubtWeight*o.doubt +
		(drawnWeight+lateDrawnWeight*o.lateness)*o.drawn + tossWeight*o.tosses + rescuedWeight*o.rescued +
		[...]float64{0, edgeWeight, cornerWeight}[o.edges]
	if o.safe == 0 {
		sum += stuckWeight + lateStuckWeight*o.lateness + leastWeight*o.least + secondWeight*o.second
		if o.nextOnFrontier {
			sum += nextOnFrontierWeight + nextZeroWeight*o.nextZero
		}
		return math.Exp(sum)
	}
	sum += [...]float64{oneSafeWeight, twoSafeWeight, 0}[min(o.safe, 3)-1] + fallbackWeight*o.least/float64(o.safe) +
		(noZeroWeight+lateNoZeroWeight*o.lateness)*o.noZero
	return math.Exp(sum)
}

// survey describes the position in g.child, which the changes since a place in the trail led to.
// They began with a guess showing a number that had the given chance, if the guess was safe.
func (g *Guesser) survey(guess logic.Spot, since int, chance float64) outlook {
	const noBetter, halfLate, latest = 0.5, 40, 10
	child := &g.child
	g.FindRisks(child)
	for _, group := range child.Groups {
		for _, s := range group.Squares {
			g.childRisks[s] = group.Risk
		}
	}
	o := outlook{
		noZero: 1, least: noBetter, second: noBetter, surprise: -math.Log(chance),
		drawn:    (g.base.OutsideRisk - child.OutsideRisk) * float64(child.Outside),
		lateness: halfLate / float64(halfLate+latest+g.base.Outside),
		rescued:  g.rescued[guess] / (1 - g.risks[guess]),
		edges:    g.edges(guess),
	}
	for _, change := range g.Since(since) {
		if g.Sites[change.Spot].State == logic.Safe {
			g.noteSquare(&o, change.Spot, 0)
		}
	}
	for _, group := range child.Groups {
		for _, s := range group.Squares {
			g.noteSquare(&o, s, group.Risk)
		}
		size := len(group.Squares)
		if 0 < group.Risk && group.Risk < 1 {
			o.frontier += size
			o.doubt += float64(size) * group.Risk * (1 - group.Risk)
			o.tosses += g.tossesIn(group)
		}
	}
	if child.OutsideRisk == 0 {
		o.safe += child.Outside
	} else {
		for range min(child.Outside, 2) {
			o.nextOnFrontier = !o.noteRisk(child.OutsideRisk) && o.nextOnFrontier
		}
	}
	if solved := child.LogLayouts < tie; solved {
		o.safe = o.safe + logic.Directions
		o.noZero = 0
		o.least = 0
	}
	return o
}

// noteSquare takes account of a square as a next move.
func (g *Guesser) noteSquare(o *outlook, s logic.Spot, risk float64) {
	switch {
	case risk >= o.second || g.Dead(s):
	case risk == 0:
		o.safe++
		o.noZero *= 1 - g.zeroChance(s)
	case o.noteRisk(risk):
		o.nextOnFrontier = true
		o.nextZero = g.zeroChance(s)
	}
}

// noteRisk keeps the two lowest risks, and reports whether this is the lowest so far.
func (o *outlook) noteRisk(risk float64) bool {
	lowest := risk < o.least
	o.least, o.second = min(o.least, risk), min(o.second, max(o.least, risk))
	return lowest
}

// childRisk is the risk of an unknown square in g.child.
func (g *Guesser) childRisk(s logic.Spot) float64 {
	if g.Sites[s].Numbers == 0 {
		return g.child.OutsideRisk
	}
	return g.childRisks[s]
}

// zeroChance is the chance that no doubtful neighbour is a bomb, taking them as independent.
func (g *Guesser) zeroChance(s logic.Spot) float64 {
	chance := 1.0
	for n := range g.In(s, g.Sites[s].Open) {
		if risk := g.childRisk(n); risk < 1 {
			chance *= 1 - risk
		}
	}
	return chance
}

func (g *Guesser) edges(s logic.Spot) (count int) {
	square := g.Square(s)
	if square.Row == 0 || square.Row == g.Size.Rows-1 {
		count++
	}
	if square.Col == 0 || square.Col == g.Size.Cols-1 {
		count++
	}
	return count
}
