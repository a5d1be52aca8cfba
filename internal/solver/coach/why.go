package coach

import (
	"bombs/internal/board"
	"bombs/internal/solver/solve"
)

// Why proves what a certain square is.
func Why(position board.Position, s board.Square) Hint {
	hint, _ := analyse(position, solve.Full).prove(func(t board.Square) bool { return t == s })
	return hint
}
