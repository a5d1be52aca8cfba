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
	textFlag(flags, &o.output, "output", FileValue, "write them to this file (default: standard output)")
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

func (o order) print(std console.Streams) error {
	if o.output == standardOutput {
		return o.write(std.Out, std)
	}
	file := &lateFile{name: o.output}
	return cmp.Or(o.write(file, std), file.Close())
}

// A lateFile is created by the first write, so that a deal that fails leaves an old file as it was.
type lateFile struct {
	name string
	file *os.File
}

func (l *lateFile) Write(p []byte) (n int, err error) {
	if l.file == nil {
		l.file, err = os.Create(l.name)
	}
	if err == nil {
		n, err = l.file.Write(p)
	}
	return n, l.explain(err)
}

func (l *lateFile) Close() error {
	if l.file == nil {
		return nil
	}
	return l.explain(l.file.Close())
}

func (l *lateFile) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", l.name, textfile.Cause(err))
}

func (o order) write(w io.Writer, std console.Streams) error {
	out := bufio.NewWriter(w)
	for k := range o.count {
		bar := console.NewProgress(std.Err)
		dealer := deal.Dealer{PlaceBombs: o.place, Progress: bar.Show}
		layout, err := dealer.Deal(o.kind, o.seed+uint64(k), o.start)
		bar.End()
		if err != nil {
			out.Flush()
			return err
		}
		if o.kind.First != board.FirstAny {
			layout.Start = &o.start
		}
		if k > 0 && o.format == textFormat {
			out.WriteByte('\n')
		}
		if _, err := out.Write(encoders[o.format](layout)); err != nil {
			return err
		}
	}
	return out.Flush()
}
