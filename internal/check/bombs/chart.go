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
	"bombs/internal/words"
)

var errUncharted = errors.New("its bombs could not be found by revealing each square in turn")

// chart gives a seed's bombs and its safe squares, or nil. Each run opens on the first safe square, since
// a safe first reveal may move a bomb.
func (j *Judge) chart(seed int) (bombs, safe []board.Square) {
	if !j.program.HasClock() || !j.reachesAll() || !j.canReveal() || j.onlyMove != nil {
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

// playCharted plays every plan on one charted board, if the numbers were no guide to the usual games. A game that
// gets past all the safe squares has shown that the board was the same.
func (j *Judge) playCharted() games {
	all := j.games()
	if all.areCostly() || all.fault(trueCounts).Err == nil && all.fault(soundReveals).Err == nil {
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
	charts := report.Together(2, func(i int) []board.Square {
		bombs, _ := j.chart(firstSeed + i)
		return bombs
	})
	switch {
	case len(charts[0]) < j.Bombs/2 || charts[1] == nil:
		return unsettled
	case slices.Equal(charts[0], charts[1]):
		return report.Finding{Err: notSeeded.Explains(report.Fault("two games had the same bombs, at " + words.List(charts[0])))}
	}
	return report.Finding{}
}
