package app

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"bombs/internal/console"
	"bombs/internal/files/textfile"
	"bombs/internal/session"
	"bombs/internal/words"
)

// Program is the name of the binary.
const Program = "bombs"

const (
	statusOK = iota
	statusFailed
	statusWrongCall
	statusUnmet
)

// A Job does the work of a command. The file is "" if none was named.
type Job func(file string, std console.Streams) error

// A Command is one way to call the program. Help, the manual page and shell completions are all
// made from it.
type Command struct {
	Name     string // "" for the call with no subcommand
	Summary  string
	Operands Operands
	Examples []Example
	// Bind declares the flags, and returns the job to run once they are parsed.
	Bind func(*pflag.FlagSet) Job
}

// Operands says what a command takes besides flags, as help shows it. A job that takes several gets them from its flags.
type Operands string

const (
	oneFile           Operands = " [FILE]"
	marksAndGradebook Operands = " DIR GRADEBOOK"
	programs          Operands = " PROGRAM..."
)

// An Example is the arguments of a call, and what it is for.
type Example struct{ Args, Purpose string }

// Call is how the command is typed.
func (c Command) Call() string { return strings.TrimSpace(Program + " " + c.Name) }

// Flags returns a fresh set of the command's flags, and the job that reads them.
func (c Command) Flags() (*pflag.FlagSet, Job) {
	flags := pflag.NewFlagSet(c.Call(), pflag.ContinueOnError)
	flags.SortFlags = false
	job := c.Bind(flags)
	if c.Name == "" {
		flags.Bool("version", false, "print the version")
	}
	flags.BoolP("help", "h", false, "print this help")
	return flags, job
}

// A wrongCall is an error in the arguments, rather than in a file.
type wrongCall string

func (w wrongCall) Error() string { return string(w) }

// dispatch does what args ask and returns the exit status. The first command in the table is the one
// that runs when no other is named.
func dispatch(table []Command, args []string, std console.Streams) int {
	command, args := choose(table, args)
	err := execute(table, command, args, std)
	if err == nil {
		return statusOK
	}
	if isClosedPipe(err) {
		return console.SignalStatus(syscall.SIGPIPE)
	}
	if _, wrong := errors.AsType[wrongCall](err); wrong {
		std.Warn(Program+": "+err.Error(), fmt.Sprintf("Try '%s --help'.", command.Call()))
		return statusWrongCall
	}
	if unmet, ok := errors.AsType[session.Unmet](err); ok {
		std.Warn(string(unmet))
		return statusUnmet
	}
	if err == errNotAllPassed { // the report has said so already
		return statusUnmet
	}
	if _, placed := errors.AsType[*textfile.Error](err); placed {
		std.Warn(err.Error())
	} else {
		std.Warn(Program + ": " + err.Error())
	}
	return statusFailed
}

func choose(table []Command, args []string) (Command, []string) {
	if len(args) > 0 && args[0] == "help" {
		command, _ := choose(table, args[1:])
		return command, []string{"--help"}
	}
	for _, command := range table[1:] {
		if len(args) > 0 && args[0] == command.Name {
			return command, args[1:]
		}
	}
	return table[0], args
}

func execute(table []Command, command Command, args []string, std console.Streams) error {
	defer std.Guard.Finish()
	flags, job := command.Flags()
	err := flags.Parse(args)
	files := flags.Args()
	switch {
	case command.Name == "" && len(files) > 0:
		return unknownCommand(table, files[0])
	case err != nil:
		return explainFlag(command, args, err)
	case flags.Changed("help"):
		_, err = io.WriteString(std.Out, Help(table, command))
		return err
	case flags.Changed("version"):
		_, err = fmt.Fprintln(std.Out, Program, version())
		return err
	case len(files) > 1 && command.Operands == oneFile:
		return wrongCall(fmt.Sprintf("%s takes one file, but got %d", command.Name, len(files)))
	case len(files) > 0 && command.Operands == "":
		return wrongCall(fmt.Sprintf("%s takes only flags, but got %s", command.Name, words.Quote(files[0])))
	case len(files) > 0 && files[0] == "":
		return wrongCall("the file name is empty")
	}
	return job(flags.Arg(0), std)
}

func unknownCommand(table []Command, typed string) error {
	var names []string
	for _, command := range table[1:] {
		if typed == command.Name {
			return wrongCall("put " + typed + " before its flags")
		}
		names = append(names, command.Name)
	}
	if nearest, ok := words.Nearest(typed, names); ok {
		return wrongCall(fmt.Sprintf("unknown command %s; did you mean %s?", words.Quote(typed), nearest))
	}
	return wrongCall(fmt.Sprintf("unknown command %s; the commands are %s", words.Quote(typed), words.Join(names, "and")))
}

// version is the tag or commit that the Go toolchain stamped on the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if os.PathSeparator == '\\' {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}
