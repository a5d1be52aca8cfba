package process

import "sync"

// A Terminal is a program on a pseudo-terminal, with an emulator for its screen.
type Terminal interface {
	// Type sends keys, which may be none, and returns once the program waits for more or has
	// exited. It gives what the program printed, as plain lines. The error may be a Misconduct.
	Type(keys string) (printed string, err error)
	// Screen is every line down to the last that holds anything.
	Screen() []string
	// Prompt is the last lines with words in them that come before the cursor, joined by spaces.
	Prompt(lines int) string
	// Cursor gives the cursor's row, and all that is to the left of it.
	Cursor() (row int, left string)
	// TakesKeys reports whether keys reach the program without waiting for Enter.
	TakesKeys() bool
	// Linger gives a program a few seconds to exit by itself, unless it is known to be waiting for input.
	Linger()
	Exited() bool
	ExitedWithError() bool
	Close()
}

// Prompts holds those at which a program has been seen to wait, in any of its runs. The zero value is ready for use.
type Prompts struct{ seen sync.Map }
