// Package process runs students' programs. Each run has its own folder and limits, and nothing is left running
// afterwards.
//
// On Linux a program can also be "confined": the kernel then lets it write only in its own folder, and read only that
// and the system's tools. A run's "home" is a temporary folder that serves as its HOME and TMPDIR.
package process

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"bombs/internal/files/textfile"
)

var errClosed = errors.New("the marking was stopped")

// A Command is how to start a program.
type Command struct {
	Path string
	Args []string // including argv[0]
	Env  []string // added to baseEnvironment, which has few of the teacher's variables

	// Each run starts in a new copy of Folder, which is a path inside WorkFolder. The keys of the maps are paths
	// relative to that folder.
	Folder string
	Files  map[string]string // files to create, each with its text
	Links  map[string]string // files to hard-link, each with the original's path. An entry in Files wins over one here
	Shared map[string]string // read-only folders to link to, each with the original's path

	// These are extra paths that a confined program may read, and may write.
	Reads, Writes []string

	// OnRefusal, if it is not nil, is called with each path that the confinement stops the program from writing.
	OnRefusal func(path string)

	Limits         Limits // the zero value means the limits for a student's program
	ReservesMemory bool   // its runtime may map far more memory than it uses, as Java's does
}

// permissions lists all that one confined process may use.
type permissions struct {
	reads, writes []string
	terminal      *os.File // or nil
	// beforeWrite, if it is not nil, is called before the process opens a file to write, or makes a folder.
	beforeWrite func(path string, isAllowed bool)
}

// started holds the process id of every program that any host is running, so that none of them is mistaken for an
// orphan.
var (
	started  = map[int]bool{}
	starting sync.Mutex
)

type process struct {
	host             *Host
	cmd              *exec.Cmd
	given            Command
	limits           Limits
	home             string
	tag              string        // an environment variable that identifies this run, and that its children inherit
	launched, exited chan struct{} // these are closed when the process has started, and when it has exited

	isWatched  bool        // its writes are reported to beforeWrite
	hasWritten atomic.Bool // it has been seen to open a file to write
	measured   time.Time   // when beforeWrite last measured its files
	overfilled atomic.Bool // its files have passed the limit
}

// start runs a command in a new folder. It calls prepare just before, so that the caller can set the standard streams.
func (h *Host) start(c Command, prepare func(*exec.Cmd)) (*process, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.running == nil {
		return nil, errClosed
	}
	home, here, err := h.makeRunFolder(c)
	if err != nil {
		return nil, err
	}
	p := &process{host: h, given: c, home: home, tag: "BOMBS_HOME=" + home, exited: make(chan struct{})}
	p.launched = make(chan struct{})
	defer close(p.launched)
	p.limits = cmp.Or(c.Limits, programLimits)
	p.limits.reservesMemory = c.ReservesMemory
	places := strings.NewReplacer(Here, here, Home, home)
	placed := func(texts []string) (all []string) {
		for _, text := range texts {
			all = append(all, places.Replace(text))
		}
		return all
	}
	p.cmd = &exec.Cmd{Path: places.Replace(c.Path), Args: placed(c.Args), Dir: here, Env: placed(append(baseEnvironment(), c.Env...))}
	prepare(p.cmd)
	starting.Lock()
	defer starting.Unlock()
	if err := p.launch(); err != nil {
		defer Remove(home)
		return nil, h.whyNotStarted(err)
	}
	os.WriteFile(p.pidFile(), nil, 0o666)
	h.running[p] = true
	started[p.pid()] = true
	go func() {
		p.cmd.Wait()
		starting.Lock()
		defer starting.Unlock()
		delete(started, p.pid())
		close(p.exited)
	}()
	return p, nil
}

func (p *process) launch() (err error) {
	start := p.limits.starter(p.cmd)
	if !p.host.confines {
		return start()
	}
	terminal, _ := p.cmd.Stdin.(*os.File)
	reads := slices.AppendSeq(slices.Concat(p.host.readable.paths, p.given.Reads), maps.Values(p.given.Shared))
	g := permissions{reads: reads, writes: append(slices.Clone(p.given.Writes), p.home), terminal: terminal}
	if p.limits.AllFiles > 0 { // a compiler has no such limit, and is not watched
		g.beforeWrite = p.beforeWrite
	}
	p.isWatched, err = g.confined(start)
	return err
}

// beforeWrite is called when the program is about to write a path. It reports a refusal, or kills a program that has
// too many files. The program is paused meanwhile, so it cannot fill the disk while the marker waits for a processor.
func (p *process) beforeWrite(path string, isAllowed bool) {
	const measureEvery = 5 * time.Millisecond
	if !isAllowed {
		if p.given.OnRefusal != nil {
			p.given.OnRefusal(p.host.WithoutFolders(path))
		}
		return
	}
	p.hasWritten.Store(true)
	if time.Since(p.measured) < measureEvery {
		return
	}
	if p.hasTooManyFiles() {
		<-p.launched
		p.kill()
	}
	p.measured = time.Now()
}

func (h *Host) whyNotStarted(err error) error {
	if _, isMachine := errors.AsType[MachineFault](err); isMachine {
		return err
	}
	if errors.Is(err, fs.ErrPermission) && !runsPrograms(h.Folder) {
		return MachineFault("programs cannot be run from the temporary folder; set TMPDIR to a folder where they can")
	}
	return fmt.Errorf("it cannot be started (%w); if it needs an interpreter, use --run", textfile.Cause(err))
}

func (p *process) pid() int { return p.cmd.Process.Pid }

// pidFile returns the path of the empty file that tells the watchdog that this process is running.
func (p *process) pidFile() string { return filepath.Join(p.host.Folder, fmt.Sprint(p.pid(), ".pid")) }

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// checkExit returns an error if a process that has exited crashed, passed a limit or left a child running. It ignores
// the exit status, because a C program with void main can return anything.
func (p *process) checkExit() error {
	state := p.cmd.ProcessState
	switch {
	case p.mayHaveFiles() && p.hasTooManyFiles():
		return tooManyFiles
	case !state.Success() && p.limits.usedUp(state):
		return OutOfMemory
	}
	if err := whyKilled(state); err != nil {
		return err
	}
	return p.awaitChildren()
}

func (p *process) mayHaveFiles() bool { return !p.isWatched || p.hasWritten.Load() }

// checkLimits checks the two limits that the kernel does not enforce. They are the total size of a run's files, and the
// memory that is really in use by a runtime which reserves much more.
func (p *process) checkLimits() error {
	switch {
	case p.limits.reservesMemory && p.host.watcher.memoryUsed(p.pid()) > p.limits.Memory:
		return OutOfMemory
	case p.mayHaveFiles() && p.hasTooManyFiles():
		return tooManyFiles
	}
	return nil
}

// awaitChildren waits half a second for the children of a process to exit, and returns an error if any is still
// running. Time that a child spends waiting for a processor does not count.
func (p *process) awaitChildren() error {
	const moment, pause = 500 * time.Millisecond, 25 * time.Millisecond
	isHeldUp := func(pid int) bool {
		return p.host.watcher.activity(pid, "") == working && p.host.watcher.cpuUsed(pid) < moment
	}
	var waited time.Duration
	for range sleepTime / pause {
		if !p.leftAnything() {
			return nil
		}
		if !slices.ContainsFunc(orphans(p), isHeldUp) {
			waited += pause
		}
		if waited > moment {
			break
		}
		time.Sleep(pause)
	}
	return leftChildren
}

// cleanUp waits for a process that has been killed or has exited, kills its orphans, and removes its files.
func (p *process) cleanUp() {
	<-p.exited
	killOrphans(p)
	os.Remove(p.pidFile())
	p.host.Discard(p.home)
	p.host.mu.Lock()
	defer p.host.mu.Unlock()
	delete(p.host.running, p)
}
