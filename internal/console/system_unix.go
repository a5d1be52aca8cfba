//go:build unix

package console

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/chzyer/readline"
	"golang.org/x/sys/unix"
)

// signalTime is long enough for a signal that is on its way to have its effect, on a busy machine too.
const signalTime = time.Second

// maxFalseEnds is how many ends of input in a row a raw terminal can report, and still be there.
const maxFalseEnds = 0

// ownGroup, as the target of a signal, is this process and any wrapper round it, such as go run.
const ownGroup = 0

// stopJob does what Ctrl-Z does on a terminal that is not raw, and returns once the job goes on.
func stopJob() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(ownGroup, syscall.SIGTSTP) != nil {
		return
	}
	select {
	case <-continued:
	case <-time.After(signalTime): // where there is no job control, nothing stops and no SIGCONT comes
	}
}

// foreground reports whether this job has the keyboard. If standard input is not the controlling
// terminal, there is no such question.
func foreground() (has, controlling bool) {
	group, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCGPGRP)
	return group == syscall.Getpgrp(), err == nil
}

func inBackground() bool {
	has, controlling := foreground()
	return controlling && !has
}

// stopping lets one goroutine at a time stop the job. A second could be stopped between its test and
// its signal, and so stop the job again after fg.
var stopping sync.Mutex

// awaitForeground stops a job that needs the terminal but is in the background. The system would do
// that at once, and so before the SIGTERM from a shell's kill could be acted on.
func awaitForeground() {
	const pause = 20 * time.Millisecond
	stopping.Lock()
	defer stopping.Unlock()
	for waited := time.Duration(0); inBackground(); waited += pause {
		if waited >= signalTime {
			syscall.Kill(ownGroup, syscall.SIGTTOU)
			waited = 0
		}
		time.Sleep(pause)
	}
}

// watchBackground makes a read from the background wait in the same way.
func watchBackground() {
	reads := make(chan os.Signal, 1)
	signal.Notify(reads, syscall.SIGTTIN)
	go func() {
		for range reads {
			awaitForeground()
		}
	}()
}

// die ends the process by the signal itself, which is how a shell knows to stop a loop. A key stands
// for a signal to the whole job. If the signal is ignored, die returns.
func die(sig syscall.Signal, fromKey bool) {
	if sig == syscall.SIGQUIT { // Go would print a trace, and exit with 2
		return
	}
	target := os.Getpid()
	if has, controlling := foreground(); fromKey && has && controlling {
		target = ownGroup
	}
	signal.Reset(sig)
	syscall.Kill(target, sig)
	time.Sleep(signalTime)
}

// makeRaw turns off the terminal's own editing, and returns the way back. Unlike x/term, readline leaves line
// ends as they are, so that the line after a "\n" still starts at the left.
func makeRaw(fd int) (cook func(), err error) {
	state, err := readline.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	return func() { readline.Restore(fd, state) }, nil
}

// enableEscapes has nothing to turn on: these terminals obey escape codes as they are.
func enableEscapes(*os.File) bool { return true }
