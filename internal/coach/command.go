package coach

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/boardfile"
	"bombs/internal/cli"
	"bombs/internal/console"
	"bombs/internal/logic"
	"bombs/internal/screen"
	"bombs/internal/solve"
	"bombs/internal/textfile"
	"bombs/internal/words"
)

// SolveCommand is bombs solve.
var SolveCommand = cli.Command{
	Name:      "solve",
	Summary:   "Analyse a position, from a file or standard input.",
	TakesFile: true,
	Examples: []cli.Example{
		{Args: "screen.txt", Purpose: "a screen pasted from the game"},
		{Args: "rows.txt --bombs 3 --json", Purpose: "rows of digits, . and X"},
	},
	Bind: bindSolve,
}

func bindSolve(flags *pflag.FlagSet) cli.Job {
	bombs := boardfile.Unstated
	var colour console.ColourMode
	cli.Number(flags, &bombs, "bombs", 0, math.MaxInt32, "how many bombs the whole board has")
	asJSON := flags.Bool("json", false, "print the analysis as JSON")
	colour.Bind(flags)
	return func(name string, std cli.Streams) error {
		if name == "" && console.IsKeyboard(std.In) {
			std.Warn("Paste a position, then end the input with Ctrl-D (Ctrl-Z and Enter on Windows).")
		}
		name = cmp.Or(name, textfile.Stdin)
		file, err := readPosition(name, bombs, std.In)
		if err != nil {
			return err
		}
		a := analyse(file.Position, solve.Full)
		if !a.tally.Possible {
			return fmt.Errorf("%s: %w", textfile.Label(name), a.whyImpossible())
		}
		std.Warn(file.Warnings...)
		if *asJSON {
			return json.NewEncoder(std.Out).Encode(a.report())
		}
		return a.print(std.Out, colour.Palette(console.IsCapable(std.Out)))
	}
}

func readPosition(name string, bombs int, stdin io.Reader) (boardfile.PositionFile, error) {
	in, err := textfile.Open(name, stdin)
	if err != nil {
		return boardfile.PositionFile{}, err
	}
	defer in.Close()
	file, err := boardfile.ReadPosition(name, in)
	switch {
	case err != nil:
	case bombs == boardfile.Unstated && file.Bombs == boardfile.Unstated:
		err = cli.WrongCall("this position does not say how many bombs it has; add --bombs N")
	case file.Bombs == boardfile.Unstated || file.Assumed && bombs != boardfile.Unstated:
		file.Bombs = bombs
	case bombs != boardfile.Unstated && bombs != file.Bombs:
		err = fmt.Errorf("%s: the file's bomb count is %d, but --bombs is %d; leave --bombs out", textfile.Label(name), file.Bombs, bombs)
	}
	return file, err
}

// whyImpossible names numbers that clash, or else the bomb counts that would fit.
func (a *analysis) whyImpossible() error {
	const impossible = "the position is impossible: "
	if a.tally.Clash == nil {
		found := a.Bombs - a.solver.BombsLeft
		fewest, most := found+a.tally.Fewest, found+a.tally.Most
		bounds := fmt.Sprintf("the numbers need at least %d and leave room for at most %d", fewest, most)
		if fewest <= a.Bombs && a.Bombs <= most {
			bounds = "no way of fitting the numbers uses exactly that many"
		}
		return fmt.Errorf("%sthe bomb count is %d, but %s", impossible, a.Bombs, bounds)
	}
	// Deductions have hidden some of the numbers to blame, so the search starts from the bare position.
	bare := &proof{Map: logic.New(a.Size, a.Bombs)}
	bare.Load(a.Position)
	t, suspects := newTrial(bare.Map), slices.Clone(a.tally.Clash)
	for s := range bare.In(suspects[0], bare.Cells[suspects[0]].Open) {
		suspects = append(suspects, t.nearby(s)...)
	}
	numbers := bare.squares(t.core(suspects))
	switch len(numbers) {
	case 0:
		return errors.New(impossible + "look for a wrong number near " + listNumbers(a.Position, bare.squares(a.tally.Clash)))
	case 1:
		return errors.New(impossible + listNumbers(a.Position, numbers) + " has too few hidden neighbours")
	}
	return errors.New(impossible + listNumbers(a.Position, numbers) + " cannot all be right")
}

// A report is the result of solve. Its JSON keys are released.
type report struct {
	Exact bool           `json:"exact"`
	Safe  []board.Square `json:"safe"`
	Bombs []board.Square `json:"bombs"`
	Best  *board.Square  `json:"best"`
	Odds  board.Odds     `json:"odds"`

	advice string
}

func (a *analysis) report() report {
	r := report{Exact: a.tally.Exact, Safe: a.where(0), Bombs: a.where(1), Odds: a.odds, advice: "none is left."}
	if len(r.Safe) > 0 {
		r.Best, r.advice = &r.Safe[0], fmt.Sprintf("reveal %s, which is safe.", r.Safe[0])
	} else if hint, ok := a.bestGuess(); ok {
		r.Best, r.advice = &hint.Square, fmt.Sprintf("reveal %s. %s", hint.Square, hint.Reason)
	}
	return r
}

func (a *analysis) print(w io.Writer, palette screen.Palette) error {
	reasons := a.reasons()
	r := a.report()
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "Safe: %s\nBombs: %s\n", names(r.Safe), names(r.Bombs))
	if len(reasons) > 0 {
		fmt.Fprintf(out, "\nReasons:\n  %s\n", strings.Join(reasons, "\n  "))
	}
	fmt.Fprintf(out, "\n%s%s\n\nBest move: %s\n", palette.HeatMap(a.Position, a.odds, a.Size.Whole()),
		words.Lines(OddsLegend, Caveat(a.Position, r.Exact)), r.advice)
	return out.Flush()
}

func names(squares []board.Square) string {
	var names []string
	for _, s := range squares {
		names = append(names, s.String())
	}
	return cmp.Or(strings.Join(names, " "), "none")
}

// reasons explains the certain squares, in an order in which each rests only on those before it.
func (a *analysis) reasons() (reasons []string) {
	const mostReasons = 1000
	p := newProof(a.Position)
	for p.advance() {
		if len(reasons) == mostReasons {
			return append(reasons, "Only the first "+words.Count(mostReasons, "reason")+" are given.")
		}
		reasons = append(reasons, p.sentence(len(p.steps)-1))
	}
	t := newTrial(p.Map)
	for _, bomb := range []bool{false, true} {
		var rest [2][]board.Square // those that touch a number, and those that do not
		for s := range p.Where(logic.Unknown) {
			square := p.Square(s)
			if risk := a.odds.At(square); risk != 0 && !bomb || risk != 1 && bomb {
				continue
			}
			if p.Cells[s].Numbers == 0 {
				rest[1] = append(rest[1], square)
			} else if numbers := t.forcing(s, bomb); numbers != nil {
				reasons = append(reasons, p.explainCases(numbers, square, bomb))
			} else {
				rest[0] = append(rest[0], square)
			}
		}
		for _, squares := range rest {
			if squares != nil {
				reasons = append(reasons, a.explainRest(p, t, squares, bomb))
			}
		}
	}
	return reasons
}
