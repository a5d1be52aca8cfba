package bombs

// This file works out the likely cause of wrong numbers, from a board whose bombs are known.

import (
	"slices"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// causeFromKnownBoard compares the numbers on a known board with those that common mistakes would give. It returns the
// advice for the mistake that matches, or "". It also reports whether that board had any wrong number.
func (j *Judge) causeFromKnownBoard() (cause report.Advice, wasSeen bool) {
	knownBoardGames := lists.Filter(j.knownBoardGames(), (*game).isExplored)
	if knownBoardGames == nil {
		return "", false
	}
	g := knownBoardGames[0]
	wrong := g.wrongBy(touches)
	switch {
	case wrong == nil:
		return "", false
	case g.wrongBy(func(s, bomb board.Square) bool { return board.Square{Row: s.Col, Col: s.Row}.Distance(bomb) <= 1 }) == nil:
		return swappedCount, true
	}
	for _, corner := range []board.Square{{}, j.Size.Whole().To} {
		if lines := g.uncountedEdges(corner); lines != "" {
			return edgeTooTight(lines), true
		}
	}
	for _, times := range miscounts() {
		isUnexplained := func(s board.Square) bool { return g.differs(s, times.count(s, g.bombs)) }
		if !slices.ContainsFunc(j.squares(), isUnexplained) {
			return times.advice(), true
		}
	}
	if lists.Without(wrong, j.isOnEdge) == nil {
		return wrongAtEdges, true
	}
	return someMiscount, true
}

func touches(s, bomb board.Square) bool { return s.Distance(bomb) == 1 }

// differs reports whether a square is revealed, and shows something other than the given number. Any symbol that is not
// a digit counts as 0.
func (g *game) differs(s board.Square, number int) bool {
	isSymbolForZero := number == 0 && !unicode.IsDigit(g.shown.At(s))
	return g.position.At(s).Revealed() && g.shown.At(s) != '0'+rune(number) && !isSymbolForZero
}

// wrongBy returns the revealed squares whose number is not what a rule would give. The rule says whether a bomb adds 1
// to a square's number.
func (g *game) wrongBy(adds func(s, bomb board.Square) bool) []board.Square {
	return lists.Filter(g.judge.squares(), func(s board.Square) bool {
		return g.differs(s, len(lists.Filter(g.bombs, func(bomb board.Square) bool { return adds(s, bomb) })))
	})
}

// uncountedEdges tests whether the numbers ignore the bombs in a corner's row, its column, or both. It returns their
// names, such as "row 1", or "".
func (g *game) uncountedEdges(corner board.Square) string {
	row, col := []int{corner.Row}, []int{corner.Col}
	for _, edges := range []struct{ rows, cols []int }{{row, nil}, {nil, col}, {row, col}} {
		isCounted := func(s, bomb board.Square) bool {
			return touches(s, bomb) && !slices.Contains(edges.rows, bomb.Row) && !slices.Contains(edges.cols, bomb.Col)
		}
		if g.wrongBy(isCounted) == nil {
			return lineNames(edges.rows, edges.cols)
		}
	}
	return ""
}

// directions names the squares of a 3x3 block, row by row.
var directions = [...]string{"above left", "above", "above right", "on the left", "", "on the right", "below left", "below", "below right"}

// A miscount says how many times a program counts a bomb in each of the directions. A correct program counts each once.
type miscount [len(directions)]int

// miscounts returns every way to count each of the eight neighbours never, once or twice.
func miscounts() []miscount {
	all := []miscount{{}}
	for i, name := range directions {
		for _, m := range slices.Clone(all) {
			for times := 1; times <= 2 && name != ""; times++ {
				m[i] = times
				all = append(all, m)
			}
		}
	}
	return all
}

func (m miscount) count(s board.Square, bombs []board.Square) (total int) {
	const side = 3
	for _, bomb := range bombs {
		if touches(s, bomb) {
			total += m[(bomb.Row-s.Row+1)*side+bomb.Col-s.Col+1]
		}
	}
	return total
}

func (m miscount) advice() report.Advice {
	var named [3][]string // by how often they are counted
	for i, name := range directions {
		if name != "" {
			named[m[i]] = append(named[m[i]], name)
		}
	}
	text := ""
	if named[0] != nil {
		text += "The count misses a bomb that is " + words.Join(named[0], "or") + ". "
	}
	if named[2] != nil {
		text += "It counts a bomb twice if that is " + words.Join(named[2], "or") + ". "
	}
	return report.Advice(text + "Look at each of the eight neighbours once, from row - 1 to row + 1, and from column - 1 to column + 1.")
}
