package coach

// This file reads a proof as a doubting beginner would. It is given only the steps and the screen, and no solver.
// Each step must follow from the one number that it reads, and from bounds that earlier steps have shown.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"bombs/internal/board"
	"bombs/tests/testkit"
)

// Beliefs are what has been shown so far, under any suppositions.
type beliefs struct {
	isBomb map[board.Square]bool
	bounds []bound
}

type reader struct {
	board.Position
	beliefs
	trusted  int       // marks
	before   []beliefs // each supposition that is open
	supposed []step
	broken   bool // the latest has led to something impossible
}

// follow says why it cannot follow a proof that a square is a bomb, or is safe. The player's other marks are taken on trust.
func follow(screen board.Position, steps []step, square board.Square, bomb bool) error {
	r := &reader{Position: screen, beliefs: beliefs{isBomb: map[board.Square]bool{}}}
	for s := range screen.Size.Whole().Squares() {
		if screen.At(s) == board.Marked && s != square && (steps[0].rule != leaveOutMarks || !slices.Contains(steps[0].inView, s)) {
			r.isBomb[s] = true
			r.trusted++
		}
	}
	for _, s := range steps {
		if !r.holds(s) {
			return fmt.Errorf("%q does not follow", s)
		}
	}
	if isBomb, known := r.isBomb[square]; len(r.before) > 0 || !known || isBomb != bomb {
		return errors.New("it never comes to its point")
	}
	return nil
}

func (r *reader) holds(s step) bool {
	switch s.rule {
	case leaveOutMarks, startCount:
		return true
	case needs, atLeast, atMost, leaves:
		return r.reads(s) && r.limits(s)
	case allSafe, allBombs, tooMany, tooFew:
		v := r.view(r.Size.Around(s.number.square))
		return r.reads(s) && r.weighs(s, s.number.shows-len(v.bombs), v.unknown)
	case bombsLeft:
		found := len(r.view(r.Size.Whole()).bombs)
		return s.number.shows == r.Bombs && s.tally.marked == r.trusted && s.tally.marked+s.tally.proven == found && s.tally.left == r.Bombs-found
	case noneLeft, oneEach, overCount, underCount:
		v := r.view(r.Size.Whole())
		return r.addsUp(s, v) && r.weighs(s, r.Bombs-len(v.bombs), v.unknown)
	case suppose, firstCase:
		return r.open(s)
	case secondCase:
		return r.drop(s, firstCase) && r.open(s)
	case bothCases:
		r.broken = r.drop(s, secondCase)
		return r.broken
	case conclude:
		return r.drop(s, suppose) && r.believe(s.claim)
	}
	return false
}

// view sorts an area's hidden squares by what is believed of them.
func (r *reader) view(area board.Area) (v view) {
	for s := range area.Squares() {
		isBomb, known := r.isBomb[s]
		switch {
		case r.At(s).Revealed():
		case !known:
			v.unknown = append(v.unknown, s)
		case isBomb:
			v.bombs = append(v.bombs, s)
		default:
			v.safe = append(v.safe, s)
		}
	}
	return v
}

// reads reports whether a step tells the truth about its number, in the right mood. It may say too much only
// of squares that make no difference to its rule, and that its words leave out.
func (r *reader) reads(s step) bool {
	got, want := s.number, r.view(r.Size.Around(s.number.square))
	alone := s.uses == nil && !s.supposed
	bombsRight := slices.Equal(got.bombs, want.bombs) || s.rule == leaves || alone && s.rule == allBombs
	safeRight := slices.Equal(got.safe, want.safe) || alone && s.rule == allSafe
	return r.At(got.square).Number() == got.shows && bombsRight && safeRight && s.supposed == (len(r.before) > 0)
}

// limits tests a bound on some of a number's squares.
func (r *reader) limits(s step) bool {
	v := r.view(r.Size.Around(s.number.square))
	need := s.number.shows - len(v.bombs)
	others := len(v.unknown) - len(s.claim.squares)
	r.bounds = append(r.bounds, s.claim)
	exact := s.rule == needs || s.rule == leaves
	return len(without(s.claim.squares, v.unknown)) == 0 && s.claim.from == s.number.square && (others == 0) == exact &&
		s.claim.least == max(need-others, 0) && s.claim.most == min(need, len(s.claim.squares))
}

// weighs tests a step that sets so many bombs, among some squares, against earlier bounds.
func (r *reader) weighs(s step, need int, rest []board.Square) bool {
	least, most := 0, 0
	for _, used := range s.uses {
		shown := slices.ContainsFunc(r.bounds, func(b bound) bool { return fmt.Sprint(b) == fmt.Sprint(used) })
		if !shown || len(without(used.squares, rest)) > 0 {
			return false
		}
		rest = without(rest, used.squares)
		least += used.least
		most += used.most
	}
	namesRest := s.rule == tooFew || s.rule == oneEach || s.rule == underCount
	if namesRest && !slices.Equal(s.rest, rest) {
		return false
	}
	switch s.rule {
	case tooMany, overCount:
		r.broken = least > need
	case tooFew, underCount:
		r.broken = most+len(rest) < need
	case allSafe, noneLeft:
		return least == need && s.claim.most == 0 && r.settle(s.claim, rest)
	default:
		return most+len(rest) == need && s.claim.least > 0 && r.settle(s.claim, rest)
	}
	return r.broken
}

func (r *reader) settle(claim bound, rest []board.Square) bool {
	return len(without(claim.squares, rest)) == 0 && r.believe(claim)
}

// addsUp tests every figure in a count of the bombs.
func (r *reader) addsUp(s step, now view) bool {
	left := r.Bombs - len(now.bombs)
	held := 0
	for _, used := range s.uses {
		held += used.least
	}
	supposed := len(s.number.bombs)
	want := tally{left: left + supposed, held: held, least: held + supposed, most: held + supposed + len(s.rest), spare: left + supposed - held}
	return s.tally == want && len(without(s.number.bombs, now.bombs)) == 0
}

func (r *reader) believe(claim bound) bool {
	for _, s := range claim.squares {
		r.isBomb[s] = claim.least > 0
	}
	return len(claim.squares) > 0
}

func (r *reader) open(s step) bool {
	r.before = append(r.before, beliefs{maps.Clone(r.isBomb), slices.Clone(r.bounds)})
	r.supposed = append(r.supposed, s)
	r.broken = false
	return r.believe(s.claim)
}

// drop ends a supposition about the step's square, which must have been broken.
func (r *reader) drop(s step, opener rule) bool {
	last := len(r.before) - 1
	if !r.broken || last < 0 {
		return false
	}
	dropped := r.supposed[last]
	r.beliefs = r.before[last]
	r.before = r.before[:last]
	r.supposed = r.supposed[:last]
	isOpposite := s.claim.least != dropped.claim.least
	return dropped.rule == opener && slices.Equal(dropped.claim.squares, s.claim.squares) && (isOpposite || s.rule == bothCases)
}

// CheckProof gives an account of a certain square to the checker.
func CheckProof(t *testing.T, position board.Position, account Account) {
	t.Helper()
	if err := follow(position, account.steps, account.Square, account.Risk == 1); err != nil {
		t.Fatalf("%v, in\n%s\non %d bombs and %s", err, account.Text(), position.Bombs, position.Cells)
	}
}

func TestTheCheckerRefusesAJumpOrASlip(t *testing.T) {
	pair := testkit.Position(1, "...", "11.")
	sum := testkit.Position(3, ".1...1.")
	supposition := testkit.Position(3, ".2..", "....", "12.1")
	for name, c := range map[string]struct {
		position board.Position
		spoil    func([]step) []step
	}{
		"a missing bound":       {pair, func(s []step) []step { return s[1:] }},
		"no conclusion":         {pair, func(s []step) []step { return s[:1] }},
		"a misread number":      {pair, func(s []step) []step { s[1].number.shows++; return s }},
		"a false bound":         {pair, func(s []step) []step { s[0].claim.least++; return s }},
		"the wrong mood":        {pair, func(s []step) []step { s[0].supposed = true; return s }},
		"a false sum":           {sum, func(s []step) []step { s[3].tally.held++; return s }},
		"a false count":         {sum, func(s []step) []step { s[0].tally.left--; return s }},
		"nothing is broken":     {supposition, func(s []step) []step { return slices.Delete(s, len(s)-2, len(s)-1) }},
		"nothing was supposed":  {supposition, func(s []step) []step { return s[1:] }},
		"a supposition is left": {supposition, func(s []step) []step { return s[:len(s)-1] }},
	} {
		hint := Advise(c.position)
		CheckProof(t, c.position, hint.Account)
		if follow(c.position, c.spoil(hint.steps), hint.Square, hint.Risk == 1) == nil {
			t.Errorf("%s passed, in %s", name, hint.Text())
		}
	}
}
