package autoplay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"time"

	"github.com/spf13/pflag"

	"bombs/internal/cli"
	"bombs/internal/console"
	"bombs/internal/setup"
)

// Command is bombs autoplay, playing by the given rules.
func Command(rules Rules) cli.Command {
	return cli.Command{
		Name:    "autoplay",
		Summary: "Let the solver play many games, and report how many it wins.",
		Examples: []cli.Example{
			{Purpose: "the assignment's game"},
			{Args: "--level expert --first safe", Purpose: "the usual test of a solver"},
			{Args: "--games 50 --seed 1 --json", Purpose: "the same games every time"},
		},
		Bind: func(flags *pflag.FlagSet) cli.Job { return bind(flags, rules) },
	}
}

func bind(flags *pflag.FlagSet, rules Rules) cli.Job {
	const defaultGames, maxJobs = 1000, 1024
	r, jobs := &run{rules: rules, games: defaultGames}, runtime.GOMAXPROCS(0)
	boardFlags := setup.Bind(flags)
	cli.Number(flags, &r.games, "games", 1, math.MaxInt32, "how many games (default 1000)")
	cli.Number(flags, &jobs, "jobs", 1, maxJobs, "how many to play at once (default: all cores)")
	asJSON := flags.Bool("json", false, "print the result as JSON")
	return func(_ string, std cli.Streams) (err error) {
		if r.kind, err = boardFlags.Kind(); err != nil {
			return err
		}
		r.seed, _ = boardFlags.Seed()
		start, bar := time.Now(), console.NewProgress(std.Err)
		// Printing is a clean-up, so that Ctrl-C prints the result so far.
		var writeErr error
		std.Guard.Defer(func() {
			bar.End()
			if result, ok := r.result(time.Since(start)); ok {
				writeErr = result.write(std.Out, *asJSON)
			}
		})
		err = r.playAll(jobs, func(played, won int) {
			label := fmt.Sprintf("%d of %d games, %.1f%% won", played, r.games, 100*float64(won)/float64(played))
			bar.Show(float64(played)/float64(r.games), label)
		})
		std.Guard.Finish()
		return cmp.Or(err, writeErr)
	}
}

// A result is the report of a run. Its JSON keys are released.
type result struct {
	Games     int        `json:"games"`
	Won       int        `json:"won"`
	Rate      float64    `json:"rate"`
	Interval  [2]float64 `json:"interval"`
	PerSecond float64    `json:"games_per_second"`
	Kind      string     `json:"kind"`
	Seed      uint64     `json:"seed"`
}

// result reports the games played so far, unless the run has failed.
func (r *run) result(elapsed time.Duration) (result, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	low, high := interval(r.won, r.played)
	return result{
		Games: r.played, Won: r.won, Rate: float64(r.won) / float64(max(r.played, 1)), Interval: [2]float64{low, high},
		PerSecond: float64(r.played) / max(elapsed, time.Microsecond).Seconds(), Kind: r.kind.String(), Seed: r.seed,
	}, r.err == nil
}

func (r result) write(w io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(r)
	}
	_, err := fmt.Fprintf(w, "Game: %s, seed %d\nWon %d of %d: %.2f%% (95%% interval %.2f%% to %.2f%%)\nSpeed: %.0f games per second\n",
		r.Kind, r.Seed, r.Won, r.Games, 100*r.Rate, 100*r.Interval[0], 100*r.Interval[1], r.PerSecond)
	return err
}
