package coach

import (
	"iter"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// How hard a deduction is to follow. A proof costs its own deduction and the proofs that it rests on.
const (
	singleCost = 1
	pairCost   = 4
	maxCost    = 60 // proofs that cost more are all alike
)

// A proof applies the cheap rules in order of cost, and remembers each deduction, so that the first
// proof of any square is about the simplest that it has.
type proof struct {
	*logic.Map
	position board.Position
	made     []deduction
	provedBy []int32 // by spot: one more than the index of the deduction that settled it, or 0
	queue    [maxCost + 1][]lead
	lowest   int    // no lead costs less
	waiting  []bool // by spot: the number has a lead for a pair in the queue
}

type deduction struct {
	logic.Deduction
	cost int32
}

// A lead is a number at which a rule may apply.
type lead struct {
	number logic.Spot
	pair   bool
}

// newProof starts from the numbers, and from any bombs that need no proof.
func newProof(position board.Position, given []board.Square) *proof {
	p := &proof{Map: logic.New(position.Size, position.Bombs), position: position}
	p.Load(position)
	for _, s := range given {
		p.Settle(p.Spot(s), logic.Bomb)
	}
	p.provedBy = make([]int32, len(p.Sites))
	p.waiting = make([]bool, len(p.Sites))
	for number := range p.Where(logic.Shown) {
		p.follow(number)
	}
	return p
}

// isGiven reports whether a square is a bomb that needs no proof.
func (p *proof) isGiven(s board.Square) bool {
	return p.Sites[p.Spot(s)].State == logic.Bomb && p.provedBy[p.Spot(s)] == 0
}

// follow queues the leads at a number that has changed.
func (p *proof) follow(number logic.Spot) {
	if d, found := p.Single(number); found {
		p.push(lead{number, false}, p.cost(d))
	} else if p.Sites[number].Open != 0 && !p.waiting[number] {
		p.waiting[number] = true
		p.push(lead{number, true}, pairCost)
	}
}

func (p *proof) push(l lead, cost int) {
	p.queue[cost] = append(p.queue[cost], l)
	p.lowest = min(p.lowest, cost)
}

// advance takes the cheapest deduction that is left, and reports false if there is none.
func (p *proof) advance() bool {
	for p.lowest <= maxCost {
		if len(p.queue[p.lowest]) == 0 {
			p.lowest++
			continue
		}
		l := p.queue[p.lowest][0]
		p.queue[p.lowest] = p.queue[p.lowest][1:]
		d, cost := p.cheapest(l)
		if cost > p.lowest && cost <= maxCost {
			p.push(l, cost)
			continue
		}
		if l.pair {
			p.waiting[l.number] = false
		}
		if cost <= maxCost {
			p.take(deduction{d, int32(cost)})
			p.follow(l.number)
			return true
		}
	}
	return false
}

// cheapest is the best deduction that a lead gives now. If it gives none, the cost is over maxCost.
func (p *proof) cheapest(l lead) (best logic.Deduction, least int) {
	least = maxCost + 1
	if d, found := p.Single(l.number); found {
		return d, p.cost(d)
	}
	if l.pair {
		for d := range p.Pairs(l.number) {
			if cost := p.cost(d); cost < least {
				best, least = d, cost
			}
		}
	}
	return best, least
}

func (p *proof) take(s deduction) {
	p.Commit()
	p.Apply(s.Deduction)
	p.made = append(p.made, s)
	for _, change := range p.Since(0) {
		p.provedBy[change.Spot] = int32(len(p.made))
	}
	for _, change := range p.Since(0) {
		for number := range p.In(change.Spot, p.Sites[change.Spot].Numbers) {
			p.follow(number)
		}
	}
}

func (p *proof) cost(d logic.Deduction) int {
	cost := singleCost
	if d.Rich != d.Poor {
		cost = pairCost
	}
	counted := make([]int, 0, 2*logic.Directions)
	for premise := range p.premises(d, len(p.made)) {
		if !slices.Contains(counted, premise) {
			counted = append(counted, premise)
			cost = cost + int(p.made[premise].cost)
		}
	}
	return min(cost, maxCost)
}

// premises yields, perhaps more than once, the deductions before the given one that d rests
// on. One number that is full rests only on its bombs, and one that is short only on its safe squares.
func (p *proof) premises(d logic.Deduction, before int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, number := range [...]logic.Spot{d.Rich, d.Poor} {
			for _, move := range &p.Steps {
				by := int(p.provedBy[number+move]) - 1
				if by < 0 || by >= before {
					continue
				}
				matters := d.Rich != d.Poor || (p.Sites[number+move].State == logic.Bomb) == (d.Safe != 0)
				if matters && !yield(by) {
					return
				}
			}
		}
	}
}

// chain lists, in order, the given deductions and the latest of all those that they rest on, up to a
// limit. It also reports whether the limit cut any off.
func (p *proof) chain(last []int) (steps []int, cut bool) {
	const longest = 400 // no proof on an Expert board has so many
	for wanted := last; len(wanted) > 0; {
		if len(steps) == longest {
			cut = true
			break
		}
		latest := slices.Max(wanted)
		steps = append(steps, latest)
		wanted = slices.DeleteFunc(wanted, func(i int) bool { return i == latest })
		wanted = slices.AppendSeq(wanted, p.premises(p.made[latest].Deduction, latest))
	}
	slices.Reverse(steps)
	return steps, cut
}

// view reads a number by what was known before some deduction, and by any squares that are supposed to be bombs or safe.
func (p *proof) view(number logic.Spot, before int, supposed map[board.Square]bool) view {
	v := view{square: p.Square(number)}
	v.shows = p.position.At(v.square).Number()
	for n := range p.Size.Neighbours(v.square) {
		s := p.Spot(n)
		bomb, isSupposed := supposed[n]
		switch {
		case p.Sites[s].State == logic.Shown:
		case !isSupposed && (p.Sites[s].State == logic.Unknown || int(p.provedBy[s]) > before):
			v.unknown = append(v.unknown, n)
		case bomb || p.Sites[s].State == logic.Bomb:
			v.bombs = append(v.bombs, n)
		default:
			v.safe = append(v.safe, n)
		}
	}
	return v
}

func (p *proof) squares(spots []logic.Spot) []board.Square {
	var squares []board.Square
	for _, s := range spots {
		squares = append(squares, p.Square(s))
	}
	return inOrder(squares)
}
