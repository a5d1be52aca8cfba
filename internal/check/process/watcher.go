package process

import "time"

// An activity is what a program and its children are doing.
type activity int

const (
	unclear  activity = iota // they might be waiting for input, or for time to pass
	working                  // something is running, or would be if it had a processor
	sleeping                 // they are waiting for time to pass
	reading                  // they are waiting for input, and for nothing else
	both                     // one thread is waiting for input, and another for time to pass
)

// A Watcher says what it can of a running program, which is known by its process id.
type Watcher interface {
	// activity is given the name of the program's terminal.
	activity(pid int, keyboard string) activity
	cpuUsed(pid int) time.Duration
	// memoryUsed is the most bytes that any one of its processes holds.
	memoryUsed(pid int) uint64
}

// Blind is the watcher for a system that does not say what a program is doing, such as macOS. There, a
// program is taken to be waiting for input when it has gone quiet.
type Blind struct{}

func (Blind) activity(int, string) activity { return unclear }
func (Blind) cpuUsed(int) time.Duration     { return 0 }
func (Blind) memoryUsed(int) uint64         { return 0 }
