package process

import "sync"

// A Terminal is a program on a pseudo-terminal, with an emulator for its screen.
type Terminal interface {
	// Type sends keys, which may be "", and waits until the program wants more input or has exited. It returns what the
	// program printed, as plain lines. The error may be a Misbehaviour.
	Type(keys string) (printed string, err error)
	// Screen returns the lines of the screen, down to the last that is not blank.
	Screen() []string
	// Prompt returns the last few lines before the cursor that have words in them, joined by spaces.
	Prompt(lines int) string
	// Cursor returns the cursor's row, and the text to the left of it.
	Cursor() (row int, left string)
	// TakesKeys reports whether keys reach the program without waiting for Enter.
	TakesKeys() bool
	// WaitForExit gives a program a few seconds to exit by itself, unless it is known to be waiting for input.
	WaitForExit()
	Exited() bool
	ExitedWithError() bool
	Close()
}

// Prompts is the set of prompts at which a program has been seen to wait, in any of its runs. It saves time on systems
// that do not say when a program is waiting. The zero value is ready for use.
type Prompts struct{ seen sync.Map }
