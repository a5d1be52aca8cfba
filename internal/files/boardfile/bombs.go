package boardfile

// This file decides which of a board's symbols are its bombs: by the legend, by the usual meanings,
// or by the counts.

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
	"bombs/internal/files/rows"
	"bombs/internal/words"
)

func (r *boardReader) findBombs(grid rows.Block) (*board.Layout, error) {
	used := grid.Used()
	if r.legend != nil {
		return r.byLegend(grid, used)
	}
	symbols := symbolsOf(r.Reader, used)
	bombs := slices.DeleteFunc(slices.Clone(symbols), func(c rune) bool { return c == '.' })
	counted := slices.ContainsFunc(used, func(cell byte) bool { return isCount(cell) && cell != '0' })
	usual := strings.Trim(string(used), rows.FieldCells) == ""
	if usual && (len(bombs) == 0 || !counted) {
		return r.layoutOf(grid, Legend{}.with(bomb, []rune(rows.MineCells)...)), nil
	}
	if !counted {
		return nil, r.whichAreBombs(grid, used)
	}
	reading := Legend{'.': empty}.with(bomb, bombs...)
	layout := r.layoutOf(grid, reading)
	miscount := r.checkCounts(grid, layout, reading)
	switch {
	case miscount == nil:
		return layout, nil
	case usual:
		r.Warn(grid.LineOf('1'), "the digits here are not counts of the bombs next to them, so each 1 is read as a bomb")
		return r.layoutOf(grid, reading.with(bomb, '1')), nil
	case len(bombs) == 0:
		return nil, r.FailAt(grid[0].Line, "this has counts but no bombs; if it is what a player sees, try bombs solve")
	}
	// One symbol may stand for the bombs, and the rest for 0.
	var fitting []*board.Layout
	for _, symbol := range symbols {
		reading := Legend{symbol: bomb}
		if layout := r.layoutOf(grid, reading); r.checkCounts(grid, layout, reading) == nil {
			fitting = append(fitting, layout)
		}
	}
	switch len(fitting) {
	case 0:
		return nil, miscount
	case 1:
		return fitting[0], nil
	}
	return nil, r.whichAreBombs(grid, used)
}

// whichAreBombs refuses a board of strange symbols whose counts, if it has any, do not settle them.
func (r *boardReader) whichAreBombs(grid rows.Block, used []byte) error {
	usual := Legend{'.': empty, '0': empty, '*': bomb, 'o': bomb}
	offer := Legend{}
	var strange []byte
	for _, cell := range used {
		if role := usual[rune(cell)]; role != "" {
			offer[rune(cell)] = role
		} else if !isCount(cell) {
			strange = append(strange, cell)
		}
	}
	for _, cell := range slices.Backward(strange) { // the first to appear is likelier to be an empty square
		offer[r.Symbol(cell)] = bomb
		if len(offer) > 1 && !offer.has(empty) {
			offer[r.Symbol(cell)] = empty
		}
	}
	doubted := append(strange, used...)[0]
	return r.FailAt(grid.LineOf(doubted), fmt.Sprintf("it is not known whether %s is a bomb; mend it, or say so with a legend such as %s",
		words.Quote(string(r.Symbol(doubted))), offer.flag()))
}

// byLegend reads a board whose symbols are named. Any digit that is not named is a count.
func (r *boardReader) byLegend(grid rows.Block, used []byte) (*board.Layout, error) {
	reading := r.legend.with(empty, '.').with(bomb, '*')
	counted := false
	for _, cell := range used {
		symbol := r.Symbol(cell)
		if reading[symbol] == "" && !isCount(cell) {
			return nil, r.FailAt(grid.LineOf(cell), words.Quote(string(symbol))+" is not in the legend; add it to bomb= or empty=")
		}
		counted = counted || reading[symbol] == "" && cell != '0'
	}
	layout := r.layoutOf(grid, reading)
	if !counted {
		return layout, nil
	}
	return layout, r.checkCounts(grid, layout, reading)
}

func (r *boardReader) layoutOf(grid rows.Block, reading Legend) *board.Layout {
	var isBomb [256]bool
	for symbol, role := range reading {
		if cell, ok := r.Code(symbol); ok {
			isBomb[cell] = role == bomb
		}
	}
	layout := board.NewLayout(grid.Size())
	for row, bombs := range layout.Bombs {
		for col := range bombs {
			bombs[col] = isBomb[grid[row].Cells[col]]
		}
	}
	return layout
}

// checkCounts checks every square that the reading gives no role. One that is no digit stands for 0.
func (r *boardReader) checkCounts(grid rows.Block, layout *board.Layout, reading Legend) error {
	var named [256]bool
	for symbol := range reading {
		if cell, ok := r.Code(symbol); ok {
			named[cell] = true
		}
	}
	for s := range layout.Size.Whole().Squares() {
		cell := grid[s.Row].Cells[s.Col]
		if named[cell] {
			continue
		}
		written := 0
		if isCount(cell) {
			written = board.Cell(cell).Number()
		}
		if touched := len(layout.Touching(s)); touched != written {
			return r.FailAt(grid[s.Row].Line, fmt.Sprintf("%s shows %d, but touches %s; mend the count, or name the symbols with --legend",
				s, written, words.Count(touched, "bomb")))
		}
	}
	return nil
}
