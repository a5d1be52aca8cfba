// Package drive operates a student's Bombs program as a patient person would. It finds the grid, answers prompts and
// types moves. It reports what it sees, and package bombs decides what passes.
//
// The "menu" is the prompt at which the program asks for R, M, U or X.
package drive

// This file starts a program, and gets past any welcome screens to its first menu.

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

// A Program is a student's program, which can be started any number of times. It is safe for concurrent use.
type Program struct {
	Size board.Size

	host      *process.Host
	runnable  build.Runnable
	prompts   process.Prompts
	shapes    []shape
	realClock atomic.Bool // it must have the real clock, because the stand-in clock does not work for it
}

// NewProgram returns a Program whose grid should have the given size.
func NewProgram(host *process.Host, runnable build.Runnable, size board.Size) *Program {
	p := &Program{Size: size, host: host, runnable: runnable, shapes: shapesOf(size)}
	p.realClock.Store(!runnable.UsesStandInClock)
	return p
}

// UsesStandInClock reports whether the program's runs take their time from the stand-in clock.
func (p *Program) UsesStandInClock() bool { return !p.realClock.Load() }

// Play starts the program, gets to its menu, and calls work. Each seed starts the stand-in clock at a different time. A
// program that hangs may be waiting for the clock to change, so it is tried again with the real clock. If that helps,
// it gets the real clock from then on.
func (p *Program) Play(profile Profile, seed int, work func(*Run) error) report.Finding {
	if !p.UsesStandInClock() {
		return p.playWith(0, profile, work)
	}
	f := p.playWith(seed, profile, work)
	if !errors.Is(f.Err, process.Hung) {
		return f
	}
	again := p.playWith(0, profile, work)
	if errors.Is(again.Err, process.Hung) {
		return f
	}
	p.realClock.Store(true)
	return again
}

func (p *Program) playWith(seed int, profile Profile, work func(*Run) error) report.Finding {
	return p.start(seed, profile, func(r *Run) error {
		if err := r.open(); err != nil {
			return err
		}
		return work(r)
	})
}

// start runs the program on a pseudo-terminal, and calls work. A seed of 0 gives it the real clock.
func (p *Program) start(seed int, profile Profile, work func(*Run) error) report.Finding {
	terminal, err := p.host.Open(p.runnable.Seeded(seed), &p.prompts)
	if err != nil {
		return report.Finding{Err: err}
	}
	defer terminal.Close()
	r := &Run{terminal: terminal, program: p, profile: profile, seed: seed, usual: map[string]bool{}, title: map[string]string{}}
	return r.Finding(work(r))
}

// Replay starts the program, and types the given inputs and nothing else. It calls printed with the output that follows
// each.
func (p *Program) Replay(seed int, inputs iter.Seq[string], printed func(string)) report.Finding {
	return p.start(seed, Profile{}, func(r *Run) error {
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

// A NoPromptError says that a program drew its first grid, but went wrong before it asked for any input.
type NoPromptError struct {
	Grid *Picture
	Err  error
}

func (u NoPromptError) Error() string { return u.Err.Error() }
func (u NoPromptError) Unwrap() error { return u.Err }

// ErrNoGrid says that the screen has no grid that can be read.
var ErrNoGrid = errors.New("the marker could not find a grid with the right labels on the screen")

// open answers any prompts that come before the game, until the program has drawn a grid and is at its menu.
func (r *Run) open() error {
	const mostInputs, mostUnderTheGrid = 24, 3
	if err := r.withExitReason(r.press("")); err != nil || r.Exited() {
		return r.whyNeverAsked(err)
	}
	asked := map[string]int{} // how often each prompt has come
	for !r.Exited() && len(r.typed) < mostInputs {
		prompt := r.Prompt()
		times := asked[r.promptEnd()]
		r.Start = r.gridNow()
		if r.Start != nil && (!comesBeforeTheMenu(prompt) || times >= mostUnderTheGrid) {
			r.menuPromptEnd = r.promptEnd()
			r.OffersLetters = offersLetters(r.terminal.Screen())
			r.RememberAsUsual()
			r.opening = maps.Clone(r.usual)
			return nil
		}
		asked[r.promptEnd()]++
		answers := startAnswers(prompt, r.terminal.Screen(), r.profile.Attempt)
		if times >= len(answers) {
			break
		}
		if slices.Contains(numbersOn(r.terminal.Screen()), answers[times]) {
			r.title[r.promptEnd()] = answers[times]
		}
		if err := r.withExitReason(r.send(answers[times])); err != nil {
			return InconclusiveAfterGuess(err)
		}
	}
	return ErrNoGrid
}

// whyNeverAsked returns the verdict on a run that ended before it asked for any input. It is given the run's error,
// which may be nil.
func (r *Run) whyNeverAsked(err error) error {
	exited := neverAsks.Explains(report.Fault("it exited without waiting for any input"))
	if grid := r.gridNow(); grid != nil {
		err = cmp.Or(err, exited)
		if report.IsFailure(err) {
			return NoPromptError{grid, err}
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

// InconclusiveAfterGuess is for an error that followed a key which the marker only guessed at. The program may not have
// expected that key, so the error cannot fail a check. The exception is a hang that began before the key was read.
func InconclusiveAfterGuess(err error) error {
	if errors.Is(err, process.HungBeforeReading) {
		return err
	}
	return report.Inconclusive(err)
}
