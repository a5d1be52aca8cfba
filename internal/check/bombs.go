package check

// This file marks a Bombs program. It first learns how to work it, and then makes the checks side by side.

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bombs/internal/board"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
)

// A bombsMarker is what is known of one program.
type bombsMarker struct {
	*sheet
	manual  // it changes only while the program is being learnt
	host    *process.Host
	command process.Command
	prompts process.Prompts

	standinClock atomic.Bool  // the program has one, and can do with it
	second       atomic.Int64 // at which it started in the latest run
	games        gameLog
}

func markBombs(host *process.Host, program runnable, s *sheet) error {
	m := &bombsMarker{sheet: s, host: host, command: program.Command}
	m.standinClock.Store(program.standinClock)
	m.second.Store(time.Now().Unix())
	if err := m.learn(); err != nil {
		return err
	}
	var jobs sync.WaitGroup
	for _, job := range []func(){m.checkMarks, m.checkOptions, m.checkRanges, m.checkQuit, m.checkLoss, m.checkMarkingAll, m.playGames} {
		jobs.Go(job)
	}
	jobs.Wait()
	m.judgeGames()
	return nil
}

// An outcome is what came of one run.
type outcome struct {
	finding
	spun       bool // the program went round and round
	lostByMark bool
}

// run starts the program afresh, gets to its menu, and works it. Work that is cut short because a mark
// sets off a bomb is tried again, on another board.
func (m *bombsMarker) run(work func(*driver) error) finding {
	const tries = 8
	o := m.runOnce(work)
	for try := 1; try < tries && o.err != nil && o.lostByMark; try++ {
		o = m.runOnce(work)
	}
	return o.finding
}

// runOnce prefers the stand-in clock. A program that goes round and round may be waiting on it in a way
// that only the real one allows, so it is tried again with that.
func (m *bombsMarker) runOnce(work func(*driver) error) outcome {
	// With a step of one, a seed such as time(NULL) ^ getpid() would often come again.
	const secondsApart = 997
	if !m.standinClock.Load() {
		return m.runWith(nil, work)
	}
	o := m.runWith([]string{build.ClockAt(m.second.Add(secondsApart))}, work)
	if !o.spun {
		return o
	}
	o = m.runWith(nil, work)
	if !o.spun {
		m.standinClock.Store(false)
	}
	return o
}

func (m *bombsMarker) runWith(env []string, work func(*driver) error) outcome {
	command := m.command
	command.Env = slices.Concat(command.Env, env)
	terminal, err := m.host.Open(command, &m.prompts)
	if err != nil {
		return outcome{finding: finding{err: err}}
	}
	defer terminal.Close()
	d := &driver{Terminal: terminal, manual: m.manual, usual: map[string]bool{}}
	if err = d.open(); err == nil {
		err = work(d)
	}
	if d.lostByMark != nil {
		m.note(mark, finding{d.lostByMark, d.evidence()})
	}
	return outcome{finding{err, d.evidence()}, d.spun, d.lostByMark != nil}
}

func square(col byte, row int) board.Square { return board.Square{Row: row - 1, Col: int(col - 'A')} }

// usable keeps the squares that a move can be made on.
func (m manual) usable(squares []board.Square) []board.Square {
	return slices.DeleteFunc(slices.Clone(squares), func(s board.Square) bool { return slices.Contains(m.unusable, s) })
}

var allSquares = slices.Collect(gridSize.Whole().Squares())
