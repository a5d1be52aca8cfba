package console

import (
	"fmt"
	"io"
	"os"
	"time"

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
