// Package solve counts the layouts that fit a position, which gives every certainty and the exact
// odds. It is handed only what the player can see. docs/solver.md explains the method.
package solve

import (
	"math"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/logic"
)

// A Budget bounds work by a count of steps, so that an answer never depends on the machine.
type Budget int

// The budgets. A step takes a few nanoseconds.
const (
	Full  Budget = 200_000_000 // for an answer that was asked for
	Small Budget = 5_000_000   // for one that was not
)

// A Solver is a map of what is known, and the working memory for counting on it.
type Solver struct {
	*logic.Map
	Work int // steps taken since the last Count began

	noTotal  bool         // so a tally gives only what the numbers alone prove, and its other risks mean nothing
	frontier []logic.Spot // every number that has unknown neighbours, and some that had
	notes    []note
	visit    uint32

	ordered         []logic.Spot
	slots           [keySlots]logic.Spot // the number that each slot counts for
	slotsInUse      uint32
	keys, spareKeys []key
	table           []int32
	backward        []weight
	arena           []weight
	products        []spread
	swept           part
	live            []bool // by node of that part
}

// New makes a solver for boards of one size, which knows nothing yet.
func New(size board.Size, bombs int) *Solver {
	m := logic.New(size, bombs)
	return &Solver{Map: m, notes: make([]note, len(m.Sites))}
}

// Reset forgets everything, for another board of the same size.
func (s *Solver) Reset(bombs int) {
	s.Map.Reset(bombs)
	s.frontier = s.frontier[:0]
	clear(s.notes)
}

// For makes a solver that knows the numbers of a position.
func For(position board.Position) *Solver {
	s := New(position.Size, position.Bombs)
	s.noTotal = position.Bombs == board.UnknownTotal
	s.Load(position)
	s.frontier = make([]logic.Spot, 0, s.Size.Squares()-s.Unknown)
	for number := range s.Where(logic.Shown) {
		if s.Sites[number].Open != 0 {
			s.frontier = append(s.frontier, number)
		}
	}
	return s
}

// A Group is some unknown squares that share a chance of being a bomb.
type Group struct {
	Squares []logic.Spot
	Risk    float64 // exactly 0 or 1 only if that is proven
}

// A Region is the squares of a part, and the bounds that its own numbers put on its bombs.
type Region struct {
	Squares      []logic.Spot
	Fewest, Most int
}

// A Tally is the result of a count. It may be used for another count, which reuses its memory.
type Tally struct {
	Possible    bool         // false if no layout fits
	Clash       []logic.Spot // then, some numbers that cannot all be right, or none if the total is at fault
	Exact       bool         // false if the budget ran out, so that the risks are estimates
	LogLayouts  float64      // the logarithm of the number of layouts, if exact
	Groups      []Group      // the unknown squares that touch a number
	Outside     int          // how many unknown squares touch none
	OutsideRisk float64
	// The numbers alone put these bounds on the bombs among the unknown squares.
	Fewest, Most int

	scale scale
	parts []*part
	pool  []*part // the parts that this tally made, and spare ones
	made  int
}

// Regions describes the parts of an exact tally.
func (t *Tally) Regions(yield func(Region) bool) {
	for _, p := range t.parts {
		if !yield(Region{p.squares, p.total.fewest, p.total.most()}) {
			return
		}
	}
}

// Count applies the cheap rules, and then counts the layouts of the squares that are still unknown.
func (s *Solver) Count(t *Tally, budget Budget) {
	s.Work = 0
	t.reset(s.Unknown > plainLimit)
	if clash, ok := s.Deduce(); !ok {
		t.Clash = []logic.Spot{clash}
		return
	}
	s.tidyFrontier()
	s.nextVisit()
	if s.addParts(t, s.frontier, budget) {
		s.weigh(t, budget)
		s.FindRisks(t)
	}
}

func (s *Solver) tidyFrontier() {
	s.frontier = slices.DeleteFunc(s.frontier, func(number logic.Spot) bool { return s.Sites[number].Open == 0 })
	// What a tally says must not depend on the order in which the squares were revealed.
	slices.Sort(s.frontier)
}

// Recount counts the layouts after some supposed changes, which start at the given place in the
// trail. It reuses the parts of the exact tally base, from before them, that they left alone. It
// finds no risks; FindRisks does that.
func (s *Solver) Recount(t, base *Tally, since int, budget Budget) {
	t.reset(base.scale)
	if _, ok := s.Singles(); !ok {
		return
	}
	s.nextVisit()
	for _, p := range base.parts {
		if !s.stale(p) {
			t.parts = append(t.parts, p)
			s.Work += len(p.squares)
		} else if !s.addParts(t, p.numbers, budget) {
			return
		}
	}
	for _, change := range s.Since(since) {
		if change.State == logic.Shown && !s.addParts(t, []logic.Spot{change.Spot}, budget) {
			return
		}
	}
	s.weigh(t, budget)
}

func (t *Tally) reset(sc scale) {
	*t = Tally{Exact: true, scale: sc, Groups: t.Groups[:0], parts: t.parts[:0], pool: t.pool}
}

func (s *Solver) nextVisit() {
	s.visit++
	if s.visit == 0 {
		clear(s.notes)
		s.visit++
	}
}

// addParts counts each part that holds one of the numbers and has not been visited. It reports
// false if one has no layouts.
func (s *Solver) addParts(t *Tally, numbers []logic.Spot, budget Budget) bool {
	for _, number := range numbers {
		if s.notes[number].seen == s.visit || s.Sites[number].Open == 0 {
			continue
		}
		if t.made == len(t.pool) {
			t.pool = append(t.pool, new(part))
		}
		p := t.pool[t.made]
		t.made = t.made + 1
		t.parts = append(t.parts, p)
		s.gather(p, number)
		// One part may have most of what is left, but not all: the small ones after it need little.
		cost := squareSteps * len(p.squares)
		allowed := (int(budget) - s.Work) / 4 * 3
		p.tangled = cost > allowed || !s.order(p)
		if !p.tangled {
			s.Work += cost
			p.tangled = !s.countPart(p, t.scale, allowed-cost)
		}
		if p.tangled {
			t.Exact = false
			p.nodes = nil
			p.edges = nil
		} else if len(p.total.weights) == 0 {
			t.Clash = p.numbers
			return false
		}
	}
	return true
}

// FindRisks fills in the groups of a tally from Recount, if any layout is possible. No other tally
// may have been counted since.
func (s *Solver) FindRisks(t *Tally) {
	if !t.Possible {
		return
	}
	var tangled []*part
	for _, p := range t.parts {
		if p.tangled {
			tangled = append(tangled, p)
			continue
		}
		n := len(t.Groups)
		t.Groups = slices.Grow(t.Groups, len(p.boxes))[:n+len(p.boxes)]
		s.flowBack(p, t.scale, t.Groups[n:])
	}
	if !t.Exact {
		s.estimate(t, tangled)
	}
}

// Odds gives the chance of a bomb on every hidden square, from the solver's latest tally.
func (s *Solver) Odds(t *Tally) board.Odds {
	odds := board.Table[float64](s.Size)
	byState := [...]float64{logic.Unknown: t.OutsideRisk, logic.Safe: 0, logic.Bomb: 1, logic.Shown: math.NaN()}
	for square := range s.Size.Whole().Squares() {
		odds[square.Row][square.Col] = byState[s.Sites[s.Spot(square)].State]
	}
	for _, group := range t.Groups {
		for _, spot := range group.Squares {
			square := s.Square(spot)
			odds[square.Row][square.Col] = group.Risk
		}
	}
	return odds
}

// SettleProven settles the squares that a tally proves, and reports whether there were any.
func (s *Solver) SettleProven(t *Tally) bool {
	before := s.Unknown
	settle := func(square logic.Spot, risk float64) {
		if risk == 0 {
			s.Settle(square, logic.Safe)
		} else if risk == 1 {
			s.Settle(square, logic.Bomb)
		}
	}
	for _, group := range t.Groups {
		for _, square := range group.Squares {
			settle(square, group.Risk)
		}
	}
	if t.Possible && t.Exact && t.Outside > 0 && (t.OutsideRisk == 0 || t.OutsideRisk == 1) {
		for square := range s.Where(logic.Unknown) {
			if s.Sites[square].Numbers == 0 {
				settle(square, t.OutsideRisk)
			}
		}
	}
	return s.Unknown < before
}
