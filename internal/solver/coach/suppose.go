package coach

// This file walks through a supposition to the number that it breaks. Each step is the one-number
// rule. Where that runs out, it weighs one number against those that overlap it, and failing that
// it tries a square both ways.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/words"
)

// A supposition is some squares that are taken to be bombs or safe, and a few numbers that they break.
type supposition struct {
	*proof
	numbers []logic.Spot
	fixed   map[logic.Spot]bool // whether each is a bomb
	tries   *int                // left, of suppositions within this one
}

// walk gives the sentences that show what a square is, or nil if they would be too many.
func (p *proof) walk(numbers []logic.Spot, square board.Square, bomb bool) []Step {
	const mostTries, deepest = 2000, 4
	for depth := range deepest {
		s := supposition{p, numbers, map[logic.Spot]bool{p.Spot(square): !bomb}, new(mostTries)}
		if steps := s.refute(depth); steps != nil {
			start := say(fmt.Sprintf("Suppose %s were %s.", square, state(!bomb)), square)
			end := say(fmt.Sprintf("So %s.", verdictOn([]board.Square{square}, bomb)), square)
			return slices.Concat([]Step{start}, steps, []Step{end})
		}
	}
	return nil
}

func state(bomb bool) string {
	if bomb {
		return "a bomb"
	}
	return "safe"
}

// left is how many more bombs a number needs, and the squares that it has left for them.
func (s supposition) left(number logic.Spot) (need int, free []logic.Spot) {
	need = int(s.Sites[number].Need)
	for spot := range s.In(number, s.Sites[number].Open) {
		if bomb, fixed := s.fixed[spot]; !fixed {
			free = append(free, spot)
		} else if bomb {
			need--
		}
	}
	return need, free
}

func (s supposition) name(number logic.Spot) string {
	square := s.Square(number)
	return shownNumber{square, s.position.At(square)}.String()
}

// about makes a step of a sentence about one number.
func (s supposition) about(number logic.Spot, text string) Step {
	return say(text, round(s.position, s.Square(number))...)
}

// refute goes on until a number breaks, trying squares both ways no deeper than given.
func (s supposition) refute(depth int) []Step {
	var steps []Step
	for {
		if clash, found := s.clash(); found {
			return append(steps, clash)
		}
		step, found := s.step()
		if !found {
			break
		}
		steps = append(steps, step)
	}
	rest := s.overlap()
	if rest == nil && depth > 0 {
		rest = s.split(depth)
	}
	if rest == nil {
		return nil
	}
	return append(steps, rest...)
}

// clash says which number is broken by itself, if one is.
func (s supposition) clash() (Step, bool) {
	for _, number := range s.numbers {
		need, free := s.left(number)
		shows := s.position.At(s.Square(number)).Number()
		if need < 0 {
			return s.about(number, fmt.Sprintf("But then %s would touch %s: %s.", s.name(number), spelt(shows-need, "bomb"), words.List(s.bombsRound(number)))), true
		}
		if need > len(free) {
			room := slices.SortedFunc(slices.Values(append(s.bombsRound(number), s.squares(free)...)), board.Square.Compare)
			return s.about(number, fmt.Sprintf("But then %s could touch %s.", s.name(number), strings.TrimSuffix(atMost(len(room))+": "+words.List(room), ": "))), true
		}
	}
	return Step{}, false
}

func atMost(bombs int) string {
	if bombs == 0 {
		return "no bomb"
	}
	return "only " + spelt(bombs, "bomb")
}

func (s supposition) bombsRound(number logic.Spot) (bombs []board.Square) {
	for n := range s.Size.Neighbours(s.Square(number)) {
		if s.fixed[s.Spot(n)] || s.Sites[s.Spot(n)].State == logic.Bomb {
			bombs = append(bombs, n)
		}
	}
	return bombs
}

// step applies the one-number rule once, if it applies.
func (s supposition) step() (Step, bool) {
	for _, number := range s.numbers {
		need, free := s.left(number)
		if len(free) == 0 || need > 0 && need < len(free) {
			continue
		}
		squares := words.List(s.squares(free))
		text := fmt.Sprintf("Then %s would have %s, so %s would be safe.", s.name(number), theBombs(s.bombsRound(number)), squares)
		if need > 0 {
			text = fmt.Sprintf("Then %s would need %s to be %s.", s.name(number), squares, words.Pick(need, "a bomb", "bombs"))
		}
		for _, spot := range free {
			s.fixed[spot] = need > 0
		}
		return s.about(number, text), true
	}
	return Step{}, false
}

// A share is the squares that another number has in common with one, and its bounds on their bombs.
type share struct {
	number      logic.Spot
	spots       []logic.Spot
	least, most int
}

// overlap looks for a number to which the others, on squares that they do not share with one another,
// give too many bombs or too few.
func (s supposition) overlap() []Step {
	const mostShares = 3
	for count := 1; count <= mostShares; count++ {
		for _, number := range s.numbers {
			if steps := s.weigh(number, nil, s.shares(number), count); steps != nil {
				return steps
			}
		}
	}
	return nil
}

func (s supposition) shares(number logic.Spot) (shares []share) {
	_, own := s.left(number)
	for _, other := range s.numbers {
		need, free := s.left(other)
		common := slices.DeleteFunc(slices.Clone(free), func(spot logic.Spot) bool { return !slices.Contains(own, spot) })
		if other != number && len(common) > 0 {
			shares = append(shares, share{other, common, max(need-(len(free)-len(common)), 0), min(need, len(common))})
		}
	}
	return shares
}

// weigh tries each way to add so many more of the shares to those chosen.
func (s supposition) weigh(number logic.Spot, chosen, shares []share, more int) []Step {
	if more == 0 {
		return s.tooManyOrFew(number, chosen)
	}
	for i, next := range shares {
		if slices.ContainsFunc(chosen, func(c share) bool { return meet(c.spots, next.spots) }) {
			continue
		}
		if steps := s.weigh(number, append(slices.Clip(chosen), next), shares[i+1:], more-1); steps != nil {
			return steps
		}
	}
	return nil
}

func meet(a, b []logic.Spot) bool {
	return slices.ContainsFunc(a, func(spot logic.Spot) bool { return slices.Contains(b, spot) })
}

func (s supposition) tooManyOrFew(number logic.Spot, shares []share) []Step {
	need, rest := s.left(number)
	least, most := 0, 0
	for _, sh := range shares {
		least += sh.least
		most += sh.most
		rest = slices.DeleteFunc(rest, func(spot logic.Spot) bool { return slices.Contains(sh.spots, spot) })
	}
	if least <= need && need <= most+len(rest) {
		return nil
	}
	var steps []Step
	for _, sh := range shares {
		bound := "allow at most " + spelt(sh.most, "bomb")
		if least > need {
			bound = "need at least " + spelt(sh.least, "bomb")
		}
		steps = append(steps, s.about(sh.number, fmt.Sprintf("%s would %s among %s.", s.name(sh.number), bound, words.List(s.squares(sh.spots)))))
	}
	var counting []string
	if bombs := s.bombsRound(number); bombs != nil {
		counting = append(counting, theBombs(bombs))
	}
	found := s.position.At(s.Square(number)).Number() - need
	result := "would touch at least " + spelt(found+least, "bomb")
	if least <= need {
		result = "could touch " + atMost(found+most+len(rest))
	}
	if least <= need && len(rest) > 0 {
		counting = append(counting, words.List(s.squares(rest)))
	}
	if counting != nil {
		result += ", counting " + strings.Join(counting, ", and ")
	}
	if least <= need && len(rest) == 0 {
		result += ", since it has no other square left"
	}
	return append(steps, s.about(number, fmt.Sprintf("But then %s %s.", s.name(number), result)))
}

// split finds the square for which both ways break a number soonest.
func (s supposition) split(depth int) (best []Step) {
	var spots []logic.Spot
	for _, number := range s.numbers {
		_, free := s.left(number)
		spots = append(spots, free...)
	}
	slices.Sort(spots)
	for _, spot := range slices.Compact(spots) {
		square := s.Square(spot)
		ifBomb := s.with(spot, true, depth-1)
		if ifBomb == nil {
			continue
		}
		ifSafe := s.with(spot, false, depth-1)
		tryBomb := say(fmt.Sprintf("Try %s as a bomb.", square), square)
		trySafe := say(fmt.Sprintf("So try %s as safe instead.", square), square)
		steps := slices.Concat([]Step{tryBomb}, ifBomb, []Step{trySafe}, ifSafe)
		if ifSafe != nil && (best == nil || len(steps) < len(best)) {
			best = steps
		}
	}
	return best
}

func (s supposition) with(spot logic.Spot, bomb bool, depth int) []Step {
	*s.tries--
	if *s.tries < 0 {
		return nil
	}
	s.fixed = maps.Clone(s.fixed)
	s.fixed[spot] = bomb
	return s.refute(depth)
}
