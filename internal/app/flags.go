package app

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/boardfile"
	"bombs/internal/words"
)

// The names of the values that are a file, a folder, or either.
const (
	fileValue   = "FILE"
	folderValue = "DIR"
	pathValue   = "PATH"
)

// IsPath reports whether a flag's value, by its name, is a file or a folder.
func IsPath(valueName string) bool {
	return valueName == fileValue || valueName == folderValue || valueName == pathValue
}

// value adapts a parsing function to pflag. Its type is the name that help shows for the value.
type value struct {
	name string
	set  func(string) error
}

func (v value) Set(text string) error { return v.set(text) }
func (v value) Type() string          { return v.name }
func (v value) String() string        { return "" }

// choiceFlag declares a flag that takes one of the given words.
func choiceFlag[T ~string](flags *pflag.FlagSet, target *T, name string, options []T, usage string) {
	var names []string
	for _, option := range options {
		names = append(names, string(option))
	}
	flags.Var(value{strings.Join(names, "|"), func(text string) error {
		*target = T(strings.ToLower(text))
		if !slices.Contains(options, *target) {
			return errors.New("use " + words.Join(names, "or"))
		}
		return nil
	}}, name, usage)
}

// numberFlag declares a flag that takes a decimal number. Those of pflag would read 010 as eight.
func numberFlag[T int | uint64](flags *pflag.FlagSet, target *T, name string, least, most T, usage string) {
	flags.Var(value{"N", func(text string) error {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil || n < uint64(least) || n > uint64(most) {
			return fmt.Errorf("use a whole number from %d to %d", least, most)
		}
		*target = T(n)
		return nil
	}}, name, usage)
}

// sizeFlag declares the --size flag, with sides of up to limit.
func sizeFlag(flags *pflag.FlagSet, target *board.Size, limit int, usage string) {
	flags.Var(value{"COLSxROWS", func(text string) (err error) {
		*target, err = board.ParseSize(text, limit)
		return err
	}}, "size", usage)
}

// textFlag declares a flag that takes any text but none. Help calls the value valueName.
func textFlag(flags *pflag.FlagSet, target *string, name, valueName, usage string) {
	flags.Var(value{valueName, func(text string) error {
		*target = text
		if text == "" {
			return errors.New("it needs a " + valueName)
		}
		return nil
	}}, name, usage)
}

func legendFlag(flags *pflag.FlagSet, target *boardfile.Legend, roles []boardfile.Role, usage string) {
	flags.Var(value{"TEXT", func(text string) (err error) {
		*target, err = boardfile.ParseLegend(text, roles)
		return err
	}}, "legend", usage)
}

func colourFlag(flags *pflag.FlagSet, target *console.ColourMode) {
	choiceFlag(flags, target, "color", console.ColourModes, "when to use colour (default auto)")
}

// exclude fails if the named flag was given together with any of the others.
func exclude(flags *pflag.FlagSet, name string, others ...string) error {
	for _, other := range others {
		if flags.Changed(name) && flags.Changed(other) {
			return wrongCall(fmt.Sprintf("--%s and --%s contradict each other; leave one out", name, other))
		}
	}
	return nil
}

// explainFlag rewords an error from pflag so that it names the way out.
func explainFlag(command Command, args []string, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := bad.Unwrap().Error()
		if ValueName(bad.GetFlag()) == "" {
			cause = "it takes no value"
		}
		return wrongCall(fmt.Sprintf("--%s cannot be %s; %s", bad.GetFlag().Name, words.Quote(bad.GetValue()), cause))
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return wrongCall(fmt.Sprintf("--%s needs a value: %s", missing.GetFlag().Name, ValueName(missing.GetFlag())))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return wrongCall(err.Error())
	}
	typed := "--" + unknown.GetSpecifiedName()
	if unknown.GetSpecifiedShortnames() != "" {
		typed = firstUnknown(command, args) // pflag has already eaten the h of a word such as -help
	}
	flags, _ := command.Flags()
	var names []string
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if nearest, ok := words.Nearest(strings.TrimLeft(typed, "-"), names); ok {
		return wrongCall(fmt.Sprintf("unknown flag %s; did you mean --%s?", words.Clip(typed), nearest))
	}
	return wrongCall("unknown flag " + words.Clip(typed))
}

// firstUnknown finds the argument at which pflag met an unknown flag.
func firstUnknown(command Command, args []string) string {
	for i, arg := range args {
		flags, _ := command.Flags()
		if _, unknown := errors.AsType[*pflag.NotExistError](flags.Parse(args[:i+1])); unknown {
			return arg
		}
	}
	return ""
}

// ValueName is what help calls the flag's value, or "" if it takes none.
func ValueName(f *pflag.Flag) string {
	if f.NoOptDefVal != "" {
		return ""
	}
	return f.Value.Type()
}
