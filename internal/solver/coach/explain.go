package coach

// This file puts the steps of a proof into sentences that a beginner can check on the screen.

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/words"
)

var numberNames = [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight"}

func spelt(n int, noun string) string { return numberNames[n] + " " + words.Pick(n, noun, noun+"s") }

func areBombs(squares []board.Square) string {
	return words.List(squares) + words.Pick(len(squares), " is a bomb", " are bombs")
}

func areSafe(squares []board.Square) string {
	return words.List(squares) + words.Pick(len(squares), " is safe", " are safe")
}

func theBombs(squares []board.Square) string {
	return words.Pick(len(squares), "the bomb at ", "the bombs at ") + words.List(squares)
}

// sentence explains one step.
func (p *proof) sentence(index int) string {
	d := p.steps[index]
	rich := p.view(d.Rich, index)
	switch {
	case d.Rich != d.Poor:
		poor := p.view(d.Poor, index)
		return p.pattern(rich, poor, index) + explainPair(rich, poor)
	case d.Safe != 0:
		return explainFull(rich)
	}
	return explainShort(rich)
}

func explainFull(v view) string {
	if v.shows == 0 {
		return fmt.Sprintf("%s shows 0, so %s.", v.square, areSafe(v.unknown))
	}
	return fmt.Sprintf("%s shows %d and already touches %s, so %s.", v.square, v.shows, theBombs(v.bombs), areSafe(v.unknown))
}

func explainShort(v view) string {
	all := slices.SortedFunc(slices.Values(slices.Concat(v.bombs, v.unknown)), board.Square.Compare)
	besides := ""
	if v.safe != nil {
		besides = fmt.Sprintf(", apart from the safe %s,", words.List(v.safe))
	}
	conclusion := areBombs(v.unknown)
	if len(v.unknown) == len(all) && len(all) > 1 {
		conclusion = words.Pick(len(all)-1, "both are bombs", "all are bombs")
	}
	return fmt.Sprintf("%s shows %d and%s touches only %s, %s, so %s.",
		v.square, v.shows, besides, spelt(len(all), "hidden square"), words.List(all), conclusion)
}

// need is how many of its unknown neighbours are bombs.
func (v view) need() int { return v.shows - len(v.bombs) }

// facts says what the number shows, and what is already known round it.
func (v view) facts() string {
	text := fmt.Sprintf("%s shows %d", v.square, v.shows)
	if v.bombs != nil {
		text += " and already touches " + theBombs(v.bombs)
	}
	if v.safe != nil {
		text += " (" + areSafe(v.safe) + ")"
	}
	return text
}

func explainPair(rich, poor view) string {
	var shared, bombs []board.Square
	for _, s := range rich.unknown {
		if slices.Contains(poor.unknown, s) {
			shared = append(shared, s)
		} else {
			bombs = append(bombs, s)
		}
	}
	safe := slices.DeleteFunc(slices.Clone(poor.unknown), func(s board.Square) bool { return slices.Contains(shared, s) })
	share := fmt.Sprintf("%s of %s %s", numberNames[poor.need()], words.List(shared), words.Pick(poor.need(), "is a bomb", "are bombs"))
	if bombs == nil {
		return fmt.Sprintf("%s, so exactly %s. %s. That gives it all its bombs, so %s.",
			rich.facts(), share, poor.facts(), areSafe(safe))
	}
	text := fmt.Sprintf("%s, so at most %s. %s, so it needs %s elsewhere: %s.",
		poor.facts(), share, rich.facts(), spelt(len(bombs), "bomb"), areBombs(bombs))
	if len(safe) > 0 {
		text += fmt.Sprintf(" %s still needs %s among %s. That gives %s all its bombs, so %s.",
			rich.square, numberNames[poor.need()], words.List(shared), poor.square, areSafe(safe))
	}
	return text
}

// pattern names what players call two numbers side by side, by what each still needs, or gives "".
func (p *proof) pattern(rich, poor view, before int) string {
	onward := board.Square{Row: rich.square.Row - poor.square.Row, Col: rich.square.Col - poor.square.Col}
	if onward.Row*onward.Row+onward.Col*onward.Col != 1 || poor.need() != 1 || rich.need() > 2 {
		return ""
	}
	line := []view{poor, rich}
	for next := rich.square; len(line) < len("1221"); {
		next = board.Square{Row: next.Row + onward.Row, Col: next.Col + onward.Col}
		if !p.Size.Contains(next) || !p.position.At(next).Revealed() {
			break
		}
		line = append(line, p.view(p.Spot(next), before))
	}
	for _, name := range []string{"1-2-2-1", "1-2-1", "1-2", "1-1"} {
		needs := strings.Split(name, "-")
		if len(needs) > len(line) || !slices.EqualFunc(needs, line[:len(needs)], func(need string, v view) bool { return need == fmt.Sprint(v.need()) }) {
			continue
		}
		views := line[:len(needs)]
		if len(views) > 2 && !alongOneSide(views, onward) {
			continue
		}
		if slices.ContainsFunc(views, func(v view) bool { return v.bombs != nil }) {
			return "A " + name + " pattern, once known bombs are taken off. "
		}
		return "A " + name + " pattern. "
	}
	return ""
}

// alongOneSide reports whether the unknown squares of a line of numbers all lie in one line beside it.
func alongOneSide(views []view, onward board.Square) bool {
	sides := map[int]bool{}
	for _, v := range views {
		for _, s := range v.unknown {
			sides[s.Row*onward.Col+s.Col*onward.Row] = true
		}
	}
	return len(sides) == 1
}

// explain puts some steps of the proof into words, after those that they rest on. It also returns the
// numbers that they use.
func (p *proof) explain(last []int) (steps []Step, clues []board.Square) {
	chain, cut := p.chain(last)
	if cut {
		steps = append(steps, say("This takes many steps of the same kinds. Here are the last of them."))
	}
	for _, index := range chain {
		numbers := []board.Square{p.Square(p.steps[index].Rich), p.Square(p.steps[index].Poor)}
		steps = append(steps, say(p.sentence(index), round(p.position, numbers...)...))
		clues = append(clues, numbers...)
	}
	return steps, clues
}
