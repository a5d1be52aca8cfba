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
// line ends with what to type for every square that it proves, or the next hints would repeat the proof.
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
	typed := command(action, append(a.alike, a.Square))
	if len(a.unlike) > 0 { // a proof that finds both ends with the safe squares
		typed += ", and then " + command(board.Mark, a.unlike)
	}
	a.Reason += note
	last := &a.Lines[len(a.Lines)-1]
	last.Text += fmt.Sprintf("%s Type %s.", note, typed)
	last.Squares = append(last.Squares, a.Square)
	return Hint{action, a}
}

func command(action board.Action, squares []board.Square) string {
	return strings.ToUpper(action.String()[:1]) + " " + strings.Trim(fmt.Sprint(inOrder(squares)), "[]")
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
	if account, ok := a.prove(func(s board.Square) bool { return a.At(s) == board.Marked && a.odds.At(s) == 0 }); ok {
		return account, true
	}
	return a.prove(func(s board.Square) bool { return a.At(s) == board.Hidden && (a.odds.At(s) == 0 || a.odds.At(s) == 1) })
}

// prove gives the account of whichever wanted square has the simplest proof. They must all be certain. Any
// other mark that the solver knows to be right is taken as given.
func (a *analysis) prove(wanted func(board.Square) bool) (Account, bool) {
	targets := a.where(wanted)
	if len(targets) == 0 {
		return Account{}, false
	}
	// Revealing gets further than marking, so safe squares come first among equals.
	slices.SortStableFunc(targets, func(s, t board.Square) int { return int(a.odds.At(s) - a.odds.At(t)) })
	p := newProof(a.Position, a.where(func(s board.Square) bool { return a.At(s) == board.Marked && a.odds.At(s) == 1 && !wanted(s) }))
	var steps []step
	for steps == nil && p.advance() {
		if slices.ContainsFunc(p.Since(0), func(change logic.Change) bool { return wanted(p.Square(change.Spot)) }) {
			steps = p.explain([]int{len(p.made) - 1})
		}
	}
	if steps == nil {
		last := a.argue(p, newTrial(p.Map), targets)
		steps = append(p.explain(p.premisesOf(last)), last...)
	}
	var proven []board.Square
	for _, st := range steps {
		if st.settles() {
			proven = append(proven, slices.DeleteFunc(slices.Clone(st.claim.squares), func(s board.Square) bool { return !wanted(s) })...)
		}
	}
	s := proven[len(proven)-1]
	steps = append(p.unprovenMarks(steps, s), steps...)
	account := newAccount(s, a.odds.At(s), worded(steps), inView(steps, func(n board.Square) bool { return a.At(n).Revealed() })...)
	account.steps = steps
	account.unlike = slices.DeleteFunc(slices.Clone(proven), func(n board.Square) bool { return a.odds.At(n) == a.odds.At(s) })
	account.alike = without(proven, account.unlike)
	return account, true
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
