package build

// This file finds out which calls of a program were given the effect that they have on Windows. The stand-in for each
// call writes to a file of that name, in a folder that all the program's runs share.

import (
	"os"
	"path/filepath"
	"slices"

	"bombs/internal/check/process"
)

// windowsCalls lists the calls that are reported. Each has the name of its file, and its effect in words for the
// student.
var windowsCalls = []struct{ file, effect string }{
	{"fflush", "fflush(stdin) throws away the rest of the line that was typed"},
	{"getch", "getch reads a key without waiting for Enter"},
	{"cls", "the command cls clears the screen"},
	{"pause", "the command pause waits for a key"},
}

// WatchWindowsCalls returns a runnable whose runs report those calls. The function lists the effects of those reported so far.
func (p Program) WatchWindowsCalls(r Runnable) (watched Runnable, effects func() []string) {
	folder, err := os.MkdirTemp(p.Root, "._calls-")
	if err != nil {
		return r, func() []string { return nil }
	}
	r.Command = watchedIn(folder, r.Command)
	return r, func() (effects []string) {
		for _, call := range windowsCalls {
			if info, err := os.Stat(filepath.Join(folder, call.file)); err == nil && info.Size() > 0 {
				effects = append(effects, call.effect)
			}
		}
		return effects
	}
}

func watchedIn(folder string, c process.Command) process.Command {
	c.Env = append(slices.Clone(c.Env), "BOMBS_CHECK_CALLS="+folder)
	c.Writes = slices.Clone(c.Writes)
	for _, call := range windowsCalls {
		file := filepath.Join(folder, call.file)
		os.WriteFile(file, nil, 0o666)
		c.Writes = append(c.Writes, file)
	}
	return c
}
