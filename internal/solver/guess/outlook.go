package guess

import (
	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// An outlook sums up a position. A stray is an unknown neighbour that touches no number, the doubt
// of a square is the variance of its being a bomb, and a zero is a number that adds no more bombs.
type outlook struct {
	// The proven safe squares that can tell something new.
	safe          int
	noZero        float64 // the chance that none is a zero
	safeZero      float64 // the best chance that one is
	safeDoubt     float64 // of their neighbours on the frontier
	safeReach     float64 // their strays
	safeSharpness float64 // the share of the doubt round each that is on the frontier

	// The other squares that can.
	least, second  float64 // the two lowest risks
	nextOnFrontier bool    // the safest touches a number
	nextZero       float64 // and then, the chance that it is a zero
	bestZero       float64 // the best chance of a zero, among those that are safer than the outside
	bestPromise    float64 // the best safety, with a little added for that chance

	// Sums over the frontier.
	frontier, bombs float64               // squares in doubt, and bombs newly proven
	bargains        float64               // by how much squares are safer than the outside
	doubt           float64               // of all squares
	edgeDoubt       float64               // of those on an edge
	shutDoubt       [strayClasses]float64 // of those with no stray, one or two
	tosses          float64               // the expected dominoes that will end as coin tosses, halved
	parts           float64
	partRisk        [exitClasses]float64 // the least risk of each part, by how many strays its squares have

	outside, outsideRisk float64
	corners              float64 // that are outside
}

const strayClasses, exitClasses = 3, 4

// survey sums up a tally whose risks are found. The changes that led to it start at a place in the trail.
func (g *Guesser) survey(o *outlook, t *solve.Tally, since int) {
	const noBetter = 0.5
	*o = outlook{noZero: 1, least: noBetter, second: noBetter, outside: float64(t.Outside), outsideRisk: t.OutsideRisk}
	g.surveyed = t
	for _, group := range t.Groups {
		for _, s := range group.Squares {
			g.surveyedRisks[s] = group.Risk
		}
	}
	for _, change := range g.Since(since) {
		switch g.Sites[change.Spot].State {
		case logic.Safe:
			g.noteSafe(o, change.Spot)
		case logic.Bomb:
			o.bombs++
		}
	}
	groups := t.Groups
	for region := range t.Regions {
		n := 0
		for squares := 0; squares < len(region.Squares); n++ {
			squares += len(groups[n].Squares)
		}
		g.notePart(o, groups[:n])
		groups = groups[n:]
	}
	g.noteOutside(o, t)
	if solved := t.LogLayouts < tie; solved {
		o.safe += logic.Directions
		o.noZero = 0
		o.least = 0
	}
}

func (g *Guesser) notePart(o *outlook, groups []solve.Group) {
	least := 1.0
	exits := 0
	for _, group := range groups {
		switch group.Risk {
		case 0:
			for _, s := range group.Squares {
				g.noteSafe(o, s)
			}
		case 1:
			o.bombs += float64(len(group.Squares))
		default:
			for _, s := range group.Squares {
				exits += g.noteDoubtful(o, s, group.Risk)
			}
			o.tosses += g.tossesIn(group)
			least = min(least, group.Risk)
		}
	}
	if least < 1 {
		const few, some = 4, 14
		o.parts++
		o.partRisk[int(count(exits > 0)+count(exits > few)+count(exits > some))] += least
	}
}

func (g *Guesser) noteSafe(o *outlook, s logic.Spot) {
	if g.Dead(s) {
		return
	}
	zero, doubt, strays := g.around(s)
	o.safe++
	o.noZero *= 1 - zero
	o.safeZero = max(o.safeZero, zero)
	o.safeDoubt += doubt
	o.safeReach += float64(strays)
	o.safeSharpness += level(doubt, tie+float64(strays)*o.outsideRisk*(1-o.outsideRisk))
}

// noteDoubtful returns the square's strays.
func (g *Guesser) noteDoubtful(o *outlook, s logic.Spot, risk float64) int {
	zero, _, strays := g.around(s)
	doubt := risk * (1 - risk)
	o.frontier++
	o.doubt += doubt
	o.edgeDoubt += doubt * count(g.edges[s] > 0)
	if strays < strayClasses {
		o.shutDoubt[strays] += doubt
	}
	bargain := risk < o.outsideRisk
	// A square with a stray is never dead, and is quicker to spot.
	if (bargain || risk < o.second) && (strays > 0 || !g.Dead(s)) {
		if o.noteRisk(risk) {
			o.nextOnFrontier = true
			o.nextZero = zero
		}
		if bargain {
			o.bargains += o.outsideRisk - risk
			o.noteZero(risk, zero)
		}
	}
	return strays
}

func (g *Guesser) noteOutside(o *outlook, t *solve.Tally) {
	if t.OutsideRisk == 0 {
		o.safe += t.Outside
		return
	}
	for range min(t.Outside, 2) {
		o.nextOnFrontier = !o.noteRisk(t.OutsideRisk) && o.nextOnFrontier
	}
	o.bestPromise = max(o.bestPromise, 1-o.least)
	last := board.Square{Row: g.Size.Rows - 1, Col: g.Size.Cols - 1}
	for _, corner := range [...]board.Square{{}, {Row: last.Row}, {Col: last.Col}, last} {
		if site := g.Sites[g.Spot(corner)]; site.State == logic.Unknown && site.Numbers == 0 {
			o.corners++
		}
	}
}

// noteRisk keeps the two lowest risks, and reports whether this is the lowest so far.
func (o *outlook) noteRisk(risk float64) bool {
	lowest := risk < o.least
	o.second = min(o.second, max(o.least, risk))
	o.least = min(o.least, risk)
	return lowest
}

func (o *outlook) noteZero(risk, zero float64) {
	const zeroBonus = 0.15
	o.bestZero = max(o.bestZero, (1-risk)*zero)
	o.bestPromise = max(o.bestPromise, (1-risk)*(1+zeroBonus*zero))
}

// around gives the chance that a square is a zero, taking its neighbours as independent, the doubt
// of those on the frontier, and how many are strays.
func (g *Guesser) around(s logic.Spot) (zero, doubt float64, strays int) {
	zero = 1
	for n := range g.In(s, g.Sites[s].Open) {
		risk := g.surveyedRisk(n)
		if risk < 1 {
			zero *= 1 - risk
		}
		if g.Sites[n].Numbers == 0 {
			strays++
		} else {
			doubt += risk * (1 - risk)
		}
	}
	return zero, doubt, strays
}

// surveyedRisk is the risk of an unknown square in the position that is being surveyed.
func (g *Guesser) surveyedRisk(s logic.Spot) float64 {
	if g.Sites[s].Numbers == 0 {
		return g.surveyed.OutsideRisk
	}
	return g.surveyedRisks[s]
}
