//go:build unix

package process

// This file works out when a program on a pseudo-terminal is waiting for input, and when it has hung.

import (
	"bytes"
	"strings"
	"time"
)

const (
	grace     = 100 * time.Millisecond  // most inputs are answered within this, so no time is checked until then
	quietTime = 1300 * time.Millisecond // after this, a program that is unclear is taken to be waiting
	pauseTime = time.Minute             // is how long the pauses in a program's answer to one input may add up to
)

// A stopwatch adds up a program's pauses. It stands still while the program works or waits for a processor.
// The zero value is ready for use.
type stopwatch struct {
	total   time.Duration
	resting time.Time // when the program was last looked at, or zero if it was working then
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

// A wait lasts from one input until the program wants the next.
type wait struct {
	*pseudoTerminal
	keys             string
	sawBoth          time.Time // when the program was first seen both to read and to sleep
	started, changed time.Time // when it began, and when output last came
	paused           stopwatch // since it began
	silent           stopwatch // since output last came
	quiet            stopwatch // since output last came whose words differed from those before, as a timer's do not
	lastWords        string
	cpu              time.Duration
	output           []byte
	shown            int // bytes of the output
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
			return w.postMortem()
		}
		if len(w.output) > maxOutput {
			return flooded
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
		if doing == sleeping && w.TakesKeys() { // it may be looking for a key between naps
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

// collect takes the output that arrives within a time, notes when it came, and reports whether there was any.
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

// readingOrSleeping tells a thread that only drives a timer from one that will answer the input when it wakes.
// A Go program that has a single processor is of the second kind.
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

// isWaiting takes the system's word if it has one. Otherwise it goes by silence, and by the prompts
// that it has learnt in that way.
func (w *wait) isWaiting(doing activity) bool {
	const (
		settleTime = 10 * time.Millisecond // for a change of mode that follows a prompt
		lineTime   = 80 * time.Millisecond // a line that has been ended is less sure to be the last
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

// checkTime adds to the rule for a hang what only a terminal shows: how much was printed, and whether the keys were read.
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
	used := spending{work: w.host.watcher.cpuUsed(w.pid()) - w.cpu, mostWork: WorkTime, idle: w.silent.total, doing: doing}
	dawdled := w.paused.total > pauseTime
	if !dawdled && hasInput(w.master, 0) { // the silence was the marker's own, while it drew earlier output
		used.idle = 0
	}
	err := used.verdict()
	overworked := used.work > used.mostWork
	switch {
	case len(w.output) > muchOutput && (overworked || dawdled && err == nil):
		return flooded
	case err == Hung && unread && !overworked:
		return Deaf
	case err == nil && (dawdled || time.Since(w.opened) > runTime):
		return ErrTooSlow
	}
	return err
}
