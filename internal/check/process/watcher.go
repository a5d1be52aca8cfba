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

// A Watcher reports what the operating system knows about a running program, given its process id.
type Watcher interface {
	// activity needs the path of the program's terminal, to tell a read of the keyboard from any other read.
	activity(pid int, keyboard string) activity
	cpuUsed(pid int) time.Duration
	// memoryUsed is the most bytes that any one of its processes holds.
	memoryUsed(pid int) uint64
}

// BlindWatcher is the Watcher for a system that does not say what a program is doing, such as macOS. The marker then
// assumes that a silent program is waiting for input.
type BlindWatcher struct{}

func (BlindWatcher) activity(int, string) activity { return unclear }
func (BlindWatcher) cpuUsed(int) time.Duration     { return 0 }
func (BlindWatcher) memoryUsed(int) uint64         { return 0 }
