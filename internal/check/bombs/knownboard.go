package bombs

// This file finds where a board's bombs are without trusting its numbers. The same seed gives the same board again, so
// the marker can reveal every square in turn, and restart the program after each explosion. The result is a "known
// board". It lets win, early-win, unmark and random be tested on a program whose numbers are wrong.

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

var errBombsNotFound = errors.New("its bombs could not be found by revealing each square in turn")

// findBombs returns the bombs and the safe squares of the board that a seed gives, or nil if they cannot be found.
// Every restart first reveals the same safe square, because some programs move a bomb away from the first reveal.
func (j *Judge) findBombs(seed int) (bombs, safe []board.Square) {
	if !j.canRevealEverySquare() || !j.boardsRepeat() {
		return nil, nil
	}
	for left := j.squares(); len(left) > 0; {
		f := j.run(seed, func(r *drive.Run) error {
			if safe != nil && r.Move(board.Reveal, safe[0]) != nil {
				return errBombsNotFound
			}
			for len(left) > 0 && r.Ending() == drive.Playing {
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
			if r.Ending() != drive.Playing {
				return errBombsNotFound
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
	return j.reachesAll() && j.canReveal() && j.exitsAfter == nil
}

// needsKnownBoard reports whether the ordinary games showed wrong or unreadable numbers.
func (j *Judge) needsKnownBoard() bool {
	all := j.games()
	return !all.hungOrWereSlow() && (all.fault(countsAreRight).Err != nil || all.fault(revealsShowOneDigit).Err != nil)
}

// replayGames plays the first few games again with the same seeds, and reports whether each had the same board as
// before. They differ if the program seeds its random numbers from anything but the clock.
func (j *Judge) replayGames() bool {
	const mostReplays = 4
	if !j.program.UsesStandInClock() {
		return false
	}
	played := lists.Filter(j.games(), func(g *game) bool { return g.trial.Seed != 0 })
	differs := report.InParallel(min(len(played), mostReplays), func(i int) bool {
		again := j.newGame(played[i].first)
		again.plan = noPlan
		return j.survey(games{played[i], again.playedWith(played[i].trial.Seed, (*game).play)}).differ
	})
	return !slices.Contains(differs, true)
}

var errNoRepeat = errors.New("the marker could not find the bombs, because the numbers are wrong and it cannot make this program use " +
	"the same board twice; test this by hand")

// unlessUnrepeatable replaces the verdict of a check that wrong numbers have blocked, if a known board would have let
// it be tested but the program's boards cannot be repeated. The student must not lose the check's marks for that, so
// the new verdict blames no other check, and the work gets no grade.
func (j *Judge) unlessUnrepeatable(f report.Finding) report.Finding {
	prerequisite, _ := errors.AsType[report.Prerequisite](f.Err)
	if (prerequisite == countsAreRight || prerequisite == revealsShowOneDigit) && j.needsKnownBoard() && j.canRevealEverySquare() && !j.boardsRepeat() {
		return report.Finding{Err: errNoRepeat}
	}
	return f
}

// playKnownBoard plays every plan on one known board. It returns nil if that is not needed, or the bombs cannot be
// found. If a square that should be safe explodes, the board was not the same after all, and that game stops.
func (j *Judge) playKnownBoard() games {
	if !j.needsKnownBoard() {
		return nil
	}
	bombs, safe := j.findBombs(firstSeed)
	// One safe square is kept for the end of the plan. It is next to a bomb, so that a 0 beside it cannot open it
	// early.
	last := slices.IndexFunc(safe, func(s board.Square) bool {
		return s != safe[0] && slices.ContainsFunc(bombs, func(bomb board.Square) bool { return touches(s, bomb) })
	})
	if last < 0 {
		return nil
	}
	return report.InParallel(int(planCount), func(i int) *game {
		g := j.newGame(safe[0])
		g.plan = plan(i)
		return g.playedWith(firstSeed, func(g *game) error {
			g.guide = byKnownBoard
			g.bombs = bombs
			if len(bombs) != j.Bombs {
				g.faults[countsAreRight] = report.Finding{Err: countsAreRight}
			}
			if err := g.revealAll(slices.Delete(slices.Clone(safe), last, last+1)); err != nil {
				return err
			} else if g.exploded != nil {
				return countsAreRight
			}
			g.stage = explored
			if g.readability != unreadable && unicode.IsDigit(g.shown.At(safe[last])) { // an earlier reveal has opened it all the same
				return g.finish(nil)
			}
			return g.finish(safe[last : last+1])
		})
	})
}

// compareBombs decides random when the games were too short to show whether the boards differ. It compares the bombs of
// two known boards. If it cannot find them, it returns the given finding.
func (j *Judge) compareBombs(unsettled report.Finding) report.Finding {
	if j.games().hungOrWereSlow() {
		return unsettled
	}
	if !j.boardsRepeat() {
		if j.program.UsesStandInClock() { // the same seed has just given two different boards
			return report.Finding{}
		}
		return j.unlessUnrepeatable(unsettled)
	}
	boards := report.InParallel(2, func(i int) []board.Square {
		bombs, _ := j.findBombs(firstSeed + i)
		return bombs
	})
	switch {
	case len(boards[0]) < j.Bombs/2 || boards[1] == nil:
		return unsettled
	case slices.Equal(boards[0], boards[1]):
		err := notSeeded.Explains(report.Fault("two games had the same bombs, at " + words.List(boards[0])))
		return report.Finding{Err: err, Trial: report.Trial{NeedsManyRuns: true}}
	}
	return report.Finding{}
}
