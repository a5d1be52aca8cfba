package app

// This file marks many programs side by side, and keeps what is finished if it is interrupted.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"bombs/internal/check"
	"bombs/internal/check/handin"
	"bombs/internal/check/marks"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/console"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// A marking is one run of the check command.
type marking struct {
	options  check.Options
	programs []string
	class    string // the download, or "" if programs are named
	out      string // the folder to save the results in, or ""

	mu           sync.Mutex
	results      marks.Results // one that is still being marked has no checks
	studentFlags []string      // the flags of results, as feedback shows them
	finished     int
	stopped      bool // the programs have been killed, so what is said of them from now on is not true
}

// confine settles how programs are kept from the teacher's files. Where they cannot be, a whole class is run only if
// the teacher says so.
func (m *marking) confine(isUnconfined bool, std console.Streams) error {
	m.options.Programs = m.programs
	m.options.Confinement.Secret = lists.Without([]string{m.class, m.out}, func(path string) bool { return path == "" })
	m.options.Confinement.Private = lists.Without(m.programs, isOnThePath)
	why := process.WhyUnconfinable()
	switch {
	case isUnconfined:
	case why == nil:
		m.options.Confinement.IsOn = true
	case m.class != "":
		return fmt.Errorf("the students' programs cannot be kept from your files here, because %w; to mark them all the same, add --unconfined", why)
	default:
		std.Warn(fmt.Sprintf("Warning: programs run with your own rights here, and cannot be confined, because %v.", why))
	}
	return nil
}

// isOnThePath reports whether a program is one of the user's own commands, which must stay in reach of the others.
func isOnThePath(program string) bool {
	command, err := exec.LookPath(filepath.Base(program))
	found, _ := os.Stat(command)
	named, missing := os.Stat(program)
	return err == nil && (missing != nil || os.SameFile(found, named))
}

// run gives no results if the marking could not start. With results, the error is from saving them.
func (m *marking) run(std console.Streams) (marks.Results, error) {
	var works []handin.Work
	if m.class != "" {
		class, err := handin.Open(m.class)
		if err != nil {
			return marks.Results{}, err
		}
		defer class.Close()
		works = slices.DeleteFunc(class.Works, m.isOut)
		m.results.Layout = class.Layout
		m.results.IsClass = true
		m.results.Downloaded = class.Modified
		m.results.Skipped = class.Skipped
	}
	works, err := m.list(works)
	if err != nil {
		return marks.Results{}, err
	}
	marker, err := check.NewMarker(m.options, process.SystemWatcher())
	if err != nil {
		return marks.Results{}, err
	}
	for _, flag := range m.results.Flags {
		m.studentFlags = append(m.studentFlags, marker.WithoutFolders(flag))
	}
	bar := console.NewProgress(std.Err)
	std.Guard.Defer(func() {
		bar.End()
		if finished, all := m.progress(); finished < all && m.out != "" {
			fmt.Fprintf(std.Err, "\nThe marking was stopped, so the sheet is incomplete. It has %d of %s, and is in %s.\n",
				finished, words.Count(all, "student"), words.Visible(m.out))
		}
	})
	std.Guard.Ensure(func() {
		err = m.stopAndSave()
		marker.Close()
	})
	bar.During(func() { m.markAll(marker, works) }, func() (float64, string) {
		finished, all := m.progress()
		return float64(finished) / float64(all), fmt.Sprintf("%d of %d marked", finished, all)
	})
	std.Guard.Finish()
	return m.results, err
}

// isOut reports whether a student is only the empty folder that the marks are to be saved in.
func (m *marking) isOut(w handin.Work) bool {
	out, _ := os.Stat(m.out)
	folder, _ := os.Stat(filepath.Join(m.class, w.Entry))
	return os.SameFile(out, folder)
}

// list makes a result for each student or program, and finds all that is wrong before any is marked.
func (m *marking) list(works []handin.Work) ([]handin.Work, error) {
	for _, program := range m.programs {
		path, err := check.Find(program)
		if err != nil {
			return nil, err
		}
		works = append(works, handin.At(path, program))
	}
	for _, w := range works {
		m.results.All = append(m.results.All, marks.Result{Student: w.Student, ID: w.ID, Late: w.Late})
	}
	if m.out == "" {
		return works, nil
	}
	return works, marks.MakeFolder(m.out)
}

func (m *marking) markAll(marker *check.Marker, works []handin.Work) {
	const perCore = 5 // marking is mostly waiting
	atOnce := perCore * runtime.GOMAXPROCS(0)
	// A goroutine that waits for a program holds up the others, unless Go has threads to spare.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(atOnce))
	defer debug.SetGCPercent(debug.SetGCPercent(200)) // little is kept, and each screen is soon garbage
	turns := make(chan struct{}, atOnce)
	var jobs sync.WaitGroup
	for i, work := range works {
		turns <- struct{}{}
		jobs.Go(func() {
			m.keep(i, marker.Mark(work))
			<-turns
		})
	}
	jobs.Wait()
}

func (m *marking) keep(i int, r report.Report) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.stopped {
		m.results.All[i].Report = r
		m.finished++
	}
}

func (m *marking) progress() (finished, all int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.finished, len(m.results.All)
}

func (m *marking) stopAndSave() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopped = true
	if m.out == "" {
		return nil
	}
	finished := lists.Filter(m.results.All, func(r marks.Result) bool { return r.Checks != nil })
	return marks.Results{All: finished, Downloaded: m.results.Downloaded, Flags: m.studentFlags}.Save(m.out)
}

// playProgram runs one program for the user, as the marker would build it.
func playProgram(options check.Options, program string, seed int, std console.Streams) error {
	path, err := check.Find(program)
	if err != nil {
		return err
	}
	marker, err := check.NewMarker(options, process.SystemWatcher())
	if err != nil {
		return err
	}
	defer std.Guard.Finish()
	std.Guard.Ensure(marker.Close)
	seat := check.PlayStreams{In: std.In, Out: std.Out, Terminal: std.Lend()}
	if err := marker.Play(handin.At(path, program), seed, seat); err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	return nil
}
