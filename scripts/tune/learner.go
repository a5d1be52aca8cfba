package main

import (
	"math"
	"math/rand/v2"

	"bombs/internal/solver/guess"
)

// A schedule is the shape of a network, and how it is trained.
type schedule struct {
	units, passes int
	rate          float64 // about the most that a weight moves in one step
	decay         float64 // of the units' weights, which keeps them from learning luck
}

// A learner fits weights by Adam, the method of Kingma and Ba. It works on features that are shifted
// and scaled to mean 0 and variance 1, so that one rate and one decay suit them all.
type learner struct {
	schedule
	random      *rand.Rand
	mean, scale guess.Features
	weights     guess.Weights
	slope       guess.Weights // of the loss, summed since the last step
	drift       guess.Weights // the running mean of the slope
	noise       guess.Weights // and of its square
	steps       int
}

// An activation is what one evaluation leaves for learning from it.
type activation struct {
	features guess.Features
	sums     []float64
}

func newLearner(examples []*compact, s schedule, random *rand.Rand) *learner {
	l := &learner{schedule: s, random: random}
	n := float64(len(examples))
	var squares guess.Features
	for _, example := range examples {
		for i, value := range example {
			l.mean[i] += float64(value) / n
			squares[i] += float64(value) * float64(value) / n
		}
	}
	const constant = 1e-9
	for i, mean := range l.mean {
		if variance := squares[i] - mean*mean; variance > constant {
			l.scale[i] = 1 / math.Sqrt(variance)
		}
	}
	for _, w := range []*guess.Weights{&l.weights, &l.slope, &l.drift, &l.noise} {
		w.Units = make([]guess.Unit, s.units)
	}
	// The units start small and unlike, and half of them add while the others take away.
	const outSpread, inSpread = 0.05, 0.0125
	for u := range l.weights.Units {
		unit := &l.weights.Units[u]
		unit.Out = outSpread * float64(1-u%2*2)
		for i := range unit.In {
			unit.In[i] = inSpread * random.NormFloat64()
		}
	}
	return l
}

// evaluate is the logarithm of the worth of an example.
func (l *learner) evaluate(example *compact, a *activation) float64 {
	for i, value := range example {
		a.features[i] = (float64(value) - l.mean[i]) * l.scale[i]
	}
	a.sums = a.sums[:0]
	sum := l.weights.Bias + a.features.Dot(&l.weights.Direct)
	for u := range l.weights.Units {
		unit := &l.weights.Units[u]
		in := max(unit.Bias+a.features.Dot(&unit.In), 0)
		a.sums = append(a.sums, in)
		sum += unit.Out * in
	}
	return sum
}

// blame adds the slope for an evaluation that came out too high by the given excess.
func (l *learner) blame(a *activation, excess float64) {
	l.slope.Bias += excess
	addScaled(&l.slope.Direct, &a.features, excess)
	for u, in := range a.sums {
		if in > 0 {
			slope := &l.slope.Units[u]
			slope.Out += excess * in
			slope.Bias += excess * l.weights.Units[u].Out
			addScaled(&slope.In, &a.features, excess*l.weights.Units[u].Out)
		}
	}
}

func addScaled(sum, f *guess.Features, times float64) {
	for i := range f {
		sum[i] += times * f[i]
	}
}

// step moves each weight against its slope, by about the rate at most.
func (l *learner) step(rate float64) {
	const driftKept, noiseKept, tiny = 0.9, 0.999, 1e-12
	l.steps++
	rate *= math.Sqrt(1-math.Pow(noiseKept, float64(l.steps))) / (1 - math.Pow(driftKept, float64(l.steps)))
	move := func(weight, slope, drift, noise *float64, decay float64) {
		*slope += decay * *weight
		*drift += (1 - driftKept) * (*slope - *drift)
		square := *slope * *slope
		*noise += (1 - noiseKept) * (square - *noise)
		*weight -= rate * *drift / (math.Sqrt(*noise) + tiny)
		*slope = 0
	}
	move(&l.weights.Bias, &l.slope.Bias, &l.drift.Bias, &l.noise.Bias, 0)
	for i := range l.weights.Direct {
		move(&l.weights.Direct[i], &l.slope.Direct[i], &l.drift.Direct[i], &l.noise.Direct[i], 0)
	}
	for u := range l.weights.Units {
		weight, slope, drift, noise := &l.weights.Units[u], &l.slope.Units[u], &l.drift.Units[u], &l.noise.Units[u]
		move(&weight.Bias, &slope.Bias, &drift.Bias, &noise.Bias, 0)
		move(&weight.Out, &slope.Out, &drift.Out, &noise.Out, l.decay)
		for i := range weight.In {
			move(&weight.In[i], &slope.In[i], &drift.In[i], &noise.In[i], l.decay)
		}
	}
}

// train takes the samples in random order, and slows to a stop over its passes.
func (l *learner) train(samples int, learn func(i int)) {
	const batch = 256
	total := float64(l.passes * samples)
	done := 0
	for range l.passes {
		for _, i := range l.random.Perm(samples) {
			learn(i)
			done++
			if done%batch == 0 {
				l.step(l.rate * (1 - float64(done)/total))
			}
		}
	}
}

// result gives the weights for the features as they come, to five decimal places.
func (l *learner) result() *guess.Weights {
	unscale := func(bias float64, scaled *guess.Features) (float64, guess.Features) {
		var weights guess.Features
		for i, weight := range scaled {
			weights[i] = round(weight * l.scale[i])
		}
		return round(bias - weights.Dot(&l.mean)), weights
	}
	w := new(guess.Weights)
	w.Bias, w.Direct = unscale(l.weights.Bias, &l.weights.Direct)
	for _, unit := range l.weights.Units {
		unit.Bias, unit.In = unscale(unit.Bias, &unit.In)
		unit.Out = round(unit.Out)
		w.Units = append(w.Units, unit)
	}
	return w
}

func round(x float64) float64 {
	const parts = 1e5
	return math.Round(x*parts) / parts
}
