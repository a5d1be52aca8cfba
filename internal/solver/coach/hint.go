package coach

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// A Hint is a move that can be made now, and why it should be. Its JSON keys are released.
type Hint struct {
	Action board.Action `json:"action"`
	Account
}

// newHint makes a hint that can be followed: a square that is marked must be unmarked first. Its last
// step ends with what to type.
func newHint(position board.Position, a Account) Hint {
	action := board.Reveal
	note := ""
	switch {
	case a.Risk == 1:
		action = board.Mark
	case position.At(a.Square) != board.Marked:
	case a.Risk == 0 && !position.Untouched():
		action = board.Unmark
		note = fmt.Sprintf(" The mark on %s is wrong.", a.Square)
	default:
		action = board.Unmark
		note = " It is marked, so unmark it first."
	}
	a.Reason += note
	last := &a.Steps[len(a.Steps)-1]
	last.Text += fmt.Sprintf("%s Type %c %s.", note, strings.ToUpper(action.String())[0], a.Square)
	last.Squares = append(last.Squares, a.Square)
	return Hint{action, a}
}

// Advise gives the simplest certain move in a game that is not over, or else the best guess.
func Advise(position board.Position) Hint {
	if promisedSafe(position) {
		opening := guess.BestOpening(position.Size, position.Bombs, position.First)
		reason := fmt.Sprintf("The first reveal is never a bomb, and %s is the best place to start.", opening)
		return newHint(position, newAccount(opening, 0, []Step{say(reason)}))
	}
	a := analyse(position, solve.Full)
	if account, ok := a.simplest(); ok {
		return newHint(position, account)
	}
	hint, _ := a.bestGuess()
	return hint
}

// simplest proves the easiest thing that the grid does not show. A wrong mark comes before everything.
func (a *analysis) simplest() (Account, bool) {
	safe := func(s board.Square) bool { return a.odds.At(s) == 0 }
	if account, ok := a.prove(board.Marked, safe); ok {
		return account, true
	}
	return a.prove(board.Hidden, func(s board.Square) bool { return safe(s) || a.odds.At(s) == 1 })
}

// prove looks at the squares that show a cell and pass a test, and gives the account of whichever has the
// simplest proof. They must all be certain. Any other mark that the solver knows to be right is taken as given.
func (a *analysis) prove(cell board.Cell, test func(board.Square) bool) (Account, bool) {
	targets := a.showing(cell, test)
	if targets == nil {
		return Account{}, false
	}
	wanted := func(s board.Square) bool { return a.At(s) == cell && test(s) }
	given := a.showing(board.Marked, func(s board.Square) bool { return a.odds.At(s) == 1 && !wanted(s) })
	// Revealing gets further than marking, so safe squares come first among equals.
	slices.SortStableFunc(targets, func(s, t board.Square) int { return int(a.odds.At(s) - a.odds.At(t)) })
	p := newProof(a.Position, given)
	for p.advance() {
		for _, change := range slices.Backward(p.Since(0)) {
			if s := p.Square(change.Spot); wanted(s) {
				steps, clues := p.explain([]int{len(p.steps) - 1})
				return newAccount(s, a.odds.At(s), steps, clues...), true
			}
		}
	}
	return a.proveByCases(p, targets), true
}

// proveByCases explains the target that the fewest numbers force, once the cheap rules have failed.
func (a *analysis) proveByCases(p *proof, targets []board.Square) Account {
	const mostTried = 40
	target := targets[0]
	t := newTrial(p.Map)
	var numbers []logic.Spot
	for _, s := range targets[:min(len(targets), mostTried)] {
		if found := t.forcing(p.Spot(s), a.odds.At(s) == 1); found != nil && (numbers == nil || len(found) < len(numbers)) {
			target, numbers = s, found
		}
	}
	if numbers == nil { // the total settles the squares that touch no number most simply
		away := slices.IndexFunc(targets, func(s board.Square) bool { return p.Sites[p.Spot(s)].Numbers == 0 })
		target = targets[max(away, 0)]
	}
	risk := a.odds.At(target)
	if numbers == nil {
		return a.explainRest(p, t, []board.Square{target}, risk == 1)
	}
	var premises []int
	for _, number := range numbers {
		for _, move := range &p.Steps {
			if by := p.provedBy[number+move]; by > 0 {
				premises = append(premises, int(by)-1)
			}
		}
	}
	steps, clues := p.explain(premises)
	steps = append(steps, p.explainCases(numbers, target, risk == 1)...)
	return newAccount(target, risk, steps, append(clues, p.squares(numbers)...)...)
}

// explainRest explains certain squares for which the trial found no few numbers that force them.
func (a *analysis) explainRest(p *proof, t *trial, squares []board.Square, bomb bool) Account {
	first := squares[0]
	if a.tally.Exact && a.Bombs != board.UnknownTotal && (t.steps >= 0 || p.Sites[p.Spot(first)].Numbers == 0) {
		steps, clues := p.byTotal(squares, bomb)
		account := newAccount(first, a.odds.At(first), steps, clues...)
		account.usesTotal = true
		return account
	}
	text := fmt.Sprintf("No short argument shows it, but in every layout that fits all the numbers, %s.", verdictOn(squares, bomb))
	return newAccount(first, a.odds.At(first), []Step{say(text, first)})
}

// bestGuess gives the hint for a position with no safe square, or false if every square is certain.
func (a *analysis) bestGuess() (Hint, bool) {
	safest, least := a.leastRisk()
	choice, ok := a.guess()
	if !ok {
		return Hint{}, false
	}
	s := a.solver.Square(choice.Spot)
	if a.Untouched() && !choice.Motive.Searched() {
		s = guess.Opening(a.Size, a.First)
	}
	risk := a.odds.At(s)
	lead := fmt.Sprintf("No move is certain. The best guess is %s, with a risk of %s.", s, percent(risk))
	if !a.tally.Exact {
		lead = fmt.Sprintf("No move could be proven: the position is too tangled. The best guess is %s, with an estimated risk of %s.", s, percent(risk))
	}
	steps := []Step{say(lead, s)}
	const rounding = 1e-9
	why := motives[choice.Motive]
	if risk > least+rounding {
		steps = append(steps, say(fmt.Sprintf("%s is safer, at %s, but %s.", safest, percent(least), fmt.Sprintf(why, s)), safest))
	}
	if choice.Motive == guess.Endgame {
		steps[len(steps)-1].Text += fmt.Sprintf(" The best play from here wins %s of the time.", percent(choice.Wins))
	}
	return newHint(a.Position, newAccount(s, risk, steps)), true
}

// motives says why a guess is better than one of lower risk.
var motives = map[guess.Motive]string{
	guess.CoinToss: "no later number can settle %s, so it is best tried now, while its own number can help",
	guess.Endgame:  "trying every way to finish shows that no square wins more often than %s",
	guess.Playout:  "playing out every layout that is left wins most often from %s",
	guess.Outlook:  "%s is likelier to lead to safe moves, or to head off a coin toss",
}

// percent gives a chance to a tenth of a percent, and never rounds a doubt to a certainty.
func percent(chance float64) string {
	const step = 0.001
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*min(max(chance, step), 1-step)), ".0") + "%"
}
