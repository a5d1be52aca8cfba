package main

// How the weights are fitted.
//
// A guesser only compares the guesses of one position, so only their differences are fitted. Each
// recorded choice holds a few guesses that were played out on the same board. Their lines mostly meet
// again, and so the luck of the rest of the game cancels.
//
// A guess's surprise is the value of the step that it led to, less what the recording player expected
// of that outcome. The correction of an outcome is the logarithm of its new worth over its old one.
// The fit is least squares: among the guesses of a choice, mean corrections should match surprises.
// Among the outcomes of one guess they should too, and that holds much more information. But fitted
// alone it wins no games, because its small errors all fall one way for each kind of guess. So it gets
// a small share of the loss.

import (
	"math"
	"math/rand/v2"

	"bombs/internal/solver/guess"
	"bombs/internal/solver/logic"
)

const withinShare = 0.1

// A lesson is one choice, with the steps of its record.
type lesson struct {
	choice
	steps []step
}

// A verdict is what the learner makes of one try.
type verdict struct {
	activations [logic.Directions + 1]activation // by outcome
	corrections [logic.Directions + 1]float64
	correction  float64 // their mean
	surprise    float64
}

// fitWorth fits the guesser's weights to appraised records.
func fitWorth(records []record, random *rand.Rand) *guess.Weights {
	var lessons []lesson
	var outcomes []*compact
	for _, r := range records {
		for _, c := range r.choices {
			lessons = append(lessons, lesson{c, r.steps})
			for _, tr := range c.tries {
				outcomes = append(outcomes, &tr.outcomes[random.IntN(len(tr.outcomes))].features)
			}
		}
	}
	l := newLearner(outcomes, schedule{units: 16, passes: 5, rate: 0.0005, decay: 0.02}, random)
	var verdicts [1 + rivalCount]verdict
	l.train(len(lessons), func(i int) {
		lessons[i].teach(l, verdicts[:len(lessons[i].tries)])
	})
	return l.result()
}

// teach adds the slope of the lesson's loss.
func (n lesson) teach(l *learner, verdicts []verdict) {
	value := n.steps[n.step].safety * n.steps[n.step].ifSafe
	meanExcess := 0.0
	for i := range n.tries {
		v := &verdicts[i]
		n.weigh(l, &n.tries[i], value, v)
		meanExcess += (value*v.correction - v.surprise) / float64(len(n.tries))
	}
	for i, tr := range n.tries {
		v := &verdicts[i]
		between := value*v.correction - v.surprise - meanExcess
		for k := range tr.outcomes {
			within := tr.share(k) * (value*(v.corrections[k]-v.correction) + v.surprise)
			if k == tr.happened {
				within -= v.surprise
			}
			l.blame(&v.activations[k], tr.share(k)*between+withinShare*within)
		}
	}
}

// weigh fills in the verdict on a try, in a position that has the given value.
func (n lesson) weigh(l *learner, tr *try, value float64, v *verdict) {
	v.correction = 0
	for k := range tr.outcomes {
		o := &tr.outcomes[k]
		v.corrections[k] = l.evaluate(&o.features, &v.activations[k]) - math.Log(o.worth)
		v.correction += tr.share(k) * v.corrections[k]
	}
	v.surprise = 0
	if tr.happened >= 0 {
		expected := value * tr.outcomes[tr.happened].worth / n.tries[0].score
		v.surprise = n.steps[tr.next].value - expected
	}
}

// share is how much of the try's score comes from one outcome.
func (tr *try) share(k int) float64 {
	return tr.outcomes[k].chance * tr.outcomes[k].worth / tr.score
}
