package bombs

// This file plays whole games, until there are enough for the checks that draw on them. A game's number
// settles its seed, its first square and its plan, so the same program gets the same games every time.

import (
	"errors"
	"time"

	"bombs/internal/board"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/lists"
)

// games is all that have been played, in order.
type games []*game

func (all games) count(test func(*game) bool) int { return len(lists.Filter(all, test)) }

// reached counts the games that got as far as a stage.
func (all games) reached(s stage) int {
	return all.count(func(g *game) bool { return g.stage >= s })
}

// fault is the first sign in any game that a need is not met.
func (all games) fault(need report.Need) (first report.Finding) {
	for _, g := range all {
		first = report.Worst(first, g.faults[need])
	}
	return first
}

// passIf passes a check if the games were enough for it. Otherwise it says what cut most of them short.
func (all games) passIf(enough bool) report.Finding {
	if enough {
		return report.Finding{}
	}
	why := errors.New("the marker could not play enough games to their end")
	most := 0
	for _, g := range all {
		isAlike := func(other *game) bool { return g.cut != nil && other.cut != nil && other.cut.Error() == g.cut.Error() }
		if alike := all.count(isAlike); alike > most {
			why, most = g.cut, alike
		}
	}
	if need, isMissed := errors.AsType[report.Need](why); isMissed {
		why = need
	}
	return report.Finding{Err: report.Doubt(why)}
}

// playGames plays a batch, and then more for as long as they are wanted. A program that seeds from the real
// clock has a new board only each second, so once boards repeat, the games are paced.
func (j *Judge) playGames() (all games) {
	const firstBatch, mostGames, mostPaced, pause = 16, 400, 40, 1100 * time.Millisecond
	if why := j.whyUnplayable(); why != nil {
		return games{{judge: j, cut: why}}
	}
	all = j.playBatch(all, firstBatch)
	if !j.survey(all).differ && !all.areCostly() {
		time.Sleep(pause)
		all = j.playBatch(all, len(j.corners()))
	}
	for paced := 0; len(all) < mostGames && paced < mostPaced && !all.areCostly(); {
		boards := j.survey(all)
		wanted := max(boards.wanted(), len(all.untried()))
		switch {
		case wanted == 0 || len(all) >= boards.worthPlaying() && !(boards.differ && all.areSound()):
			return all
		case boards.wanted() > 0 && boards.repeat() && !j.program.HasClock():
			time.Sleep(time.Until(time.Now().Add(time.Second).Truncate(time.Second).Add(pause - time.Second)))
			all = j.playBatch(all, 1)
			paced++
		default:
			all = j.playBatch(all, wanted+1)
		}
	}
	return all
}

// whyUnplayable gives the need for want of which no game can be played, or nil.
func (j *Judge) whyUnplayable() error {
	switch {
	case !j.canReveal():
		return reveals
	case j.onlyMove != nil:
		return goesOn
	case !j.hasRuler():
		return aRuler
	}
	return nil
}

// areSound reports whether nothing but bad luck has ended any game, as it ends most on a crowded grid.
func (all games) areSound() bool {
	return all.count(func(g *game) bool { return g.cut != nil || len(g.faults) > 0 }) == 0
}

// areCostly reports whether a game has gone round and round, or was too slow.
func (all games) areCostly() bool {
	return all.count(func(g *game) bool { return process.IsEndless(g.cut) || errors.Is(g.cut, process.ErrTooSlow) }) > 0
}

// untried lists the plans that no game has got as far as. A game with the wrong total of bombs may prove nothing of its plan.
func (all games) untried() (left []plan) {
	const mostTries = 3
	for p := range plans {
		tries := lists.Filter(all, func(g *game) bool { return g.isExplored() && g.plan == p })
		miscounted := tries.count(func(g *game) bool { return g.isMiscounted() && g.stage != won })
		if len(tries) == miscounted && len(tries) < mostTries {
			left = append(left, p)
		}
	}
	return left
}

// playBatch adds some games, which are played side by side, a few at a time.
func (j *Judge) playBatch(all games, count int) games {
	const atOnce = 8
	openings := j.manual.Usable(j.corners())
	if len(openings) == 0 {
		openings = j.middles()
	}
	var avoid []board.Square
	if boards := j.survey(all); boards.repeat() {
		avoid = boards.fatal
	}
	for end := len(all) + count; len(all) < end && !all.areCostly(); {
		all = append(all, report.Together(min(atOnce, end-len(all)), func(i int) *game {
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

// playedWith plays a game that has only been set up, and gives what came of it.
func (g *game) playedWith(seed int, play func(*game) error) *game {
	played := g
	f := g.judge.run(seed, func(r *drive.Run) error {
		played = g.judge.newGame(g.first)
		played.run = r
		played.avoid = g.avoid
		played.plan = g.plan
		return play(played)
	})
	if played.run == nil && report.IsEvidence(f.Err) { // it went wrong before its first move, on this board alone
		played.faults[trueCounts] = f
	}
	played.run = nil
	played.trial = f.Trial
	played.cut = f.Err
	return played
}
