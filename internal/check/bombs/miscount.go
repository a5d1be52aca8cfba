package bombs

// This file names the cause of wrong numbers, from a board whose bombs are known.

import (
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// causeByChart compares the numbers on a charted board with those that known slips would give.
func (j *Judge) causeByChart() report.Advice {
	at := slices.IndexFunc(j.charted(), (*game).isExplored)
	if at < 0 {
		return ""
	}
	g := j.charted()[at]
	// wrongBy lists the squares whose number is not the sum of what each bomb is said to add.
	wrongBy := func(adds func(s, bomb board.Square) bool) []board.Square {
		return lists.Filter(j.squares(), func(s board.Square) bool {
			counted := lists.Filter(g.bombs, func(bomb board.Square) bool { return adds(s, bomb) })
			return g.position.At(s).Revealed() && g.shown.At(s) != '0'+rune(len(counted))
		})
	}
	touches := func(s, bomb board.Square) bool { return s.Distance(bomb) == 1 }
	wrong := wrongBy(touches)
	if len(wrong) == 0 {
		return ""
	}
	if len(wrongBy(func(s, bomb board.Square) bool { return board.Square{Row: s.Col, Col: s.Row}.Distance(bomb) <= 1 })) == 0 {
		return swappedCount
	}
	last := j.Size.Whole().To
	for _, edges := range []board.Square{{}, last} {
		if len(wrongBy(func(s, bomb board.Square) bool {
			return touches(s, bomb) && bomb.Row != edges.Row && bomb.Col != edges.Col
		})) == 0 {
			return edgeTooTight(lineNames([]int{edges.Row}, []int{edges.Col}))
		}
	}
	for _, times := range miscounts() {
		isExplained := func(s board.Square) bool { return g.shown.At(s) == '0'+rune(times.count(s, g.bombs)) }
		if !slices.ContainsFunc(j.squares(), func(s board.Square) bool { return g.position.At(s).Revealed() && !isExplained(s) }) {
			return times.advice()
		}
	}
	if !slices.ContainsFunc(wrong, func(s board.Square) bool { return !j.isOnEdge(s) }) {
		return offTheEdge
	}
	return ""
}

// directions names the squares of a 3x3 block, row by row.
var directions = [...]string{"above left", "above", "above right", "on the left", "", "on the right", "below left", "below", "below right"}

// A miscount says how many times a bomb in each of the directions is counted.
type miscount [len(directions)]int

// miscounts lists every way to count each neighbour never, once or twice.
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
		if s.Distance(bomb) == 1 {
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
		text += "A bomb is never counted if it is " + words.Join(named[0], "or") + ". "
	}
	if named[2] != nil {
		text += "A bomb is counted twice if it is " + words.Join(named[2], "or") + ". "
	}
	return report.Advice(text + "Look at each of the eight neighbours once, from row - 1 to row + 1, and from column - 1 to column + 1.")
}
