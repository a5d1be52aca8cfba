package app

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"time"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/solver/autoplay"
	"bombs/internal/variant"
)

func (p program) autoplay() Command {
	return Command{
		Name:    "autoplay",
		Summary: "Let the solver play many games, and report how many it wins.",
		Examples: []Example{
			{Purpose: "the assignment's game"},
			{Args: "--level expert --first safe", Purpose: "the usual test of a solver"},
			{Args: "--games 50 --seed 1 --json", Purpose: "the same games every time"},
		},
		Bind: p.bindAutoplay,
	}
}

func (p program) bindAutoplay(flags *pflag.FlagSet) Job {
	const defaultGames, maxJobs = 1000, 1024
	run := &autoplay.Run{Games: defaultGames}
	jobs := runtime.GOMAXPROCS(0)
	boards := bindBoard(flags, p.Kind())
	numberFlag(flags, &run.Games, "games", 1, math.MaxInt32, "how many games (default 1000)")
	numberFlag(flags, &jobs, "jobs", 1, maxJobs, "how many to play at once (default: all cores)")
	asJSON := flags.Bool("json", false, "print the result as JSON")
	return func(_ string, std console.Streams) (err error) {
		if run.Kind, err = boards.kind(); err != nil {
			return err
		}
		run.Seed, _ = boards.chooseSeed()
		run.Deal = func(seed uint64, first board.Square) (board.Game, error) { return p.dealGame(run.Kind, seed, first) }
		// More players than cores would only take more memory.
		return playRun(run, min(jobs, runtime.NumCPU()), *asJSON, std)
	}
}

func (p program) dealGame(kind board.Kind, seed uint64, first board.Square) (board.Game, error) {
	dealer := deal.Dealer{PlaceBombs: p.PlaceBombs}
	layout, err := dealer.Deal(kind, seed, first)
	if err != nil {
		return nil, err
	}
	field := variant.New(kind, p.NewGrid(kind.Size, kind.Bombs))
	field.Lay(layout)
	return field, nil
}

func playRun(run *autoplay.Run, jobs int, asJSON bool, std console.Streams) (err error) {
	start := std.Now()
	bar := console.NewProgress(std.Err)
	// Printing is a clean-up, so that Ctrl-C prints the result so far.
	std.Guard.Defer(func() {
		bar.End()
		var score autoplay.Score
		if score, err = run.Result(); err == nil {
			err = printResult(std.Out, run, score, std.Now().Sub(start), asJSON)
		}
	})
	run.Play(jobs, func(score autoplay.Score) {
		label := fmt.Sprintf("%d of %d games, %.1f%% won", score.Played, run.Games, 100*score.Rate())
		bar.Show(float64(score.Played)/float64(run.Games), label)
	})
	std.Guard.Finish()
	return err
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

func printResult(w io.Writer, run *autoplay.Run, score autoplay.Score, elapsed time.Duration, asJSON bool) error {
	r := result{Games: score.Played, Won: score.Won, Rate: score.Rate(), Kind: run.Kind.String(), Seed: run.Seed}
	r.Interval[0], r.Interval[1] = score.Interval()
	r.PerSecond = float64(score.Played) / max(elapsed, time.Microsecond).Seconds()
	if asJSON {
		return json.NewEncoder(w).Encode(r)
	}
	_, err := fmt.Fprintf(w, "Game: %s, seed %d\nWon %d of %d: %.2f%% (95%% interval %.2f%% to %.2f%%)\nSpeed: %.0f games per second\n",
		r.Kind, r.Seed, r.Won, r.Games, 100*r.Rate, 100*r.Interval[0], 100*r.Interval[1], r.PerSecond)
	return err
}
