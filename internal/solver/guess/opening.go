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

// A start is a board, and whether its first reveal is promised to be a 0.
type start struct {
	size  board.Size
	bombs int
	open  bool
}

// measured holds the first reveals that won most often in "tune open".
var measured = map[start]board.Square{
	{board.Size{Cols: 10, Rows: 10}, 10, false}:                {Row: 0, Col: 0},
	{board.Beginner.Size, board.Beginner.Bombs, false}:         {Row: 0, Col: 0},
	{board.Beginner.Size, board.Beginner.Bombs, true}:          {Row: 2, Col: 2},
	{board.Intermediate.Size, board.Intermediate.Bombs, false}: {Row: 0, Col: 0},
	{board.Intermediate.Size, board.Intermediate.Bombs, true}:  {Row: 2, Col: 2},
	{board.Expert.Size, board.Expert.Bombs, false}:             {Row: 0, Col: 0},
	{board.Expert.Size, board.Expert.Bombs, true}:              {Row: 3, Col: 3},
}

// BestOpening is the first reveal that has been measured to win most, or the one that a search finds on a
// small board, or else Opening. A promise of safety does not change which is best, because it takes away
// equally many layouts wherever it falls.
func BestOpening(size board.Size, bombs int, first board.First) (opening board.Square, isBest bool) {
	if square, found := measured[start{size, bombs, first == board.FirstOpen}]; found {
		return square, true
	}
	if first != board.FirstOpen && size.Squares() <= maxSquares {
		g := New(solve.New(size, bombs))
		var tally solve.Tally
		g.Count(&tally, solve.Full)
		if choice := g.Choose(&tally); choice.Motive.Searched() {
			return g.Square(choice.Spot), choice.Motive == Endgame
		}
	}
	return Opening(size, first), false
}
