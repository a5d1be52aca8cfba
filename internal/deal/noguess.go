package deal

// How a no-guess board is made.
//
// The dealer plays its own board with the two cheap rules. Where it is stuck it does not start
// again: it adds or removes a bomb or two next to one number, so that the number settles its
// neighbours, and plays on. (Simon Tatham's Mines is the source of this idea.) A pass that needs no
// repair proves the board, whatever earlier passes did.
//
// Two things make few passes enough, even on crowded boards.
//
// A repair changes numbers that are already shown, which can spoil the deductions that led to it.
// But a number that still has an unknown neighbour cannot have been used by itself, only in a
// pair. So the dealer pins the numbers that pairs have used, and repairs away from them.
//
// A bomb that is removed is not put back at once in the unplayed part, which would crowd that part
// until it was solid. The dealer keeps a balance instead, and lets it steer the next repairs.

import (
	"errors"
	"math"
	"math/rand/v2"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// The dealer gives up after playing maxSquares squares or maxPasses passes, whichever comes first.
const (
	maxSquares = 200_000_000
	maxPasses  = 200_000
)

// About one board in ten thousand traps the repairs in a circle. One that takes this many passes is
// thrown away for a fresh one.
const passesPerBoard = 100

// What the dealer weighs when it chooses a repair.
const (
	numbersTried = 8
	flipCost     = 8
	pinnedCost   = 12
	balanceCost  = 2
	costJitter   = 8 // enough to outweigh the balance, or two repairs could undo each other for ever
)

var errGaveUp = errors.New("gave up looking for a no-guess board; use fewer bombs, or leave out --no-guess")

// A mender plays a layout, and repairs it where it is stuck.
type mender struct {
	*logic.Map
	random  *rand.Rand
	first   board.Square
	bomb    []bool
	number  []int8 // what each square would show
	surplus int    // bombs on the board beyond the number wanted

	// These belong to one pass.
	pinned   []bool
	frontier []logic.Spot // numbers that had unknown neighbours, the latest last
	safeLeft int
}

// removeGuesses moves bombs until the layout can be finished from first by logic alone.
func (dealer Dealer) removeGuesses(layout *board.Layout, first board.Square, random *rand.Rand) error {
	size := layout.Size
	bombs := layout.Count()
	d := &mender{Map: logic.New(size, bombs), random: random, first: first, surplus: -bombs}
	d.bomb = make([]bool, len(d.Sites))
	d.number = make([]int8, len(d.Sites))
	d.pinned = make([]bool, len(d.Sites))
	for s := range size.Whole().Squares() {
		if layout.Has(s) {
			d.flip(d.Spot(s))
		}
	}
	const quietSquares = 100_000 // too quick to be worth a report
	passes := min(maxSquares/size.Squares(), maxPasses)
	for pass := 1; !d.pass(bombs); pass++ {
		if pass == passes {
			return errGaveUp
		}
		if pass%passesPerBoard == 0 {
			d.sweep()
		}
		if pass*size.Squares() > quietSquares && dealer.Progress != nil {
			dealer.Progress(float64(pass)/float64(passes), "Looking for a no-guess board")
		}
	}
	for s := range size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = d.bomb[d.Spot(s)]
	}
	return nil
}

// pass plays the board to the end with the right number of bombs, and reports whether it did so
// without a repair.
func (d *mender) pass(bombs int) (clean bool) {
	d.Reset(bombs)
	d.rebalance()
	clear(d.pinned)
	d.frontier = d.frontier[:0]
	d.safeLeft = d.Size.Squares() - bombs
	d.Settle(d.Spot(d.first), logic.Safe)
	for clean = true; ; {
		d.revealSafe()
		if d.safeLeft == 0 {
			return clean
		}
		if pair, found := d.NextPair(); found {
			d.pinned[pair.Rich], d.pinned[pair.Poor] = true, true
			d.Apply(pair)
			continue
		}
		clean = false
		if !d.repairFrontier() {
			d.repairWall()
		}
	}
}

// revealSafe reveals every square that the one-number rule can reach.
func (d *mender) revealSafe() {
	for d.Singles(); d.Now() > 0; d.Singles() {
		for _, change := range d.Since(0) {
			if change.State != logic.Safe {
				continue
			}
			s := change.Spot
			d.Show(s, int(d.number[s]))
			d.safeLeft--
			if d.number[s] > 0 && d.Sites[s].Open != 0 {
				d.frontier = append(d.frontier, s)
			}
		}
		d.Commit()
	}
}

// sweep removes every bomb, so that the next pass scatters them afresh.
func (d *mender) sweep() {
	for s, bomb := range d.bomb {
		if bomb {
			d.flip(logic.Spot(s))
		}
	}
}

// rebalance adds or removes bombs at random until the count is right.
func (d *mender) rebalance() {
	for d.surplus != 0 {
		s := d.Size.Square(d.random.IntN(d.Size.Squares()))
		if d.bomb[d.Spot(s)] == (d.surplus > 0) && s.Distance(d.first) > 1 {
			d.flip(d.Spot(s))
		}
	}
}

// flip adds or removes the bomb on a square that is not shown.
func (d *mender) flip(s logic.Spot) {
	change := int8(1)
	if d.bomb[s] {
		change = -1
	}
	d.bomb[s] = !d.bomb[s]
	d.surplus += int(change)
	d.safeLeft -= int(change)
	for _, step := range &d.Steps {
		d.number[s+step] += change
	}
	for number := range d.In(s, d.Sites[s].Numbers) {
		d.Renumber(number, change)
	}
}

// repairFrontier makes the unknown neighbours of one recent number all bombs or all safe, whichever
// costs least. It reports false if no number has unknown neighbours.
func (d *mender) repairFrontier() bool {
	var best logic.Spot
	fill, least := false, math.MaxInt
	end := len(d.frontier)
	kept := end
	for ; end > 0 && len(d.frontier)-kept < numbersTried; end-- {
		number := d.frontier[end-1]
		if d.Sites[number].Open == 0 {
			continue
		}
		kept--
		d.frontier[kept] = number
		for _, toBombs := range [...]bool{false, true} {
			if cost := d.cost(number, toBombs); cost < least {
				best = number
				fill = toBombs
				least = cost
			}
		}
	}
	d.frontier = append(d.frontier[:end], d.frontier[kept:]...)
	for s := range d.In(best, d.Sites[best].Open) {
		if d.bomb[s] != fill {
			d.flip(s)
		}
	}
	return least < math.MaxInt
}

func (d *mender) cost(number logic.Spot, toBombs bool) int {
	cost := d.random.IntN(costJitter)
	flips := 0
	for s := range d.In(number, d.Sites[number].Open) {
		if d.bomb[s] == toBombs {
			continue
		}
		flips++
		for changed := range d.In(s, d.Sites[s].Numbers) {
			if d.pinned[changed] {
				cost += pinnedCost
			}
		}
	}
	after := d.surplus - flips
	if toBombs {
		after = d.surplus + flips
	}
	return cost + flipCost*flips + balanceCost*max(after, -after)
}

// repairWall deals with safe squares that known bombs have walled in. It fills them if the board is
// short of as many bombs, and otherwise takes a bomb out of the wall.
func (d *mender) repairWall() {
	if d.safeLeft <= -d.surplus {
		for s := range d.Where(logic.Unknown) {
			if !d.bomb[s] {
				d.flip(s)
			}
		}
		return
	}
	for at := d.random.IntN(len(d.Sites)); ; at = (at + 1) % len(d.Sites) {
		s := logic.Spot(at)
		if site := d.Sites[s]; site.State == logic.Bomb && site.Open != 0 {
			d.flip(s)
			d.Defuse(s)
			return
		}
	}
}
