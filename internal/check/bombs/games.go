package bombs

// This file plays whole games, until there are enough for the checks that use them. A game's number decides its seed,
// its first square and its plan, so the same program gets the same games in every marking.

import (
	"errors"
	"time"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/lists"
)

// games is a list of games that have been played, in order.
type games []*game

func (all games) count(test func(*game) bool) int { return len(lists.Filter(all, test)) }

// reached counts the games that got as far as a stage.
func (all games) reached(s stage) int {
	return all.count(func(g *game) bool { return g.stage >= s })
}

// fault returns the first fault that any game recorded under a prerequisite, preferring one that fails a check. Its Err
// is nil if there is none.
func (all games) fault(prerequisite report.Prerequisite) (first report.Finding) {
	for _, g := range all {
		first = report.Worst(first, g.faults[prerequisite])
	}
	return first
}

// passOrUntested returns a pass if enough is true. Otherwise it returns an untested verdict, whose reason is the
// commonest error that stopped a game.
func (all games) passOrUntested(enough bool) report.Finding {
	if enough {
		return report.Finding{}
	}
	why := errors.New("the marker could not play enough games to their end")
	most := 0
	for _, g := range all {
		isAlike := func(other *game) bool {
			return g.stoppedBy != nil && other.stoppedBy != nil && other.stoppedBy.Error() == g.stoppedBy.Error()
		}
		if alike := all.count(isAlike); alike > most {
			why, most = g.stoppedBy, alike
		}
	}
	if prerequisite, isUnmet := errors.AsType[report.Prerequisite](why); isUnmet {
		why = prerequisite
	}
	return report.Finding{Err: report.Inconclusive(why)}
}

// playGames plays a first batch of games. It then plays more until every plan has been tried, and there are enough
// different boards for the check random. A program that seeds from the real clock gets a new board only once a second,
// so if its boards repeat, the marker waits for the next second before each game.
func (j *Judge) playGames() (all games) {
	const firstBatch, mostGames, mostDelayed, pause = 16, 400, 40, 1100 * time.Millisecond
	if why := j.whyUnplayable(); why != nil {
		return games{{judge: j, stoppedBy: why}}
	}
	all = j.playBatch(all, firstBatch)
	if !j.survey(all).differ && !all.hungOrWereSlow() {
		time.Sleep(pause)
		all = j.playBatch(all, len(j.corners()))
	}
	for delayed := 0; len(all) < mostGames && delayed < mostDelayed && !all.hungOrWereSlow(); {
		boards := j.survey(all)
		wanted := max(boards.wanted(), len(all.untried()))
		switch {
		case wanted == 0 || len(all) >= boards.worthPlaying() && !(boards.differ && all.haveNoFaults()):
			return all
		case boards.wanted() > 0 && boards.repeat() && !j.program.UsesStandInClock():
			time.Sleep(time.Until(time.Now().Add(time.Second).Truncate(time.Second).Add(pause - time.Second)))
			all = j.playBatch(all, 1)
			delayed++
		default:
			all = j.playBatch(all, wanted+1)
		}
	}
	return all
}

// whyUnplayable returns the unmet prerequisite that keeps any game from being played, or nil.
func (j *Judge) whyUnplayable() error {
	switch {
	case !j.canReveal():
		return revealIsPossible
	case j.exitsAfter != nil:
		return gameContinues
	case !j.hasGeometry():
		return squaresAreLocated
	}
	return nil
}

// haveNoFaults reports whether no game recorded a fault or stopped with an error. A game that was lost on an unlucky
// guess is neither.
func (all games) haveNoFaults() bool {
	return all.count(func(g *game) bool { return g.stoppedBy != nil || len(g.faults) > 0 }) == 0
}

// hungOrWereSlow reports whether the program hung, printed without end or was too slow in any game. More games would
// then take too long.
func (all games) hungOrWereSlow() bool {
	return all.count(func(g *game) bool {
		return process.IsEndless(g.stoppedBy) || errors.Is(g.stoppedBy, process.ErrTooSlow)
	}) > 0
}

// untried returns the plans that no game has yet reached. A game with the wrong numbers may show nothing about its
// plan, so such a plan is tried up to three times.
func (all games) untried() (left []plan) {
	const mostTries = 3
	for p := range planCount {
		tries := lists.Filter(all, func(g *game) bool { return g.isExplored() && g.plan == p })
		miscounted := tries.count(func(g *game) bool { return g.isMiscounted() && g.stage != won })
		if len(tries) == miscounted && len(tries) < mostTries {
			left = append(left, p)
		}
	}
	return left
}

// playBatch plays count more games, a few in parallel, and appends them to all.
func (j *Judge) playBatch(all games, count int) games {
	const atOnce = 8
	openings := j.profile.Reachable(j.corners())
	if len(openings) == 0 {
		openings = j.innerSquares()
	}
	var avoid []board.Square
	if boards := j.survey(all); boards.repeat() {
		avoid = boards.exploded
	}
	for end := len(all) + count; len(all) < end && !all.hungOrWereSlow(); {
		all = append(all, report.InParallel(min(atOnce, end-len(all)), func(i int) *game {
			number := len(all) + i
			g := j.newGame(openings[number%len(openings)])
			g.avoid = avoid
			g.plan = noPlan
			if left := all.untried(); i < 2*len(left) {
				g.plan = left[i%len(left)]
			}
			return g.playedWith(firstSeed+number, (*game).play)
		})...)
	}
	return all
}

// playedWith starts the program with a seed, and plays a game that has the first square and the plan of g. It returns
// that game, and leaves g unchanged, because Judge.run may start again on another board.
func (g *game) playedWith(seed int, play func(*game) error) *game {
	played := g
	f := g.judge.run(seed, func(r *drive.Run) error {
		played = g.judge.newGame(g.first)
		played.run = r
		played.avoid = g.avoid
		played.plan = g.plan
		return play(played)
	})
	if played.run == nil && report.IsFailure(f.Err) { // it started well on other boards, so placing these bombs is what went wrong
		played.faults[countsAreRight] = f
	}
	played.run = nil
	played.trial = f.Trial
	played.stoppedBy = f.Err
	return played
}
