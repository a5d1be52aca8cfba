package blasto

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/cli"
	"bombs/internal/console"
	"bombs/internal/textfile"
)

const defaultFile = "blasto1.txt"

//go:embed blasto1.txt
var examFile string

// Command is bombs blasto.
var Command = cli.Command{
	Name:      "blasto",
	Summary:   "Print the chain reactions in a minefield (default blasto1.txt).",
	TakesFile: true,
	Examples: []cli.Example{
		{Args: "--example", Purpose: "run the exam's own file"},
		{Args: "--example --animate", Purpose: "watch it"},
		{Args: "field.txt --summary", Purpose: "one line for each missile"},
	},
	Bind: bind,
}

type options struct {
	size                      board.Size
	summary, animate, example bool
	colour                    console.ColourMode
}

func bind(flags *pflag.FlagSet) cli.Job {
	o := options{size: board.Size{Cols: 10, Rows: 10}}
	cli.Size(flags, &o.size, maxSide, "a field other than 10x10, up to 5000x5000")
	flags.BoolVar(&o.summary, "summary", false, "print one line for each missile")
	flags.BoolVar(&o.animate, "animate", false, "at a terminal, play the iterations in place")
	flags.BoolVar(&o.example, "example", false, "run the built-in exam file")
	o.colour.Bind(flags)
	return func(name string, std cli.Streams) error {
		if err := cli.Exclude(flags, "summary", "animate"); err != nil {
			return err
		}
		if o.example {
			if name != "" {
				return cli.WrongCall("--example and a file contradict each other; leave one out")
			}
			return o.run(textfile.NewFile(defaultFile, strings.NewReader(examFile)), std)
		}
		in, err := textfile.Open(cmp.Or(name, defaultFile), std.In)
		if name == "" && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w; name a file, or use --example", err)
		} else if err != nil {
			return err
		}
		defer in.Close()
		return o.run(textfile.NewFile(cmp.Or(name, defaultFile), in), std)
	}
}

func (o options) run(file *textfile.File, std cli.Streams) error {
	f, missiles, err := read(file, o.size)
	if err != nil {
		return err
	}
	std.Warn(file.Warnings...)
	switch {
	case o.summary:
		return printSummary(std.Out, f, missiles)
	case o.animate && console.IsCapable(std.Out):
		return animate(std.Out, f, missiles, o.colour.Palette(true), console.WindowOf(std.Out))
	}
	return printAll(std.Out, f, missiles)
}
