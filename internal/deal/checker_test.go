package deal_test

// The checker here shares no code with the dealer or the solver. It plays a board as a careful
// person would, from the numbers alone, with plain sets of squares.

type cell struct{ row, col int }

type checker struct {
	bombs           [][]bool
	opened, flagged map[cell]bool
}

// A clue says that so many of these squares are bombs.
type clue struct {
	squares map[cell]bool
	bombs   int
}

// finishable reports whether every safe square can be opened from the start without a guess.
func finishable(bombs [][]bool, row, col int) bool {
	c := checker{bombs, map[cell]bool{{row, col}: true}, map[cell]bool{}}
	for c.round() {
	}
	for r := range bombs {
		for k, bomb := range bombs[r] {
			if bomb == c.opened[cell{r, k}] {
				return false
			}
		}
	}
	return true
}

func (c checker) clueAt(at cell) clue {
	found := clue{squares: map[cell]bool{}}
	for r := max(at.row-1, 0); r <= min(at.row+1, len(c.bombs)-1); r++ {
		for k := max(at.col-1, 0); k <= min(at.col+1, len(c.bombs[0])-1); k++ {
			if c.bombs[r][k] {
				found.bombs++
			}
			if c.flagged[cell{r, k}] {
				found.bombs--
			} else if !c.opened[cell{r, k}] {
				found.squares[cell{r, k}] = true
			}
		}
	}
	return found
}

func (c checker) round() bool {
	before := len(c.opened) + len(c.flagged)
	clues := map[cell]clue{}
	for at := range c.opened {
		if found := c.clueAt(at); len(found.squares) > 0 {
			clues[at] = found
		}
	}
	for at, a := range clues {
		c.compare(a, clue{})
		c.compare(clue{}, a)
		for i := range 25 {
			if b, ok := clues[cell{at.row + i/5 - 2, at.col + i%5 - 2}]; ok {
				c.compare(a, b)
			}
		}
	}
	return len(c.opened)+len(c.flagged) > before
}

func (c checker) compare(a, b clue) {
	onlyA := without(a, b)
	if a.bombs-b.bombs != len(onlyA) {
		return
	}
	for _, at := range onlyA {
		c.flagged[at] = true
	}
	for _, at := range without(b, a) {
		c.opened[at] = true
	}
}

func without(a, b clue) (rest []cell) {
	for at := range a.squares {
		if !b.squares[at] {
			rest = append(rest, at)
		}
	}
	return rest
}
