package coach_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/coach"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
	"bombs/tests/testkit"
)

// This file reads the coach's sentences as a sceptical player would, and checks each one.

const someSquares = `((?:[A-Z]+\d+(?:, | and )?)+)`

var (
	squareName = regexp.MustCompile(`\b[A-Z]+\d+\b`)
	certainty  = regexp.MustCompile(`(?:[Ss]o|elsewhere:) ` + someSquares + ` (?:is|are) (safe|a bomb|bombs)`)
	knownBombs = regexp.MustCompile(`already touches the bombs? at ` + someSquares)
	exactShare = regexp.MustCompile(`so (exactly|at most) (\w+) of ` + someSquares)
	supposed   = regexp.MustCompile(`^(?:Suppose|Try|So try) (\w+) (?:were|as) (safe|a bomb)`)
	wouldClear = regexp.MustCompile(`^Then (\w+) \(\d\) would have .*, so ` + someSquares + ` would be safe`)
	wouldFill  = regexp.MustCompile(`^Then (\w+) \(\d\) would need ` + someSquares + ` to be`)
	broken     = regexp.MustCompile(`^But then (\w+) \(\d\) (?:would|could) touch`)
	bounded    = regexp.MustCompile(`^(\w+) \(\d\) would (need at least|allow at most) (\w+) bombs? among ` + someSquares)
	touches    = regexp.MustCompile(`^But then \w+ \((\d)\) (would|could) touch (?:at least |only )?(\w+) bomb`)
	needs      = regexp.MustCompile(`\w+ needs (\d) among ` + someSquares)
	spelt      = strings.Fields("no one two three four five six seven eight")
)

// A sceptic checks the steps of one account.
type sceptic struct {
	*testing.T
	position board.Position
	odds     board.Odds
	text     string
	taken    map[board.Square]float64   // under the present supposition: 1 for a bomb, 0 for safe
	tried    []map[board.Square]float64 // the same before each square that is being tried both ways
	bounds   int                        // sentences since the last that settled anything
}

func (k *sceptic) squares(text string) (squares []board.Square) {
	for _, name := range squareName.FindAllString(text, -1) {
		s, _, _ := testkit.ReadSquare(name, k.position.Size)
		squares = append(squares, s)
	}
	return squares
}

func (k *sceptic) require(holds bool, step string) {
	if !holds {
		k.Fatalf("%q does not hold, in\n%s\non %s", step, k.text, k.position.Cells)
	}
}

// expected is the mean number of bombs on some squares, by the exact odds.
func (k *sceptic) expected(text string) (sum float64) {
	for _, s := range k.squares(text) {
		sum += k.odds.At(s)
	}
	return sum
}

// left is what a number still needs under the supposition, and where that could go. A square that is
// certain may not have been proven yet, so it is counted as known only if it is not in the given list.
func (k *sceptic) left(name string, unproven []board.Square) (need, free int) {
	number := k.squares(name)[0]
	need = k.position.At(number).Number()
	for n := range k.position.Size.Neighbours(number) {
		risk, isTaken := k.taken[n]
		switch {
		case k.position.At(n).Revealed():
		case isTaken:
			need -= int(risk)
		case slices.Contains(unproven, n) || k.odds.At(n) > 0 && k.odds.At(n) < 1:
			free++
		default:
			need -= int(k.odds.At(n))
		}
	}
	return need, free
}

func (k *sceptic) take(squares []board.Square, risk float64) {
	for _, s := range squares {
		k.taken[s] = risk
	}
}

// checkFacts checks all that is said outright against the exact odds.
func (k *sceptic) checkFacts(line string) {
	const rounding = 1e-6
	for _, m := range certainty.FindAllStringSubmatch(line, -1) {
		for _, s := range k.squares(m[1]) {
			k.require(k.odds.At(s) == 0 && m[2] == "safe" || k.odds.At(s) == 1 && m[2] != "safe", m[0])
		}
	}
	for _, m := range knownBombs.FindAllStringSubmatch(line, -1) {
		k.require(k.expected(m[1]) == float64(len(k.squares(m[1]))), m[0])
	}
	for _, m := range exactShare.FindAllStringSubmatch(line, -1) {
		over := k.expected(m[3]) - float64(slices.Index(spelt, m[2]))
		k.require(over < rounding && (over > -rounding || m[1] == "at most"), m[0])
	}
	for _, m := range needs.FindAllStringSubmatch(line, -1) {
		k.require(strings.Contains(m[2], "more") || math.Abs(k.expected(m[2])-float64(m[1][0]-'0')) < rounding, m[0])
	}
}

// checkSupposition checks that a step follows from the one number that it names.
func (k *sceptic) checkSupposition(line string) {
	if m := supposed.FindStringSubmatch(line); m != nil {
		if strings.HasPrefix(line, "Try") {
			k.tried = append(k.tried, maps.Clone(k.taken))
		} else if strings.HasPrefix(line, "So try") {
			k.taken = k.tried[len(k.tried)-1]
			k.tried = k.tried[:len(k.tried)-1]
		}
		k.take(k.squares(m[1]), map[string]float64{"safe": 0, "a bomb": 1}[m[2]])
	} else if m := wouldClear.FindStringSubmatch(line); m != nil {
		need, free := k.left(m[1], k.squares(m[2]))
		k.require(need == 0 && free == len(k.squares(m[2])), line)
		k.take(k.squares(m[2]), 0)
	} else if m := wouldFill.FindStringSubmatch(line); m != nil {
		need, free := k.left(m[1], k.squares(m[2]))
		k.require(need == free && free == len(k.squares(m[2])), line)
		k.take(k.squares(m[2]), 1)
	} else if m := bounded.FindStringSubmatch(line); m != nil {
		among := k.squares(m[4])
		bound := slices.Index(spelt, m[3])
		need, free := k.left(m[1], among)
		k.require(m[2] == "need at least" && need-(free-len(among)) >= bound || m[2] == "allow at most" && min(need, len(among)) <= bound, line)
		k.bounds++
	} else if m := broken.FindStringSubmatch(line); m != nil {
		need, free := k.left(m[1], nil)
		k.require(k.bounds > 0 || need < 0 || need > free, line)
		k.bounds = 0
	}
	if m := touches.FindStringSubmatch(line); m != nil {
		shows, count := int(m[1][0]-'0'), slices.Index(spelt, m[3])
		k.require(m[2] == "would" && count > shows || m[2] == "could" && count < shows, line)
	}
}

func checkAccount(t *testing.T, position board.Position, odds board.Odds, account coach.Account) {
	k := &sceptic{T: t, position: position, odds: odds, text: account.Text(), taken: map[board.Square]float64{}}
	k.require(account.Risk == odds.At(account.Square), "the risk")
	for line := range strings.Lines(k.text) {
		k.checkFacts(line)
		k.checkSupposition(line)
	}
}

// stuckPosition is a random position in which the cheap rules have nothing left to do. The bombs that
// they prove are marked, or not.
func stuckPosition(random *rand.Rand, marked bool) board.Position {
	layout := board.NewLayout(board.Size{Cols: 4 + random.IntN(4), Rows: 3 + random.IntN(3)})
	shown := map[board.Square]bool{}
	for s := range layout.Size.Whole().Squares() {
		layout.Bombs[s.Row][s.Col] = random.IntN(4) == 0
		shown[s] = random.IntN(3) == 0
	}
	for {
		position := testkit.View(layout, func(s board.Square) bool { return shown[s] })
		solver := solve.For(position)
		solver.Deduce()
		safe := slices.Collect(solver.Where(logic.Safe))
		for _, spot := range safe {
			shown[solver.Square(spot)] = true
		}
		for spot := range solver.Where(logic.Bomb) {
			s := solver.Square(spot)
			if marked {
				position.Cells[s.Row][s.Col] = board.Marked
			}
		}
		if safe == nil {
			return position
		}
	}
}

func TestEveryStepOfHintAndWhyHoldsAndANudgeSpoilsNothing(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	var texts []string
	for i := range 2500 {
		position := stuckPosition(random, i%3 > 0)
		odds, _ := coach.Odds(position)
		certain := false
		for s := range position.Size.Whole().Squares() {
			if position.At(s).Revealed() {
				continue
			}
			certain = certain || position.At(s) == board.Hidden && (odds.At(s) == 0 || odds.At(s) == 1)
			account := coach.Why(position, s)
			checkAccount(t, position, odds, account)
			texts = append(texts, account.Reason)
		}
		nudge := coach.PointOut(position)
		k := &sceptic{T: t, position: position, text: nudge.Text}
		hidden := func(s board.Square) bool { return !position.At(s).Revealed() }
		k.require(nudge.Certain == certain && !slices.ContainsFunc(append(k.squares(nudge.Text), nudge.Clues...), hidden), "the nudge")
		texts = append(texts, nudge.Text)
		if certain {
			checkAccount(t, position, odds, coach.Advise(position).Account)
		}
	}
	all := strings.Join(texts, "\n")
	for _, want := range []string{
		"would have the bomb", "would be safe", "would need", "to be bombs", "But then", "could touch only", "could touch no bomb",
		"would need at least one bomb among", "would allow at most one bomb among", "would touch at least", "as a bomb.", " as safe instead",
		"it has no other square left", "Count the bombs: ", " There are just as many squares left for them, so", "which leaves none for any other square, so",
		"for the one other square", " for the other ", "would need at least ", "would allow at most ", " on the squares that touch no number",
		" linked squares from ", "Then the numbers could be fitted with fewer than", " or with more, but never with just", "That puts ", "No other square could be a bomb.",
		"The rest of the board would", "And so on.", ", since it has no other square left",
		" is not certain: its risk is", "Of the squares in doubt round each number", "It touches no number. There are", " such squares, and on average", " of them are bombs",
		"No certain move is left, so you must guess.", "There is a certain move. Count the bombs that are left.",
		"There is a certain move. Count the bombs that are left, and look at", "There is a certain move. Look at",
	} {
		if !strings.Contains(all, want) {
			t.Errorf("nothing said %q", want)
		}
	}
}
