package coach

// This file breaks the cheap rules' deductions into steps that a beginner can check on the screen.

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/board"
)

// stepsOf explains one deduction.
func (p *proof) stepsOf(index int) []step {
	d := p.made[index]
	rich := p.view(d.Rich, index, nil)
	poor := p.view(d.Poor, index, nil)
	switch {
	case d.Rich == d.Poor && d.Safe != 0:
		return []step{rich.weighs(allSafe)}
	case d.Rich == d.Poor:
		return []step{rich.weighs(allBombs)}
	}
	steps := pairSteps(rich, poor)
	steps[0].pattern = p.pattern(rich, poor, index)
	for i := range steps {
		steps[i].inView = round(p.position, rich.square, poor.square)
	}
	return steps
}

// pairSteps is for two numbers that overlap. The rich one needs so many bombs that the poor one has none to spare.
func pairSteps(rich, poor view) []step {
	shared := without(rich.unknown, without(rich.unknown, poor.unknown))
	switch len(shared) {
	case len(rich.unknown):
		return []step{rich.needs(), poor.weighs(allSafe, rich.needs().claim)}
	case len(poor.unknown):
		return []step{poor.needs(), rich.weighs(allBombs, poor.needs().claim)}
	}
	limit := poor.says(atMost, shared, 0, poor.need())
	filled := rich.says(leaves, shared, poor.need(), poor.need())
	return []step{limit, rich.weighs(allBombs, limit.claim), filled, poor.weighs(allSafe, filled.claim)}
}

// pattern names two numbers that are side by side, if players have a name for them.
func (p *proof) pattern(rich, poor view, before int) pattern {
	onward := board.Square{Row: rich.square.Row - poor.square.Row, Col: rich.square.Col - poor.square.Col}
	if onward.Row*onward.Row+onward.Col*onward.Col != 1 || poor.need() != 1 || rich.need() > 2 {
		return pattern{}
	}
	line := []view{poor, rich}
	for next := rich.square; len(line) < len("1221"); {
		next = board.Square{Row: next.Row + onward.Row, Col: next.Col + onward.Col}
		if !p.Size.Contains(next) || !p.position.At(next).Revealed() {
			break
		}
		line = append(line, p.view(p.Spot(next), before, nil))
	}
	for _, name := range []string{"1-2-2-1", "1-2-1", "1-2", "1-1"} {
		needs := strings.Split(name, "-")
		if len(needs) > len(line) || !slices.EqualFunc(needs, line[:len(needs)], func(need string, v view) bool { return need == fmt.Sprint(v.need()) }) {
			continue
		}
		views := line[:len(needs)]
		if len(views) > 2 && !alongOneSide(views, onward) {
			continue
		}
		return pattern{name, slices.ContainsFunc(views, func(v view) bool { return v.bombs != nil })}
	}
	return pattern{}
}

// alongOneSide reports whether the unknown squares of a line of numbers all lie in one line beside it.
func alongOneSide(views []view, onward board.Square) bool {
	sides := map[int]bool{}
	for _, v := range views {
		for _, s := range v.unknown {
			sides[s.Row*onward.Col+s.Col*onward.Row] = true
		}
	}
	return len(sides) == 1
}

// explain gives the steps of some deductions, after those that they rest on.
func (p *proof) explain(last []int) (steps []step) {
	chain, cut := p.chain(last)
	if cut {
		steps = append(steps, step{rule: cutShort})
	}
	for _, index := range chain {
		steps = append(steps, p.stepsOf(index)...)
	}
	return steps
}

// premisesOf lists the deductions that an argument rests on. A count of the bombs rests on them all.
func (p *proof) premisesOf(argument []step) (premises []int) {
	counts := usesTotal(argument)
	for index := 0; counts && index < len(p.made); index++ {
		premises = append(premises, index)
	}
	for _, s := range round(p.position, p.cluesOf(argument)...) {
		if by := p.provedBy[p.Spot(s)]; by > 0 {
			premises = append(premises, int(by)-1)
		}
	}
	return premises
}

func usesTotal(steps []step) bool {
	return slices.ContainsFunc(steps, func(s step) bool { return s.rule == bombsLeft })
}

// cluesOf lists the numbers that some steps use.
func (p *proof) cluesOf(steps []step) []board.Square {
	return inView(steps, func(s board.Square) bool { return p.position.At(s).Revealed() })
}

// inView lists the squares that some steps need in view, and that pass a test.
func inView(steps []step, test func(board.Square) bool) (squares []board.Square) {
	for _, st := range steps {
		for _, s := range st.inView {
			if test(s) {
				squares = append(squares, s)
			}
		}
	}
	return inOrder(squares)
}

// unprovenMarks warns of the marks that an explanation of a square treats as hidden, or gives no step.
func (p *proof) unprovenMarks(steps []step, of board.Square) []step {
	marks := inView(steps, func(s board.Square) bool { return p.position.At(s) == board.Marked && s != of && !p.isGiven(s) })
	if marks == nil {
		return nil
	}
	return []step{{rule: leaveOutMarks, inView: marks}}
}
