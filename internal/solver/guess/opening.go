package guess

import (
	"bombs/internal/board"
	"bombs/internal/solver/solve"
)

// Opening is the first reveal by rule of thumb. A corner is likeliest to be a 0. When a 0 is promised
// anyway, the best is far enough from the edges to leave room for the numbers round it.
func Opening(size board.Size, first board.First) board.Square {
	const inset = 3
	if first != board.FirstOpen {
		return board.Square{}
	}
	return board.Square{Row: min(inset, (size.Rows-1)/3), Col: min(inset, (size.Cols-1)/3)}
}

// BestOpening is Opening, except on a board that is small enough to search. A promise of safety does
// not change the search's answer, because it takes away equally many layouts wherever it falls.
func BestOpening(size board.Size, bombs int, first board.First) board.Square {
	if first != board.FirstOpen && size.Squares() <= maxSquares {
		g := New(solve.New(size, bombs))
		var tally solve.Tally
		g.Count(&tally, solve.Full)
		if choice := g.Choose(&tally); choice.Motive.Searched() {
			return g.Square(choice.Spot)
		}
	}
	return Opening(size, first)
}
