//go:build unix

package process

// This file works out when a program on a pseudo-terminal is waiting for input, and when it has hung.

import (
	"bytes"
	"strings"
	"time"
)

const (
	grace     = 100 * time.Millisecond  // most inputs are answered within this time, so no limit is checked before it
	quietTime = 1300 * time.Millisecond // after this much silence, a program whose activity is unclear is assumed to want input
	pauseTime = time.Minute             // the most that a program may pause in all, in answer to one input
)

// A stopwatch adds up the time that a program spends paused. It does not count while the program is running or waiting
// for a processor. The zero value is ready for use.
type stopwatch struct {
	total   time.Duration
	resting time.Time // the time of the last call to note, or zero if the program was running then
}

func (s *stopwatch) note(doing activity) {
	if doing == working {
		s.resting = time.Time{}
		return
	}
	now := time.Now()
	if !s.resting.IsZero() {
		s.total += now.Sub(s.resting)
	}
	s.resting = now
}

// A wait is the state of waiting for a program, from one input until it wants the next.
type wait struct {
	*pseudoTerminal
	keys             string
	sawBoth          time.Time // when the program was first seen both to read and to sleep
	started, changed time.Time // when it began, and when output last came
	paused           stopwatch // pauses since the wait began
	silent           stopwatch // pauses since the last output
	quiet            stopwatch // pauses since the last output with new words in it. A ticking timer does not reset this
	lastWords        string
	cpu              time.Duration
	output           []byte
	shown            int // how many bytes of the output have been drawn
	printed          string
}

func (w *wait) show() error {
	if w.shown == len(w.output) {
		return nil
	}
	text, err := w.emulator.show(w.host.WithoutFolders(string(w.output[w.shown:])))
	w.printed += text
	w.shown = len(w.output)
	return err
}

func (w *wait) run() error {
	const longestPause = 20 * time.Millisecond
	for {
		got := w.collect(min(time.Millisecond+time.Since(w.changed)/4, longestPause))
		if w.hasExited() {
			w.collect(0)
			return w.checkExit()
		}
		if len(w.output) > maxOutput {
			return endlessOutput
		}
		if bytes.HasSuffix(w.output[w.shown:], []byte(askCursor)) { // it is waiting for the emulator's answer
			w.show()
			continue
		}
		// More is likely to follow a whole line, and waiting for it costs less than asking the watcher.
		if got && bytes.HasSuffix(w.output, []byte("\n")) && time.Since(w.started) < grace {
			continue
		}
		unread := hasInput(w.slave, 0)
		doing := w.host.watcher.activity(w.pid(), w.slave.Name())
		if doing == sleeping && w.TakesKeys() { // it may be polling for a key between short sleeps
			doing = unclear
		}
		if doing == both {
			doing = w.readingOrSleeping()
		}
		w.paused.note(doing)
		w.silent.note(doing)
		w.quiet.note(doing)
		if !unread && w.isWaiting(doing) {
			got = w.collect(0)
			if !got {
				w.guessed = doing != reading
				return nil
			}
		}
		if err := w.checkTime(doing, unread); err != nil {
			return err
		}
	}
}

const askCursor = "\x1b[6n"

// collect reads any output that arrives within a time, notes when it came, and reports whether there was any.
func (w *wait) collect(within time.Duration) bool {
	before := len(w.output)
	if !w.drain(&w.output, within) {
		return false
	}
	w.changed = time.Now()
	w.silent = stopwatch{}
	words := Letters(string(w.output[before:]))
	if words != w.lastWords || words == "" {
		w.quiet = stopwatch{}
		w.lastWords = words
	}
	return true
}

// readingOrSleeping decides what a program is doing when one thread is reading and another is sleeping. The sleeper may
// only drive a timer, or it may be about to answer the input, as happens in Go on one processor. So if nothing but an
// echo has been printed, the program is given a little longer.
func (w *wait) readingOrSleeping() activity {
	if w.sawBoth.IsZero() {
		w.sawBoth = time.Now()
	}
	onlyEchoed := strings.Contains(w.keys, string(bytes.TrimSpace(w.output)))
	if onlyEchoed && time.Since(w.sawBoth) < grace {
		return sleeping
	}
	return reading
}

// isWaiting reports whether the program is waiting for input. If the system does not say, it assumes so after a long
// silence. It remembers that prompt, and accepts it after a much shorter silence the next time.
func (w *wait) isWaiting(doing activity) bool {
	const (
		settleTime = 10 * time.Millisecond // a program may change the terminal's mode just after its prompt
		lineTime   = 80 * time.Millisecond // more output is likelier after a line end, so wait longer there
	)
	if doing != unclear {
		return doing == reading
	}
	if time.Since(w.changed) < settleTime || hasInput(w.master, 0) || w.show() != nil {
		return false
	}
	prompt := Letters(w.Prompt(1))
	if w.quiet.total > quietTime {
		w.prompts.seen.Store(prompt, true)
		return true
	}
	_, known := w.prompts.seen.Load(prompt)
	if !strings.HasSuffix(strings.TrimRight(w.printed, " "), "\n") {
		return known && w.printed != ""
	}
	return known && w.quiet.total > lineTime && strings.Count(strings.TrimSpace(w.printed), "\n") > 0 // more than an echo
}

// checkTime returns an error if the program has passed a limit. It uses the rule in hang.go, and refines the error by
// how much was printed and whether the keys were read.
func (w *wait) checkTime(doing activity, unread bool) error {
	// A slow terminal can use up the time of a program that floods it, before maxOutput is reached.
	const muchOutput = maxOutput / 64
	if time.Since(w.started) < grace {
		return nil
	}
	if err := w.checkLimits(); err != nil {
		return err
	}
	if w.cpu == 0 {
		w.cpu = max(w.host.watcher.cpuUsed(w.pid()), 1)
		return nil
	}
	used := usage{work: w.host.watcher.cpuUsed(w.pid()) - w.cpu, mostWork: WorkTime, idle: w.silent.total, doing: doing}
	pausedTooLong := w.paused.total > pauseTime
	if !pausedTooLong && hasInput(w.master, 0) { // output is waiting, so the marker was the slow one
		used.idle = 0
	}
	err := used.verdict()
	overworked := used.work > used.mostWork
	switch {
	case len(w.output) > muchOutput && (overworked || pausedTooLong && err == nil):
		return endlessOutput
	case err == Hung && unread && !overworked:
		return HungBeforeReading
	case err == nil && (pausedTooLong || time.Since(w.opened) > runTime):
		return ErrTooSlow
	}
	return err
}
