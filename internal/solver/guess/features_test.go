package guess

import (
	"math"
	"testing"

	"bombs/internal/board"
	"bombs/tests/testkit"
)

func TestWorth(t *testing.T) {
	const last = featureCount - 1
	w := Weights{
		Bias:   0.5,
		Direct: Features{0: 1, 3: 10, last: 100},
		Units:  []Unit{{Bias: 1, In: Features{1: 2}, Out: -0.25}, {In: Features{1: -2}, Out: 7}},
	}
	got := math.Log(w.Worth(&Features{0: 0.001, 1: 1, 3: 0.001, last: 0.001}))
	if want := 0.5 + 0.111 - 0.25*3; math.Abs(got-want) > tie {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The weights mean nothing if a feature changes its meaning.
// Here A1 shows 1, and the guess is the far corner, which shows 1 too. Then 3 bombs are left for 17 squares.
func TestTheFeaturesOfAnOutcome(t *testing.T) {
	g, tally, _ := stuckIn(testkit.Position(5, "1....", ".....", ".....", ".....", "....."))
	g.Study(tally)
	var got Features
	for outcome := range g.Outcomes(g.Spot(board.Square{Row: 4, Col: 4})) {
		if outcome.Number == 1 {
			got = outcome.Features
		}
	}
	const before, after, third = 4.0 / 21, 3.0 / 17, 1.0 / 3
	const late = 40.0 / (50 + 21)
	for feature, want := range map[int]float64{
		stuck: 1, lateStuck: late, stuckLeast: after, stuckSecond: after, stuckNextOnFrontier: 0, oneSafe: 0, scarcity: 1,
		surprise:       -math.Log(3 * 680.0 / 4845), // 3 x C(17,3) of C(20,4) layouts
		frontierGrowth: 3, doubtGrowth: 2 * third, edgeDoubtGrowth: 4.0 / 9, partGrowth: 1,
		partRiskGrowth + 2: third, shutDoubtGrowth + 2: 4.0 / 9,
		drawn: (before - after) * 17, density: after, cornersLeft: 2, leastBefore: before, bestPromise: 1 - after,
		guessRisk: before, guessOutside: 1, inCorner: 1, onEdge: 0, guessStrays: 3, edgeStrays: 2, nearEdge: 0,
	} {
		if math.Abs(got[feature]-want) > tie {
			t.Errorf("feature %d is %v, not %v", feature, got[feature], want)
		}
	}
}
