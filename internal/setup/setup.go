// Package setup holds the flags that say what kind of board to deal. The game, deal and autoplay
// all share them.
package setup

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/cli"
)

// A Level names a size and a bomb count.
type Level string

var levelNames = []Level{"beginner", "intermediate", "expert"}

var levels = map[Level]board.Kind{
	"beginner":     {Size: board.Size{Cols: 9, Rows: 9}, Bombs: 10},
	"intermediate": {Size: board.Size{Cols: 16, Rows: 16}, Bombs: 40},
	"expert":       {Size: board.Size{Cols: 30, Rows: 16}, Bombs: 99},
}

// LevelOf is the level that has the size and bombs of kind, or "".
func LevelOf(kind board.Kind) Level {
	for name, level := range levels {
		if level.Size == kind.Size && level.Bombs == kind.Bombs {
			return name
		}
	}
	return ""
}

// DealingFlags names the flags that have no meaning for a board that is not dealt.
var DealingFlags = []string{"level", "size", "bombs", "first", "no-guess", "seed"}

// Flags holds the values of the board flags.
type Flags struct {
	set   *pflag.FlagSet
	asked board.Kind // zero where no flag was given
	level Level
	seed  uint64
}

// Bind declares the board flags.
func Bind(set *pflag.FlagSet) *Flags {
	f := &Flags{set: set}
	cli.Choice(set, &f.level, "level", levelNames, "9x9 with 10 bombs, 16x16 with 40, or 30x16 with 99")
	cli.Size(set, &f.asked.Size, board.MaxSide, "up to 1000x1000 (default 10x10)")
	cli.Number(set, &f.asked.Bombs, "bombs", 0, math.MaxInt32, "how many bombs (default: a tenth of the squares)")
	cli.Choice(set, &f.asked.Rules, "rules", board.AllRules, "default classic; modern with --level or --no-guess")
	cli.Choice(set, &f.asked.First, "first", board.AllFirsts, "the first reveal may be a bomb, is not, or is a 0")
	set.BoolVar(&f.asked.NoGuess, "no-guess", false, "deal a board that logic alone can finish")
	cli.Number(set, &f.seed, "seed", 0, math.MaxUint64, "deal the same board again")
	return f
}

// Kind is the kind of game that the flags ask for, with the defaults filled in.
func (f *Flags) Kind() (board.Kind, error) {
	kind := f.asked
	if err := cli.Exclude(f.set, "level", "size"); err != nil {
		return kind, err
	}
	if f.level != "" || kind.NoGuess {
		kind.Rules = cmp.Or(kind.Rules, board.Modern)
	}
	kind.Rules = cmp.Or(kind.Rules, board.Assignment.Rules)
	if kind.Rules == board.Modern || kind.NoGuess {
		kind.First = cmp.Or(kind.First, board.FirstOpen)
	}
	kind.First = cmp.Or(kind.First, board.Assignment.First)
	kind.Size = cmp.Or(kind.Size, levels[f.level].Size, board.Assignment.Size)
	if !f.set.Changed("bombs") {
		const squaresPerBomb = 10
		kind.Bombs = cmp.Or(levels[f.level].Bombs, max(kind.Size.Squares()/squaresPerBomb, 1))
	}
	return kind, check(kind)
}

func check(kind board.Kind) error {
	switch most := kind.MaxBombs(); {
	case kind.NoGuess && kind.First != board.FirstOpen:
		return cli.WrongCall(fmt.Sprintf("--no-guess and --first %s contradict each other; leave one out", kind.First))
	case most < 1:
		return cli.WrongCall(fmt.Sprintf("a %s board has no room for a bomb with --first %s; use a larger --size or another --first",
			kind.Size, kind.First))
	case kind.Bombs < 1 || kind.Bombs > most:
		return cli.WrongCall(fmt.Sprintf("--bombs must be from 1 to %d on a %s board with --first %s", most, kind.Size, kind.First))
	}
	return nil
}

// Seed is the seed that was asked for, or else a random one.
func (f *Flags) Seed() (seed uint64, asked bool) {
	if f.set.Changed("seed") {
		return f.seed, true
	}
	return RandomSeed(), false
}

// RandomSeed picks a seed that is short enough to retype, and to survive a JSON reader's floats.
func RandomSeed() uint64 { return rand.Uint64N(1e12) }

// SeedLine is the line that tells a random seed, so that its boards can be dealt again.
func SeedLine(seed uint64) string { return fmt.Sprintf("Seed: %d", seed) }
