package console

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"bombs/internal/words"
)

// Streams is what connects a command to the world.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
	Now      func() time.Time
	Guard    *Guard
}

// System returns the streams of the process, and starts to watch for signals.
func System() Streams {
	return Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Now: time.Now, Guard: watch()}
}

// Warn prints diagnostics that do not stop the job.
func (s Streams) Warn(warnings ...string) {
	for _, warning := range warnings {
		fmt.Fprintln(s.Err, words.Visible(warning))
	}
}

// Lend gives the terminal to another program, or nil if the input or the output is not one. However that
// program leaves its modes, the guard puts them back.
func (s Streams) Lend() *os.File {
	in, isFile := s.In.(*os.File)
	if _, isTerminal := asTerminal(s.Out); !isFile || !isTerminal {
		return nil
	}
	modes, err := term.GetState(int(in.Fd()))
	if err != nil {
		return nil
	}
	s.Guard.Defer(func() { term.Restore(int(in.Fd()), modes) })
	return in
}
