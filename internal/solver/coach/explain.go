package coach

// This file breaks the cheap rules' deductions into steps that a beginner can check on the screen.

import (
	"slices"

	"bombs/internal/board"
)

// stepsOf explains one deduction.
func (p *proof) stepsOf(index int) []step {
	d := p.made[index]
	rich := p.view(d.Rich, index, nil)
	poor := p.view(d.Poor, index, nil)
	if d.Rich == d.Poor {
		return rich.weigh(nil, allSafe, allBombs)
	}
	steps := pairSteps(rich, poor)
	if sideBySide(rich, poor) {
		steps[0].pattern = []view{poor, rich}
	}
	for i := range steps {
		steps[i].inView = append(rich.squares(), poor.squares()...)
	}
	return steps
}

// pairSteps is for two numbers that overlap. The rich one needs so many bombs that the poor one has none to spare.
func pairSteps(rich, poor view) []step {
	shared := rich.shares([]view{poor})[0]
	filled := share{bound{shared.squares, poor.need(), poor.need(), rich.square}, rich}
	bombs := rich.weigh([]share{shared}, allBombs)
	safe := poor.weigh([]share{filled}, allSafe)
	if bombs != nil && safe != nil {
		safe[0].rule = leaves
	}
	return append(bombs, safe...)
}

// sideBySide reports whether two numbers make one of the patterns that players have a name for.
func sideBySide(rich, poor view) bool {
	inLine := rich.square.Row == poor.square.Row || rich.square.Col == poor.square.Col
	return inLine && rich.square.Distance(poor.square) == 1 && poor.need() == 1 && rich.need() <= 2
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
	for _, s := range inView(argument, func(s board.Square) bool { return p.provedBy[p.Spot(s)] > 0 }) {
		premises = append(premises, int(p.provedBy[p.Spot(s)])-1)
	}
	return premises
}

func usesTotal(steps []step) bool {
	return slices.ContainsFunc(steps, func(s step) bool { return s.rule == bombsLeft })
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
