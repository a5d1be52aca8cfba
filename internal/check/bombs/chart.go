package bombs

// This file finds a board's bombs without trusting its numbers. The stand-in clock gives the same board again,
// so every square can be revealed in turn, with a fresh start after each explosion.

import (
	"errors"
	"fmt"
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
	if !j.program.HasClock() || slices.ContainsFunc([]report.Need{allReached, reveals, goesOn}, j.lacks.Stops) {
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
	if all := j.games(); all.areCostly() || all.fault(counts).Err == nil && all.fault(reveal).Err == nil {
		return nil
	}
	bombs, safe := j.chart(firstSeed)
	// The square that is kept for the ending is beside a bomb, so that it would show if it were opened too soon.
	last := slices.IndexFunc(safe, func(s board.Square) bool {
		return s != safe[0] && slices.ContainsFunc(bombs, func(bomb board.Square) bool { return bomb.Distance(s) == 1 })
	})
	if last < 0 {
		return nil
	}
	return report.Together(int(plans), func(i int) *game {
		g := j.newGame(safe[0])
		g.plan = plan(i)
		return g.playedWith(firstSeed, func(g *game) error {
			g.known = true
			g.bombs = bombs
			if len(bombs) != j.Bombs {
				g.faults[counts] = report.Finding{Err: report.RestsOn(counts)}
			}
			if err := g.revealAll(slices.Delete(slices.Clone(safe), last, last+1)); err != nil {
				return err
			} else if g.fatal != nil {
				return report.RestsOn(counts)
			}
			g.explored = true
			if unicode.IsDigit(g.shown.At(safe[last])) { // another reveal has opened it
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

// causeByChart compares the numbers on a charted board with those that known slips would give.
func (j *Judge) causeByChart() report.Advice {
	at := slices.IndexFunc(j.charted(), func(g *game) bool { return g.explored })
	if at < 0 {
		return ""
	}
	g := j.charted()[at]
	// wrongBy lists the squares whose number is not the sum of what each bomb is said to add.
	wrongBy := func(adds func(s, bomb board.Square) bool) []board.Square {
		return slices.DeleteFunc(j.squares(), func(s board.Square) bool {
			counted := slices.DeleteFunc(slices.Clone(g.bombs), func(bomb board.Square) bool { return !adds(s, bomb) })
			return !g.position.At(s).Revealed() || g.shown.At(s) == '0'+rune(len(counted))
		})
	}
	touches := func(s, bomb board.Square) bool { return s.Distance(bomb) == 1 }
	wrong := wrongBy(touches)
	if len(wrong) == 0 {
		return ""
	}
	if len(wrongBy(func(s, bomb board.Square) bool { return board.Square{Row: s.Col, Col: s.Row}.Distance(bomb) <= 1 })) == 0 {
		return swappedCount
	}
	last := j.Size.Whole().To
	for _, edges := range []board.Square{{}, last} {
		if len(wrongBy(func(s, bomb board.Square) bool {
			return touches(s, bomb) && bomb.Row != edges.Row && bomb.Col != edges.Col
		})) == 0 {
			return edgeTooTight(lineNames([]int{edges.Row}, []int{edges.Col}))
		}
	}
	for counted := range 1 << len(directions) {
		isCounted := func(s, bomb board.Square) bool {
			return touches(s, bomb) && counted>>((bomb.Row-s.Row+1)*3+bomb.Col-s.Col+1)&1 == 1
		}
		if len(wrongBy(isCounted)) == 0 {
			return leftOut(counted)
		}
	}
	if !slices.ContainsFunc(wrong, func(s board.Square) bool { return !j.isOnEdge(s) }) {
		return offTheEdge
	}
	return ""
}

// directions names the squares of a 3x3 block, row by row.
var directions = [...]string{"above left", "above", "above right", "on the left", "", "on the right", "below left", "below", "below right"}

// leftOut is given a bit for each of the directions that is counted.
func leftOut(counted int) report.Advice {
	var missed []string
	for i, name := range directions {
		if name != "" && counted>>i&1 == 0 {
			missed = append(missed, name)
		}
	}
	const text = "The count leaves out the %s %s. It must look at all eight, from row - 1 to row + 1, and from column - 1 to column + 1."
	return report.Advice(fmt.Sprintf(text, words.Pick(len(missed), "neighbour", "neighbours"), words.Join(missed, "and")))
}
