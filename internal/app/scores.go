package app

import (
	"bufio"
	"fmt"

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
	home, err := store.FindHome()
	if err != nil {
		return err
	}
	results, warnings, err := home.Results()
	if err != nil {
		return err
	}
	std.Warn(warnings...)
	out := bufio.NewWriter(std.Out)
	if len(results) == 0 {
		fmt.Fprintln(out, "No scores yet. A game counts when it is played to its end at a terminal,\n"+
			"without hint, nudge, why, odds, auto, undo, --seed or --board.")
	}
	for i, t := range store.Standings(results) {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if level := levelOf(t.Kind); level != "" {
			fmt.Fprintf(out, "%s: ", level)
		}
		fmt.Fprintf(out, "%s\nPlayed %d, won %d (%.0f%%), streak %d, longest streak %d\n",
			t.Kind, t.Played, t.Won, 100*float64(t.Won)/float64(t.Played), t.Streak, t.LongestStreak)
		if t.Won > 0 {
			fmt.Fprintf(out, "%3s %10s %6s %7s  %s\n", "#", "Seconds", "3BV", "3BV/s", "Date")
		}
		for rank, r := range t.Best {
			fmt.Fprintf(out, "%3d %10.2f %6d %7s  %s\n", rank+1, r.Time.Seconds(), r.ThreeBV, store.Pace(r.ThreeBV, r.Time), r.Date)
		}
	}
	return out.Flush()
}
