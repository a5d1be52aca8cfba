package app

import (
	"io"

	"bombs/internal/console"
	"bombs/internal/files/store"

	"github.com/spf13/pflag"
)

func scores() Command {
	return Command{
		Name:     "scores",
		Summary:  "Show the best times and statistics of each kind of game.",
		Examples: []Example{{Purpose: "every kind that has been played"}},
		Bind:     func(*pflag.FlagSet) Job { return printScores },
	}
}

func printScores(_ string, std console.Streams) error {
	standings, warnings, err := store.ReadStandings()
	if err != nil {
		return err
	}
	std.Warn(warnings...)
	_, err = io.WriteString(std.Out, store.ScoreTable(standings))
	return err
}
