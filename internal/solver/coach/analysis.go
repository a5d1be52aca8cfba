// Package coach turns what the solver finds into help that a person can follow: hints with their
// reasons, odds, verdicts on moves, and reports on positions. It sees only positions.
package coach

import (
	"errors"
	"math"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/logic"
	"bombs/internal/solver/solve"
)

// An analysis is a position and its odds.
type analysis struct {
	board.Position
	solver *solve.Solver
	tally  solve.Tally
	odds   board.Odds
}

// analyse takes any squares that it is given as safe.
func analyse(position board.Position, budget solve.Budget, safe ...board.Square) *analysis {
	a := &analysis{Position: position, solver: solve.For(position)}
	for _, s := range safe {
		a.solver.Settle(a.solver.Spot(s), logic.Safe)
	}
	a.solver.Count(&a.tally, budget)
	a.odds = a.solver.Odds(&a.tally)
	return a
}

// promisedSafe reports whether the next reveal is the first, and cannot be a bomb.
func promisedSafe(position board.Position) bool {
	return position.First != board.FirstAny && position.Untouched()
}

// where lists, in reading order, the squares that pass a test.
func (a *analysis) where(test func(board.Square) bool) []board.Square {
	squares := []board.Square{}
	for s := range a.Size.Whole().Squares() {
		if test(s) {
			squares = append(squares, s)
		}
	}
	return squares
}

func (a *analysis) withRisk(risk float64) []board.Square {
	return a.where(func(s board.Square) bool { return a.odds.At(s) == risk })
}

// guess chooses among the squares that are not certain, when none is safe. It uses up the solver.
func (a *analysis) guess() (guess.Choice, bool) {
	for a.solver.SettleProven(&a.tally) && a.tally.Exact {
		a.solver.Count(&a.tally, solve.Full)
	}
	if a.solver.Unknown == 0 {
		return guess.Choice{}, false
	}
	return guess.New(a.solver).Choose(&a.tally), true
}

// Odds gives each hidden square's chance of being a bomb if it is revealed next, and says whether
// those are exact.
func Odds(position board.Position) (odds board.Odds, exact bool) {
	if promisedSafe(position) {
		return board.Table[float64](position.Size), true
	}
	a := analyse(position, solve.Full)
	return a.odds, a.tally.Exact
}

// OddsLegend says how to read a heat map.
const OddsLegend = "The chance of a bomb, in percent. Only a certainty is 0 or 100. [n] is revealed."

// Caveat is what else there is to know about the odds of a position, or "".
func Caveat(position board.Position, exact bool) string {
	switch {
	case !exact:
		return "This position is too tangled to count, so the odds are estimates."
	case promisedSafe(position):
		return "That is only because the first reveal is never a bomb."
	}
	return ""
}

// Auto plays every certain move, and says why it stopped if the game is not over.
func Auto(game board.Game) error {
	position := game.Position()
	if promisedSafe(position) {
		// Not BestOpening: a seed's board depends on this square, and scripts depend on the board.
		opening := guess.Opening(position.Size, position.First)
		game.Play(board.Unmark, opening)
		game.Play(board.Reveal, opening)
		if !position.At(opening).Revealed() {
			return nil // the dealer failed, and says so itself
		}
	}
	solver := solve.For(position)
	var tally solve.Tally
	counted := solver.Exhaust(game, &tally)
	solver.MarkBombs(game)
	switch {
	case game.Status() != board.Playing:
		return nil
	case !counted || !tally.Exact:
		return errors.New("no more could be proven: the position is too tangled to count. Try hint")
	}
	return errors.New("no certain move is left, so a guess is needed. Type hint for a good one")
}

// leastRisk is the lowest risk on the board, and the first square that has it.
func (a *analysis) leastRisk() (safest board.Square, least float64) {
	least = math.Inf(1)
	for s := range a.Size.Whole().Squares() {
		if risk := a.odds.At(s); risk < least {
			safest, least = s, risk
		}
	}
	return safest, least
}
