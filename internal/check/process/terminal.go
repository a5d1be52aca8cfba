package process

// A Terminal is a program on a pseudo-terminal, with an emulator for its screen.
type Terminal interface {
	// Type sends keys, which may be none, and returns once the program waits for more or has
	// exited. It gives what the program printed, as plain lines. The error may be a Misconduct.
	Type(keys string) (printed string, err error)
	// Screen is every line down to the last that holds anything.
	Screen() []string
	// Prompt is the last line with words in it that comes before the cursor, and Cursor all that is
	// to the left of the cursor.
	Prompt() string
	Cursor() (row int, left string)
	// TakesKeys reports whether keys reach the program without waiting for Enter.
	TakesKeys() bool
	Exited() bool
	Close()
}
