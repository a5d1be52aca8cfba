package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"bombs/internal/solver/guess"
	"bombs/internal/words"
)

//go:embed linear.json
var linearFile []byte

//go:embed judge.json
var judgeFile []byte

// guessers are the strategies that have names. The linear one is the guesser of the first release.
var guessers = map[string]guess.Strategy{
	"standard":    guess.Standard(),
	"lowest-risk": {Tosses: guess.NoTosses, Weights: guess.Standard().Weights},
	"linear": {
		ExactLayouts: 2000,
		Tosses:       guess.AllTosses,
		Candidates:   24,
		LeastPromise: 0.88,
		Hope:         1.2,
		Weights:      builtIn(linearFile),
	},
}

// parseGuesser reads a name, and any changes to it, as in standard,narrow=0.
func parseGuesser(text string) (guess.Strategy, error) {
	parts := strings.Split(text, ",")
	s, ok := guessers[parts[0]]
	if !ok {
		return s, fmt.Errorf("no guesser is called %q; use %s", parts[0], namesOf(guessers))
	}
	changes := changesTo(&s)
	for _, change := range parts[1:] {
		key, value, _ := strings.Cut(change, "=")
		if err := changes.Set(key, value); err != nil {
			return s, fmt.Errorf("%s: %w; tune --help lists the changes", change, err)
		}
	}
	return s, nil
}

func changesTo(s *guess.Strategy) *flag.FlagSet {
	changes := flag.NewFlagSet("", flag.ContinueOnError)
	changes.Func("exact", "the most layouts for the exact search", countInto(&s.ExactLayouts, 0))
	changes.Func("narrow", "the most layouts for the narrow search", countInto(&s.NarrowLayouts, 0))
	changes.Func("candidates", "the most squares that the look-ahead tries", countInto(&s.Candidates, 0))
	changes.Float64Var(&s.LeastPromise, "promise", s.LeastPromise, "the share of the best promise that such a square needs")
	changes.Float64Var(&s.Hope, "hope", s.Hope, "how good an untried outcome is hoped to be")
	changes.Func("tosses", "the coin tosses that are taken at once: none, free or all", func(text string) error {
		s.Tosses = guess.Tosses(text)
		if !slices.Contains([]guess.Tosses{guess.NoTosses, guess.FreeTosses, guess.AllTosses}, s.Tosses) {
			return fmt.Errorf("use none, free or all")
		}
		return nil
	})
	changes.Func("weights", "a file of weights", func(path string) error {
		text, err := os.ReadFile(path)
		if err == nil {
			s.Weights, err = parseWeights(text)
		}
		return err
	})
	return changes
}

// A weight is a number that may not be null.
type weight float64

func (w *weight) UnmarshalJSON(text []byte) error {
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return fmt.Errorf("%s is not a number", words.Clip(string(text)))
	}
	*w = weight(number)
	return nil
}

// parseWeights refuses a null, or a list of the wrong length, which JSON would mend in silence.
func parseWeights(text []byte) (*guess.Weights, error) {
	var lists struct {
		Bias   weight
		Direct []weight
		Units  []struct {
			Bias, Out weight
			In        []weight
		}
	}
	if err := json.Unmarshal(text, &lists); err != nil {
		return nil, fmt.Errorf("not a file of weights: %w", err)
	}
	lengths := []int{len(lists.Direct)}
	for _, unit := range lists.Units {
		lengths = append(lengths, len(unit.In))
	}
	for _, length := range lengths {
		if length != len(guess.Features{}) {
			return nil, fmt.Errorf("it has a list of %d weights, but there are %d features", length, len(guess.Features{}))
		}
	}
	w := new(guess.Weights)
	return w, json.Unmarshal(text, w)
}

// builtIn reads one of the tool's own files. A feature that is newer than the file gets no weight, so
// that the tool still starts, and can fit it.
func builtIn(text []byte) *guess.Weights {
	w := new(guess.Weights)
	if err := json.Unmarshal(text, w); err != nil {
		panic(err)
	}
	return w
}

// writeWeights puts each list on a line of its own.
func writeWeights(path string, w *guess.Weights) error {
	text, err := json.Marshal(w)
	if err != nil {
		return err
	}
	text = bytes.ReplaceAll(text, []byte(`{"bias"`), []byte("\n"+`{"bias"`))
	text = bytes.Replace(text, []byte(`,"bias"`), []byte(",\n"+`"bias"`), 1)
	return os.WriteFile(path, append(text, '\n'), 0o644)
}

func namesOf[T any](table map[string]T) string {
	return strings.Join(slices.Sorted(maps.Keys(table)), ", ")
}
