package app

// This file is the flags that say what kind of board to deal, which several commands share.

import (
	"cmp"
	"fmt"
	"math"

	"github.com/spf13/pflag"

	"bombs/internal/board"
	"bombs/internal/deal"
)

// dealingFlags names the flags that have no meaning for a board that is not dealt.
var dealingFlags = []string{"level", "size", "bombs", "first", "no-guess", "seed"}

// boardFlags holds the values of the board flags.
type boardFlags struct {
	set   *pflag.FlagSet
	usual board.Kind // the assignment's
	asked board.Kind // zero where no flag was given
	level board.Level
	seed  uint64
}

// bindBoard declares the board flags.
func bindBoard(set *pflag.FlagSet, usual board.Kind) *boardFlags {
	f := &boardFlags{set: set, usual: usual}
	choiceFlag(set, &f.level, "level", board.AllLevels, "9x9 with 10 bombs, 16x16 with 40, or 30x16 with 99")
	sizeFlag(set, &f.asked.Size, board.MaxSide, fmt.Sprintf("up to 1000x1000 (default %s)", usual.Size))
	numberFlag(set, &f.asked.Bombs, "bombs", 0, math.MaxInt32, "how many bombs (default: a tenth of the squares)")
	choiceFlag(set, &f.asked.Rules, "rules", board.AllRules, "default classic; modern with --level or --no-guess")
	choiceFlag(set, &f.asked.First, "first", board.AllFirsts, "the first reveal may be a bomb, is not, or is a 0")
	set.BoolVar(&f.asked.NoGuess, "no-guess", false, "deal a board that logic alone can finish")
	numberFlag(set, &f.seed, "seed", 0, math.MaxUint64, "deal the same board again")
	return f
}

// kind is the kind of game that the flags ask for, with the defaults filled in.
func (f *boardFlags) kind() (board.Kind, error) {
	kind := f.asked
	if err := exclude(f.set, "level", "size"); err != nil {
		return kind, err
	}
	if f.level != "" || kind.NoGuess {
		kind.Rules = cmp.Or(kind.Rules, board.Modern)
	}
	kind.Rules = cmp.Or(kind.Rules, f.usual.Rules)
	if kind.Rules == board.Modern || kind.NoGuess {
		kind.First = cmp.Or(kind.First, board.FirstOpen)
	}
	kind.First = cmp.Or(kind.First, f.usual.First)
	kind.Size = cmp.Or(kind.Size, f.level.Kind().Size, f.usual.Size)
	if !f.set.Changed("bombs") {
		kind.Bombs = f.usualBombs(kind.Size)
	}
	return kind, checkKind(kind)
}

func (f *boardFlags) usualBombs(size board.Size) int {
	const squaresPerBomb = 10
	switch {
	case f.level != "":
		return f.level.Kind().Bombs
	case f.set.Changed("size"):
		return max(size.Squares()/squaresPerBomb, 1)
	}
	return f.usual.Bombs
}

func checkKind(kind board.Kind) error {
	most := kind.MaxBombs()
	switch {
	case kind.NoGuess && kind.First != board.FirstOpen:
		return wrongCall(fmt.Sprintf("--no-guess and --first %s contradict each other; leave one out", kind.First))
	case most < 1:
		return wrongCall(fmt.Sprintf("a %s board has no room for a bomb with --first %s; use a larger --size or another --first",
			kind.Size, kind.First))
	case kind.Bombs < 1 || kind.Bombs > most:
		return wrongCall(fmt.Sprintf("--bombs must be from 1 to %d on a %s board with --first %s", most, kind.Size, kind.First))
	}
	return nil
}

// chooseSeed gives the seed that was asked for, or else a random one.
func (f *boardFlags) chooseSeed() (seed uint64, asked bool) {
	if f.set.Changed("seed") {
		return f.seed, true
	}
	return deal.RandomSeed(), false
}
