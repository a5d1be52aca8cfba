// Package app is the command line: the table of subcommands, their flags and help, their output and
// the exit status. The packages that do the work know nothing of flags.
package app

import (
	"os"
	"path/filepath"
	"strings"

	"bombs/internal/console"
	"bombs/internal/session"
)

// A program makes each subcommand, from what package main has lent.
type program struct{ lent session.Assignment }

// Commands lists every way to call the program. The first is the call with no subcommand.
func Commands(lent session.Assignment) []Command {
	p := program{lent}
	return []Command{p.play(), p.blasto(), p.resume(), p.replay(), scores(), p.solve(), p.deal(), p.autoplay(), checkCommand()}
}

// Main runs the process, and does not return.
func Main(lent session.Assignment) {
	os.Exit(Run(lent, os.Args, console.System()))
}

// Run does what the arguments ask, and returns the exit status. The first is the program's name.
func Run(lent session.Assignment, args []string, std console.Streams) int {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe")
	args = args[1:]
	if name == blastoName {
		args = append([]string{blastoName}, args...)
	}
	return dispatch(Commands(lent), args, std)
}
