package app

import (
	"io"

	"github.com/spf13/pflag"

	"bombs/internal/check/handback"
	"bombs/internal/console"
)

func handbackCommand() Command {
	return Command{
		Name:     "handback",
		Summary:  "Make the grades and feedback ready for Moodle or Canvas.",
		Operands: marksAndGradebook,
		Examples: []Example{
			{Args: "marks worksheet.csv", Purpose: "for Moodle"},
			{Args: ". grades.csv --column Bombs", Purpose: "for Canvas, from inside that folder"},
		},
		Bind: bindHandback,
	}
}

func bindHandback(flags *pflag.FlagSet) Job {
	column := "Grade"
	textFlag(flags, &column, "column", "NAME", "the gradebook's column, which is Grade by default")
	return func(_ string, std console.Streams) error {
		if flags.NArg() != 2 {
			return wrongCall("name the folder that check --out made, and then the gradebook from Moodle or Canvas")
		}
		summary, err := handback.Write(flags.Arg(0), flags.Arg(1), column)
		if err == nil {
			_, err = io.WriteString(std.Out, summary)
		}
		return err
	}
}
