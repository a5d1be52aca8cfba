package app

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/boardfile"
	"bombs/internal/files/textfile"
	"bombs/internal/screen"
	"bombs/internal/solver/coach"
	"bombs/internal/words"
)

func (p program) solve() Command {
	return Command{
		Name:      "solve",
		Summary:   "Analyse a position, from a file or standard input.",
		TakesFile: true,
		Examples: []Example{
			{Args: "screen.txt", Purpose: "a screen pasted from the game"},
			{Args: "rows.txt --bombs 3 --json", Purpose: "rows of digits, . and X"},
		},
		Bind: p.bindSolve,
	}
}

func (p program) bindSolve(flags *pflag.FlagSet) Job {
	bombs := boardfile.Unstated
	var colour console.ColourMode
	numberFlag(flags, &bombs, "bombs", 0, math.MaxInt32, "how many bombs the whole board has")
	asJSON := flags.Bool("json", false, "print the analysis as JSON")
	colourFlag(flags, &colour)
	return func(name string, std console.Streams) error {
		if name == "" && console.IsKeyboard(std.In) {
			std.Warn("Paste a position, then end the input with Ctrl-D (Ctrl-Z and Enter on Windows).")
		}
		name = cmp.Or(name, textfile.Stdin)
		file, err := p.readPosition(name, bombs, std.In)
		if err != nil {
			return err
		}
		report, err := coach.Solve(file.Position)
		if err != nil {
			return fmt.Errorf("%s: %w", textfile.Label(name), err)
		}
		std.Warn(file.Warnings...)
		if *asJSON {
			return json.NewEncoder(std.Out).Encode(report)
		}
		return p.printReport(std.Out, file.Position, report, colour.Palette(console.IsCapable(std.Out)))
	}
}

func (p program) readPosition(name string, bombs int, stdin io.Reader) (boardfile.PositionFile, error) {
	in, err := textfile.Open(name, stdin)
	if err != nil {
		return boardfile.PositionFile{}, err
	}
	defer in.Close()
	file, err := boardfile.ReadPosition(name, in)
	if bombs == boardfile.Unstated && file.Screen && file.Size == p.lent.Size {
		bombs = p.lent.Bombs
	}
	switch {
	case err != nil:
	case bombs == boardfile.Unstated && file.Bombs == boardfile.Unstated:
		err = wrongCall("this position does not say how many bombs it has; add --bombs N")
	case file.Bombs == boardfile.Unstated:
		file.Bombs = bombs
	case bombs != boardfile.Unstated && bombs != file.Bombs:
		err = fmt.Errorf("%s: the file's bomb count is %d, but --bombs is %d; leave --bombs out", textfile.Label(name), file.Bombs, bombs)
	}
	return file, err
}

func (p program) printReport(w io.Writer, position board.Position, r *coach.Report, palette screen.Palette) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "Safe: %s\nBombs: %s\n\n", names(r.Safe), names(r.Bombs))
	if reasons := r.Reasons(); len(reasons) > 0 {
		fmt.Fprintf(out, "Reasons:\n  %s\n\n", strings.Join(reasons, "\n  "))
	}
	view := screen.NewView(position)
	view.Odds = r.Odds
	view.Palette = palette
	p.lent.DrawGrid(out, view)
	fmt.Fprintf(out, "%s\n\nBest move: %s\n", words.Lines(coach.OddsLegend, coach.Caveat(position, r.Exact)), r.Advice)
	return out.Flush()
}

func names(squares []board.Square) string {
	var names []string
	for _, s := range squares {
		names = append(names, s.String())
	}
	return cmp.Or(strings.Join(names, " "), "none")
}
