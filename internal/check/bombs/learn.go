package bombs

// This file learns how to start a program, and how to type moves into it. It records what it sees, and leaves
// the verdicts to the checks.

import (
	"cmp"
	"errors"
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

var errExploded = errors.New("it exploded")

func (j *Judge) learn() {
	j.learnOpening()
	if !j.hasWholeGrid() || j.unasked != nil {
		return
	}
	j.learnMark()
	if !j.canMark() {
		j.learnWithoutMarks()
	}
	if j.takesMoves && j.canReveal() {
		j.learnReveal()
	}
	if j.canMark() && j.manual.Aim != (drive.Aim{}) {
		j.learnOwnAims()
	}
}

// learnOpening finds the first grid. A program may take only one of the likely answers on the way there.
func (j *Judge) learnOpening() {
	for j.manual.Attempt = range drive.Attempts {
		f := j.run(firstSeed, func(r *drive.Run) error {
			j.opening = r.Start
			return nil
		})
		if f.Err == nil || j.start.Err == nil {
			j.start = f
		}
		if f.Err == nil || report.IsEvidence(f.Err) || !drive.OffersAChoice(f.Evidence) {
			break
		}
	}
	if unasked, hasGrid := errors.AsType[drive.Unasked](j.start.Err); hasGrid {
		j.opening = unasked.Grid
		j.unasked = unasked.Err
		j.start.Err = nil
	}
}

// learnMark finds how a mark is typed, and measures the grid by where marks appear.
func (j *Judge) learnMark() {
	j.firstMark = j.findStyle(board.Mark, drive.Styles())
	j.takesMoves = j.firstMark.shows() || j.firstMark.isExpected()
	if !j.firstMark.shows() {
		return
	}
	if style := j.manual.Style; style.Pattern == drive.RunTogether && j.firstMark.asked {
		j.manual.Style.Pattern = drive.Styles()[0].Pattern
		j.onTwoLines = new(j.try(board.Mark, j.middles()[0]))
		j.manual.Style = style
	}
	j.learnPrompt(j.firstMark)
	j.marks = j.measure(board.Mark)
	if j.hasRuler() {
		j.manual.Cross = j.marks[0].after.At(j.marks[0].spots[0])
	}
}

// learnWithoutMarks measures the grid by reveals, if they show.
func (j *Judge) learnWithoutMarks() {
	j.firstReveal = j.findStyle(board.Reveal, slices.Compact([]drive.Style{j.manual.Style, j.manual.Style.InLowerCase()}))
	works := j.firstReveal.shows() || j.firstReveal.Err == errExploded
	j.takesMoves = j.takesMoves || works || j.firstReveal.isExpected()
	if !works {
		j.revealing = revealsNothing
	}
	if j.firstReveal.shows() {
		j.measure(board.Reveal)
	}
}

// findStyle looks for a way of typing a move that shows on the grid, and keeps it. If there is none, it keeps
// the first at which the program asked for a square, or else the very first. It gives what that way did.
func (j *Judge) findStyle(action board.Action, styles []drive.Style) (best probe) {
	const mostSpins = 3 // each may take seconds
	spins := 0
	var kept drive.Manual
	for i, style := range styles {
		j.manual.Style = style
		j.manual.Sure = style.Spell("Y")
		p := j.try(action, j.middles()[0])
		if p.shows() || action == board.Reveal && p.Err == errExploded {
			return p
		}
		if i == 0 || p.prompted && !best.prompted {
			best, kept = p, j.manual
		}
		if process.IsEndless(p.Err) {
			spins++
		}
		if spins == mostSpins || errors.Is(p.Err, process.Deaf) {
			break
		}
	}
	j.manual = kept
	return best
}

// learnPrompt takes in the line above each prompt, if only that tells one question from another.
func (j *Judge) learnPrompt(p probe) {
	if !p.promptsAlike {
		return
	}
	j.manual.LinesAbove = 1
	p = j.try(board.Mark, j.middles()[0])
	if p.Err != nil || p.promptsAlike || p.query != "" {
		j.manual.LinesAbove = 0
	}
}

// learnReveal finds out whether a safe square can be revealed at all.
func (j *Judge) learnReveal() {
	j.firstReveal = j.try(board.Reveal, j.middles()[0])
	if j.firstReveal.Err != errExploded {
		j.learnSure(j.firstReveal)
		return
	}
	for i, s := range j.tooManyForBombs() {
		if j.tryOnce(board.Reveal, s, firstSeed+i).Err != errExploded {
			return
		}
	}
	j.revealing = revealsExplode
}

// tooManyForBombs lists squares that cannot all hold bombs, even in a program that has the same board in every run.
func (a Assignment) tooManyForBombs() []board.Square { return a.squares()[:a.Bombs+2] }

// learnSure finds the way to say yes, if a reveal does nothing until a question has been answered.
func (j *Judge) learnSure(first probe) {
	isOnlyAPause := drive.IsPause(first.query) && !drive.IsQuestion(first.query)
	if first.query == "" || first.spots != nil || first.Err != nil || isOnlyAPause {
		return
	}
	usual := j.manual
	j.manual.AlwaysAsks = true
	for _, j.manual.Sure = range drive.YesWords(first.query) {
		if p := j.try(board.Reveal, j.middles()[0]); p.spots != nil || p.Err == errExploded {
			return
		}
	}
	j.manual = usual
	j.revealing = revealsAreQuestioned
}

// learnOwnAims finds out whether reveals and unmarks go astray as marks do, since the slip may be in the code for M alone.
func (j *Judge) learnOwnAims() {
	s := j.middles()[0]
	j.manual.AimsTrue = map[board.Action]bool{}
	lands := func(action board.Action) bool {
		if action == board.Reveal {
			p := j.try(board.Reveal, s)
			return p.shows() && slices.Contains(p.spots, j.manual.Ruler.Spot(p.after, s))
		}
		f := j.run(firstSeed, func(r *drive.Run) error { return cmp.Or(j.expect(r, board.Mark, s), j.expect(r, board.Unmark, s)) })
		return f.Err == nil
	}
	for _, action := range []board.Action{board.Reveal, board.Unmark} {
		if !lands(action) {
			j.manual.AimsTrue[action] = true
			j.manual.AimsTrue[action] = lands(action)
		}
	}
}
