package coach

// This file puts the steps of a proof into sentences. It works nothing out: every figure comes from the step.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/board"
	"bombs/internal/words"
)

// worded gives a line to each step, except that a step which finishes a thought stays on its line.
func worded(steps []step) (lines []Line) {
	for _, s := range steps {
		if s.rule == leaves {
			lines[len(lines)-1].Text += " " + s.String()
		} else {
			lines = append(lines, Line{s.patternName() + s.String(), s.inView})
		}
	}
	return lines
}

func (s step) patternName() string {
	if s.pattern == nil {
		return ""
	}
	name := fmt.Sprintf("A %d-%d pattern", s.pattern[0].need(), s.pattern[1].need())
	if s.pattern[0].bombs != nil || s.pattern[1].bombs != nil {
		name += ", once known bombs are taken off"
	}
	return name + ". "
}

func (s step) String() string {
	claimed := words.List(s.claim.squares)
	isBomb := s.claim.least > 0
	switch s.rule {
	case needs:
		return s.needs()
	case atLeast:
		return fmt.Sprintf("%s A square holds only one bomb, so apart from %s it would need at least %s among %s.",
			s.needs(), words.List(without(s.number.unknown, s.claim.squares)), spelt(s.claim.least, "bomb"), claimed)
	case atMost:
		return fmt.Sprintf("%s So it %s at most %s among %s.", s.needs(), s.mood("allows", "would allow"), spelt(s.claim.most, "bomb"), claimed)
	case leaves:
		return fmt.Sprintf("That leaves it needing %s among %s.", spelt(s.claim.least, "bomb"), claimed)
	case allSafe:
		return s.allSafe()
	case allBombs:
		return s.allBombs()
	case tooMany, tooFew:
		return s.broken()
	case bombsLeft:
		return s.bombsLeft()
	case startCount:
		return "Now count the bombs that this would use."
	case noneLeft, oneEach, overCount, underCount:
		return s.sum() + s.outcomeOfSum()
	case suppose:
		return fmt.Sprintf("Suppose %s were %s.", claimed, state(isBomb))
	case firstCase:
		return fmt.Sprintf("Now there are two cases, since %s is either a bomb or safe. First, suppose %[1]s were %s.", claimed, state(isBomb))
	case secondCase:
		return fmt.Sprintf("That rules out the first case for %s. Forget what followed from that case, keep the rest, and suppose %[1]s were %s.", claimed, state(isBomb))
	case bothCases:
		return fmt.Sprintf("That rules out both cases for %s.", claimed)
	case conclude:
		return fmt.Sprintf("So %s cannot be %s, and %s.", claimed, state(!isBomb), s.verdict())
	case leaveOutMarks:
		return fmt.Sprintf("Leave out your %s on %s, which the numbers do not bear out.", words.Pick(len(s.inView), "mark", "marks"), words.List(s.inView))
	case cutShort:
		return "This takes hundreds of steps of the same kinds. Here are the last of them."
	}
	return fmt.Sprintf("No short argument was found, but trying every way to fit the numbers shows that %s.", s.verdict())
}

// mood chooses between the words for a fact and those for a supposition.
func (s step) mood(fact, supposition string) string {
	if s.supposed {
		return supposition
	}
	return fact
}

// are says that some squares are bombs, or are safe.
func (s step) are(squares []board.Square, bombs bool) string {
	what := state(bombs)
	if bombs && len(squares) > 1 {
		what = "bombs"
	}
	return words.List(squares) + s.mood(words.Pick(len(squares), " is ", " are "), " would be ") + what
}

func (s step) verdict() string { return s.are(s.claim.squares, s.claim.least > 0) }

// facts says what the number shows, and the bombs that are known round it.
func (s step) facts() string {
	text := fmt.Sprintf("%s shows %d", s.number.square, s.number.shows)
	if s.number.bombs != nil {
		text += s.mood(" and already touches ", " and would touch ") + theBombs(s.number.bombs)
	}
	return text
}

// wants adds how many bombs the number has still to find.
func (s step) wants() string {
	noun := "bomb"
	if s.number.bombs != nil {
		noun = "more bomb"
	}
	return fmt.Sprintf("%s, so it %s %s", s.facts(), s.mood("needs", "would need"), spelt(s.number.need(), noun))
}

// needs adds where they can be.
func (s step) needs() string {
	v := s.number
	where := " among " + words.List(v.unknown)
	if len(v.unknown) == v.need() {
		where = " with only " + words.List(v.unknown) + " left"
	}
	if v.safe != nil {
		where += ", since " + s.are(v.safe, false)
	}
	return s.wants() + where + "."
}

// shares lists the bounds that the step uses.
func (s step) shares() string {
	var parts []string
	for _, used := range s.uses {
		count := used.most
		if s.rule == allSafe || s.rule == tooMany {
			count = used.least
		}
		parts = append(parts, fmt.Sprintf("%s among %s (because of %s)", numberNames[count], words.List(used.squares), used.from))
	}
	return strings.Join(parts, ", plus ")
}

func (s step) allSafe() string {
	switch {
	case s.uses == nil:
		return fmt.Sprintf("%s%s, so %s.", s.facts(), s.mood("", ", which is all that it needs"), s.verdict())
	case s.supposed:
		return fmt.Sprintf("%s It would have at least %s, which is all that it needs, so %s.", s.needs(), s.shares(), s.verdict())
	}
	shared := s.uses[0]
	its := words.Pick(shared.least, "its bomb is one of those", "its "+spelt(shared.least, "bomb")+" are among those")
	each := words.Pick(len(shared.squares)-1, "both", "all of")
	return fmt.Sprintf("%s. It touches %s %s, so %s, and %s.", s.wants(), each, words.List(shared.squares), its, s.verdict())
}

func (s step) allBombs() string {
	switch {
	case s.supposed && s.uses == nil:
		return fmt.Sprintf("%s So %s.", s.needs(), s.verdict())
	case s.supposed:
		return fmt.Sprintf("%s It could have only %s, so %s.", s.needs(), s.shares(), s.verdict())
	case s.uses != nil:
		return fmt.Sprintf("%s Only %s of them can be among %s, so %s.", s.needs(), numberNames[s.uses[0].most], words.List(s.uses[0].squares), s.verdict())
	}
	v := s.number
	all := inOrder(slices.Concat(v.bombs, v.unknown))
	besides := ""
	if v.safe != nil {
		besides = fmt.Sprintf(", apart from the safe %s,", words.List(v.safe))
	}
	conclusion := s.verdict()
	if v.bombs == nil && len(all) > 1 {
		conclusion = words.Pick(len(all)-1, "both are bombs", "all are bombs")
	}
	return fmt.Sprintf("%s shows %d and%s touches only %s, %s, so %s.", v.square, v.shows, besides, spelt(len(all), "hidden square"), words.List(all), conclusion)
}

func (s step) broken() string {
	room, others := "no square", ""
	if len(s.rest) > 0 {
		room = "only " + words.List(s.rest)
		others = fmt.Sprintf(", plus %s at %s", numberNames[len(s.rest)], words.List(s.rest))
	}
	switch {
	case s.rule == tooMany && s.uses == nil:
		return fmt.Sprintf("But %s, which is too many.", s.facts())
	case s.rule == tooMany:
		return fmt.Sprintf("%s But it would have at least %s, which is too many.", s.needs(), s.shares())
	case s.uses == nil:
		return fmt.Sprintf("But %s. It would have %s left, since %s.", s.wants(), room, s.are(s.number.safe, false))
	}
	return fmt.Sprintf("%s But it could have only %s%s, which is too few.", s.needs(), s.shares(), others)
}

func (s step) bombsLeft() string {
	var found []string
	if s.tally.marked > 0 {
		found = append(found, fmt.Sprintf("you have marked %d", s.tally.marked))
	}
	if s.tally.proven > 0 {
		found = append(found, fmt.Sprintf("the steps above have found %d", s.tally.proven))
	}
	if found == nil {
		found = []string{"none has been found"}
	}
	return fmt.Sprintf("The board has %s, and %s. That leaves %d to find.", words.Count(s.number.shows, "bomb"), words.Join(found, "and"), s.tally.left)
}

// sum adds up the numbers and the supposed bombs. It ends with a space, unless it is empty.
func (s step) sum() (text string) {
	var terms []string
	for _, used := range s.uses {
		terms = append(terms, strconv.Itoa(used.least))
	}
	if len(terms) == 1 {
		text = fmt.Sprintf("That accounts for %s. ", words.Count(s.tally.held, "bomb"))
	} else if len(terms) > 1 {
		text = fmt.Sprintf("Those %d numbers share no hidden square, so together they account for %s = %d bombs. ", len(terms), strings.Join(terms, " + "), s.tally.held)
	}
	if supposed := s.number.bombs; supposed != nil {
		text += fmt.Sprintf("Adding %d for %s makes %d. ", len(supposed), theBombs(supposed), s.tally.least)
	}
	return text
}

func (s step) outcomeOfSum() string {
	other, leaves := "", ""
	if s.uses != nil {
		other = "other "
		leaves = fmt.Sprintf("That leaves %d - %d = %s. ", s.tally.left, s.tally.held, words.Count(s.tally.spare, "bomb"))
	}
	rest := fmt.Sprintf("Only %d %ssquares could be bombs: %s.", len(s.rest), other, words.List(s.rest))
	if len(s.rest) == 1 {
		rest = fmt.Sprintf("The only %ssquare that could be a bomb is %s.", other, s.rest[0])
	}
	switch {
	case s.rule == noneLeft:
		return fmt.Sprintf("No bomb is left for any other square, so %s.", s.verdict())
	case s.rule == oneEach:
		return fmt.Sprintf("%s%s That is one bomb for each square, so %s.", leaves, rest, s.verdict())
	case s.rule == overCount:
		return fmt.Sprintf("But the board has only %d left to find.", s.tally.left)
	case s.rest == nil:
		return fmt.Sprintf("No other square could be a bomb. But the board has %d left to find.", s.tally.left)
	}
	return fmt.Sprintf("%s So there would be %d at most. But the board has %d left to find.", rest, s.tally.most, s.tally.left)
}

var numberNames = [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight"}

func spelt(n int, noun string) string { return numberNames[n] + " " + words.Pick(n, noun, noun+"s") }

func state(bomb bool) string {
	if bomb {
		return "a bomb"
	}
	return "safe"
}

func theBombs(squares []board.Square) string {
	return words.Pick(len(squares), "the bomb at ", "the bombs at ") + words.List(squares)
}
