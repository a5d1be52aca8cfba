package app

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// Usage is the form of a call to the command.
func (c Command) Usage() string { return c.Call() + string(c.Operands) + " [flags]" }

// Line is the example as it is typed.
func (e Example) Line(c Command) string { return strings.TrimSpace(c.Call() + " " + e.Args) }

// FlagUsage is a flag as it is typed, with the name of its value.
func FlagUsage(f *pflag.Flag) string {
	text := strings.TrimSpace("--" + f.Name + " " + ValueName(f))
	if f.Shorthand != "" {
		return "-" + f.Shorthand + ", " + text
	}
	return text
}

// Help is the text that --help prints for a command of the table.
func Help(table []Command, c Command) string {
	const exampleWidth, flagWidth, nameWidth = 42, 24, 10
	var out strings.Builder
	entry := func(width int, term, meaning string) {
		if len(term) >= width {
			fmt.Fprintf(&out, "  %s\n", term)
			term = ""
		}
		fmt.Fprintf(&out, "  %-*s %s\n", width, term, meaning)
	}
	out.WriteString("Examples:\n")
	for _, example := range c.Examples {
		entry(exampleWidth, example.Line(c), example.Purpose)
	}
	fmt.Fprintf(&out, "\nUsage: %s\n%s\n\nFlags:\n", c.Usage(), c.Summary)
	flags, _ := c.Flags()
	flags.VisitAll(func(f *pflag.Flag) { entry(flagWidth, FlagUsage(f), f.Usage) })
	if c.Name == "" {
		out.WriteString("\nOther commands, each with its own --help:\n")
		for _, other := range table[1:] {
			entry(nameWidth, other.Name, other.Summary)
		}
	}
	return out.String()
}
