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
		Name:     "solve",
		Summary:  "Analyse a position, from a file or standard input.",
		Operands: oneFile,
		Examples: []Example{
			{Args: "screen.txt", Purpose: "a screen pasted from the game"},
			{Args: "rows.txt --bombs 3 --json", Purpose: "rows of digits and symbols"},
			{Args: "4x2:0,0,u10", Purpose: "does this board need a guess?"},
		},
		Bind: p.bindSolve,
	}
}

// A solution is what solve prints. Its JSON keys are released.
type solution struct {
	*coach.Report
	Cols    int   `json:"cols"`
	Rows    int   `json:"rows"`
	Total   *int  `json:"total"`
	NoGuess *bool `json:"no_guess,omitempty"`
}

func (p program) bindSolve(flags *pflag.FlagSet) Job {
	bombs := board.UnknownTotal
	var legend boardfile.Legend
	var colour console.ColourMode
	numberFlag(flags, &bombs, "bombs", 0, math.MaxInt32, "how many bombs the whole board has")
	legendFlag(flags, &legend, boardfile.PositionRoles, "what the symbols mean, as 'hidden=x mark=! zero=.'")
	asJSON := flags.Bool("json", false, "print the analysis as JSON")
	colourFlag(flags, &colour)
	return func(name string, std console.Streams) error {
		if name == "" && console.IsKeyboard(std.In) {
			std.Warn("Paste a position, then end the input with Ctrl-D (Ctrl-Z and Enter on Windows).")
		}
		q, err := p.readQuestion(cmp.Or(name, textfile.Stdin), legend, std)
		if err != nil {
			return err
		}
		if err := p.settleTotal(q, bombs); err != nil {
			return err
		}
		std.Warn(append(q.Warnings, q.summary())...)
		busy := console.NewBusy(std.Err)
		busy.Start()
		report, err := coach.Solve(q.Position)
		var reasons []string
		if err == nil && !*asJSON && q.start == nil {
			reasons = report.Reasons()
		}
		busy.Stop()
		if err != nil {
			return fmt.Errorf("%s: %w", q.name, err)
		}
		if *asJSON {
			return json.NewEncoder(std.Out).Encode(q.solution(report))
		}
		return printReport(std.Out, q, report, reasons, colour.Palette(console.IsCapable(std.Out)))
	}
}

// settleTotal weighs the total that was asked for against the file's own.
func (p program) settleTotal(q *question, asked int) error {
	// Anyone may have added marks to a pasted screen, so its word is not the last.
	overruled := q.Bombs == board.UnknownTotal || q.shape == boardfile.Screen
	switch {
	case asked != board.UnknownTotal && overruled:
		q.Bombs = asked
		q.TotalFrom = "--bombs"
	case asked != board.UnknownTotal && asked != q.Bombs:
		return fmt.Errorf("%s: the file's bomb count is %d, but --bombs is %d; leave --bombs out", q.name, q.Bombs, asked)
	case q.Bombs == board.UnknownTotal && q.shape == boardfile.Screen && q.Size == p.Size:
		q.Bombs = p.Bombs
	}
	return nil
}

// summary says what was read, so that a misreading cannot pass unseen.
func (q *question) summary() string {
	revealed := q.Size.Squares() - q.Count(board.Hidden) - q.Count(board.Marked)
	total := fmt.Sprintf("%s, from %s", words.Count(q.Bombs, "bomb"), q.TotalFrom)
	if q.Bombs == board.UnknownTotal {
		total = "no total of bombs"
	} else if q.TotalFrom == "" {
		total = words.Count(q.Bombs, "bomb") + " assumed, as in the assignment; if that is wrong, add --bombs N"
	}
	return fmt.Sprintf("Read %s: %d revealed, %d hidden, %s.", q.Size, revealed, q.Size.Squares()-revealed, total)
}

func (q *question) solution(report *coach.Report) solution {
	s := solution{Report: report, Cols: q.Size.Cols, Rows: q.Size.Rows}
	if q.Bombs != board.UnknownTotal {
		s.Total = &q.Bombs
	}
	if q.start != nil {
		s.NoGuess = &q.finished
	}
	return s
}

func printReport(w io.Writer, q *question, r *coach.Report, reasons []string, palette screen.Palette) error {
	out := bufio.NewWriter(w)
	view := screen.NewView(q.Size)
	view.Palette = palette
	view.Dotted = true
	if q.finished {
		fmt.Fprintf(out, "This board can be finished from %s without a guess.\n", q.start)
		return out.Flush()
	}
	if q.start != nil {
		verb := "cannot"
		if !r.Exact { // the caveat below says that it was too tangled
			verb = "could not"
		}
		fmt.Fprintf(out, "This board %s be finished from %s without a guess. Logic stops here:\n\n", verb, q.start)
		out.WriteString(view.DrawGrid(q.Cells))
		out.WriteByte('\n')
	}
	fmt.Fprintf(out, "Safe: %s\nBombs: %s\n\n", names(r.Safe), names(r.Bombs))
	if len(reasons) > 0 {
		fmt.Fprintf(out, "Reasons:\n  %s\n\n", strings.Join(reasons, "\n  "))
	}
	if r.Odds == nil {
		out.WriteString("That is what the numbers alone prove. Odds need the total of bombs: add --bombs N.\n")
	} else {
		view.Odds = r.Odds
		out.WriteString(view.DrawGrid(q.Cells))
		fmt.Fprintln(out, words.Lines(coach.OddsLegend, coach.Caveat(q.Position, r.Exact)))
	}
	fmt.Fprintf(out, "\nBest move: %s\n", r.Advice)
	return out.Flush()
}

func names(squares []board.Square) string {
	var names []string
	for _, s := range squares {
		names = append(names, s.String())
	}
	return cmp.Or(strings.Join(names, " "), "none")
}
