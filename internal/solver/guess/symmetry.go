package guess

import (
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// A symmetry is one of the ways to turn or flip a board.
type symmetry struct{ flipRows, flipCols, swap bool }

// symmetries leaves out the one that changes nothing.
var symmetries = []symmetry{
	{flipRows: true}, {flipCols: true}, {flipRows: true, flipCols: true},
	{swap: true}, {swap: true, flipRows: true}, {swap: true, flipCols: true}, {swap: true, flipRows: true, flipCols: true},
}

// mirrored is the set of squares that need not be tried as the first guess, because a symmetry of
// the position makes each as good as an earlier one.
func (g *Guesser) mirrored(squares []logic.Spot) (mirrored set) {
	for _, sym := range symmetries {
		if !g.has(sym, squares) {
			continue
		}
		for i, s := range squares {
			if slices.Index(squares, g.image(sym, s)) < i {
				mirrored |= 1 << i
			}
		}
	}
	return mirrored
}

// has reports whether a symmetry maps the unknown squares, and the numbers that touch them, onto their like.
func (g *Guesser) has(sym symmetry, squares []logic.Spot) bool {
	if sym.swap && g.Size.Rows != g.Size.Cols {
		return false
	}
	for _, s := range squares {
		if g.Sites[g.image(sym, s)].State != logic.Unknown {
			return false
		}
		for number := range g.In(s, g.Sites[s].Numbers) {
			if image := g.Sites[g.image(sym, number)]; image.State != logic.Shown || image.Need != g.Sites[number].Need {
				return false
			}
		}
	}
	return true
}

func (g *Guesser) image(sym symmetry, spot logic.Spot) logic.Spot {
	s := g.Square(spot)
	if sym.flipRows {
		s.Row = g.Size.Rows - 1 - s.Row
	}
	if sym.flipCols {
		s.Col = g.Size.Cols - 1 - s.Col
	}
	if sym.swap {
		s = board.Square{Row: s.Col, Col: s.Row}
	}
	return g.Spot(s)
}
