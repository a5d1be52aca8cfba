package check

// This file plays whole games, until there are enough for reveal, counts, win, early-win and random.

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bombs/internal/board"
	"bombs/internal/check/process"
)

// A fault that spoils a third of all boards, as bombs that share a square do, is on none of so many boards
// about once in 400 markings.
const fewestBoards = 13

type gameLog struct {
	sawDigit atomic.Bool // a reveal has worked

	mu      sync.Mutex
	records []record
	tried   [plans]int
	wonBy   [plans]bool
	doubt   error // why a game was cut short, if one was
	costly  bool  // one has gone round and round, or was too slow
}

// nextPlan gives the plan that has been tried least, of those that a game allows.
func (l *gameLog) nextPlan(hasSafeSquare bool) (next plan) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for p := range plans {
		if (hasSafeSquare || !p.needsSafeSquare()) && l.tried[p] <= l.tried[next] {
			next = p
		}
	}
	l.tried[next]++
	return next
}

func (l *gameLog) noteWin(p plan) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wonBy[p] = true
}

func (l *gameLog) isCostly() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.costly
}

// playGames plays a batch at once, and then more for as long as they are wanted. A program that seeds
// from the real clock has a new board only each second, so once boards repeat, the games are paced.
func (m *bombsMarker) playGames() {
	const firstBatch, mostGames, mostPaced = 16, 100, 50
	m.playBatch(firstBatch, false, nil)
	for paced := 0; len(m.games.records) < mostGames && paced < mostPaced && !m.games.costly; {
		boards := surveyBoards(m.games.records)
		wanted := boards.wanted()
		untried := 0
		if slices.Max(m.games.tried[:]) > 0 {
			untried = len(slices.DeleteFunc(slices.Clone(m.games.tried[:]), func(times int) bool { return times > 0 }))
		}
		switch {
		case wanted > 0 && boards.repeat():
			paced += wanted
			m.playBatch(wanted, true, nil)
		case wanted+untried > 0 && len(m.games.records) < boards.worthPlaying():
			m.playBatch(max(wanted, untried)+1, false, boards.fatal)
		default:
			return
		}
	}
}

// playBatch plays games side by side. With the stand-in clock they never wait, so a few at a time are as quick.
func (m *bombsMarker) playBatch(count int, paced bool, avoid []board.Square) {
	const fewAtATime, pastTheSecond = 4, 20 * time.Millisecond
	turns := make(chan struct{}, count)
	if m.standinClock.Load() {
		turns = make(chan struct{}, fewAtATime)
	}
	openings := m.usable(corners)
	if len(openings) == 0 {
		openings = []board.Square{middle}
	}
	played := len(m.games.records)
	var games sync.WaitGroup
	for k := 0; k < count && !m.games.isCostly(); k++ {
		if paced {
			time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second + pastTheSecond)))
		}
		turns <- struct{}{}
		games.Go(func() {
			m.playOne(openings[(played+k)%len(openings)], avoid)
			<-turns
		})
	}
	games.Wait()
}

func (m *bombsMarker) playOne(first board.Square, avoid []board.Square) {
	started := time.Now()
	g := &game{record: newRecord(first)}
	costly := false
	f := m.run(func(d *driver) error {
		g = &game{driver: d, record: newRecord(first), marker: m, avoid: avoid}
		err := g.play()
		costly = d.spun || errors.Is(err, process.ErrTooSlow)
		return err
	})
	g.started = started
	if isEvidence(f.err) { // it went wrong before its first move, though it had started well before
		m.note(counts, f)
	}
	m.games.mu.Lock()
	defer m.games.mu.Unlock()
	m.games.records = append(m.games.records, g.record)
	m.games.costly = m.games.costly || costly
	if m.games.doubt == nil || m.games.doubt == errTooFew {
		m.games.doubt = cmp.Or(doubt(f.err), m.games.doubt)
	}
}

// judgeGames passes the checks that the games were enough for, and leaves the others untested.
func (m *bombsMarker) judgeGames() {
	const fewestExplored = 4
	log := &m.games
	explored := 0
	cause := adviseOnCounts(log.records)
	for _, r := range log.records {
		if r.explored {
			explored++
		}
		if r.miscount.err != nil {
			m.note(counts, finding{advised{r.miscount.err, cause}, r.miscount.evidence})
		}
	}
	why := cmp.Or(log.doubt, errTooFew)
	for _, name := range []Name{lose, earlyWin, reveal, counts} {
		if m.status(name) == Fail {
			why = restsOn(name)
		}
	}
	judge := func(name Name, enough bool) {
		if enough {
			m.note(name, finding{})
		} else if m.status(name) != Fail {
			m.note(name, finding{err: why})
		}
	}
	judge(reveal, log.sawDigit.Load())
	judge(counts, explored >= fewestExplored)
	if verdict := surveyBoards(log.records).verdict(); verdict.err != errTooFew {
		m.note(random, verdict)
	} else {
		judge(random, false)
	}
	if m.status(mark) != Pass {
		why = restsOn(mark)
	}
	// A program that wins too early never gets as far as the last mark.
	byEither := log.wonBy[byMark] || m.status(earlyWin) == Fail
	judge(win, byEither && (log.wonBy[byReveal] || log.wonBy[afterWrongMark]) || m.status(earlyWin) == Fail && log.wonBy[byMark])
	judge(earlyWin, slices.Max(log.tried[:]) > 0)
}
