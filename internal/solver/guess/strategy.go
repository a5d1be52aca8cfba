package guess

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// A Strategy says which ideas a guesser uses, and how hard it tries. The program has only one.
// scripts/tune makes others, to measure them against it.
type Strategy struct {
	ExactLayouts  int // the most layouts for the exact search
	NarrowLayouts int // and for the narrow one
	Tosses        Tosses
	Candidates    int     // the most squares that the look-ahead tries
	LeastPromise  float64 // it tries a square whose promise is at least this share of the best
	Hope          float64 // it expects no outcome to be worth more than this many times the mean of the best square's
	Weights       *Weights
}

//go:embed weights.json
var fitted []byte

// Standard is the program's strategy.
var Standard = sync.OnceValue(func() Strategy {
	weights := new(Weights)
	if err := json.Unmarshal(fitted, weights); err != nil {
		panic(err) // the file is built in, and every test of a guess reads it
	}
	return Strategy{
		ExactLayouts:  2000,
		NarrowLayouts: 10_000,
		Tosses:        FreeTosses,
		Candidates:    24,
		LeastPromise:  0.8,
		Hope:          1.35,
		Weights:       weights,
	}
})
