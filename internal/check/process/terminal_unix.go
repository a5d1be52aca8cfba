//go:build unix

package process

// This file runs a program on a pseudo-terminal.

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"bombs/internal/files/textfile"
)

type pseudoTerminal struct {
	*process
	*emulator
	master, slave *os.File
	prompts       *Prompts
	opened        time.Time
	guessed       bool // the marker only guessed, from silence, that the program is waiting for input
}

// Open starts a program on a pseudo-terminal. It waits for its turn if many are open.
func (h *Host) Open(c Command, prompts *Prompts) (Terminal, error) {
	h.terminals <- struct{}{}
	master, slave, err := pty.Open()
	if err != nil {
		<-h.terminals
		return nil, MachineFault(fmt.Sprintf("no pseudo-terminal could be opened (%s); close some terminal windows, and try again",
			textfile.Cause(err)))
	}
	master, slave = unpolled(master), unpolled(slave)
	pty.Setsize(master, &pty.Winsize{Cols: screenCols, Rows: screenRows})
	t := &pseudoTerminal{emulator: newEmulator(master), master: master, slave: slave, prompts: prompts, opened: time.Now()}
	t.process, err = h.start(c, func(cmd *exec.Cmd) {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
		// A vt100 has no colours. For xterm, ncurses would use a code to repeat a character, which vt10x ignores.
		cmd.Env = append(cmd.Env, "TERM=screen", fmt.Sprint("LINES=", screenRows), fmt.Sprint("COLUMNS=", screenCols))
		detach(cmd)
		cmd.SysProcAttr.Setctty = true
	})
	if err != nil {
		t.release(h)
		return nil, err
	}
	return t, nil
}

// unpolled returns a copy of a file that Go's network poller does not watch. The marker polls the file itself, and Go's
// poller would wake needlessly for every byte.
func unpolled(file *os.File) *os.File {
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return file
	}
	defer file.Close()
	return os.NewFile(uintptr(fd), file.Name())
}

func (t *pseudoTerminal) release(h *Host) {
	t.master.Close()
	t.slave.Close()
	<-h.terminals
}

// Close closes the terminal before it waits, because macOS keeps a killed program until its output has drained.
func (t *pseudoTerminal) Close() {
	t.kill()
	t.release(t.host)
	t.cleanUp()
}

func (t *pseudoTerminal) Exited() bool { return t.hasExited() }

func (t *pseudoTerminal) ExitedWithError() bool {
	return t.hasExited() && !t.cmd.ProcessState.Success()
}

func (t *pseudoTerminal) TakesKeys() bool {
	modes, err := unix.IoctlGetTermios(int(t.master.Fd()), getModes)
	return err == nil && modes.Lflag&unix.ICANON == 0
}

func (t *pseudoTerminal) WaitForExit() {
	const pause = 50 * time.Millisecond
	var output []byte
	for waited := time.Duration(0); t.guessed && !t.hasExited() && waited < sleepTime/2; waited += pause {
		t.drain(&output, pause)
	}
	t.show(t.host.WithoutFolders(string(output)))
}

// hasInput reports whether a file has bytes to read, waiting for up to the given time. The call also makes the kernel
// deliver any bytes that are still in transit through a pseudo-terminal.
func hasInput(file *os.File, wait time.Duration) bool {
	for {
		files := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}
		if _, err := unix.Poll(files, int(wait.Milliseconds())); err != unix.EINTR {
			return files[0].Revents&unix.POLLIN != 0
		}
	}
}

// drain appends all the output that has arrived, and reports whether there was any.
func (t *pseudoTerminal) drain(output *[]byte, wait time.Duration) (got bool) {
	var buffer [4096]byte
	for len(*output) <= maxOutput && hasInput(t.master, wait) {
		n, err := t.master.Read(buffer[:])
		if err != nil {
			break
		}
		*output = append(*output, buffer[:n]...)
		got = true
		wait = 0
	}
	return got
}

func (t *pseudoTerminal) Type(keys string) (string, error) {
	if time.Since(t.opened) > runTime {
		return "", ErrTooSlow
	}
	if keys != "" { // under gVisor, writing nothing blocks for ever
		t.master.WriteString(keys)
	}
	now := time.Now()
	w := wait{pseudoTerminal: t, keys: keys, started: now, changed: now}
	misbehaviour := w.run()
	if misbehaviour == endlessOutput { // keep one screenful, which is quick to draw and is the same in every marking
		w.output = append(w.output[:w.shown], t.host.WithoutFolders(string(w.output[w.shown:]))...)
		w.output = w.output[:max(w.shown, min(len(w.output), screenCols*screenRows))]
	}
	drawErr := w.show()
	return w.printed, cmp.Or(misbehaviour, drawErr)
}
