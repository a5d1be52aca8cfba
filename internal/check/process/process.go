// Package process runs other people's programs, each in a folder of its own and within limits, and
// leaves nothing of them running. On Linux it can also confine them to that folder.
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

// A Misconduct is something that no right program does, if it is given what it asks for.
type Misconduct struct{ cause string }

func (m *Misconduct) Error() string { return m.cause }

var (
	flooded      = &Misconduct{"it printed without end"}
	leftChildren = &Misconduct{"it exited, but left a process running"}
	// Hung is the misconduct of a program that is neither done nor waiting for input.
	Hung = &Misconduct{"it hung"}
	// Deaf is that of one that hangs without ever reading what was typed, so the keys cannot be to blame.
	Deaf = &Misconduct{"it hung"}
)

// Crash is the misconduct of a program that was stopped by a signal, or by an exception that it did not catch.
func Crash(how string) error { return &Misconduct{"it crashed (" + how + ")"} }

// IsEndless reports whether an error says that a program went round and round, printing or not.
func IsEndless(err error) bool { return errors.Is(err, Hung) || errors.Is(err, flooded) }

// maxOutput is far more than any right answer to one input, in bytes.
const maxOutput = 1 << 20

var errClosed = errors.New("the marking was stopped")

// A Command is how to start a program.
type Command struct {
	Path string
	Args []string // the first is the name that it is told it has
	Env  []string // added to a short one, which holds little of this program's own

	// Each run starts in a fresh Folder, inside WorkFolder. The keys of these maps are names from there.
	Folder string
	Files  map[string]string // the text of each file that it is given a copy of
	Links  map[string]string // the path of each file that it shares with its other runs. Files come first.
	Shared map[string]string // the path of each folder that it may only read

	// A confined program can reach these too.
	Reads, Writes []string

	// OnRefusal, if it is not nil, is told each path that the confinement keeps the program from writing.
	OnRefusal func(path string)

	Limits   Limits // or zero, for those of a student's program
	Reserves bool   // it may have a runtime that maps far more memory than it uses
}

// A grant is all that one confined process can reach.
type grant struct {
	reads, writes []string
	terminal      *os.File // or nil
	// beforeWrite, if it is not nil, is called before the process opens a file to write, or makes a folder.
	beforeWrite func(path string, isAllowed bool)
}

// A Host keeps track of all that it has started. Any goroutine may use it.
type Host struct {
	Folder string // a temporary one, which holds all the others

	watcher   Watcher
	confines  bool
	reach     *reach // of every program
	hider     *hider
	shortages atomic.Int64  // how often the temporary folder has been seen to be short of room
	dismiss   func()        // the watchdog
	terminals chan struct{} // holds a token for each pseudo-terminal that is open
	mu        sync.Mutex
	running   map[*process]bool // nil once it is closed
}

// NewHost makes a host and its folder.
func NewHost(watcher Watcher, confinement Confinement) (*Host, error) {
	const mostTerminals = 64 // macOS has 511, for all its programs
	folder, err := os.MkdirTemp("", "bombs-check-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	spelt := folder
	folder = resolved(folder) // as a program that asks for its own path will be told it
	adoptOrphans()
	h := &Host{Folder: folder, watcher: watcher, terminals: make(chan struct{}, mostTerminals), running: map[*process]bool{}}
	h.confines = confinement.IsOn
	h.reach = newReach(confinement)
	h.hider = &hider{hostFolder: folder, folders: map[string]bool{}}
	h.hider.add(spelt, folder)
	h.hider.add(h.reach.named...)
	h.dismiss = postWatchdog(folder)
	return h, nil
}

// Close kills all that is running, and removes the folder. Nothing can be started afterwards.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for p := range h.running {
		p.kill()
	}
	h.running = nil
	killOrphans(nil)
	defer h.dismiss()
	const tries = 10 // a file may be put in it while it is being emptied
	for range tries {
		if Remove(h.Folder) == nil {
			return
		}
	}
}

// started holds the process id of each program that any host is running, so that none is taken for an orphan.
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
	tag              string        // in its environment, and so in that of whatever it starts
	launched, exited chan struct{} // each is closed when that has happened

	isWatched  bool        // beforeWrite is called for it
	hasWritten atomic.Bool // it has been seen to open a file to write
	measured   time.Time   // when beforeWrite last measured its files
	overfilled atomic.Bool // its files have passed the limit
}

// start runs a command in a fresh folder, once prepare has had its say.
func (h *Host) start(c Command, prepare func(*exec.Cmd)) (*process, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.running == nil {
		return nil, errClosed
	}
	home, here, err := h.layOut(c)
	if err != nil {
		return nil, err
	}
	p := &process{host: h, given: c, home: home, tag: "BOMBS_HOME=" + home, exited: make(chan struct{})}
	p.launched = make(chan struct{})
	defer close(p.launched)
	p.limits = cmp.Or(c.Limits, programLimits)
	p.limits.reserves = c.Reserves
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
	if err := p.launch(c); err != nil {
		defer Remove(home)
		return nil, h.whyNotStarted(err)
	}
	os.WriteFile(p.badge(), nil, 0o666)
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

func (p *process) launch(c Command) (err error) {
	start := p.limits.starter(p.cmd)
	if !p.host.confines {
		return start()
	}
	terminal, _ := p.cmd.Stdin.(*os.File)
	reads := slices.AppendSeq(slices.Concat(p.host.reach.paths, c.Reads), maps.Values(c.Shared))
	g := grant{reads: reads, writes: append(slices.Clone(c.Writes), p.home), terminal: terminal}
	if p.limits.AllFiles > 0 { // a compiler has no such limit, and is not watched
		g.beforeWrite = p.beforeWrite
	}
	p.isWatched, err = g.confined(start)
	return err
}

// beforeWrite runs while the program is paused, so a loop that makes files cannot outrun a marker that is short of time.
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

// badge is the file that tells the watchdog that a process is running.
func (p *process) badge() string { return filepath.Join(p.host.Folder, fmt.Sprint(p.pid(), ".pid")) }

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// postMortem judges a process that has exited. Its status says nothing, since a void main gives any.
func (p *process) postMortem() error {
	state := p.cmd.ProcessState
	switch {
	case p.mayHaveFiles() && p.hasTooManyFiles():
		return tooManyFiles
	case !state.Success() && p.limits.usedUp(state):
		return OutOfMemory
	case whyKilled(state) != nil:
		return whyKilled(state)
	}
	return p.awaitChildren()
}

func (p *process) mayHaveFiles() bool { return !p.isWatched || p.hasWritten.Load() }

// checkLimits looks at the limits that the system does not enforce by itself. Those are the total of a run's files, and the
// memory in use by a process that reserves much more.
func (p *process) checkLimits() error {
	switch {
	case p.limits.reserves && p.host.watcher.memoryUsed(p.pid()) > p.limits.Memory:
		return OutOfMemory
	case p.mayHaveFiles() && p.hasTooManyFiles():
		return tooManyFiles
	}
	return nil
}

// awaitChildren gives whatever a process has started a moment to end, and longer while it waits for a processor.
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

// clearAway follows kill.
func (p *process) clearAway() {
	<-p.exited
	killOrphans(p)
	os.Remove(p.badge())
	p.host.Discard(p.home)
	p.host.mu.Lock()
	defer p.host.mu.Unlock()
	delete(p.host.running, p)
}
