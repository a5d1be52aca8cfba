package coach

// This file gives the sum for a proof by the total of bombs. It adds up numbers that share no hidden square.

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/words"
)

// bombsLeft says how many bombs are still to be found. Its squares are the marks that it does not count.
func (p *proof) bombsLeft() []Step {
	marked := 0
	var uncounted []board.Square
	for s := range p.Size.Whole().Squares() {
		if p.isGiven(s) {
			marked++
		} else if p.position.At(s) == board.Marked && p.Sites[p.Spot(s)].State != logic.Bomb {
			uncounted = append(uncounted, s)
		}
	}
	var found []string
	if marked > 0 {
		found = append(found, fmt.Sprintf("you have marked %d", marked))
	}
	if proven := p.position.Bombs - p.BombsLeft - marked; proven > 0 {
		found = append(found, fmt.Sprintf("the steps above have found %d", proven))
	}
	if found == nil {
		found = []string{"none has been found"}
	}
	text := fmt.Sprintf("The board has %s, and %s. That leaves %d to find.", words.Count(p.position.Bombs, "bomb"), words.Join(found, "and"), p.BombsLeft)
	return []Step{say(text, uncounted...)}
}

// byTotal shows what a square is by a plain sum, if there is one. The proof must be finished.
func (p *proof) byTotal(square board.Square, bomb bool) []argument {
	touches := func(number logic.Spot) bool { return p.Square(number).Distance(square) == 1 }
	s := supposition{proof: p, numbers: slices.DeleteFunc(p.openNumbers(), touches)}
	wanted := p.BombsLeft
	if bomb {
		wanted = p.Unknown - p.BombsLeft
	}
	numbers, enough := s.pack(wanted, bomb)
	if !enough {
		return nil
	}
	steps := p.bombsLeft()
	for _, number := range numbers {
		v := s.viewOf(number)
		steps = append(steps, s.about(v, v.needs()))
	}
	sum, held := s.addUp(numbers)
	end := say(sum+fmt.Sprintf("No bomb is left for any other square, so %s is safe.", square), square)
	if bomb {
		others := s.apartFrom(numbers)
		if numbers != nil {
			sum += fmt.Sprintf("That leaves %d - %d = %s. ", p.BombsLeft, held, words.Count(p.BombsLeft-held, "bomb"))
		}
		end = say(sum+onlyOthers(others, numbers)+fmt.Sprintf("That is one bomb for each square, so %s is a bomb.", square), others...)
	}
	return []argument{{square, append(steps, end), numbers, true}}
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
func (s supposition) miscount() (steps []Step) {
	var supposed []logic.Spot
	for spot, bomb := range s.fixed {
		if bomb {
			supposed = append(supposed, spot)
		}
	}
	left := s.BombsLeft - len(supposed)
	numbers, tooMany := s.pack(left+1, false)
	if !tooMany {
		var tooFew bool
		numbers, tooFew = s.pack(s.Unknown-len(s.fixed)-left+1, true)
		if !tooFew {
			return nil
		}
	}
	steps = []Step{say("Now count the bombs that this would use.")}
	for _, number := range numbers {
		v := s.viewOf(number)
		steps = append(steps, s.about(v, v.wouldNeed()))
	}
	text, held := s.addUp(numbers)
	squares := s.squares(supposed)
	if supposed != nil {
		text += fmt.Sprintf("Adding %d for %s makes %d. ", len(supposed), theBombs(squares), held+len(supposed))
	}
	if tooMany {
		return append(steps, say(text+fmt.Sprintf("But the board has only %d left to find.", s.BombsLeft), squares...))
	}
	squares = s.squares(slices.Collect(maps.Keys(s.fixed))) // it rests on the safe ones too
	if others := s.apartFrom(numbers); others != nil {
		text += onlyOthers(others, numbers) + fmt.Sprintf("So there would be %d at most. ", held+len(supposed)+len(others))
		squares = append(squares, others...)
	} else {
		text += "No other square could be a bomb. "
	}
	return append(steps, say(text+fmt.Sprintf("But the board has %d left to find.", s.BombsLeft), squares...))
}

// addUp says how many bombs some numbers that share no square have between them. It ends with a space, unless it is empty.
func (s supposition) addUp(numbers []logic.Spot) (text string, held int) {
	var terms []string
	for _, number := range numbers {
		need, _ := s.left(number)
		terms = append(terms, strconv.Itoa(need))
		held += need
	}
	switch len(numbers) {
	case 0:
		return "", 0
	case 1:
		return fmt.Sprintf("That accounts for %s. ", words.Count(held, "bomb")), held
	}
	return fmt.Sprintf("Those %d numbers share no hidden square, so together they account for %s = %d bombs. ", len(numbers), strings.Join(terms, " + "), held), held
}

// apartFrom lists the squares in doubt that touch none of some numbers.
func (s supposition) apartFrom(numbers []logic.Spot) (others []board.Square) {
	for spot := range s.Where(logic.Unknown) {
		square := s.Square(spot)
		_, fixed := s.fixed[spot]
		if !fixed && !slices.ContainsFunc(numbers, func(number logic.Spot) bool { return s.Square(number).Distance(square) == 1 }) {
			others = append(others, square)
		}
	}
	return others
}

// onlyOthers names the squares in doubt that some numbers do not touch. It ends with a space.
func onlyOthers(squares []board.Square, numbers []logic.Spot) string {
	other := ""
	if numbers != nil {
		other = "other "
	}
	if len(squares) == 1 {
		return fmt.Sprintf("The only %ssquare that could be a bomb is %s. ", other, squares[0])
	}
	return fmt.Sprintf("Only %d %ssquares could be bombs: %s. ", len(squares), other, words.List(squares))
}

// pack looks for a few numbers that share no square, and that between them need at least so many bombs.
// With ofSafe, it is their safe squares that are added up.
func (s supposition) pack(wanted int, ofSafe bool) (numbers []logic.Spot, enough bool) {
	k := packing{best: map[uint64]int{0: 0}}
	var groups [][]logic.Spot
	for _, number := range s.numbers {
		worth, free := s.left(number)
		if ofSafe {
			worth = len(free) - worth
		}
		groups = append(groups, free)
		k.worths = append(k.worths, worth)
	}
	var all uint64
	for i := range groups {
		var clashes uint64 = 1 << i
		for j := range groups {
			if meet(groups[i], groups[j]) {
				clashes |= 1 << j
			}
		}
		k.clashes = append(k.clashes, clashes)
		if k.worths[i] > 0 {
			all |= 1 << i
		}
	}
	if k.most(all) < wanted {
		return nil, false
	}
	for rest := all; wanted > 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(rest); k.most(rest) == k.worths[i]+k.most(rest&^k.clashes[i]) {
			numbers = append(numbers, s.numbers[i])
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
