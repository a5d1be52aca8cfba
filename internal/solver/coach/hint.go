package coach

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/solve"
)

// A Hint is a move that can be made now, and why it should be. Its JSON keys are released.
type Hint struct {
	Action board.Action `json:"action"`
	Account
}

// newHint makes a hint that can be followed: a square that is marked must be unmarked first. Its last
// line ends with what to type.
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
	last := &a.Lines[len(a.Lines)-1]
	last.Text += fmt.Sprintf("%s Type %c %s.", note, strings.ToUpper(action.String())[0], a.Square)
	last.Squares = append(last.Squares, a.Square)
	return Hint{action, a}
}

// Advise gives the simplest certain move in a game that is not over, or else the best guess.
func Advise(position board.Position) Hint {
	if promisedSafe(position) {
		return newHint(position, adviseOpening(position))
	}
	a := analyse(position, solve.Full)
	if account, ok := a.simplest(); ok {
		return newHint(position, account)
	}
	hint, _ := a.bestGuess()
	return hint
}

func adviseOpening(position board.Position) Account {
	opening, isBest := guess.BestOpening(position.Size, position.Bombs, position.First)
	place := "a good place"
	if isBest {
		place = "the best place"
	}
	return newAccount(opening, 0, []Line{say(fmt.Sprintf("The first reveal is never a bomb, and %s is %s to start.", opening, place))})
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
				return a.account(p, s, p.explain([]int{len(p.made) - 1})), true
			}
		}
	}
	last := a.argue(p, newTrial(p.Map), targets)
	return a.account(p, last[len(last)-1].claim.squares[0], append(p.explain(p.premisesOf(last)), last...)), true
}

// account gives the proof of a square.
func (a *analysis) account(p *proof, s board.Square, steps []step) Account {
	steps = append(p.unprovenMarks(steps, s), steps...)
	account := newAccount(s, a.odds.At(s), worded(steps), p.cluesOf(steps)...)
	account.steps = steps
	return account
}

// bestGuess gives the hint for a position with no safe square, or false if every square is certain.
func (a *analysis) bestGuess() (Hint, bool) {
	safest, least := a.leastRisk()
	choice, ok := a.guess()
	if !ok {
		return Hint{}, false
	}
	s := a.solver.Square(choice.Spot)
	isBest := choice.Motive == guess.Endgame
	if a.Untouched() && !choice.Motive.Searched() {
		s, isBest = guess.BestOpening(a.Size, a.Bombs, a.First)
	}
	risk := a.odds.At(s)
	lead := fmt.Sprintf("No move is certain. A good guess is %s, with a risk of %s.", s, percent(risk))
	switch {
	case !a.tally.Exact:
		lead = fmt.Sprintf("No move could be proven: the position is too tangled. A good guess is %s, with an estimated risk of %s.", s, percent(risk))
	case isBest:
		lead = fmt.Sprintf("No move is certain. The best guess is %s, with a risk of %s.", s, percent(risk))
	}
	lines := []Line{say(lead, s)}
	if risk > least+rounding {
		lines = append(lines, say(fmt.Sprintf("%s is safer, at %s. But %s", safest, percent(least), a.motive(choice, s)), safest))
	}
	if choice.Motive == guess.Endgame {
		lines[len(lines)-1].Text += fmt.Sprintf(" The best play from here wins %s of the time.", percent(choice.Wins))
	}
	return newHint(a.Position, newAccount(s, risk, lines)), true
}

// motive says why a guess is better than one of lower risk.
func (a *analysis) motive(choice guess.Choice, s board.Square) string {
	switch choice.Motive {
	case guess.CoinToss:
		return fmt.Sprintf("every safe square that touches %s also touches %s, and the other way round. No number can tell those two apart, "+
			"so this guess has to be made sooner or later. Made now, it may show a number that helps.", s, a.solver.Square(choice.Twin))
	case guess.Endgame:
		return fmt.Sprintf("more guesses may follow, and trying every way to finish shows that no square wins the game more often than %s.", s)
	case guess.Playout:
		return fmt.Sprintf("more guesses may follow. The solver played on for every way that the bombs could lie, and won more often from %s.", s)
	}
	return fmt.Sprintf("the number under %s is likelier to open up safe moves, so you can expect fewer guesses later.", s)
}

// rounding is a difference between two risks that is too small to be anything else.
const rounding = 1e-9

// percent gives a chance to a tenth of a percent, and never rounds a doubt to a certainty.
func percent(chance float64) string {
	const step = 0.001
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*min(max(chance, step), 1-step)), ".0") + "%"
}
