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
			{Args: "marks worksheet.csv --replace 1", Purpose: "after a change to a grade"},
			{Args: ". grades.csv --column Bombs", Purpose: "for Canvas, from inside that folder"},
		},
		Bind: bindHandback,
	}
}

func bindHandback(flags *pflag.FlagSet) Job {
	request := handback.Request{Column: "Grade"}
	textFlag(flags, &request.Column, "column", "NAME", "the gradebook's column, which is Grade by default")
	textFlag(flags, &request.Replace, "replace", "IDS", "replace these students' grades too: 4,17 or all")
	return func(_ string, std console.Streams) error {
		if flags.NArg() != 2 {
			return wrongCall("name the folder that check --out made, and then the gradebook from Moodle or Canvas")
		}
		request.Folder = flags.Arg(0)
		request.Gradebook = flags.Arg(1)
		summary, err := handback.Write(request)
		if err == nil {
			_, err = io.WriteString(std.Out, summary)
		}
		return err
	}
}
