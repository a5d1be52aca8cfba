package coach_test

// This file reads a proof as a doubting beginner would. It is given only the text and the screen, and no solver.
// A claim must follow from the one number that is being spoken of, and from earlier claims about groups of
// squares that have all been named since that number was.

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/tests/testkit"
)

// A group is some squares, and the fewest and the most bombs that they can hold.
type group struct {
	squares     []board.Square
	least, most int
	from        board.Square // the number that says so
}

// Beliefs are what has been shown so far, under any suppositions.
type beliefs struct {
	isBomb map[board.Square]bool
	groups []group
}

type reader struct {
	board.Position
	beliefs
	subject board.Square   // the number that is being spoken of
	named   []board.Square // since it was
	summed  []group        // if the bombs are being counted, the groups that are added up
	counts  bool

	before   []beliefs // each supposition that is open
	supposed []string
	broken   bool   // the latest has led to something impossible
	dropped  string // the one that was last ruled out
}

const (
	aSquare = `([A-Z]+\d+)`
	aList   = `([A-Z]+\d+(?:(?:, | and )[A-Z]+\d+)*)`
)

var (
	squareName = regexp.MustCompile(`\b[A-Z]+\d+\b`)
	spelt      = strings.Fields("no one two three four five six seven eight")
)

// A clause is a form of words, and the test of what it says.
type clause struct {
	*regexp.Regexp
	holds func(r *reader, parts []string) bool
}

var clauses = []clause{
	{regexp.MustCompile(`^Leave out your marks? on ` + aList), func(r *reader, p []string) bool {
		maps.DeleteFunc(r.isBomb, func(s board.Square, _ bool) bool { return slices.Contains(r.squares(p[1]), s) })
		return true
	}},
	{regexp.MustCompile(aSquare + ` shows (\d)`), func(r *reader, p []string) bool { return r.At(r.subject).String() == p[2] }},
	{regexp.MustCompile(`the (bombs? at|safe) ` + aList), func(r *reader, p []string) bool { return r.knows(r.squares(p[2]), p[1] != "safe") }},
	{regexp.MustCompile(`(?:needs?|needing|allows?) (at most |at least )?(\w+) (?:more )?bombs? (?:among|with only) ` + aList), (*reader).bound},
	{regexp.MustCompile(`^That leaves (\d+) to find`), func(r *reader, p []string) bool { return strconv.Itoa(r.bombsLeft()) == p[1] }},
	{regexp.MustCompile(`^Those (\d+) numbers share no hidden square|^That accounts for`), (*reader).addUp},
	{regexp.MustCompile(`^No bomb is left|^That is one bomb for each|^But the board`), func(r *reader, _ []string) bool {
		r.counts = true
		return true
	}},
	{regexp.MustCompile(`^But `), (*reader).breaks},
	{regexp.MustCompile(`^That rules out (the first case|both cases)|^So ` + aSquare + ` cannot be (safe|a bomb)`), (*reader).drop},
	{regexp.MustCompile(aList + `(?: is| are| would be|, so both are|, so all are) (safe|a bomb|bombs)`), (*reader).conclude},
	{regexp.MustCompile(`(and )?[Ss]uppose ` + aSquare + ` were (safe|a bomb)`), (*reader).suppose},
}

// follow says why it cannot follow a proof that a square is a bomb, or is safe. The player's other marks are taken on trust.
func follow(screen board.Position, text string, square board.Square, bomb bool) error {
	r := &reader{Position: screen, beliefs: beliefs{isBomb: map[board.Square]bool{}}}
	for s := range screen.Size.Whole().Squares() {
		if screen.At(s) == board.Marked && s != square {
			r.isBomb[s] = true
		}
	}
	for _, sentence := range regexp.MustCompile(`\.\s+`).Split(text, -1) {
		if subject := clauses[1].FindStringSubmatch(sentence); subject != nil {
			r.subject = r.squares(subject[1])[0]
			r.named, r.summed, r.counts = nil, nil, false
		}
		r.named = append(r.named, r.squares(sentence)...)
		for _, c := range clauses {
			for _, parts := range c.FindAllStringSubmatch(sentence, -1) {
				if !c.holds(r, parts) {
					return fmt.Errorf("%q does not follow", parts[0])
				}
			}
		}
	}
	if len(r.before) > 0 || !r.knows([]board.Square{square}, bomb) {
		return errors.New("it never comes to its point")
	}
	return nil
}

func (r *reader) squares(text string) (squares []board.Square) {
	for _, name := range squareName.FindAllString(text, -1) {
		s, _, _ := testkit.ReadSquare(name, r.Size)
		squares = append(squares, s)
	}
	return squares
}

func (r *reader) knows(squares []board.Square, bomb bool) bool {
	return !slices.ContainsFunc(squares, func(s board.Square) bool {
		isBomb, known := r.isBomb[s]
		return !known || isBomb != bomb
	})
}

func (r *reader) bombsLeft() int {
	need, _ := r.left(r.Size.Whole(), r.Bombs)
	return need
}

// left is how many of an area's bombs are still to find, and its squares that are in doubt.
func (r *reader) left(area board.Area, bombs int) (need int, free []board.Square) {
	for s := range area.Squares() {
		if isBomb, known := r.isBomb[s]; isBomb {
			bombs--
		} else if !known && !r.At(s).Revealed() {
			free = append(free, s)
		}
	}
	return bombs, free
}

func among(squares, others []board.Square) (count int) {
	for _, s := range squares {
		if slices.Contains(others, s) {
			count++
		}
	}
	return count
}

// parts cuts the subject's squares into the groups that may be used, and the rest.
func (r *reader) parts() (need int, parts []group) {
	need, rest := r.left(r.Size.Around(r.subject), r.At(r.subject).Number())
	usable := slices.DeleteFunc(slices.Clone(r.groups), func(g group) bool { return g.from == r.subject || among(g.squares, r.named) < len(g.squares) })
	if r.counts {
		need, rest = r.left(r.Size.Whole(), r.Bombs)
		usable = r.summed
	}
	for _, g := range slices.Backward(usable) {
		if among(g.squares, rest) == len(g.squares) {
			parts = append(parts, g)
			rest = slices.DeleteFunc(rest, func(s board.Square) bool { return slices.Contains(g.squares, s) })
		}
	}
	return need, append(parts, group{squares: rest, most: len(rest)})
}

// bounds gives the fewest and the most bombs that some of the subject's squares can hold.
func (r *reader) bounds(squares []board.Square) (least, most int) {
	need, parts := r.parts()
	leastElsewhere, mostElsewhere, found := 0, 0, 0
	for _, g := range parts {
		inside := among(g.squares, squares)
		outside := len(g.squares) - inside
		least += max(g.least-outside, 0)
		most += min(g.most, inside)
		leastElsewhere += max(g.least-inside, 0)
		mostElsewhere += min(g.most, outside)
		found += inside
	}
	return max(least, need-mostElsewhere), min(most, need-leastElsewhere) + len(squares) - found
}

func (r *reader) bound(p []string) bool {
	count := slices.Index(spelt, p[2])
	g := group{r.squares(p[3]), count, count, r.subject}
	switch p[1] {
	case "at most ":
		g.least = 0
	case "at least ":
		g.most = len(g.squares)
	}
	least, most := r.bounds(g.squares)
	r.groups = append(r.groups, g)
	return least >= g.least && most <= g.most
}

func (r *reader) conclude(p []string) bool {
	bomb := p[2] != "safe"
	squares := slices.DeleteFunc(r.squares(p[1]), func(s board.Square) bool { return r.knows([]board.Square{s}, bomb) })
	if len(squares) == 0 {
		return true
	}
	least, most := r.bounds(squares)
	for _, s := range squares {
		r.isBomb[s] = bomb
	}
	return bomb && least == len(squares) || !bomb && most == 0
}

func (r *reader) addUp(p []string) bool {
	count, _ := strconv.Atoi(p[1])
	r.summed = r.groups[len(r.groups)-max(count, 1):]
	r.counts = true
	_, parts := r.parts()
	return len(parts) == len(r.summed)+1
}

func (r *reader) breaks([]string) bool {
	need, parts := r.parts()
	least, most := 0, 0
	for _, g := range parts {
		least += g.least
		most += g.most
	}
	r.broken = need < least || need > most
	return r.broken
}

func (r *reader) suppose(p []string) bool {
	r.before = append(r.before, beliefs{maps.Clone(r.isBomb), slices.Clone(r.groups)})
	r.supposed = append(r.supposed, p[2]+" "+p[3])
	r.isBomb[r.squares(p[2])[0]] = p[3] != "safe"
	r.broken = false
	isSecondCase := p[1] != ""
	return !isSecondCase || p[3] == "safe" && r.dropped == p[2]+" a bomb"
}

// drop ends a supposition, which must have been broken.
func (r *reader) drop(p []string) bool {
	last := len(r.before) - 1
	if !r.broken || last < 0 {
		return false
	}
	r.beliefs, r.dropped = r.before[last], r.supposed[last]
	r.before, r.supposed = r.before[:last], r.supposed[:last]
	r.broken = p[1] == "both cases"
	if p[2] == "" {
		return r.broken == strings.HasSuffix(r.dropped, "safe")
	}
	r.isBomb[r.squares(p[2])[0]] = p[3] == "safe"
	return r.dropped == p[2]+" "+p[3]
}

func TestTheCheckerRefusesAJumpOrASlip(t *testing.T) {
	const margin = "................"
	screen := testkit.Position(9, margin+"...", margin+"...", margin+"011", margin+"22.", margin+"X2.", margin+"33.")
	const (
		first  = "R4 shows 2 and already touches the bomb at Q5, so it needs one more bomb among S4 and S5. "
		second = "R5 shows 2 and already touches the bomb at Q5. "
	)
	for text, want := range map[string]string{
		first + second + "It touches both S4 and S5, so its bomb is one of those, and S6 is safe.": "<nil>",

		first + second + "That gives it all its bombs, so S6 is safe.":              `"S6 is safe" does not follow`,
		second + "It touches both S4 and S5, so S6 is safe.":                        `"S6 is safe" does not follow`,
		first + "R5 shows 3, and it touches both S4 and S5, so S6 is safe.":         `"R5 shows 3" does not follow`,
		"R5 shows 2 and already touches the bombs at Q5 and S4, so S6 is safe.":     `"the bombs at Q5 and S4" does not follow`,
		"Suppose S6 were a bomb. But R5 shows 2. So S6 cannot be a bomb, and so on": `"But " does not follow`,
		"Suppose S6 were a bomb. So S6 cannot be a bomb, and S6 is safe.":           `"So S6 cannot be a bomb" does not follow`,
		first + "No bomb is left for any other square, so S6 is safe.":              `"S6 is safe" does not follow`,
		first: "it never comes to its point",
	} {
		if got := fmt.Sprint(follow(screen, text, board.Square{Row: 5, Col: 18}, false)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
