package coach

// This file is the help that is not a move: why a square is what it is, and where to look.

import (
	"fmt"

	"bombs/internal/board"
	"bombs/internal/solver/solve"
	"bombs/internal/words"
)

// Why proves that a hidden square is safe or a bomb, or gives its risk and the numbers that bear on it.
func Why(position board.Position, s board.Square) Account {
	if promisedSafe(position) {
		return newAccount(s, 0, []Line{say(fmt.Sprintf("The first reveal is never a bomb, so %s is safe.", s), s)})
	}
	a := analyse(position, solve.Full)
	if risk := a.odds.At(s); risk > 0 && risk < 1 {
		return a.weighUp(s)
	}
	account, _ := a.prove(func(t board.Square) bool { return t == s })
	return account
}

// A Nudge says where to look, and spoils nothing. Its JSON keys are released.
type Nudge struct {
	Certain bool           `json:"certain"`
	Clues   []board.Square `json:"clues"` // all are revealed
	Text    string         `json:"-"`
}

// PointOut says whether a certain move is left, and which numbers lead to the simplest.
func PointOut(position board.Position) Nudge {
	none := []board.Square{}
	if promisedSafe(position) {
		return Nudge{true, none, "The first reveal is never a bomb, so start anywhere."}
	}
	a := analyse(position, solve.Full)
	account, certain := a.simplest()
	switch {
	case !certain && !a.tally.Exact:
		return Nudge{false, none, "No certain move could be found: the position is too tangled."}
	case !certain:
		return Nudge{false, none, "No certain move is left, so you must guess."}
	case account.Clues == nil:
		return Nudge{true, none, "There is a certain move. Count the bombs that are left."}
	case usesTotal(account.steps):
		return Nudge{true, account.Clues, "There is a certain move. Count the bombs that are left, and look at " + words.List(account.Clues) + "."}
	}
	return Nudge{true, account.Clues, "There is a certain move. Look at " + words.List(account.Clues) + "."}
}
