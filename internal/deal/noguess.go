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

// A hurried dealer also gives up after so many steps, each of a nanosecond or two.
const (
	smallBoard     = 300 * 300
	smallBoardWork = 1_700_000_000
	largeBoardWork = 14_000_000_000
)

// The steps that things cost.
const (
	squareWork = 1
	changeWork = 36
	numberWork = 80
	optionWork = 20
	flipWork   = 15
	wordWork   = 1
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

var (
	errGaveUp     = errors.New("gave up looking for a no-guess board; use fewer bombs, or leave out --no-guess")
	errGaveUpHere = errors.New("no board that needs no guess was found from that square. Try another, or start again with fewer bombs or without --no-guess")
)

// A mender plays a layout, and repairs it where it is stuck.
type mender struct {
	*logic.Map
	random            *rand.Rand
	first             board.Square
	bomb              []bool
	number            []int8 // what each square would show
	surplus           int    // bombs on the board beyond the number wanted
	work, maxWork     int64
	passes, maxPasses int
	progress          func(share float64, label string) // or nil

	// These belong to one pass.
	pinned   []bool
	frontier []logic.Spot // numbers that had unknown neighbours, the latest last
	safeLeft int
	walls    spotSet // the known bombs, less some that have no unknown neighbour
}

// removeGuesses moves bombs until the layout can be finished from first by logic alone.
func (dealer Dealer) removeGuesses(layout *board.Layout, first board.Square, random *rand.Rand) error {
	size := layout.Size
	bombs := layout.Count()
	d := &mender{Map: logic.New(size, bombs), random: random, first: first, surplus: -bombs, progress: dealer.Progress}
	d.maxWork = math.MaxInt64
	d.maxPasses = min(maxSquares/size.Squares(), maxPasses)
	d.bomb = make([]bool, len(d.Sites))
	d.number = make([]int8, len(d.Sites))
	d.pinned = make([]bool, len(d.Sites))
	d.walls = newSpotSet(len(d.Sites))
	for s := range size.Whole().Squares() {
		if layout.Has(s) {
			d.flip(d.Spot(s))
		}
	}
	gaveUp := errGaveUp
	if dealer.Hurried {
		gaveUp = errGaveUpHere
		d.maxWork = largeBoardWork
		if size.Squares() <= smallBoard {
			d.maxWork = smallBoardWork
		}
	}
	for !d.pass(bombs) {
		d.passes++
		if d.passes == d.maxPasses || d.work > d.maxWork {
			return gaveUp
		}
		if d.passes%passesPerBoard == 0 {
			d.sweep()
		}
	}
	for s := range size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = d.bomb[d.Spot(s)]
	}
	return nil
}

// pass plays the board to the end with the right number of bombs, and reports whether it did so
// without a repair. It stops short if the work runs out.
func (d *mender) pass(bombs int) bool {
	d.spend(squareWork * len(d.Sites))
	clear(d.walls)
	d.Reset(bombs)
	d.rebalance()
	clear(d.pinned)
	d.frontier = d.frontier[:0]
	d.safeLeft = d.Size.Squares() - bombs
	d.Settle(d.Spot(d.first), logic.Safe)
	clean := true
	for d.work <= d.maxWork {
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
	return false
}

// spend counts work, and reports progress now and then.
func (d *mender) spend(steps int) {
	const reportEvery = 1 << 22
	before := d.work
	d.work += int64(steps)
	if d.work/reportEvery != before/reportEvery && d.progress != nil {
		share := max(float64(d.passes)/float64(d.maxPasses), float64(d.work)/float64(d.maxWork))
		d.progress(share, "Looking for a no-guess board")
	}
}

// revealSafe reveals every square that the one-number rule can reach.
func (d *mender) revealSafe() {
	for d.Singles(); d.Now() > 0; d.Singles() {
		d.spend(changeWork * d.Now())
		for _, change := range d.Since(0) {
			if change.State == logic.Bomb {
				d.walls.add(change.Spot)
			}
			if change.State != logic.Safe {
				continue
			}
			s := change.Spot
			d.Show(s, int(d.number[s]))
			d.safeLeft--
			if d.number[s] > 0 && d.Sites[s].Open != 0 {
				d.frontier = append(d.frontier, s)
				d.spend(numberWork)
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
		d.spend(flipWork)
		s := d.Size.Square(d.random.IntN(d.Size.Squares()))
		if d.bomb[d.Spot(s)] == (d.surplus > 0) && s.Distance(d.first) > 1 {
			d.flip(d.Spot(s))
		}
	}
}

// flip adds or removes the bomb on a square that is not shown.
func (d *mender) flip(s logic.Spot) {
	d.spend(flipWork)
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
	d.spend(optionWork)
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
		d.spend(squareWork * len(d.Sites))
		for s := range d.Where(logic.Unknown) {
			if !d.bomb[s] {
				d.flip(s)
			}
		}
		return
	}
	from := logic.Spot(d.random.IntN(len(d.Sites)))
	for {
		s, words := d.walls.takeNext(from)
		d.spend(wordWork * words)
		if d.Sites[s].Open != 0 {
			d.flip(s)
			d.Defuse(s)
			return
		}
		from = s
	}
}
