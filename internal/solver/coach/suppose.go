package coach

// This file walks through a supposition to the number that it breaks. Each step is the one-number
// rule. Where that runs out, it weighs one number against those that overlap it, or counts the bombs,
// and failing that it tries a square both ways.

import (
	"fmt"
	"maps"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/words"
)

// A supposition is some squares that are taken to be bombs or safe, and a few numbers that they break.
type supposition struct {
	*proof
	numbers   []logic.Spot
	usesTotal bool
	fixed     map[logic.Spot]bool // whether each is a bomb
	tries     *int                // left, of suppositions within this one
}

// suppose shows what a square is by supposing the opposite. It gives no argument if that would take too long.
func (p *proof) suppose(square board.Square, bomb bool, numbers []logic.Spot, usesTotal bool) []argument {
	const mostTries, deepest = 1500, 5
	s := supposition{proof: p, numbers: numbers, usesTotal: usesTotal, tries: new(mostTries)}
	for depth := range deepest {
		steps := s.taking(p.Spot(square), !bomb, depth)
		if steps == nil {
			continue
		}
		start := []Step{say(fmt.Sprintf("Suppose %s.", were(square, !bomb)), square)}
		if usesTotal {
			start = append(p.bombsLeft(), start...)
			numbers = slices.DeleteFunc(slices.Clone(numbers), func(number logic.Spot) bool { return !mentions(steps, p.Square(number)) })
		}
		end := say(fmt.Sprintf("So %s cannot be %s, and %s.", square, state(!bomb), verdictOn([]board.Square{square}, bomb)), square)
		return []argument{{square, slices.Concat(start, steps, []Step{end}), numbers, usesTotal}}
	}
	return nil
}

func mentions(steps []Step, s board.Square) bool {
	return slices.ContainsFunc(steps, func(step Step) bool { return slices.Contains(step.Squares, s) })
}

func state(bomb bool) string {
	if bomb {
		return "a bomb"
	}
	return "safe"
}

func were(s board.Square, bomb bool) string { return fmt.Sprintf("%s were %s", s, state(bomb)) }

func wouldBe(squares []board.Square, bomb bool) string {
	if bomb && len(squares) > 1 {
		return words.List(squares) + " would be bombs"
	}
	return words.List(squares) + " would be " + state(bomb)
}

// taking supposes one more square, and refutes that.
func (s supposition) taking(spot logic.Spot, bomb bool, depth int) []Step {
	*s.tries--
	if *s.tries < 0 {
		return nil
	}
	earlier := s.fixed
	s.fixed = map[logic.Spot]bool{spot: bomb}
	maps.Copy(s.fixed, earlier)
	return s.refute(depth)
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

// viewOf takes the squares that are supposed as known.
func (s supposition) viewOf(number logic.Spot) view {
	v := s.view(number, len(s.steps))
	for _, square := range slices.Clone(v.unknown) {
		bomb, fixed := s.fixed[s.Spot(square)]
		switch {
		case !fixed:
			continue
		case bomb:
			v.bombs = append(v.bombs, square)
		default:
			v.safe = append(v.safe, square)
		}
		v.unknown = without(v.unknown, []board.Square{square})
	}
	slices.SortFunc(v.bombs, board.Square.Compare)
	slices.SortFunc(v.safe, board.Square.Compare)
	return v
}

// wouldFind says what a number shows, and all that is known or supposed round it.
func (v view) wouldFind() string {
	text := fmt.Sprintf("%s shows %d", v.square, v.shows)
	if v.bombs != nil {
		text += " and would touch " + theBombs(v.bombs)
	}
	return text
}

// wouldNeed is needs, under a supposition.
func (v view) wouldNeed() string {
	where := "among " + words.List(v.unknown)
	if len(v.unknown) == v.need() {
		where = "with only " + words.List(v.unknown) + " left"
	}
	text := fmt.Sprintf("%s, so it would need %s %s", v.wouldFind(), v.wanted(), where)
	if v.safe != nil {
		text += ", since " + wouldBe(v.safe, false)
	}
	return text + "."
}

// about makes a step of a text about one number.
func (s supposition) about(v view, text string) Step {
	return say(text, round(s.position, v.square)...)
}

// A consequence is some steps, and the squares that they settle.
type consequence struct {
	steps   []Step
	settles []logic.Spot
	bombs   bool
}

// refute goes on until a number breaks, trying squares both ways no deeper than given.
func (s supposition) refute(depth int) []Step {
	var made []consequence
	for {
		end := s.clash()
		next, found := s.step()
		if end == nil && !found {
			end, next, found = s.weighAll()
		}
		if end == nil && !found && depth > 0 {
			end = s.split(depth)
		}
		if end != nil {
			return s.leadingTo(end, made)
		}
		if !found {
			return nil
		}
		for _, spot := range next.settles {
			s.fixed[spot] = next.bombs
		}
		made = append(made, next)
	}
}

// weighAll breaks a number by those that overlap it, or else the total. Failing that, it looks for a consequence of an overlap.
func (s supposition) weighAll() (end []Step, next consequence, found bool) {
	end = s.overlap(s.tooManyOrFew).steps
	if end == nil && s.usesTotal {
		end = s.miscount()
	}
	if end == nil {
		next = s.overlap(s.justEnough)
	}
	return end, next, next.steps != nil
}

// leadingTo puts before some steps the consequences that they rest on, and leaves out the others.
func (s supposition) leadingTo(steps []Step, made []consequence) []Step {
	for _, c := range slices.Backward(made) {
		if slices.ContainsFunc(c.settles, func(spot logic.Spot) bool { return mentions(steps, s.Square(spot)) }) {
			steps = slices.Concat(c.steps, steps)
		}
	}
	return steps
}

// clash says which number is broken by itself, if one is.
func (s supposition) clash() []Step {
	for _, number := range s.numbers {
		need, free := s.left(number)
		if need >= 0 && need <= len(free) {
			continue
		}
		v := s.viewOf(number)
		if need < 0 {
			return []Step{s.about(v, fmt.Sprintf("But %s, which is too many.", v.wouldFind()))}
		}
		room := "no square left"
		if free != nil {
			room = "only " + words.List(v.unknown) + " left"
		}
		return []Step{s.about(v, fmt.Sprintf("But %s, so it would need %s. It would have %s, since %s.", v.wouldFind(), v.wanted(), room, wouldBe(v.safe, false)))}
	}
	return nil
}

// step applies the one-number rule once, if it applies.
func (s supposition) step() (consequence, bool) {
	for _, number := range s.numbers {
		need, free := s.left(number)
		if len(free) == 0 || need > 0 && need < len(free) {
			continue
		}
		v := s.viewOf(number)
		text := fmt.Sprintf("%s, which is all that it needs, so %s.", v.wouldFind(), wouldBe(v.unknown, false))
		if need > 0 {
			text = fmt.Sprintf("%s So %s.", v.wouldNeed(), wouldBe(v.unknown, true))
		}
		return consequence{[]Step{s.about(v, text)}, free, need > 0}, true
	}
	return consequence{}, false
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
		ifBomb := s.taking(spot, true, depth-1)
		if ifBomb == nil {
			continue
		}
		ifSafe := s.taking(spot, false, depth-1)
		square := s.Square(spot)
		first := say(fmt.Sprintf("Now there are two cases, since %s is either a bomb or safe. First, suppose %s.", square, were(square, true)), square)
		second := say(fmt.Sprintf("That rules out the first case for %s. Forget what followed from that case, keep the rest, and suppose %s.", square, were(square, false)), square)
		steps := slices.Concat([]Step{first}, ifBomb, []Step{second}, ifSafe, []Step{say(fmt.Sprintf("That rules out both cases for %s.", square), square)})
		if ifSafe != nil && (best == nil || len(steps) < len(best)) {
			best = steps
		}
	}
	return best
}
