package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// stopJob does nothing, because Windows has no job control.
func stopJob() {}

// enableEscapes asks the console to obey escape codes, and reports whether it will.
func enableEscapes(file *os.File) bool {
	handle := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
