package board

import "fmt"

// Rules names a set of rules.
type Rules string

// The sets of rules.
const (
	Classic Rules = "classic"
	Modern  Rules = "modern"
)

// AllRules lists the sets of rules.
var AllRules = []Rules{Classic, Modern}

// First is the promise made about the first reveal.
type First string

// The first reveal may be a bomb, is never a bomb, or is always a 0.
const (
	FirstAny  First = "any"
	FirstSafe First = "safe"
	FirstOpen First = "open"
)

// AllFirsts lists the promises.
var AllFirsts = []First{FirstAny, FirstSafe, FirstOpen}

// Clear lists, in reading order, the squares that the promise keeps free of bombs when the first
// reveal is s.
func (f First) Clear(z Size, s Square) []Square {
	var squares []Square
	for n := range z.Around(s).Squares() {
		if f == FirstOpen || f == FirstSafe && n == s {
			squares = append(squares, n)
		}
	}
	return squares
}

// A Kind is everything that is settled about a game before it is dealt. Scores are kept by kind.
type Kind struct {
	Rules   Rules
	Size    Size
	Bombs   int
	First   First
	NoGuess bool
}

// The usual levels. Each settles only a size and a bomb count.
var (
	Beginner     = Kind{Size: Size{Cols: 9, Rows: 9}, Bombs: 10}
	Intermediate = Kind{Size: Size{Cols: 16, Rows: 16}, Bombs: 40}
	Expert       = Kind{Size: Size{Cols: 30, Rows: 16}, Bombs: 99}
)

// A Level is the name of one of those.
type Level string

// AllLevels lists the levels, easiest first.
var AllLevels = []Level{"beginner", "intermediate", "expert"}

// Kind is the level's size and bomb count, or zero if there is no such level.
func (l Level) Kind() Kind {
	return map[Level]Kind{"beginner": Beginner, "intermediate": Intermediate, "expert": Expert}[l]
}

// Level is the level that has this size and bomb count, or "".
func (k Kind) Level() Level {
	for _, level := range AllLevels {
		if level.Kind().Size == k.Size && level.Kind().Bombs == k.Bombs {
			return level
		}
	}
	return ""
}

// MaxBombs is the most bombs that leave room for the promised first reveal, wherever it falls.
func (k Kind) MaxBombs() int {
	return k.Size.Squares() - len(k.First.Clear(k.Size, k.Size.Centre()))
}

func (k Kind) String() string {
	text := fmt.Sprintf("%s %s/%d first %s", k.Rules, k.Size, k.Bombs, k.First)
	if k.NoGuess {
		text += " no-guess"
	}
	return text
}
