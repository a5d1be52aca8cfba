package coach

// This file gives the sum for a proof by the total of bombs.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/internal/words"
)

// byTotal says how the total forces what some squares are, and which numbers that uses. The
// squares must be one, or touch no number. The proof must be finished.
func (p *proof) byTotal(squares []board.Square, bomb bool) (steps []Step, clues []board.Square) {
	known := p.position.Bombs - p.BombsLeft
	start := fmt.Sprintf("Count the bombs: %d in all - %d known = %d left.", p.position.Bombs, known, p.BombsLeft)
	verdict := verdictOn(squares, bomb)
	switch p.BombsLeft {
	case 0:
		return []Step{say(fmt.Sprintf("%s So %s.", start, verdict), squares...)}, nil
	case p.Unknown:
		return []Step{say(fmt.Sprintf("%s There are just as many squares left for them, so %s.", start, verdict), squares...)}, nil
	}
	numbers := p.pack(p.Spot(squares[0]), bomb)
	if numbers == nil {
		return slices.Concat([]Step{say(start)}, p.sumOfParts(squares[0], bomb), []Step{say("So "+verdict+".", squares...)}), nil
	}
	var needs []string
	var terms []int
	for _, number := range numbers {
		site := p.Sites[number]
		needs = append(needs, fmt.Sprintf("%s needs %d among %s", p.Square(number), site.Need, words.List(p.squares(slices.Collect(p.In(number, site.Open))))))
		terms = append(terms, int(site.Need))
	}
	sum, total := addUp(terms)
	end := fmt.Sprintf("That is %s, which leaves none for any other square, so %s.", sum, verdict)
	if bomb {
		rest := p.BombsLeft - total
		others := words.Pick(rest, "the one other square", fmt.Sprintf("the other %d squares", rest))
		end = fmt.Sprintf("That is %s, which leaves %d for %s, so %s.", sum, rest, others, verdict)
	}
	clues = p.squares(numbers)
	return []Step{say(start), say(strings.Join(needs, "; ")+".", round(p.position, clues...)...), say(end, squares...)}, clues
}

// addUp gives "1 + 2 = 3", or just "3" for one term.
func addUp(terms []int) (sum string, total int) {
	var texts []string
	for _, term := range terms {
		texts = append(texts, strconv.Itoa(term))
		total += term
	}
	if len(terms) < 2 {
		return strconv.Itoa(total), total
	}
	return fmt.Sprintf("%s = %d", strings.Join(texts, " + "), total), total
}

// pack looks for a few numbers that share no square and keep clear of the target, and that between them
// have all the bombs that are left. If the target is a bomb, they have all the safe squares instead.
func (p *proof) pack(target logic.Spot, bomb bool) []logic.Spot {
	const mostNumbers, mostCandidates = 10, 200
	steps := 100_000
	worth := func(number logic.Spot) int {
		site := p.Sites[number]
		if bomb {
			return site.Open.Len() - int(site.Need)
		}
		return int(site.Need)
	}
	var candidates []logic.Spot
	open := map[logic.Spot][]logic.Spot{}
	for number := range p.Where(logic.Shown) {
		spots := slices.Collect(p.In(number, p.Sites[number].Open))
		if spots != nil && !slices.Contains(spots, target) && len(candidates) < mostCandidates {
			candidates = append(candidates, number)
			open[number] = spots
		}
	}
	var search func(chosen, candidates []logic.Spot, wanted int) []logic.Spot
	search = func(chosen, candidates []logic.Spot, wanted int) []logic.Spot {
		if wanted == 0 {
			return chosen
		}
		for i, next := range candidates {
			steps -= len(candidates)
			if steps < 0 || len(chosen) == mostNumbers {
				return nil
			}
			clear := slices.DeleteFunc(slices.Clone(candidates[i+1:]), func(other logic.Spot) bool { return meet(open[next], open[other]) })
			if found := search(append(slices.Clip(chosen), next), clear, wanted-worth(next)); found != nil {
				return found
			}
		}
		return nil
	}
	// The largest go first, because they reach the sum with the fewest numbers.
	slices.SortStableFunc(candidates, func(a, b logic.Spot) int { return worth(b) - worth(a) })
	wanted := p.BombsLeft
	if bomb {
		wanted = p.Unknown - p.BombsLeft
	}
	found := search(nil, candidates, wanted)
	slices.Sort(found)
	return found
}

// sumOfParts supposes the opposite, and adds up the bounds that the numbers put on each part of the board.
func (p *proof) sumOfParts(square board.Square, bomb bool) []Step {
	const mostParts = 8
	position := p.position
	position.Bombs = board.UnknownTotal
	solver := solve.For(position)
	for spot := range p.Where(logic.Bomb) {
		solver.Settle(spot, logic.Bomb)
	}
	solver.Settle(p.Spot(square), map[bool]logic.State{true: logic.Safe, false: logic.Bomb}[bomb])
	var tally solve.Tally
	solver.Count(&tally, solve.Full)
	var forced []board.Square
	for spot := range solver.Where(logic.Bomb) {
		if p.Sites[spot].State != logic.Bomb {
			forced = append(forced, p.Square(spot))
		}
	}
	start := say(fmt.Sprintf("Suppose %s were %s.", square, state(!bomb)), square)
	if !tally.Possible || !tally.Exact {
		return []Step{start, say("Then the numbers could not all be right.")}
	}
	tooMany := len(forced)+tally.Fewest > p.BombsLeft
	if !tooMany && len(forced)+tally.Most >= p.BombsLeft {
		return []Step{start, say(fmt.Sprintf("Then the numbers could be fitted with fewer than %d or with more, but never with just %d.", p.BombsLeft, p.BombsLeft))}
	}
	var parts []string
	var terms []int
	add := func(term int, what string) {
		if term > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", term, what))
			terms = append(terms, term)
		}
	}
	for region := range tally.Regions {
		squares := p.squares(region.Squares)
		where := "among " + words.List(squares)
		if len(squares) > logic.Directions {
			where = fmt.Sprintf("among the %d linked squares from %s to %s", len(squares), squares[0], squares[len(squares)-1])
		}
		if tooMany {
			add(region.Fewest, where)
		} else {
			add(region.Most, where)
		}
	}
	bound := "need at least"
	if !tooMany {
		bound = "allow at most"
		add(tally.Outside, "on the squares that touch no number")
	}
	steps := append([]Step{start}, p.firstSteps(square, !bomb)...)
	if len(parts) > mostParts {
		_, total := addUp(terms)
		parts = []string{fmt.Sprint(total)}
		terms = []int{total}
	}
	if forced != nil {
		steps = append(steps, say(fmt.Sprintf("That puts %s at %s.", words.Count(len(forced), "bomb"), words.List(forced)), forced...))
		terms = append([]int{len(forced)}, terms...)
	}
	if parts == nil {
		steps = append(steps, say("No other square could be a bomb."))
	} else {
		steps = append(steps, say(fmt.Sprintf("The rest of the board would %s %s.", bound, strings.Join(parts, "; "))))
	}
	sum, _ := addUp(terms)
	return append(steps, say(fmt.Sprintf("That is %s, and not %d.", sum, p.BombsLeft)))
}

// firstSteps follows a supposition for a little way by the one-number rule.
func (p *proof) firstSteps(square board.Square, bomb bool) (steps []Step) {
	const most = 6
	spot := p.Spot(square)
	s := supposition{proof: p, numbers: newTrial(p.Map).nearby(spot), fixed: map[logic.Spot]bool{spot: bomb}}
	for step, found := s.step(); found; step, found = s.step() {
		if len(steps) == most {
			return append(steps, say("And so on."))
		}
		steps = append(steps, step)
	}
	return steps
}
