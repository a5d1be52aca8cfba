package guess

// What the weights are told about the position that one outcome of a guess leads to. Its worth is
// relative: only the ratio between two outcomes of the same position means anything.

import (
	"math"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// Features describe an outcome. They are in the order of the constants below, as are the weights.
type Features [featureCount]float64

// Those named late are multiplied by lateness. See outlook for the terms.
const (
	stuck = iota // no square is safe. The next five are 0 unless so.
	lateStuck
	stuckLeast
	stuckSecond
	stuckNextZero
	stuckNextOnFrontier
	oneSafe
	twoSafe
	fallback // the least risk, shared among the safe squares
	noZero
	lateNoZero
	surprise // the information in the number shown, in nats
	frontierGrowth
	doubtGrowth
	drawn // the expected bombs that the outcome takes away from the outside squares
	lateDrawn
	tossGrowth
	rescued // see twins.go; as a share of the guess's safety
	onEdge
	inCorner

	// What can be done next.
	scarcity // falls from 1 with each safe square
	safeZero
	safeDoubt
	safeReach
	safeSharpness
	leastRisk
	secondRisk
	bestPromise
	bestZero
	bargains
	bargainGrowth
	edgeDoubtGrowth
	bombsFound

	// The guess itself.
	guessRisk
	guessOutside
	guessStrays
	edgeStrays
	cornerStrays
	nearEdge

	// The stage of the game, which the network combines with the rest.
	lateness // from near 0 on an untouched board to near 1 at its end
	earliness
	density
	cornersLeft
	nearEnd
	leastBefore
	frontierBefore
	partsBefore

	shutDoubtGrowth                                  // one for each of strayClasses
	partRiskGrowth  = shutDoubtGrowth + strayClasses // one for each of exitClasses
	partGrowth      = partRiskGrowth + exitClasses
	featureCount    = partGrowth + 1
)

// describe gives the features of a position, with its sums taken as growth since an earlier one.
func (g *Guesser) describe(f *Features, o, before *outlook) {
	const halfLate, latest, halfNear, sizeable = 40, 10, 8, 400
	*f = Features{}
	late := halfLate / float64(halfLate+latest+g.base.Outside)
	if o.safe == 0 {
		f[stuck] = 1
		f[lateStuck] = late
		f[stuckLeast] = o.least
		f[stuckSecond] = o.second
		f[stuckNextOnFrontier] = count(o.nextOnFrontier)
		f[stuckNextZero] = count(o.nextOnFrontier) * o.nextZero
	} else {
		f[oneSafe] = count(o.safe == 1)
		f[twoSafe] = count(o.safe == 2)
		f[fallback] = o.least / float64(o.safe)
		f[noZero] = o.noZero
		f[lateNoZero] = late * o.noZero
	}
	f[scarcity] = 1 / float64(1+o.safe)
	f[safeZero] = o.safeZero
	f[safeDoubt] = level(o.safeDoubt, 1)
	f[safeReach] = level(o.safeReach, logic.Directions)
	f[safeSharpness] = level(o.safeSharpness, 1)
	f[leastRisk] = o.least
	f[secondRisk] = o.second
	f[bestPromise] = o.bestPromise
	f[bestZero] = o.bestZero
	f[bargains] = level(o.bargains, 1)
	f[bombsFound] = level(o.bombs, 2)

	f[frontierGrowth] = o.frontier - before.frontier
	f[doubtGrowth] = o.doubt - before.doubt
	f[tossGrowth] = o.tosses - before.tosses
	f[bargainGrowth] = o.bargains - before.bargains
	f[edgeDoubtGrowth] = o.edgeDoubt - before.edgeDoubt
	f[partGrowth] = o.parts - before.parts
	for class := range strayClasses {
		f[shutDoubtGrowth+class] = o.shutDoubt[class] - before.shutDoubt[class]
	}
	for class := range exitClasses {
		f[partRiskGrowth+class] = o.partRisk[class] - before.partRisk[class]
	}

	f[drawn] = (g.base.OutsideRisk - o.outsideRisk) * o.outside
	f[lateDrawn] = late * f[drawn]
	f[lateness] = late
	f[earliness] = level(float64(g.base.Outside), sizeable)
	f[density] = o.outsideRisk
	f[cornersLeft] = o.corners
	f[nearEnd] = 1 - level(g.base.LogLayouts, halfNear)
	f[leastBefore] = g.present.least
	f[frontierBefore] = level(g.present.frontier, halfLate/2)
	f[partsBefore] = level(g.present.parts, 2)
}

// describeGuess adds the features of the guess itself. It had the given strays, and the given chance
// of showing its number.
func (g *Guesser) describeGuess(f *Features, s logic.Spot, strays logic.Ring, chance float64) {
	safety := 1 - g.risks[s]
	f[surprise] = -math.Log(chance / safety)
	f[rescued] = g.rescued[s] / safety
	f[onEdge] = count(g.edges[s] == 1)
	f[inCorner] = count(g.edges[s] == 2)
	f[guessRisk] = g.risks[s]
	f[guessOutside] = count(g.Sites[s].Numbers == 0)
	f[guessStrays] = float64(strays.Len())
	for n := range g.In(s, strays) {
		f[edgeStrays] += count(g.edges[n] == 1)
		f[cornerStrays] += count(g.edges[n] == 2)
	}
	square := g.Square(s)
	f[nearEdge] = count(min(square.Row, square.Col, g.Size.Rows-1-square.Row, g.Size.Cols-1-square.Col) == 1)
}

// edgesOf is how many edges of the board a square lies on. Opposite edges count once.
func edgesOf(s board.Square, size board.Size) (edges uint8) {
	if s.Row == 0 || s.Row == size.Rows-1 {
		edges++
	}
	if s.Col == 0 || s.Col == size.Cols-1 {
		edges++
	}
	return edges
}

// level maps an amount into the range 0 to 1, so that no size of board takes the weights far from
// what they were fitted on.
func level(amount, half float64) float64 { return amount / (amount + half) }

// count is 1 for a fact that holds, and otherwise 0.
func count(fact bool) float64 {
	if fact {
		return 1
	}
	return 0
}
