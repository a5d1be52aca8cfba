package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
)

// kinds are the games that can be played.
var kinds = map[string]board.Kind{
	"assignment":   {Size: board.Size{Cols: 10, Rows: 10}, Bombs: 10, First: board.FirstAny},
	"beginner":     withFirst(board.Beginner, board.FirstSafe),
	"intermediate": withFirst(board.Intermediate, board.FirstSafe),
	"expert":       withFirst(board.Expert, board.FirstSafe),

	"beginner-open":     withFirst(board.Beginner, board.FirstOpen),
	"intermediate-open": withFirst(board.Intermediate, board.FirstOpen),
	"expert-open":       withFirst(board.Expert, board.FirstOpen),
}

func withFirst(kind board.Kind, first board.First) board.Kind {
	kind.First = first
	return kind
}

// Where fit writes, from the project's root.
const (
	weightsPath = "internal/solver/guess/weights.json"
	judgePath   = "scripts/tune/judge.json"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tune:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	err := flag.ErrHelp
	if len(args) > 0 && args[0] == "fit" {
		err = fit(args[1:], out)
	} else if len(args) > 0 && args[0] == "compare" {
		err = compare(args[1:], out)
	} else if len(args) > 0 && args[0] == "open" {
		err = open(args[1:], out)
	} else if len(args) > 0 && args[0] != "--help" {
		return fmt.Errorf("there is no command %q; use fit, compare, open or --help", args[0])
	}
	if errors.Is(err, flag.ErrHelp) {
		printHelp(out)
		return nil
	}
	return err
}

func printHelp(out io.Writer) {
	fmt.Fprintf(out, `Usage, from the project's root:
  tune fit [--games N] [--seed N]
      Play Expert games, and an eighth as many of each smaller kind, and write
      %s and %s.
  tune compare [--games N] [--seed N] [--kind KIND] [--plain] GUESSER GUESSER
      Measure the first one's gain over the second. --plain counts only wins.
  tune open [--games N] [--seed N] [--kind KIND]
      Play up to N games from each first reveal, and list the best first.

A KIND is one of: %s.
A GUESSER is one of: %s.
Changes may follow its name, as in standard,narrow=0,tosses=none:
`, weightsPath, judgePath, namesOf(kinds), namesOf(guessers))
	changesTo(new(guess.Strategy)).VisitAll(func(f *flag.Flag) {
		fmt.Fprintf(out, "  %-11s %s\n", f.Name, f.Usage)
	})
}

// A batch is a run of seeds.
type batch struct {
	games int
	seed  uint64
}

func (b *batch) flags() *flag.FlagSet {
	const fewestGames = 100
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("games", "", countInto(&b.games, fewestGames))
	flags.Uint64Var(&b.seed, "seed", b.seed, "")
	return flags
}

func kindFlag(flags *flag.FlagSet) *board.Kind {
	kind := new(kinds["expert"])
	flags.Func("kind", "", func(name string) error {
		var known bool
		*kind, known = kinds[name]
		if !known {
			return errors.New("use " + namesOf(kinds))
		}
		return nil
	})
	return kind
}

func countInto(count *int, least int) func(string) error {
	const most = 100_000_000
	return func(text string) (err error) {
		*count, err = strconv.Atoi(text)
		if err != nil || *count < least || *count > most {
			return fmt.Errorf("use a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func fit(args []string, out io.Writer) error {
	b := batch{games: 240_000, seed: 1}
	flags := b.flags()
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("fit takes only flags, not %q", flags.Arg(0))
	}
	if _, err := os.Stat(weightsPath); err != nil {
		return fmt.Errorf("run it from the project's root: %w", err)
	}
	// The linear guesser plays, so that the result does not depend on the weights that it replaces.
	play := func(t *table, seed uint64) record { return recordBoard(t, seed, guessers["linear"]) }
	var records []record
	for _, name := range []string{"expert", "beginner", "intermediate", "assignment"} {
		const smallerShare = 8
		games := b.games
		if name != "expert" {
			games /= smallerShare
		}
		fmt.Fprintf(out, "Playing %d %s boards\n", games, name)
		records = append(records, playAll(kinds[name], b.seed, games, play)...)
	}
	fmt.Fprintf(out, "Fitting %s and %s\n", judgePath, weightsPath)
	random := rand.New(rand.NewPCG(1, 1))
	judge := fitJudge(records, random)
	weights := fitWorth(records, random)
	weights.Command = fmt.Sprintf("go run ./scripts/tune fit --games %d --seed %d", b.games, b.seed)
	judge.Command = weights.Command
	return errors.Join(writeWeights(judgePath, judge), writeWeights(weightsPath, weights))
}

func compare(args []string, out io.Writer) (err error) {
	b := batch{games: 100_000, seed: 2_000_000}
	m := match{judge: builtIn(judgeFile)}
	flags := b.flags()
	kind := kindFlag(flags)
	flags.BoolVar(&m.plain, "plain", false, "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 2 {
		return errors.New("compare takes its flags and then two guessers, as in: compare standard linear")
	}
	if m.a, err = parseGuesser(flags.Arg(0)); err != nil {
		return err
	}
	if m.b, err = parseGuesser(flags.Arg(1)); err != nil {
		return err
	}
	g := gainOf(playAll(*kind, b.seed, b.games, m.play))
	_, err = fmt.Fprintf(out, "Gain: %+.3f points, standard error %.3f. %d of %d games differed.\n", g.mean, g.standardError, g.differing, b.games)
	return err
}

func open(args []string, out io.Writer) error {
	b := batch{games: 320_000, seed: 5_000_000}
	flags := b.flags()
	kind := kindFlag(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("open takes only flags, not %q", flags.Arg(0))
	}
	race(*kind, b, out)
	return nil
}
