// Package drive works a stranger's Bombs program, as a patient person would: it finds the grid, answers
// prompts and types moves. It says what it sees, and leaves the judging to its caller.
package drive

// This file starts a program afresh, and gets as far as its first menu.

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"bombs/internal/board"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
)

// A Program is one that can be played again and again. Any goroutine may use it.
type Program struct {
	Size board.Size

	host      *process.Host
	runnable  build.Runnable
	prompts   process.Prompts
	shapes    []shape
	realClock atomic.Bool // it cannot do with the stand-in clock
}

// NewProgram is for a program whose grid should have the given size.
func NewProgram(host *process.Host, runnable build.Runnable, size board.Size) *Program {
	p := &Program{Size: size, host: host, runnable: runnable, shapes: shapesOf(size)}
	p.realClock.Store(!runnable.HasClock)
	return p
}

// HasClock reports whether the program's runs take their time from the stand-in clock.
func (p *Program) HasClock() bool { return !p.realClock.Load() }

// Play starts the program, gets to its menu, and works it. Each seed starts the stand-in clock at another time.
// A program that goes round and round may be waiting on that clock in a way that only the real one allows,
// so it is tried again with that.
func (p *Program) Play(manual Manual, seed int, work func(*Run) error) report.Finding {
	if !p.HasClock() {
		return p.playWith(0, manual, work)
	}
	f := p.playWith(seed, manual, work)
	if !errors.Is(f.Err, process.Hung) {
		return f
	}
	again := p.playWith(0, manual, work)
	if errors.Is(again.Err, process.Hung) {
		return f
	}
	p.realClock.Store(true)
	return again
}

func (p *Program) playWith(seed int, manual Manual, work func(*Run) error) report.Finding {
	return p.start(seed, manual, func(r *Run) error {
		if err := r.open(); err != nil {
			return err
		}
		return work(r)
	})
}

// start gives the program the real clock if the seed is 0.
func (p *Program) start(seed int, manual Manual, work func(*Run) error) report.Finding {
	terminal, err := p.host.Open(p.runnable.Seeded(seed), &p.prompts)
	if err != nil {
		return report.Finding{Err: err}
	}
	defer terminal.Close()
	r := &Run{terminal: terminal, program: p, manual: manual, seed: seed, usual: map[string]bool{}, title: map[string]string{}}
	return r.Finding(work(r))
}

// Replay starts the program and types some inputs, and nothing else. It hands over what each one brings.
func (p *Program) Replay(seed int, inputs iter.Seq[string], printed func(string)) report.Finding {
	return p.start(seed, Manual{}, func(r *Run) error {
		err := r.press("")
		printed(r.Printed)
		if err != nil || r.Exited() {
			return err
		}
		for input := range inputs {
			r.Printed = ""
			err = r.send(input)
			printed(r.Printed)
			if err != nil || r.Exited() {
				break
			}
		}
		return err
	})
}

const neverAsks report.Advice = "It ends before it reads anything. The loop that asks for an option is missing, " +
	"or it ends before its first turn."

// An Unasked is what went wrong between drawing the first grid and asking for anything.
type Unasked struct {
	Grid *Picture
	Err  error
}

func (u Unasked) Error() string { return u.Err.Error() }
func (u Unasked) Unwrap() error { return u.Err }

// ErrNoGrid says that the screen has no grid that can be read.
var ErrNoGrid = errors.New("the marker could not find a grid with the right labels on the screen")

// open gets from the start of a program to its first menu.
func (r *Run) open() error {
	const mostInputs, mostUnderTheGrid = 24, 3
	if err := r.explained(r.press("")); err != nil || r.Exited() {
		return r.whyNeverAsked(err)
	}
	asked := map[string]int{} // how often each prompt has come
	for !r.Exited() && len(r.typed) < mostInputs {
		prompt := r.Prompt()
		times := asked[r.promptEnd()]
		r.Start = r.program.Find(r.terminal.Screen())
		if r.Start != nil && (!comesBeforeTheMenu(prompt) || times >= mostUnderTheGrid) {
			r.menu = r.promptEnd()
			r.OffersLetters = offersLetters(r.terminal.Screen())
			r.LearnUsual()
			r.opening = maps.Clone(r.usual)
			return nil
		}
		asked[r.promptEnd()]++
		answers := starters(prompt, r.terminal.Screen(), r.manual.Attempt)
		if times >= len(answers) {
			break
		}
		if slices.Contains(numbersOn(r.terminal.Screen()), answers[times]) {
			r.title[r.promptEnd()] = answers[times]
		}
		if err := r.explained(r.send(answers[times])); err != nil {
			return UnlessProvoked(err)
		}
	}
	return ErrNoGrid
}

// whyNeverAsked explains a run that ended, or went wrong with the given error, before it asked for anything.
func (r *Run) whyNeverAsked(err error) error {
	exited := neverAsks.Explains(report.Fault("it exited without asking for anything"))
	if grid := r.program.Find(r.terminal.Screen()); grid != nil {
		err = cmp.Or(err, exited)
		if report.IsEvidence(err) {
			return Unasked{grid, err}
		}
		return err
	}
	err = r.program.runnable.WhyStoppedEarly(err, r.terminal.ExitedWithError())
	if err == nil && r.terminal.ExitedWithError() && strings.TrimSpace(r.Printed) != "" {
		return fmt.Errorf("it said %q and exited with an error, before it drew a grid. It may need something that this machine lacks; "+
			"try it by hand", build.FirstLine(r.Said()))
	}
	return cmp.Or(err, exited)
}

// UnlessProvoked weighs what followed a key that the program may not have expected.
func UnlessProvoked(err error) error {
	if errors.Is(err, process.Deaf) {
		return err
	}
	return report.Doubt(err)
}
