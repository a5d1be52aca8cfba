// Package app is the command line: the table of subcommands, their flags and help, their output and
// the exit status. The packages that do the work know nothing of flags.
package app

import (
	"iter"
	"os"
	"path/filepath"
	"strings"

	"bombs/internal/board"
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

// Games does what the command line asks, and yields each game that is to be played at the prompt. A game
// has the given size and bombs, unless a flag asks for others. At the end it exits, with the right status.
func Games(size board.Size, bombs int, shared session.Shared) iter.Seq[*session.Session] {
	return func(yield func(*session.Session) bool) {
		play := func(s *session.Session) {
			if !yield(s) {
				s.Quit()
			}
		}
		assignment := session.Assignment{Shared: shared, Size: size, Bombs: bombs, Play: play}
		os.Exit(Run(assignment, os.Args, console.System()))
	}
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
