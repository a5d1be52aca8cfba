package guess

import "math"

// Weights turn the features of a position into its worth. The logarithm of the worth is a weighted
// sum of the features, plus the output of one layer of a neural network. scripts/tune makes them.
type Weights struct {
	Command string   `json:"command"` // that made them
	Bias    float64  `json:"bias"`
	Direct  Features `json:"direct"`
	Units   []Unit   `json:"units"`
}

// A Unit adds a weighted sum of the features if that is positive, and otherwise nothing.
type Unit struct {
	Bias float64  `json:"bias"`
	In   Features `json:"in"`
	Out  float64  `json:"out"`
}

// Worth is what the weights make of some features.
func (w *Weights) Worth(f *Features) float64 {
	sum := w.Bias + f.Dot(&w.Direct)
	for i := range w.Units {
		unit := &w.Units[i]
		sum += unit.Out * max(unit.Bias+f.Dot(&unit.In), 0)
	}
	return math.Exp(sum)
}

// Dot is the sum of each feature times its weight. It keeps four sums, so that none waits for another.
func (f *Features) Dot(weights *Features) float64 {
	const lanes = 4
	const whole = featureCount / lanes * lanes
	var a, b, c, d float64
	for i := 0; i < whole; i += lanes {
		a += f[i] * weights[i]
		b += f[i+1] * weights[i+1]
		c += f[i+2] * weights[i+2]
		d += f[i+3] * weights[i+3]
	}
	for i := whole; i < featureCount; i++ {
		a += f[i] * weights[i]
	}
	return a + b + c + d
}
