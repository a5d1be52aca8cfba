package coach

// This file weighs one number against those that overlap it, under a supposition.

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/solver/logic"
	"bombs/internal/words"
)

// A share is the squares that another number has in common with one, and its bounds on their bombs.
type share struct {
	number      logic.Spot
	spots       []logic.Spot
	least, most int
}

// A scale says what follows from a number, and some shares of it that have no square in common. It gives no steps if nothing does.
type scale func(number logic.Spot, shares []share) consequence

// overlap tries the fewest shares first.
func (s supposition) overlap(weigh scale) consequence {
	const mostShares = 3
	shares := make([][]share, len(s.numbers))
	for i, number := range s.numbers {
		shares[i] = s.shares(number)
	}
	for count := 1; count <= mostShares; count++ {
		for i, number := range s.numbers {
			if c := weigh.tryEach(number, nil, shares[i], count); c.steps != nil {
				return c
			}
		}
	}
	return consequence{}
}

func (s supposition) shares(number logic.Spot) (shares []share) {
	const reach = 2 // numbers that are further apart have no square in common
	_, own := s.left(number)
	for _, other := range s.numbers {
		if own == nil || other == number || s.Square(other).Distance(s.Square(number)) > reach {
			continue
		}
		need, free := s.left(other)
		common := slices.DeleteFunc(slices.Clone(free), func(spot logic.Spot) bool { return !slices.Contains(own, spot) })
		if len(common) > 0 {
			shares = append(shares, share{other, common, max(need-(len(free)-len(common)), 0), min(need, len(common))})
		}
	}
	return shares
}

// tryEach tries each way to add so many more of the shares to those chosen.
func (weigh scale) tryEach(number logic.Spot, chosen, shares []share, more int) consequence {
	if more == 0 {
		return weigh(number, chosen)
	}
	for i, next := range shares {
		if slices.ContainsFunc(chosen, func(c share) bool { return meet(c.spots, next.spots) }) {
			continue
		}
		if c := weigh.tryEach(number, append(slices.Clip(chosen), next), shares[i+1:], more-1); c.steps != nil {
			return c
		}
	}
	return consequence{}
}

func meet(a, b []logic.Spot) bool {
	return slices.ContainsFunc(a, func(spot logic.Spot) bool { return slices.Contains(b, spot) })
}

// spare is how many bombs a number needs beyond the fewest that its shares hold, and beyond the most. It
// also gives the number's other squares.
func (s supposition) spare(number logic.Spot, shares []share) (beyondLeast, beyondMost int, rest []logic.Spot) {
	beyondLeast, rest = s.left(number)
	beyondMost = beyondLeast
	for _, sh := range shares {
		beyondLeast -= sh.least
		beyondMost -= sh.most
		rest = slices.DeleteFunc(rest, func(spot logic.Spot) bool { return slices.Contains(sh.spots, spot) })
	}
	return beyondLeast, beyondMost, rest
}

// tooManyOrFew breaks a number.
func (s supposition) tooManyOrFew(number logic.Spot, shares []share) consequence {
	beyondLeast, beyondMost, rest := s.spare(number, shares)
	switch {
	case beyondLeast < 0:
		return consequence{steps: s.weighing(number, shares, true, "But it would have at least %s, which is too many.")}
	case beyondMost <= len(rest):
		return consequence{}
	}
	others := ""
	if len(rest) > 0 {
		others = fmt.Sprintf(", plus %s at %s", numberNames[len(rest)], words.List(s.squares(rest)))
	}
	return consequence{steps: s.weighing(number, shares, false, "But it could have only %s"+others+", which is too few.")}
}

// justEnough settles a number's other squares.
func (s supposition) justEnough(number logic.Spot, shares []share) consequence {
	beyondLeast, beyondMost, rest := s.spare(number, shares)
	switch {
	case len(rest) == 0:
	case beyondLeast == 0:
		ending := "It would have at least %s, which is all that it needs, so " + wouldBe(s.squares(rest), false) + "."
		return consequence{s.weighing(number, shares, true, ending), rest, false}
	case beyondMost == len(rest):
		ending := "It could have only %s, so " + wouldBe(s.squares(rest), true) + "."
		return consequence{s.weighing(number, shares, false, ending), rest, true}
	}
	return consequence{}
}

// weighing gives a step for the bound on each share, and then one for the number. Its ending has a place for those bounds.
func (s supposition) weighing(number logic.Spot, shares []share, fromBelow bool, ending string) (steps []Step) {
	var parts []string
	for _, sh := range shares {
		steps = append(steps, s.bound(sh, fromBelow))
		count := sh.most
		if fromBelow {
			count = sh.least
		}
		parts = append(parts, fmt.Sprintf("%s among %s (because of %s)", numberNames[count], words.List(s.squares(sh.spots)), s.Square(sh.number)))
	}
	v := s.viewOf(number)
	return append(steps, s.about(v, v.wouldNeed()+" "+fmt.Sprintf(ending, strings.Join(parts, ", plus "))))
}

// bound says how few bombs a number leaves on its share, or else how many.
func (s supposition) bound(sh share, fromBelow bool) Step {
	v := s.viewOf(sh.number)
	shared := s.squares(sh.spots)
	own := without(v.unknown, shared)
	text := v.wouldNeed()
	switch {
	case len(own) == 0:
	case fromBelow:
		text += fmt.Sprintf(" A square holds only one bomb, so apart from %s it would need at least %s among %s.",
			words.List(own), spelt(sh.least, "bomb"), words.List(shared))
	default:
		text += fmt.Sprintf(" So it would allow at most %s among %s.", spelt(sh.most, "bomb"), words.List(shared))
	}
	return s.about(v, text)
}
