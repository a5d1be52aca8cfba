package coach

// This file says where the risk of a square that is not certain comes from.

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
	"bombs/internal/words"
)

// weighUp gives the account of a square that is not certain.
func (a *analysis) weighUp(s board.Square) Account {
	risk := a.odds.At(s)
	lead := say(fmt.Sprintf("%s is not certain: its risk is %s.", s, percent(risk)), s)
	if !a.tally.Exact {
		lead.Text = fmt.Sprintf("Nothing could be proven of %s: the position is too tangled. Its estimated risk is %s.", s, percent(risk))
	}
	a.solver.SettleProven(&a.tally)
	p := &proof{Map: a.solver.Map, position: a.Position, provedBy: make([]int32, len(a.solver.Sites))}
	clues := p.squares(slices.Collect(p.In(p.Spot(s), p.Sites[p.Spot(s)].Numbers)))
	if clues == nil {
		return newAccount(s, risk, []Line{lead, a.shareOut(risk)})
	}
	var steps []step
	for _, clue := range clues {
		steps = append(steps, p.view(p.Spot(clue), 0, nil).needs())
	}
	lines := []Line{lead}
	notShown := func(n board.Square) bool { return a.odds.At(n) == 0 || a.odds.At(n) == 1 && a.At(n) != board.Marked }
	if certain := inView(steps, notShown); certain != nil {
		lines = append(lines, say(fmt.Sprintf("This takes %s as settled. For the proof, type why %s.", words.List(certain), certain[0]), certain...))
	}
	lines = append(lines, worded(steps)...)
	if a.tally.Exact {
		lines = append(lines, a.countWays(p, s)...)
	}
	return newAccount(s, risk, lines, clues...)
}

// shareOut is for a square that touches no number.
func (a *analysis) shareOut(risk float64) Line {
	away := a.tally.Outside
	shared := risk * float64(away)
	if away == a.solver.Unknown {
		return say(fmt.Sprintf("No number bears on it. That leaves %s to share evenly among %d hidden squares.",
			words.Count(a.solver.BombsLeft, "bomb"), away))
	}
	return say(fmt.Sprintf("It touches no number. Of the %s still to place, the squares next to numbers hold %s on average. "+
		"That leaves %s to share evenly among the %s that touch none.",
		words.Count(a.solver.BombsLeft, "bomb"), tenths(float64(a.solver.BombsLeft)-shared), tenths(shared), words.Count(away, "square")))
}

func tenths(x float64) string { return strings.TrimSuffix(fmt.Sprintf("%.1f", x), ".0") }

// A census counts the ways to fit some numbers, by how many bombs each way uses.
type census struct {
	*trial
	numbers       []logic.Spot
	target        logic.Spot
	with, without map[int]int // a bomb on the target
}

// countWays says in how many ways the numbers that are linked to a square can be fitted, and how those are weighed.
func (a *analysis) countWays(p *proof, s board.Square) []Line {
	c := census{trial: newTrial(p.Map), target: p.Spot(s), with: map[int]int{}, without: map[int]int{}}
	c.numbers = c.nearby(c.target)
	c.count(0)
	risk := percent(a.odds.At(s))
	if c.steps < 0 || len(c.numbers) >= mostNearby {
		return []Line{say(fmt.Sprintf("Many other numbers are linked to those squares. Of all the ways that the bombs could lie, %s have a bomb on %s.", risk, s), s)}
	}
	with, all := sum(c.with), sum(c.with)+sum(c.without)
	numbers := p.squares(c.numbers)
	text := fmt.Sprintf("%s can be given its bombs in %d ways.", numbers[0], all)
	if len(numbers) > 1 {
		text = fmt.Sprintf("That alone does not give the risk, because those squares share numbers with others. The linked numbers are %s, and there are %d ways to fit them all at once.", words.List(numbers), all)
	}
	lines := []Line{say(text, s)}
	uses := func(ways map[int]int) string {
		counts := slices.Sorted(maps.Keys(ways))
		if len(counts) == 1 {
			return words.Count(counts[0], "bomb")
		}
		return fmt.Sprintf("%d to %d bombs", counts[0], counts[len(counts)-1])
	}
	if uses(c.with) == uses(c.without) && len(c.with) == 1 {
		text = fmt.Sprintf("Each way uses %s, so they are equally likely. %s is a bomb in %d of the %d, which is %s.", uses(c.with), s, with, all, risk)
		return append(lines, say(text, s))
	}
	return append(lines,
		say(fmt.Sprintf("%s is a bomb in %d of them, using %s. It is safe in the other %d, using %s.", s, with, uses(c.with), all-with, uses(c.without)), s),
		say(fmt.Sprintf("The ways are not equally likely, because each leaves the rest of the board a different number of bombs to hold.%s "+
			"Weighing the ways by that gives %s.", a.costOfABomb(), risk), s))
}

// costOfABomb says how much a bomb more counts against a way, if enough squares touch no number for that to be steady.
func (a *analysis) costOfABomb() string {
	const fewestAway, clearly = 20, 1.5
	times := (1 - a.tally.OutsideRisk) / a.tally.OutsideRisk
	if a.tally.Outside < fewestAway || times < clearly || math.IsInf(times, 0) {
		return ""
	}
	return fmt.Sprintf(" Only %s of the squares that touch no number are bombs, so each extra bomb makes a way about %.0f times less likely.", percent(a.tally.OutsideRisk), times)
}

func sum(ways map[int]int) (total int) {
	for _, count := range ways {
		total += count
	}
	return total
}

// count goes through every way to fill the squares that are not fixed, until the trial's steps run out.
func (c *census) count(bombs int) {
	next, fits := c.branch(c.numbers)
	switch {
	case !fits || c.steps < 0:
	case next == 0 && c.fixed[c.target]:
		c.with[bombs]++
	case next == 0:
		c.without[bombs]++
	default:
		c.fixed[next] = false
		c.count(bombs)
		c.fixed[next] = true
		c.count(bombs + 1)
		delete(c.fixed, next)
	}
}
