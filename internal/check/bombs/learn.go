package bombs

// This file learns how to start a program, and how to type moves into it. Where it finds a fault, it
// looks for a way round, so that the other checks can still be made.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

var (
	errNoMark   = errors.New("no way of typing a move was found that puts a mark on the grid")
	errExploded = errors.New("it exploded")
)

func (j *Judge) learn() {
	if !j.learnOpening() {
		if j.learnt[grid].Err != nil {
			j.lacks.Add(grid, allNeeds...)
		}
		return
	}
	marking := j.findStyle(board.Mark, drive.Styles())
	if marking.shows() {
		j.noteRunTogether(marking)
		j.learnPrompt(marking)
	}
	if !marking.shows() || !j.measure(board.Mark) {
		j.learnWithoutMarks(marking)
	}
	if !j.lacks.Stops(reveals) {
		j.learnReveal()
	}
}

// learnWithoutMarks measures the grid by reveals, if they show. A move that does nothing, or goes wrong, is
// evidence only if the program plainly expects such moves.
func (j *Judge) learnWithoutMarks(marking probe) {
	j.lacks.Add(mark, marksShow)
	revealing := j.findStyle(board.Reveal, slices.Compact([]drive.Style{j.manual.Style, j.manual.Style.InLowerCase()}))
	works := revealing.shows() || revealing.Err == errExploded
	isExpected := works || marking.shows() || marking.isExpected() || revealing.isExpected()
	switch {
	case !isExpected:
		j.note(mark, marking.Finding, cmp.Or(report.Doubt(marking.Err), errNoMark))
		j.lacks.Add(mark, allNeeds[1:]...)
		return
	case !marking.shows():
		j.note(mark, marking.Finding, marking.whyNotShown())
	}
	switch {
	case !works:
		j.note(reveal, revealing.Finding, revealing.whyNotShown())
		j.lacks.Add(reveal, aMove, reveals, digitsShow)
	case !revealing.shows() || !j.measure(board.Reveal):
		j.lacks.Add(mark, aMove, digitsShow)
	}
}

// note keeps what was found wrong for its check.
func (j *Judge) note(name report.Name, f report.Finding, err error) {
	f.Err = err
	j.learnt[name] = report.Worst(j.learnt[name], f)
}

// learnOpening finds the first grid. A program may take only one of the likely answers on the way there.
func (j *Judge) learnOpening() bool {
	var shown report.Finding
	for j.manual.Attempt = range drive.Attempts {
		f := j.run(firstSeed, func(r *drive.Run) error {
			j.opening = r.Start
			return nil
		})
		if f.Err == nil || shown.Err == nil {
			shown = f
		}
		if f.Err == nil || report.IsEvidence(f.Err) || !drive.OffersAChoice(f.Evidence) {
			break
		}
	}
	if unasked, hasGrid := errors.AsType[drive.Unasked](shown.Err); hasGrid {
		j.opening = unasked.Grid
		j.note(mark, shown, report.During("it drew the grid,", unasked.Err))
		j.lacks.Add(mark, allNeeds[1:]...)
		shown.Err = nil
	}
	j.learnt[grid] = shown
	if shown.Err != nil {
		return false
	}
	switch j.opening.Flaw {
	case drive.FromZero:
		j.note(grid, shown, labelFromZero.Explains(report.Fault(fmt.Sprintf("the rows are labelled 0 to %d, and not 1 to %d", j.Size.Rows-1, j.Size.Rows))))
		j.manual.Aim.RowShift = 1
		j.lacks.WorkRound(grid, rightSize)
	case drive.TooManyColumns:
		j.note(grid, shown, oneTooMany.Explains(report.Fault(fmt.Sprintf("the grid has more than %d columns", j.Size.Cols))))
		return false
	case drive.TooManyRows:
		j.note(grid, shown, oneTooMany.Explains(report.Fault(fmt.Sprintf("the grid has more than %d rows", j.Size.Rows))))
		return false
	}
	return !j.lacks.Stops(aMenu)
}

func (j *Judge) checkGrid() report.Finding {
	f := j.learnt[grid]
	switch {
	case j.manual.Ruler.Step == 0 && j.opening.IsEmpty():
		return f
	case j.manual.Ruler.Step == 0:
		return report.Finding{Err: report.RestsOn(mark)}
	}
	blank := j.manual.Ruler.Read(j.opening, j.Size)
	for _, s := range j.manual.Usable(j.squares()) {
		// A box may be drawn with underscores, and the exercise's own screens draw the last row as the border.
		if c := blank.At(s); c != ' ' && c != '_' && (s.Row < j.Size.Rows-1 || !drive.IsFrame(c)) {
			f.Err = notSpaces.Explains(report.Fault(fmt.Sprintf("%s starts as %q, but a hidden square should be blank", s, c)))
			break
		}
	}
	return f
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

// noteRunTogether fails a program that asks for a square, but takes it only on the line of the option.
func (j *Judge) noteRunTogether(p probe) {
	if j.manual.Style.Pattern != drive.RunTogether || !p.asked {
		return
	}
	why := fmt.Sprintf("it asks for a square, but no mark appears after M and %s unless they are typed on one line", j.middles()[0])
	found := j.manual.Style
	j.manual.Style.Pattern = drive.Styles()[0].Pattern
	usual := j.try(board.Mark, j.middles()[0])
	j.manual.Style = found
	j.note(mark, usual.Finding, readsEnter.Explains(report.Fault(why)))
	j.lacks.WorkRound(mark, cleanInput)
}

// learnReveal finds out whether a safe square can be revealed at all.
func (j *Judge) learnReveal() {
	first := j.try(board.Reveal, j.middles()[0])
	if first.Err != errExploded {
		j.learnSure(first)
		return
	}
	// A program may have the same board in every run, but it cannot have so many bombs on it.
	squares := j.squares()[:j.Bombs+2]
	for i, s := range squares {
		if j.tryOnce(board.Reveal, s, firstSeed+i).Err != errExploded {
			return
		}
	}
	why := fmt.Sprintf("the first reveal set off a bomb in each of %d games, on %[1]d different squares", len(squares))
	j.note(reveal, first.Finding, alwaysABomb.Explains(report.Fault(why)))
	j.lacks.Add(reveal, reveals, digitsShow)
}

// learnSure finds the way to say yes, if a reveal does nothing until a question has been answered.
func (j *Judge) learnSure(first probe) {
	middle := j.middles()[0]
	if first.query == "" || first.spots != nil || first.Err != nil || drive.IsPause(first.query) && !drive.IsQuestion(first.query) {
		return
	}
	usual := j.manual
	j.manual.AlwaysAsks = true
	for _, j.manual.Sure = range drive.YesWords(first.query) {
		if p := j.try(board.Reveal, middle); p.spots != nil || p.Err == errExploded {
			return
		}
	}
	j.manual = usual
	j.note(reveal, first.Finding, fmt.Errorf("after %s it asks %q, and no answer was found that reveals the square", first.move, first.query))
	j.lacks.Add(reveal, reveals, digitsShow)
}
