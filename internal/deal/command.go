package deal

import (
	"bufio"
	"fmt"
	"math"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/boardfile"
	"bombs/internal/cli"
	"bombs/internal/console"
	"bombs/internal/setup"
)

// Command is bombs deal.
var Command = cli.Command{
	Name:    "deal",
	Summary: "Print boards, for --board or for other programs.",
	Examples: []cli.Example{
		{Args: "--seed 1", Purpose: "the assignment's kind of board"},
		{Args: "--level expert --no-guess", Purpose: "one that needs no luck"},
		{Args: "--count 5 --format tatham", Purpose: "game IDs for Tatham's Mines"},
	},
	Bind: bind,
}

type format string

const (
	text   format = "text"
	tatham format = "tatham"
	mbf    format = "mbf"
)

var encoders = map[format]func(*board.Layout) []byte{text: boardfile.Text, tatham: boardfile.Tatham, mbf: boardfile.MBF}

// An order says which boards to print, and how.
type order struct {
	kind   board.Kind
	seed   uint64
	start  board.Square
	count  int
	format format
}

func bind(flags *pflag.FlagSet) cli.Job {
	o, start := order{count: 1, format: text}, ""
	boardFlags := setup.Bind(flags)
	cli.Number(flags, &o.count, "count", 1, math.MaxInt32, "how many boards; board k has the seed plus k")
	cli.Text(flags, &start, "start", "SQUARE", "the first reveal (default: the centre)")
	cli.Choice(flags, &o.format, "format", []format{text, tatham, mbf}, "how to write them (default text)")
	return func(_ string, std cli.Streams) (err error) {
		if o.kind, err = boardFlags.Kind(); err != nil {
			return err
		}
		if o.start = o.kind.Size.Centre(); start != "" {
			if o.start, err = o.kind.Size.ParseSquare(start); err != nil {
				return cli.WrongCall("--start: " + err.Error())
			}
		}
		if o.format == mbf {
			if err := checkMBF(o.kind, flags.Changed("count"), console.IsCapable(std.Out)); err != nil {
				return err
			}
		}
		var asked bool
		o.seed, asked = boardFlags.Seed()
		if err = o.print(std); err == nil && !asked {
			std.Warn(setup.SeedLine(o.seed))
		}
		return err
	}
}

func checkMBF(kind board.Kind, counted, toTerminal bool) error {
	switch {
	case kind.NoGuess || counted:
		return cli.WrongCall("mbf holds one board and no start square, so it cannot take --no-guess or --count")
	case max(kind.Size.Cols, kind.Size.Rows) > boardfile.MaxMBFSide:
		return cli.WrongCall(fmt.Sprintf("mbf holds at most %dx%d; use another --format", boardfile.MaxMBFSide, boardfile.MaxMBFSide))
	case toTerminal:
		return cli.WrongCall("mbf is binary; send it to a file with > board.mbf")
	}
	return nil
}

func (o order) print(std cli.Streams) error {
	out := bufio.NewWriter(std.Out)
	for k := range o.count {
		layout, err := WithBar(o.kind, o.seed+uint64(k), o.start, std)
		if err != nil {
			out.Flush()
			return err
		}
		if o.kind.First != board.FirstAny {
			layout.Start = &o.start
		}
		if k > 0 && o.format == text {
			out.WriteByte('\n')
		}
		if _, err := out.Write(encoders[o.format](layout)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WithBar is Board, with a progress bar at a terminal if the dealing is slow.
func WithBar(kind board.Kind, seed uint64, first board.Square, std cli.Streams) (*board.Layout, error) {
	var bar *console.Progress
	defer func() {
		if bar != nil {
			bar.End()
		}
	}()
	return Board(kind, seed, first, func(spent float64) {
		if bar == nil {
			bar = console.NewProgress(std.Err)
		}
		bar.Show(spent, "Looking for a no-guess board")
	})
}
