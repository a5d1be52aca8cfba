package game

// This file finds a player's wrong marks. Unlike the coach, it may look at the bombs.

import (
	"fmt"
	"slices"

	"bombs/internal/board"
)

// WrongMarks lists the safe squares that the last move marked, given the position before it. It gives at most board.MaxChosen.
func (r *Review) WrongMarks(before board.Position, t *Turn) (wrong []board.Square) {
	for _, step := range t.Move.Steps {
		if step.Action != board.Mark || r.whole.Layout == nil {
			continue
		}
		for s := range step.Area.Squares() {
			if len(wrong) < board.MaxChosen && before.At(s) == board.Hidden && r.Field.At(s) == board.Marked && !r.whole.Layout.Has(s) {
				wrong = append(wrong, s)
			}
		}
	}
	slices.SortFunc(wrong, board.Square.Compare)
	return slices.Compact(wrong)
}

// Blame says how wrong marks led to a turn that has lost, and has been added to the game: they made a number
// next to the bomb seem to have all its bombs. If they did not, it gives "".
func (g *Game) Blame(t *Turn) string {
	position := g.Field.Position()
	bomb := g.Field.Last
	last := t.Move.Steps[len(t.Move.Steps)-1]
	chorded := last.Action == board.Chord
	for number := range position.Size.Neighbours(bomb) {
		cell := position.At(number)
		if !cell.Revealed() || chorded && !last.Area.Contains(number) {
			continue
		}
		// The explosion has drawn a bomb over each right mark, so the marks are found in the log.
		squares := append(position.Around(number, board.Marked), position.Around(number, board.Bomb)...)
		marks := 0
		text := ""
		for i, move := range g.movesThatMarked(squares) {
			if move > 0 && squares[i] != bomb {
				marks++
			}
			if !g.Layout.Has(squares[i]) {
				text += fmt.Sprintf("%s was marked wrongly, at move %d. ", squares[i], move)
			}
		}
		if marks != cell.Number() {
			continue
		}
		if chorded {
			return text + fmt.Sprintf("So the chord on %s revealed %s, which was a bomb.", number, bomb)
		}
		if text != "" {
			return text + fmt.Sprintf("That made %s seem to have all its bombs, but %s was one of them.", number, bomb)
		}
	}
	return ""
}

// movesThatMarked gives the number of the move that put a mark on each square, counted from 1, or 0 if it has none.
func (g *Game) movesThatMarked(squares []board.Square) []int {
	moves := make([]int, len(squares))
	count := 0
	for move := range g.Moves.From(Bookmark{}) {
		count++
		for _, step := range move.Steps {
			for i, s := range squares {
				switch {
				case !step.Area.Contains(s):
				case step.Action == board.Unmark:
					moves[i] = 0
				case step.Action == board.Mark && moves[i] == 0:
					moves[i] = count
				}
			}
		}
	}
	return moves
}
