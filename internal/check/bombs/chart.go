package bombs

// This file finds a board's bombs without trusting its numbers. The stand-in clock gives the same board again,
// so every square can be revealed in turn, with a fresh start after each explosion.

import (
	"errors"
	"slices"
	"unicode"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

var errUncharted = errors.New("its bombs could not be found by revealing each square in turn")

// chart gives a seed's bombs and its safe squares, or nil. Each run opens on the first safe square, since
// a safe first reveal may move a bomb.
func (j *Judge) chart(seed int) (bombs, safe []board.Square) {
	if !j.canRevealEverySquare() || !j.boardsRepeat() {
		return nil, nil
	}
	for left := j.squares(); len(left) > 0; {
		f := j.run(seed, func(r *drive.Run) error {
			if safe != nil && r.Move(board.Reveal, safe[0]) != nil {
				return errUncharted
			}
			for len(left) > 0 && r.Ending() == drive.GoingOn {
				s := left[0]
				left = left[1:]
				err := r.Move(board.Reveal, s)
				if r.Ending() == drive.Exploded {
					bombs = append(bombs, s)
					return nil
				} else if err != nil {
					return err
				}
				safe = append(safe, s)
			}
			if r.Ending() != drive.GoingOn {
				return errUncharted
			}
			return nil
		})
		if f.Err != nil || len(bombs) > 2*j.Bombs {
			return nil, nil
		}
	}
	return bombs, safe
}

func (j *Judge) canRevealEverySquare() bool {
	return j.reachesAll() && j.canReveal() && j.onlyMove == nil
}

// needsChart reports whether the numbers in the usual games were too wrong to play by.
func (j *Judge) needsChart() bool {
	all := j.games()
	return !all.areCostly() && (all.fault(trueCounts).Err != nil || all.fault(soundReveals).Err != nil)
}

// replayGames plays the first few games again with their own seeds, and reports whether each had the same board. That is
// not so if the program takes its random numbers from anywhere but the stand-in clock.
func (j *Judge) replayGames() bool {
	const mostReplays = 4
	if !j.program.HasClock() {
		return false
	}
	played := lists.Filter(j.games(), func(g *game) bool { return g.trial.Seed != 0 })
	differs := report.Together(min(len(played), mostReplays), func(i int) bool {
		again := j.newGame(played[i].first)
		again.plan = noPlan
		return j.survey(games{played[i], again.playedWith(played[i].trial.Seed, (*game).play)}).differ
	})
	return !slices.Contains(differs, true)
}

var errNoRepeat = errors.New("the marker could not find the bombs, because the numbers are wrong and it cannot make this program use " +
	"the same board twice; test this by hand")

// unlessUnrepeatable is for a check that a chart would have let the marker make. If only the lack of a repeated board has
// blocked it, it is untested for that reason, and not because of the student's wrong numbers. The work then has no grade.
func (j *Judge) unlessUnrepeatable(f report.Finding) report.Finding {
	need, _ := errors.AsType[report.Need](f.Err)
	if (need == trueCounts || need == soundReveals) && j.needsChart() && j.canRevealEverySquare() && !j.boardsRepeat() {
		return report.Finding{Err: errNoRepeat}
	}
	return f
}

// playCharted plays every plan on one charted board, if the numbers were no guide to the usual games. A game that
// gets past all the safe squares has shown that the board was the same.
func (j *Judge) playCharted() games {
	if !j.needsChart() {
		return nil
	}
	bombs, safe := j.chart(firstSeed)
	// The square that is kept for the ending is beside a bomb, so that it would show if it were opened too soon.
	last := slices.IndexFunc(safe, func(s board.Square) bool {
		return s != safe[0] && slices.ContainsFunc(bombs, func(bomb board.Square) bool { return touches(s, bomb) })
	})
	if last < 0 {
		return nil
	}
	return report.Together(int(plans), func(i int) *game {
		g := j.newGame(safe[0])
		g.plan = plan(i)
		return g.playedWith(firstSeed, func(g *game) error {
			g.guide = byChart
			g.bombs = bombs
			if len(bombs) != j.Bombs {
				g.faults[trueCounts] = report.Finding{Err: trueCounts}
			}
			if err := g.revealAll(slices.Delete(slices.Clone(safe), last, last+1)); err != nil {
				return err
			} else if g.fatal != nil {
				return trueCounts
			}
			g.stage = explored
			if g.reading != unreadable && unicode.IsDigit(g.shown.At(safe[last])) { // another reveal has opened it
				return g.finish(nil)
			}
			return g.finish(safe[last : last+1])
		})
	})
}

// compareCharts settles whether the boards differ, when the games were too short to tell.
func (j *Judge) compareCharts(unsettled report.Finding) report.Finding {
	if j.games().areCostly() {
		return unsettled
	}
	if !j.boardsRepeat() {
		if j.program.HasClock() { // the same seed has just given two different boards
			return report.Finding{}
		}
		return j.unlessUnrepeatable(unsettled)
	}
	charts := report.Together(2, func(i int) []board.Square {
		bombs, _ := j.chart(firstSeed + i)
		return bombs
	})
	switch {
	case len(charts[0]) < j.Bombs/2 || charts[1] == nil:
		return unsettled
	case slices.Equal(charts[0], charts[1]):
		err := notSeeded.Explains(report.Fault("two games had the same bombs, at " + words.List(charts[0])))
		return report.Finding{Err: err, Trial: report.Trial{NeedsManyRuns: true}}
	}
	return report.Finding{}
}
