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

// Text is the hint for a person: the reason, a step to a line, and then what to type.
func (h Hint) Text() string {
	return fmt.Sprintf("%s Type %c %s.", h.Account.Text(), strings.ToUpper(h.Action.String())[0], h.Square)
}

// newHint makes a hint that can be followed: a square that is marked must be unmarked first.
func newHint(position board.Position, a Account) Hint {
	switch {
	case a.Risk == 1:
		return Hint{board.Mark, a}
	case position.At(a.Square) != board.Marked:
		return Hint{board.Reveal, a}
	}
	note := " It is marked, so unmark it first."
	if a.Risk == 0 && !position.Untouched() {
		note = fmt.Sprintf(" The mark on %s is wrong.", a.Square)
	}
	a.sentences[len(a.sentences)-1] += note
	a.Reason += note
	return Hint{board.Unmark, a}
}

// Advise gives the simplest certain move in a game that is not over, or else the best guess.
func Advise(position board.Position) Hint {
	if promisedSafe(position) {
		opening := guess.BestOpening(position.Size, position.Bombs, position.First)
		reason := fmt.Sprintf("The first reveal is never a bomb, and %s is the best place to start.", opening)
		return newHint(position, newAccount(opening, 0, []string{reason}, nil))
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
				sentences, clues := p.explain([]int{len(p.steps) - 1})
				return newAccount(s, a.odds.At(s), sentences, clues), true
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
	squares := []board.Square{target}
	if numbers == nil {
		sentences, clues := a.explainRest(p, t, squares, risk == 1)
		return newAccount(target, risk, sentences, clues)
	}
	var premises []int
	for _, number := range numbers {
		for _, move := range &p.Steps {
			if by := p.provedBy[number+move]; by > 0 {
				premises = append(premises, int(by)-1)
			}
		}
	}
	sentences, clues := p.explain(premises)
	return newAccount(target, risk, append(sentences, p.explainCases(numbers, target, risk == 1)...), append(clues, p.squares(numbers)...))
}

// explainRest explains certain squares for which the trial found no few numbers that force them.
func (a *analysis) explainRest(p *proof, t *trial, squares []board.Square, bomb bool) (sentences []string, clues []board.Square) {
	if a.tally.Exact && a.Bombs != board.UnknownTotal && (t.steps >= 0 || p.Sites[p.Spot(squares[0])].Numbers == 0) {
		return p.byTotal(squares, bomb)
	}
	return []string{fmt.Sprintf("No short argument shows it, but in every layout that fits all the numbers, %s.", verdictOn(squares, bomb))}, nil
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
	sentences := []string{lead}
	const rounding = 1e-9
	why := motives[choice.Motive]
	if risk > least+rounding {
		sentences = append(sentences, fmt.Sprintf("%s is safer, at %s, but %s.", safest, percent(least), fmt.Sprintf(why, s)))
	}
	if choice.Motive == guess.Endgame {
		sentences[len(sentences)-1] += fmt.Sprintf(" The best play from here wins %s of the time.", percent(choice.Wins))
	}
	return newHint(a.Position, newAccount(s, risk, sentences, nil)), true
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
