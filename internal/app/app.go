// Package app is the command line: the table of subcommands, their flags and help, their output and
// the exit status. The packages that do the work know nothing of flags.
package app

import (
	"path/filepath"
	"strings"

	"bombs/internal/console"
	"bombs/internal/session"
)

// A program makes each subcommand, with the help of the assignment's own functions.
type program struct{ session.Assignment }

// Commands lists every way to call the program. The first is the call with no subcommand.
func Commands(assignment session.Assignment) []Command {
	p := program{assignment}
	return []Command{p.play(), blastoCommand(), p.resume(), p.replay(), scores(), p.solve(), p.deal(), p.autoplay(), checkCommand(), handbackCommand()}
}

// Run does what the arguments ask, and returns the exit status. The first is the program's name.
func Run(assignment session.Assignment, args []string, std console.Streams) int {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe")
	args = args[1:]
	if name == blastoName {
		args = append([]string{blastoName}, args...)
	}
	return dispatch(Commands(assignment), args, std)
}
