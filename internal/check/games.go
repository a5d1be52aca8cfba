package check

// This file has the solver play whole games, to check reveal, counts, win, early-win and random.

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"bombs/internal/board"
)

// Most programs seed from the time in seconds, so there is a game in each of this many. A fault that
// spoils a third of all boards then escapes about once in 250 markings.
const seconds = 13

// A plan is how a game is to be finished, once every square is known.
type plan int

const (
	byMark plan = iota
	byReveal
	afterWrongMark // by a reveal, of a square that was first marked
	plans
)

// A record is what one game showed.
type record struct {
	started time.Time
	cells   [][]board.Cell // numbers, and Bomb where that is certain
	whole   bool           // every square is known
	wonBy   *plan
}

type gameLog struct {
	mu      sync.Mutex
	records []record
	doubt   error // why a game was cut short, if one was
}

func (m *bombsMarker) playGames() {
	const tries, pastTheSecond = 2, 20 * time.Millisecond
	var games sync.WaitGroup
	for k := 0; k < seconds && (k == 0 || !m.hasSeenEnough()); k++ {
		next := time.Now().Truncate(time.Second).Add(time.Second + pastTheSecond)
		games.Go(func() {
			// A lost game shows little. Another at once may get the same board, and can keep off the bomb.
			var fatal []board.Square
			for try := 0; try < tries && len(fatal) == try && (try == 0 || k < seconds-1); try++ {
				fatal = append(fatal, m.playOne(plan(k)%plans, corners[(k+try)%len(corners)], fatal)...)
			}
		})
		<-m.learnt // a program that cannot be worked is not started again
		if k < seconds-1 {
			time.Sleep(time.Until(next))
		}
	}
	games.Wait()
}

func (m *bombsMarker) hasSeenEnough() bool {
	return m.stuck != nil || m.status(counts) == Fail && m.compareBoards() == nil
}

// playOne plays a game, and returns the square that lost it, if one did.
func (m *bombsMarker) playOne(p plan, opening board.Square, avoid []board.Square) []board.Square {
	g := newGame(m, p, opening, avoid)
	d, err := m.launch()
	if d != nil {
		defer d.Close()
	}
	<-m.learnt
	if m.stuck != nil {
		return nil
	}
	if err == nil {
		d.dialect = m.dialect
		g.driver = d
		err = g.play()
	}
	if isEvidence(err) { // it crashed, hung or flooded in the middle of ordinary play
		m.note(cmp.Or(g.checking, counts), err, d.evidence())
	}
	m.games.mu.Lock()
	defer m.games.mu.Unlock()
	m.games.records = append(m.games.records, g.record)
	m.games.doubt = cmp.Or(m.games.doubt, doubt(err))
	return g.fatal
}

// judgeGames passes the checks that the games were enough for, and leaves the others untested.
func (m *bombsMarker) judgeGames() {
	const fewestWhole = 4
	whole := 0
	var wonBy [plans]bool
	for _, r := range m.games.records {
		if r.whole {
			whole++
		}
		if r.wonBy != nil {
			wonBy[*r.wonBy] = true
		}
	}
	why := cmp.Or(m.games.doubt, errTooFew)
	if m.status(counts) == Fail {
		why = restsOn(counts)
	} else if m.status(earlyWin) == Fail {
		why = restsOn(earlyWin)
	}
	unless := func(enough bool) error {
		if enough {
			return nil
		}
		return why
	}
	m.note(reveal, unless(m.status(reveal) != ""), "")
	m.note(counts, unless(whole >= fewestWhole), "")
	m.note(earlyWin, unless(whole > 0), "")
	m.note(random, m.compareBoards(), "")
	// A game can be called finished only by trusting its counts.
	if m.status(counts) == Fail {
		delete(m.checks, win)
	}
	m.note(win, unless(m.status(counts) != Fail && wonBy[byMark] && (wonBy[byReveal] || wonBy[afterWrongMark])), "")
}

// compareBoards looks for two games that differ. Two that agree prove nothing if they are close in time.
func (m *bombsMarker) compareBoards() error {
	const fewestShared, apart = 50, 2 * time.Second
	m.games.mu.Lock()
	records := slices.Clone(m.games.records)
	m.games.mu.Unlock()
	verdict := errTooFew
	for i, a := range records {
		for _, b := range records[:i] {
			shared := 0
			for s := range gridSize.Whole().Squares() {
				x, y := a.cells[s.Row][s.Col], b.cells[s.Row][s.Col]
				if x == board.Hidden || y == board.Hidden {
					continue
				}
				if x != y {
					return nil
				}
				shared++
			}
			if shared >= fewestShared && a.started.Sub(b.started).Abs() > apart {
				verdict = fault(fmt.Sprintf("all %d games had the same bombs; seed the random numbers, as with srand(time(NULL))", len(records)))
			}
		}
	}
	return verdict
}
