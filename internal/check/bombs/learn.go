package bombs

// This file learns how to start a program, and how to type moves into it. It only records what it sees. The checks
// decide what passes.

import (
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
	if !j.hasWholeGrid() || j.noPromptErr != nil {
		return
	}
	j.learnMark()
	if !j.canMark() {
		j.learnWithoutMarks()
	}
	if j.takesMoves && j.canReveal() {
		j.learnReveal()
	}
	if j.canMark() && j.profile.Correction != (drive.Correction{}) {
		j.learnOtherCorrections()
	}
}

// learnOpening finds the first grid. If a question or a title menu comes before it, each attempt gives a different
// answer.
func (j *Judge) learnOpening() {
	for j.profile.Attempt = range drive.Attempts {
		f := j.run(firstSeed, func(r *drive.Run) error {
			j.opening = r.Start
			return nil
		})
		if f.Err == nil || j.start.Err == nil {
			j.start = f
		}
		if f.Err == nil || report.IsFailure(f.Err) || !drive.OffersAChoice(f.Evidence) {
			break
		}
	}
	if noPromptErr, hasGrid := errors.AsType[drive.NoPromptError](j.start.Err); hasGrid {
		j.opening = noPromptErr.Grid
		j.noPromptErr = noPromptErr.Err
		j.start.Err = nil
	}
}

// learnMark finds the style in which a mark must be typed. It then locates the squares, from where marks appear.
func (j *Judge) learnMark() {
	j.firstMark = j.findStyle(board.Mark, drive.Styles())
	j.takesMoves = j.firstMark.shows() || j.firstMark.wasAccepted()
	if !j.firstMark.shows() {
		return
	}
	if style := j.profile.Style; style.Pattern == drive.RunTogether && j.firstMark.asked {
		j.profile.Style.Pattern = drive.Styles()[0].Pattern
		j.markOnTwoLines = new(j.try(board.Mark, j.innerSquares()[0]))
		j.profile.Style = style
	}
	j.learnPrompt(j.firstMark)
	j.marks = j.measure(board.Mark)
	if j.hasGeometry() {
		j.profile.MarkSymbol = j.marks[0].after.At(j.marks[0].spots[0])
	}
}

// learnWithoutMarks is for a program whose marks do not show. It locates the squares with reveals, if those show.
func (j *Judge) learnWithoutMarks() {
	j.firstReveal = j.findStyle(board.Reveal, slices.Compact([]drive.Style{j.profile.Style, j.profile.Style.InLowerCase()}))
	works := j.firstReveal.shows() || j.firstReveal.Err == errExploded
	j.takesMoves = j.takesMoves || works || j.firstReveal.wasAccepted()
	if !works {
		j.revealing = revealsNothing
	}
	if j.firstReveal.shows() {
		j.measure(board.Reveal)
	}
}

// findStyle tries each style of typing a move until one changes the grid, and stores that style in the profile. If none
// does, it stores the first style that brought a prompt for a square, or else the first of all. It returns what the
// move did in the stored style.
func (j *Judge) findStyle(action board.Action, styles []drive.Style) (best probe) {
	const mostHangs = 3 // a run that hangs takes seconds, so it gives up after this many
	hangs := 0
	var kept drive.Profile
	for i, style := range styles {
		j.profile.Style = style
		j.profile.YesAnswer = style.Spell("Y")
		p := j.try(action, j.innerSquares()[0])
		if p.shows() || action == board.Reveal && p.Err == errExploded {
			return p
		}
		if i == 0 || p.prompted && !best.prompted {
			best, kept = p, j.profile
		}
		if process.IsEndless(p.Err) {
			hangs++
		}
		if hangs == mostHangs || errors.Is(p.Err, process.HungBeforeReading) {
			break
		}
	}
	j.profile = kept
	return best
}

// learnPrompt is for a program whose prompts for an option and for a square end in the same words. If the line above
// each prompt tells them apart, it makes that line count as part of the prompt.
func (j *Judge) learnPrompt(p probe) {
	if !p.promptsAlike {
		return
	}
	j.profile.LinesAbove = 1
	p = j.try(board.Mark, j.innerSquares()[0])
	if p.Err != nil || p.promptsAlike || p.question != "" {
		j.profile.LinesAbove = 0
	}
}

// learnReveal finds out whether a safe square can be revealed at all.
func (j *Judge) learnReveal() {
	j.firstReveal = j.try(board.Reveal, j.innerSquares()[0])
	if j.firstReveal.Err != errExploded {
		j.learnConfirmation(j.firstReveal)
		return
	}
	for i, s := range j.moreSquaresThanBombs() {
		if j.tryOnce(board.Reveal, s, firstSeed+i).Err != errExploded {
			return
		}
	}
	j.revealing = revealsExplode
}

// moreSquaresThanBombs returns more squares than there are bombs. So one of them is safe, even if every run has the same
// board.
func (a Assignment) moreSquaresThanBombs() []board.Square { return a.squares()[:a.Bombs+2] }

// learnConfirmation is for a program that asks a question, such as "Are you sure?", before each reveal. It finds the
// answer that means yes.
func (j *Judge) learnConfirmation(first probe) {
	isOnlyAPause := drive.IsPause(first.question) && !drive.IsQuestion(first.question)
	if first.question == "" || first.spots != nil || first.Err != nil || isOnlyAPause {
		return
	}
	usual := j.profile
	j.profile.AlwaysAsks = true
	for _, j.profile.YesAnswer = range drive.YesWords(first.question) {
		if p := j.try(board.Reveal, j.innerSquares()[0]); p.spots != nil || p.Err == errExploded {
			return
		}
	}
	j.profile = usual
	j.revealing = revealsAreQuestioned
}

// learnOtherCorrections is for a program whose marks land on the wrong square. It finds out whether reveals and unmarks
// need the same correction, since the mistake may be only in the code for M.
func (j *Judge) learnOtherCorrections() {
	s := j.innerSquares()[0]
	j.profile.NeedsNoCorrection = map[board.Action]bool{}
	lands := func(action board.Action) bool {
		if action == board.Reveal {
			p := j.try(board.Reveal, s)
			return p.shows() && slices.Contains(p.spots, j.profile.Geometry.Spot(p.after, s))
		}
		f := j.run(firstSeed, func(r *drive.Run) error {
			if err := j.expect(r, board.Mark, s); err != nil {
				return err
			}
			return j.expect(r, board.Unmark, s)
		})
		return f.Err == nil
	}
	for _, action := range []board.Action{board.Reveal, board.Unmark} {
		if !lands(action) {
			j.profile.NeedsNoCorrection[action] = true
			j.profile.NeedsNoCorrection[action] = lands(action)
		}
	}
}
