package app

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/deal"
	"bombs/internal/files/boardfile"
	"bombs/internal/files/textfile"
)

func (p program) deal() Command {
	return Command{
		Name:    "deal",
		Summary: "Print boards, for --board or for other programs.",
		Examples: []Example{
			{Args: "--seed 1", Purpose: "the assignment's kind of board"},
			{Args: "--level expert --no-guess", Purpose: "one that needs no luck"},
			{Args: "--count 5 --format tatham", Purpose: "game IDs for Tatham's Mines"},
		},
		Bind: p.bindDeal,
	}
}

type format string

const (
	textFormat   format = "text"
	tathamFormat format = "tatham"
	mbfFormat    format = "mbf"
)

var encoders = map[format]func(*board.Layout) []byte{
	textFormat:   boardfile.Text,
	tathamFormat: boardfile.Tatham,
	mbfFormat:    boardfile.MBF,
}

const standardOutput = "-"

// An order says which boards to print, and how.
type order struct {
	place  board.Placer
	kind   board.Kind
	seed   uint64
	start  board.Square
	count  int
	format format
	output string
}

func (p program) bindDeal(flags *pflag.FlagSet) Job {
	o := order{place: p.PlaceBombs, count: 1, format: textFormat, output: standardOutput}
	start := ""
	boards := bindBoard(flags, p.Kind())
	numberFlag(flags, &o.count, "count", 1, math.MaxInt32, "how many boards; board k has the seed plus k")
	textFlag(flags, &start, "start", "SQUARE", "the first reveal (default: the centre)")
	choiceFlag(flags, &o.format, "format", []format{textFormat, tathamFormat, mbfFormat}, "how to write them (default text)")
	textFlag(flags, &o.output, "output", fileValue, "write them to this file (default: standard output)")
	return func(_ string, std console.Streams) (err error) {
		if o.kind, err = boards.kind(); err != nil {
			return err
		}
		o.start = o.kind.Size.Centre()
		if start != "" {
			if o.start, err = p.ReadSquare.One(start, o.kind.Size); err != nil {
				return wrongCall("--start: " + err.Error())
			}
		}
		if o.format == mbfFormat {
			if err := checkMBF(o.kind, flags.Changed("count"), o.output == standardOutput && console.IsCapable(std.Out)); err != nil {
				return err
			}
		}
		var asked bool
		o.seed, asked = boards.chooseSeed()
		if err = o.print(std); err == nil && !asked {
			std.Warn(deal.SeedLine(o.seed))
		}
		return err
	}
}

func checkMBF(kind board.Kind, counted, toTerminal bool) error {
	switch {
	case kind.NoGuess || counted:
		return wrongCall("mbf holds one board and no start square, so it cannot take --no-guess or --count")
	case max(kind.Size.Cols, kind.Size.Rows) > boardfile.MaxMBFSide:
		return wrongCall(fmt.Sprintf("mbf holds at most %dx%d; use another --format", boardfile.MaxMBFSide, boardfile.MaxMBFSide))
	case toTerminal:
		return wrongCall("mbf is binary; send it to a file with --output board.mbf")
	}
	return nil
}

// print makes the output file only once it has a board, so that a deal that fails leaves an old file as it was.
func (o order) print(std console.Streams) error {
	first, err := o.board(0, std)
	if err != nil {
		return err
	}
	if o.output == standardOutput {
		return o.write(std.Out, first, std)
	}
	file, err := os.Create(o.output)
	if err == nil {
		writeErr := o.write(file, first, std)
		closeErr := file.Close()
		err = cmp.Or(writeErr, closeErr)
	}
	if cause := textfile.Cause(err); cause != err {
		return fmt.Errorf("cannot write %s: %w", o.output, cause)
	}
	return err
}

// write writes the first board, and deals and writes the others.
func (o order) write(w io.Writer, first []byte, std console.Streams) error {
	out := bufio.NewWriter(w)
	_, err := out.Write(first)
	for k := 1; k < o.count && err == nil; k++ {
		var text []byte
		if text, err = o.board(k, std); err == nil {
			_, err = out.Write(text)
		}
	}
	flushErr := out.Flush()
	return cmp.Or(err, flushErr)
}

// board deals the board that has the given place in the order, and gives its text.
func (o order) board(k int, std console.Streams) ([]byte, error) {
	bar := console.NewProgress(std.Err)
	defer bar.End()
	layout, err := deal.Dealer{PlaceBombs: o.place, Progress: bar.Show}.Deal(o.kind, o.seed+uint64(k), o.start)
	if err != nil {
		return nil, err
	}
	if o.kind.First != board.FirstAny {
		layout.Start = &o.start
	}
	if k > 0 && o.format == textFormat {
		return append([]byte("\n"), boardfile.Text(layout)...), nil
	}
	return encoders[o.format](layout), nil
}
