package solve

import (
	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// Reveal reveals a square in the game, unmarking it if need be, and reads what that shows. It must
// be all that has changed in the game since the solver last looked.
func (s *Solver) Reveal(game board.Game, position board.Position, spot logic.Spot) {
	square := s.Square(spot)
	if position.At(square) == board.Marked {
		game.Play(board.Unmark, square)
	}
	// A cascade may have opened it already. If so, the zero that did it has led the solver here.
	if !position.At(square).Revealed() {
		game.Play(board.Reveal, square)
	}
	if cell := position.At(square); cell.Revealed() {
		s.Show(spot, cell.Number())
		if cell != board.Zero && s.Sites[spot].Open != 0 {
			s.frontier = append(s.frontier, spot)
		}
	}
}

// PlayCertain reveals every square that can be proven safe, until the game ends or a guess is
// needed. In that case the tally is left describing the position.
func (s *Solver) PlayCertain(game board.Game, t *Tally) {
	if !s.Exhaust(game, t) {
		s.Count(t, Full)
	}
}

// Exhaust is PlayCertain for a caller that will not guess. It gives up, and reports false, as soon as it is
// plain that nothing more can be proven and that a tally would not be exact.
func (s *Solver) Exhaust(game board.Game, t *Tally) bool {
	position := game.Position()
	for game.Status() == board.Playing {
		s.Singles()
		if s.Now() > 0 {
			// Revealing adds to the trail, but only news that Singles will bring up again.
			for _, change := range s.Since(0) {
				if change.State == logic.Safe && s.Sites[change.Spot].State == logic.Safe {
					s.Reveal(game, position, change.Spot)
				}
			}
			s.Commit()
		} else if pair, found := s.NextPair(); found {
			s.Apply(pair)
		} else if settled, counted := s.settleByParts(t); !settled {
			return counted
		}
	}
	return true
}

// settleByParts reports whether it proved anything, and whether it filled in the tally. On a large board, the
// hard parts and the total of bombs are slow and seldom decide a square, so they come last.
func (s *Solver) settleByParts(t *Tally) (settled, counted bool) {
	if s.Unknown > plainLimit {
		if s.sweepChanged() {
			return true, false
		}
		if settled, countable := s.sweepHard(); settled || !countable {
			return settled, false
		}
	}
	s.Count(t, Full)
	return s.SettleProven(t), true
}

// MarkBombs marks every square that is proven a bomb.
func (s *Solver) MarkBombs(game board.Game) {
	position := game.Position()
	for spot := range s.Where(logic.Bomb) {
		if square := s.Square(spot); position.At(square) == board.Hidden {
			game.Play(board.Mark, square)
		}
	}
}
