package bombs

// This file learns how to start a program, and how to type moves into it. Where it finds a fault, it
// looks for a way round, so that the other checks can still be made.

import (
	"cmp"
	"errors"
	"fmt"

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
		j.lacks.Add(grid, allNeeds...)
		return
	}
	action, found := j.learnStyle()
	if !found || !j.measure(action) {
		j.lacks.Add(mark, allNeeds[1:]...)
		return
	}
	if action != board.Mark {
		j.lacks.Add(mark, marksShow)
	}
	j.learnSure()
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
	j.learnt[grid] = shown
	if shown.Err != nil {
		return false
	}
	switch j.opening.Flaw {
	case drive.FromZero:
		j.note(grid, shown, report.Fault(fmt.Sprintf("the rows are labelled 0 to %d, and not 1 to %d", j.Size.Rows-1, j.Size.Rows)))
		j.manual.Aim.RowShift = 1
		j.lacks.WorkRound(grid, rightSize)
	case drive.TooManyColumns:
		j.note(grid, shown, report.Fault(fmt.Sprintf("the grid has more than %d columns", j.Size.Cols)))
		return false
	case drive.TooManyRows:
		j.note(grid, shown, report.Fault(fmt.Sprintf("the grid has more than %d rows", j.Size.Rows)))
		return false
	}
	return true
}

func (j *Judge) checkGrid() report.Finding {
	f := j.learnt[grid]
	switch {
	case f.Err != nil:
		return f
	case j.manual.Ruler.Step == 0 && j.opening.IsEmpty():
		return f
	case j.manual.Ruler.Step == 0:
		return report.Finding{Err: report.RestsOn(mark)}
	}
	blank := j.manual.Ruler.Read(j.opening, j.Size)
	for _, s := range j.manual.Usable(j.squares()) {
		// A box may be drawn with underscores, and the exercise's own screens draw the last row as the border.
		if c := blank.At(s); c != ' ' && c != '_' && (s.Row < j.Size.Rows-1 || !drive.IsFrame(c)) {
			f.Err = report.Fault(fmt.Sprintf("%s starts as %q, but a hidden square should be blank", s, c))
			break
		}
	}
	return f
}

// A probe is one move on a fresh grid, and what it changed.
type probe struct {
	report.Finding
	move  string
	spots []drive.Spot
	after *drive.Picture
	asked bool   // the program printed a prompt for the square
	query string // what it asked after the square, if anything

	promptsAlike bool // the one for the square read as the one for the option
}

func (p probe) shows() bool { return p.Err == nil && p.spots != nil }

// try makes one move in a run of its own. If that hits a bomb, it tries again on another board.
func (j *Judge) try(action board.Action, s board.Square) (p probe) {
	const tries = 6
	for seed := firstSeed; seed <= tries && (seed == firstSeed || p.Err == errExploded); seed++ {
		p = probe{move: drive.Name(action, s)}
		p.Finding = j.run(seed, func(r *drive.Run) (err error) {
			if err := r.Move(action, s); err != nil {
				return err
			}
			p.asked = r.SpeaksOfASquare()
			p.query = r.Query
			p.promptsAlike = r.PromptsAlike()
			if r.Ending() == drive.Exploded {
				return errExploded
			}
			p.after, err = r.Picture(p.move)
			if err == nil {
				p.spots = r.Start.Changes(p.after)
			}
			return err
		})
	}
	return p
}

// learnStyle finds a way of typing a move that shows on the grid, and returns the action that does so.
func (j *Judge) learnStyle() (action board.Action, found bool) {
	const mostSpins = 3 // each may take seconds
	middle := j.middles()[0]
	var first probe
	spins := 0
	for i, style := range drive.Styles() {
		j.manual.Style = style
		j.manual.Sure = style.Spell("Y")
		p := j.try(board.Mark, middle)
		if p.shows() {
			j.noteRunTogether(p, first)
			j.learnPrompt(p)
			return board.Mark, true
		}
		if i == 0 {
			first = p
		}
		if process.IsEndless(p.Err) {
			spins++
		}
		if spins == mostSpins || errors.Is(p.Err, process.Deaf) {
			break
		}
	}
	j.manual.Style = drive.Styles()[0]
	j.manual.Sure = "Y"
	if p := j.try(board.Reveal, middle); p.shows() || p.Err == errExploded {
		j.note(mark, first.Finding, cmp.Or(first.Err, report.Fault("after "+first.move+" nothing is drawn on the grid, though R works")))
		return board.Reveal, true
	}
	// Nothing shows that the program expects such a move, so it is not blamed for what one did to it.
	j.note(mark, first.Finding, cmp.Or(report.Doubt(first.Err), errNoMark))
	return board.Mark, false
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
func (j *Judge) noteRunTogether(p, usual probe) {
	if j.manual.Style.Pattern != drive.RunTogether || !p.asked {
		return
	}
	why := fmt.Sprintf("it asks for a square, but no mark appears after M and %s unless they are typed on one line", j.middles()[0])
	j.note(mark, usual.Finding, readsEnter.Explains(report.Fault(why)))
	j.lacks.WorkRound(mark, cleanInput)
}

// learnSure finds the way to say yes, if a reveal does nothing until a question has been answered.
func (j *Judge) learnSure() {
	middle := j.middles()[0]
	first := j.try(board.Reveal, middle)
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
