package main

import (
	"math"
	"math/rand/v2"

	"bombs/internal/solver/guess"
)

// trust is how far a step's value follows what happened next, rather than the judge. Less is less
// noisy, but passes the judge's mistakes on to the weights.
const trust = 0.9

// fitJudge fits the chance of winning if a guess survives, and leaves the records appraised by it.
// The judge serves only to take luck out of results, so it is not in the program.
func fitJudge(records []record, random *rand.Rand) *guess.Weights {
	const rounds = 3
	type example struct{ step, next *step }
	var examples []example
	var positions []*compact
	for _, r := range records {
		for i := range r.steps {
			if s := &r.steps[i]; s.share > 0 {
				examples = append(examples, example{s, &r.steps[s.next]})
				positions = append(positions, &s.position)
			}
		}
	}
	judge := newLearner(positions, schedule{units: 16, passes: 1, rate: 0.001, decay: 0.002}, random)
	var a activation
	ifSafe := func(s *step) float64 {
		return math.Exp(min(judge.evaluate(&s.position, &a), 1))
	}
	for range rounds {
		appraise(records, ifSafe)
		judge.train(len(examples), func(i int) {
			e := examples[i]
			judge.blame(&a, ifSafe(e.step)-e.next.value/e.step.share)
		})
	}
	appraise(records, ifSafe)
	return judge.result()
}

// appraise works back along each line. A step's value is the judge's, plus however much better the
// next step turned out than the judge expected. A bomb is no surprise: its chance is known exactly.
func appraise(records []record, ifSafe func(*step) float64) {
	for _, r := range records {
		for i := range r.steps {
			s := &r.steps[i]
			if s.end {
				continue
			}
			s.ifSafe = ifSafe(s)
			s.value = s.safety * s.ifSafe
			if s.share > 0 {
				s.value += trust * (r.steps[s.next].value - s.ifSafe*s.share)
			}
		}
	}
}
