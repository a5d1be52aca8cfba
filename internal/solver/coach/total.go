package coach

// This file gives the sum for a proof by the total of bombs. It adds up numbers that share no hidden square.

import (
	"maps"
	"math/bits"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// bombsLeft says how many bombs are still to be found. The marks that it does not count must be in view.
func (p *proof) bombsLeft() step {
	count := step{rule: bombsLeft, number: view{shows: p.position.Bombs}, tally: tally{left: p.BombsLeft}}
	for s := range p.Size.Whole().Squares() {
		switch {
		case p.isGiven(s):
			count.tally.marked++
		case p.Sites[p.Spot(s)].State == logic.Bomb:
			count.tally.proven++
		case p.position.At(s) == board.Marked:
			count.inView = append(count.inView, s)
		}
	}
	return count
}

// byTotal shows what a square is by a plain sum, if there is one. The proof must be finished.
func (p *proof) byTotal(square board.Square, bomb bool) []step {
	touches := func(number logic.Spot) bool { return p.Square(number).Distance(square) == 1 }
	s := supposition{proof: p, numbers: slices.DeleteFunc(p.openNumbers(), touches)}
	wanted := p.BombsLeft
	end := about(noneLeft, square, bomb)
	if bomb {
		wanted = p.Unknown - p.BombsLeft
		end.rule = oneEach
	}
	numbers, enough := pack(s.views(), wanted, bomb)
	if !enough {
		return nil
	}
	if others := s.apartFrom(numbers); len(others) <= logic.Directions { // they are all alike, and few enough to name
		end.claim = certainly(bomb, others...)
		end.inView = others
	}
	return s.addUp(p.bombsLeft(), numbers, end)
}

// openNumbers lists the numbers that have unknown neighbours, or none if there are more than a sum could use.
func (p *proof) openNumbers() (numbers []logic.Spot) {
	const most = 64 // they are the bits of a word
	for number := range p.Where(logic.Shown) {
		if p.Sites[number].Open != 0 {
			numbers = append(numbers, number)
		}
		if len(numbers) > most {
			return nil
		}
	}
	return numbers
}

// miscount breaks a supposition, if it makes the numbers need more bombs than are left, or leaves too little room for them.
func (s supposition) miscount(all []view) []step {
	fixed := inOrder(slices.Collect(maps.Keys(s.fixed)))
	end := step{rule: overCount}
	for _, square := range fixed {
		if s.fixed[square] {
			end.number.bombs = append(end.number.bombs, square)
		}
	}
	end.inView = end.number.bombs
	left := s.BombsLeft - len(end.number.bombs)
	numbers, enough := pack(all, left+1, false)
	if !enough {
		end.rule = underCount
		end.inView = fixed // it rests on the safe ones too
		numbers, enough = pack(all, s.Unknown-len(fixed)-left+1, true)
	}
	if !enough {
		return nil
	}
	return s.addUp(step{rule: startCount}, numbers, end)
}

// addUp puts a step for each of some numbers between the two ends of a count, and gives the last its sum.
func (s supposition) addUp(start step, numbers []view, end step) []step {
	steps := []step{start}
	held := 0
	for _, number := range numbers {
		term := number.needs()
		steps = append(steps, term)
		end.uses = append(end.uses, term.claim)
		held += term.claim.least
	}
	if end.rule == oneEach || end.rule == underCount {
		end.rest = s.apartFrom(numbers)
		end.inView = slices.Concat(end.inView, end.rest)
	}
	least := held + len(end.number.bombs)
	end.tally = tally{left: s.BombsLeft, held: held, least: least, most: least + len(end.rest), spare: s.BombsLeft - held}
	return append(steps, end)
}

// apartFrom lists the squares in doubt that touch none of some numbers.
func (s supposition) apartFrom(numbers []view) (others []board.Square) {
	for spot := range s.Where(logic.Unknown) {
		square := s.Square(spot)
		_, fixed := s.fixed[square]
		if !fixed && !slices.ContainsFunc(numbers, func(v view) bool { return v.square.Distance(square) == 1 }) {
			others = append(others, square)
		}
	}
	return others
}

// pack looks for a few numbers that share no square, and that between them need at least so many bombs.
// With ofSafe, it is their safe squares that are added up.
func pack(views []view, wanted int, ofSafe bool) (numbers []view, enough bool) {
	k := packing{best: map[uint64]int{0: 0}}
	var all uint64
	for i, v := range views {
		worth := v.need()
		if ofSafe {
			worth = len(v.unknown) - worth
		}
		if worth > 0 {
			all |= 1 << i
		}
		var clashes uint64 = 1 << i
		for j, other := range views {
			if meet(v.unknown, other.unknown) {
				clashes |= 1 << j
			}
		}
		k.worths = append(k.worths, worth)
		k.clashes = append(k.clashes, clashes)
	}
	if k.most(all) < wanted {
		return nil, false
	}
	for rest := all; wanted > 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(rest); k.most(rest) == k.worths[i]+k.most(rest&^k.clashes[i]) {
			numbers = append(numbers, views[i])
			wanted -= k.worths[i]
			rest = rest&^k.clashes[i] | 1<<i
		}
	}
	return numbers, true
}

// A packing is some groups of squares. A set of them has a bit for each.
type packing struct {
	worths  []int
	clashes []uint64       // the groups that each has a square in common with, itself included
	best    map[uint64]int // what most has found
}

// most is the greatest worth of any groups of a set that share no square. Past a limit of work, it may be too low.
func (k *packing) most(set uint64) int {
	const mostSets = 20000
	worth, known := k.best[set]
	if known {
		return worth
	}
	i := bits.TrailingZeros64(set)
	worth = k.worths[i] + k.most(set&^k.clashes[i])
	if len(k.best) < mostSets {
		worth = max(worth, k.most(set&(set-1)))
	}
	k.best[set] = worth
	return worth
}
