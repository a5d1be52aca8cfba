package guess

import (
	"math"
	"math/bits"
	"slices"

	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// searchSteps bounds one search of each kind.
var searchSteps = map[Motive]int{Endgame: 4_000_000, Playout: 8_000_000}

// playEndgame searches the whole rest of the game, if no more than the given layouts are left. The
// search is exact for Endgame, and narrow for Playout.
func (g *Guesser) playEndgame(motive Motive, mostLayouts int) (Choice, bool) {
	if g.Unknown > maxSquares || g.base.LogLayouts > math.Log(float64(mostLayouts)) {
		return Choice{}, false
	}
	outside := solve.Region{Most: g.base.Outside}
	for s := range g.Where(logic.Unknown) {
		if g.Sites[s].Numbers == 0 {
			outside.Squares = append(outside.Squares, s)
		}
	}
	return g.search(motive, append(slices.Collect(g.base.Regions), outside))
}

// search lists the layouts of the regions, which hold every unknown square, and finds the best play.
func (g *Guesser) search(motive Motive, regions []solve.Region) (Choice, bool) {
	var squares []logic.Spot
	for _, region := range regions {
		squares = append(squares, region.Squares...)
	}
	unknownAround := func(s logic.Spot) (around set) {
		for n := range g.In(s, g.Sites[s].Open) {
			around |= 1 << slices.Index(squares, n)
		}
		return around
	}
	e := &g.endgame
	l := lister{found: e.layouts[:0], squares: make([]listedSquare, len(squares)), steps: searchSteps[motive]}
	end := len(squares)
	fewest := 0
	most := 0
	for _, region := range slices.Backward(regions) {
		for i := end - 1; i >= end-len(region.Squares); i-- {
			e.around[i] = unknownAround(squares[i])
			l.squares[i].fewest = fewest
			l.squares[i].most = most + min(region.Most, end-1-i)
			for number := range g.In(squares[i], g.Sites[squares[i]].Numbers) {
				l.squares[i].demands = append(l.squares[i].demands, demand{unknownAround(number), int(g.Sites[number].Need)})
			}
		}
		end = end - len(region.Squares)
		fewest = fewest + region.Fewest
		most = most + region.Most
	}
	l.list(0, 0, g.BombsLeft)
	e.layouts, e.steps = l.found, l.steps
	total := len(l.found)
	e.narrow = motive == Playout
	best, wins, ok := e.solve(len(squares), g.mirrored(squares))
	return Choice{Spot: squares[best], Motive: motive, Wins: float64(wins) / float64(total)}, ok
}

// A lister lists the layouts of some squares by backtracking.
type lister struct {
	squares []listedSquare
	found   []set
	steps   int // left; negative if it gave up
}

type listedSquare struct {
	demands      []demand // of the numbers that it touches
	fewest, most int      // bounds on the bombs in the squares after it
}

type demand struct {
	around set
	need   int
}

// list adds every way to put the bombs that are left on the squares from the i'th on.
func (l *lister) list(i int, layout set, left int) {
	const squareSteps = 4
	l.steps -= squareSteps
	if l.steps < 0 {
		return
	}
	if i == len(l.squares) {
		l.found = append(l.found, layout)
		return
	}
	square := &l.squares[i]
	for bomb := range 2 {
		next := layout | set(bomb)<<i
		fits := square.fewest <= left-bomb && left-bomb <= square.most
		for _, d := range square.demands {
			placed := bits.OnesCount64(next & d.around)
			fits = fits && placed <= d.need && d.need <= placed+bits.OnesCount64(d.around>>i>>1)
		}
		if fits {
			l.list(i+1, next, left-bomb)
		}
	}
}
