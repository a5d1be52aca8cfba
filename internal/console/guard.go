package console

// This file makes every way out of the program, a signal included, run the same clean-up.

import (
	"os"
	"os/signal"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// grace is how long clean-up may block, on a full pipe for instance, after a signal.
const grace = 2 * time.Second

// SignalStatus is the exit status that a shell gives a program that sig ended.
func SignalStatus(sig syscall.Signal) int {
	const base = 128
	return base + int(sig)
}

// A Guard holds the clean-up that is still to do. The zero value is ready for use.
type Guard struct {
	mu       sync.Mutex
	cleanups []func()
	ensured  atomic.Pointer[func()] // it is needed when the lock cannot be had
}

// watch returns a Guard that halts on a signal. A closed pipe becomes an error from Write.
func watch() *Guard {
	g := new(Guard)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // if it were ignored, programs that this starts would ignore it too
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	watchBackground()
	go func() {
		sig := <-signals
		g.halt(sig.(syscall.Signal), false)
	}()
	return g
}

// Defer adds a clean-up. They run last first, and perhaps on another goroutine.
func (g *Guard) Defer(cleanup func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.cleanups = append(g.cleanups, cleanup)
}

// Ensure is Defer for the one clean-up that a signal waits for, however long it takes. It must
// write to no stream, since that could block for ever.
func (g *Guard) Ensure(cleanup func()) {
	once := sync.OnceFunc(cleanup)
	g.ensured.Store(&once)
	g.Defer(once)
}

// Finish runs the clean-ups on an ordinary way out.
func (g *Guard) Finish() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.cleanUp()
}

// halt runs the clean-ups and dies of sig, which came from outside or stands for a key. It keeps the
// lock, so that the rest of the program cannot finish first with another status.
func (g *Guard) halt(sig syscall.Signal, fromKey bool) {
	end := func() {
		if ensured := g.ensured.Load(); ensured != nil {
			(*ensured)()
		}
		die(sig, fromKey)
		os.Exit(SignalStatus(sig))
	}
	time.AfterFunc(grace, end)
	g.mu.Lock()
	g.cleanUp()
	end()
}

func (g *Guard) cleanUp() {
	for _, cleanup := range slices.Backward(g.cleanups) {
		cleanup()
	}
	g.cleanups = nil
}
