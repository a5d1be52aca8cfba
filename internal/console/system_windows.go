package console

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// maxFalseEnds is how many ends of input in a row a raw terminal can report, and still be there.
// Go reads Ctrl-Z as one.
const maxFalseEnds = 1000

// Windows has no job control, and no way to die of a signal.

func stopJob()                 {}
func inBackground() bool       { return false }
func awaitForeground()         {}
func watchBackground()         {}
func die(syscall.Signal, bool) {}

// makeRaw turns off the console's own editing, and returns the way back.
func makeRaw(fd int) (cook func(), err error) {
	state, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	return func() { term.Restore(fd, state) }, nil
}

// enableEscapes asks the console to obey escape codes, and reports whether it will.
func enableEscapes(file *os.File) bool {
	handle := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
