package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/pflag"

	"bombs/internal/blasto"
	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/textfile"
)

const blastoName = "blasto"

func blastoCommand() Command {
	return Command{
		Name:     blastoName,
		Summary:  "Print the chain reactions in a minefield (default blasto1.txt).",
		Operands: oneFile,
		Examples: []Example{
			{Args: "--example", Purpose: "run the exam's own file"},
			{Args: "--example --animate", Purpose: "watch it"},
			{Args: "field.txt --summary", Purpose: "one line for each missile"},
		},
		Bind: bindBlasto,
	}
}

type blastoFlags struct {
	size                      board.Size
	summary, animate, example bool
	colour                    console.ColourMode
}

func bindBlasto(flags *pflag.FlagSet) Job {
	o := blastoFlags{size: blasto.ExamSize}
	sizeFlag(flags, &o.size, blasto.MaxSide, "a field other than 10x10, up to 5000x5000")
	flags.BoolVar(&o.summary, "summary", false, "print one line for each missile")
	flags.BoolVar(&o.animate, "animate", false, "at a terminal, play the iterations in place")
	flags.BoolVar(&o.example, "example", false, "run the built-in exam file")
	colourFlag(flags, &o.colour)
	return func(name string, std console.Streams) error {
		if err := exclude(flags, "summary", "animate"); err != nil {
			return err
		}
		if o.example {
			if name != "" {
				return wrongCall("--example and a file contradict each other; leave one out")
			}
			return runBlasto(o, textfile.NewFile(blasto.FileName, strings.NewReader(blasto.ExamFile)), std)
		}
		in, err := textfile.Open(cmp.Or(name, blasto.FileName), std.In)
		if name == "" && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w; name a file, or use --example", err)
		} else if err != nil {
			return err
		}
		defer in.Close()
		return runBlasto(o, textfile.NewFile(cmp.Or(name, blasto.FileName), in), std)
	}
}

func runBlasto(o blastoFlags, file *textfile.File, std console.Streams) error {
	raid, err := blasto.Read(file, o.size)
	if err != nil {
		return err
	}
	std.Warn(file.Warnings...)
	switch {
	case o.summary:
		return raid.PrintSummary(std.Out)
	case o.animate && console.IsCapable(std.Out):
		return raid.Animate(std.Out, o.colour.Palette(true), console.WindowOf(std.Out))
	}
	return raid.Print(std.Out)
}
