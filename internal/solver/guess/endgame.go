package guess

// The endgame search.
//
// With few layouts left, a position is simply the list of those that still fit, and its value is
// how many of them the best play wins. Revealing a square drops the layouts with a bomb there and
// splits the others by the number shown. Three facts keep the search small. A safe square that
// splits the list can always be revealed first. A square that cannot split it is never worth a
// guess. And a guess cannot win more layouts than it survives.
//
// The exact search tries every guess in every position. The narrow one tries every first guess, but
// only the safest after it, and so reaches five times as many layouts.

import (
	"math/bits"

	"bombs/internal/solver/logic"
)

// A set holds one bit for each square of the endgame. A layout is the set of its bombs.
type set = uint64

const maxSquares = 64

type endgame struct {
	around  [maxSquares]set // each square's unknown neighbours
	layouts []set           // a stack: the whole list, then the lists being searched
	known   map[uint64]bound
	narrow  bool
	steps   int // left; negative if it gave up
}

// A bound is the value of a position, or only a ceiling on it.
type bound struct {
	wins  int32
	exact bool
}

// solve returns the best square for the layouts and how many it wins, unless the steps run out.
// It does not try the mirrored squares first.
func (e *endgame) solve(squares int, mirrored set) (best, wins int, ok bool) {
	if e.steps < 0 {
		return 0, 0, false
	}
	if e.known == nil {
		e.known = map[uint64]bound{}
	}
	clear(e.known)
	all := set(1)<<squares - 1
	best, wins = e.bestGuess(e.layouts, all, all&^mirrored, 0, false)
	return best, wins, e.steps >= 0
}

// wins is the value of a list, where only the live squares can split it. A value of floor or less
// is of no use to the caller, and may be given as any ceiling on it up to floor.
func (e *endgame) wins(layouts []set, live set, floor int) int {
	if len(layouts) <= max(floor, 1) || e.steps < 0 {
		return len(layouts)
	}
	var ever, always, hash set = 0, ^set(0), 0
	for _, layout := range layouts {
		ever = ever | layout
		always = always & layout
		hash = hash + mix(layout)
	}
	e.steps -= len(layouts)
	live &^= always
	for safe := live &^ ever; safe != 0; safe &= safe - 1 {
		square := bits.TrailingZeros64(safe)
		live &^= 1 << square
		if e.around[square]&ever&^always == 0 {
			continue
		}
		if wins, splits := e.reveal(layouts, square, live, floor); splits {
			return wins
		}
	}
	if len(layouts) == 2 {
		return 1
	}
	if b, ok := e.known[hash]; ok && (b.exact || int(b.wins) <= floor) {
		return int(b.wins)
	}
	_, wins := e.bestGuess(layouts, live, live, floor, e.narrow)
	e.known[hash] = bound{int32(wins), wins > floor}
	return wins
}

// mix scatters a layout's bits, so that the sum over a list identifies the list.
func mix(layout set) uint64 {
	high, low := bits.Mul64(layout^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	high, low = bits.Mul64(high^low, 0x9e3779b97f4a7c15)
	return high ^ low
}

// bestGuess tries the untried squares, the safest first. With onlyOne it stops at the first that splits the list.
func (e *endgame) bestGuess(layouts []set, live, untried set, floor int, onlyOne bool) (best, wins int) {
	const guessSteps = 50
	var bombs [maxSquares]int32
	for _, layout := range layouts {
		for rest := layout & live; rest != 0; rest &= rest - 1 {
			bombs[bits.TrailingZeros64(rest)%maxSquares]++
		}
	}
	e.steps -= guessSteps + len(layouts)*bits.OnesCount64(live)/4
	// If no square splits the list, any guess wins just the one layout that it is meant for.
	best = -1
	wins = max(floor, 1)
	for untried != 0 {
		square := bits.TrailingZeros64(untried)
		for rest := untried; rest != 0; rest &= rest - 1 {
			if other := bits.TrailingZeros64(rest) % maxSquares; bombs[other] < bombs[square] {
				square = other
			}
		}
		untried &^= 1 << square
		if best < 0 {
			best = square
		}
		if len(layouts)-int(bombs[square]) <= wins {
			break
		}
		w, splits := e.reveal(layouts, square, live&^(1<<square), wins)
		if !splits {
			live &^= 1 << square
			continue
		}
		if w > wins {
			best = square
			wins = w
		}
		if onlyOne {
			break
		}
	}
	return max(best, 0), wins
}

// reveal is the value of revealing a square, with floor as for wins, unless it cannot split the list.
func (e *endgame) reveal(layouts []set, square int, live set, floor int) (wins int, splits bool) {
	const numbers = logic.Directions + 1
	var counts, ends [numbers]int
	around := e.around[square]
	bit := set(1) << square
	for _, layout := range layouts {
		if layout&bit == 0 {
			counts[bits.OnesCount64(layout&around)]++
			wins++
		}
	}
	e.steps -= numbers + len(layouts)
	start := len(e.layouts)
	for number, at := 0, start; number < numbers; number++ {
		if counts[number] == wins {
			return 0, false
		}
		ends[number], at = at, at+counts[number]
	}
	e.layouts = append(e.layouts, layouts[:wins]...)
	split := e.layouts
	for _, layout := range layouts {
		if layout&bit == 0 {
			number := bits.OnesCount64(layout & around)
			split[ends[number]] = layout
			ends[number]++
		}
	}
	// wins starts as every survivor, and falls as each list is searched.
	for number := 0; number < numbers && wins > floor; number++ {
		if count := counts[number]; count > 1 {
			others := wins - count
			wins = others + e.wins(split[ends[number]-count:ends[number]], live, floor-others)
		}
	}
	e.layouts = e.layouts[:start]
	return wins, true
}
