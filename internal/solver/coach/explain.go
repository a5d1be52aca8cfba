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

// eachOf names some squares, and makes it plain that all of them are meant.
func eachOf(squares []board.Square) string {
	if len(squares) == 2 {
		return "both " + words.List(squares)
	}
	return words.Pick(len(squares), "", "all of ") + words.List(squares)
}

func without(squares, others []board.Square) []board.Square {
	return slices.DeleteFunc(slices.Clone(squares), func(s board.Square) bool { return slices.Contains(others, s) })
}

// sentences explains one deduction.
func (p *proof) sentences(index int) (steps []Step) {
	d := p.steps[index]
	rich := p.view(d.Rich, index)
	poor := p.view(d.Poor, index)
	var texts []string
	switch {
	case d.Rich != d.Poor:
		texts = explainPair(rich, poor)
		texts[0] = p.pattern(rich, poor, index) + texts[0]
	case d.Safe != 0:
		texts = []string{explainFull(rich)}
	default:
		texts = []string{explainShort(rich)}
	}
	for _, text := range texts {
		steps = append(steps, say(text, round(p.position, rich.square, poor.square)...))
	}
	return steps
}

func explainFull(v view) string { return fmt.Sprintf("%s, so %s.", v.facts(), areSafe(v.unknown)) }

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

// wanted gives "one bomb", or "one more bomb" if it has some already.
func (v view) wanted() string {
	if v.bombs != nil {
		return spelt(v.need(), "more bomb")
	}
	return spelt(v.need(), "bomb")
}

// facts says what the number shows, and the bombs that are known round it.
func (v view) facts() string {
	if v.bombs == nil {
		return fmt.Sprintf("%s shows %d", v.square, v.shows)
	}
	return fmt.Sprintf("%s shows %d and already touches %s", v.square, v.shows, theBombs(v.bombs))
}

// needs says how many bombs the number has still to find, and where.
func (v view) needs() string {
	text := fmt.Sprintf("%s, so it needs %s among %s", v.facts(), v.wanted(), words.List(v.unknown))
	if v.safe != nil {
		text += ", since " + areSafe(v.safe)
	}
	return text + "."
}

// filledBy says that some squares, which hold all the bombs that the number needs, clear its others.
func (v view) filledBy(shared []board.Square) string {
	its := "its bomb is one of those"
	if v.need() > 1 {
		its = fmt.Sprintf("its %s are among those", spelt(v.need(), "bomb"))
	}
	return fmt.Sprintf("%s, so it needs %s. It touches %s, so %s, and %s.", v.facts(), v.wanted(), eachOf(shared), its, areSafe(without(v.unknown, shared)))
}

// explainPair is for two numbers that overlap. The rich one needs so many bombs that the poor one has none to spare.
func explainPair(rich, poor view) []string {
	bombs := without(rich.unknown, poor.unknown)
	shared := without(rich.unknown, bombs)
	if len(bombs) == 0 {
		return []string{rich.needs(), poor.filledBy(shared)}
	}
	limit := poor.needs()
	hasOwn := len(shared) < len(poor.unknown)
	if hasOwn {
		limit += fmt.Sprintf(" So it allows at most %s among %s.", spelt(poor.need(), "bomb"), words.List(shared))
	}
	forced := fmt.Sprintf("%s Only %s of them can be among %s, so %s.", rich.needs(), numberNames[poor.need()], words.List(shared), areBombs(bombs))
	if !hasOwn {
		return []string{limit, forced}
	}
	rest := fmt.Sprintf(" That leaves it needing %s among %s.", spelt(poor.need(), "bomb"), words.List(shared))
	return []string{limit, forced + rest, poor.filledBy(shared)}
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
		steps = append(steps, say("This takes hundreds of steps of the same kinds. Here are the last of them."))
	}
	for _, index := range chain {
		steps = append(steps, p.sentences(index)...)
		clues = append(clues, p.Square(p.steps[index].Rich), p.Square(p.steps[index].Poor))
	}
	return steps, clues
}

// unprovenMarks warns of the marks that an explanation of a square treats as hidden, or gives no step.
func (p *proof) unprovenMarks(steps []Step, of board.Square) []Step {
	var marks []board.Square
	for _, step := range steps {
		for _, s := range step.Squares {
			if p.position.At(s) == board.Marked && s != of && !p.isGiven(s) && !slices.Contains(marks, s) {
				marks = append(marks, s)
			}
		}
	}
	if marks == nil {
		return nil
	}
	slices.SortFunc(marks, board.Square.Compare)
	return []Step{say(fmt.Sprintf("Leave out your %s on %s, which the numbers do not bear out.", words.Pick(len(marks), "mark", "marks"), words.List(marks)), marks...)}
}
