package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/logic"
	"bombs/tests/testkit"
)

func measure(t *testing.T, args string) (g gain) {
	t.Helper()
	var out strings.Builder
	if err := run(strings.Fields("compare "+args), &out); err != nil {
		t.Fatal(err)
	}
	if _, err := fmt.Sscanf(out.String(), "Gain: %f points, standard error %f. %d of", &g.mean, &g.standardError, &g.differing); err != nil {
		t.Fatal(err, out.String())
	}
	return g
}

func TestAGuesserGainsNothingOverItself(t *testing.T) {
	if g := measure(t, "--games 100 standard standard"); g != (gain{}) {
		t.Errorf("got %+v", g)
	}
}

func TestTheSharpMeasureAgreesWithPlainGames(t *testing.T) {
	testkit.Slow(t)
	sharp := measure(t, "--games 2500 --kind intermediate standard lowest-risk")
	plain := measure(t, "--games 2500 --kind intermediate --plain standard lowest-risk")
	agree := math.Abs(sharp.mean-plain.mean) < 3*plain.standardError
	if !agree || sharp.mean < 3*sharp.standardError || sharp.standardError > plain.standardError/2 {
		t.Errorf("sharp %+v, plain %+v", sharp, plain)
	}
}

// A fault in a feature or a weight costs too little to see in plain games.
func TestTheFittedWeightsBeatTheLinearOnes(t *testing.T) {
	testkit.Slow(t)
	g := measure(t, "--games 6000 --kind beginner standard,narrow=0 standard,narrow=0,weights=linear.json")
	if g.mean < 2*g.standardError {
		t.Errorf("got %+v", g)
	}
}

func TestSwappingTheGuessersNegatesTheGain(t *testing.T) {
	there := measure(t, "--games 300 --kind beginner standard standard,exact=0,narrow=0")
	back := measure(t, "--games 300 --kind beginner standard,exact=0,narrow=0 standard")
	if there.mean == 0 || there.mean != -back.mean {
		t.Errorf("%+v, and then %+v", there, back)
	}
}

func TestLuckHasMeanZero(t *testing.T) {
	m := match{judge: builtIn(judgeFile)}
	luck := playAll(kinds["expert"], 1, 4000, func(table *table, seed uint64) float64 {
		table.deal(seed)
		table.start()
		if table.result() == 1 {
			return 0
		}
		return m.luck(table, table.choose(guessers["lowest-risk"]))
	})
	if g := gainOf(luck); g.standardError == 0 || math.Abs(g.mean) > 3*g.standardError {
		t.Errorf("got %+v", g)
	}
}

func TestTakingOutLuckNarrowsTheSpread(t *testing.T) {
	spread := func(m match) float64 {
		return gainOf(playAll(kinds["expert"], 1, 200, func(table *table, seed uint64) float64 {
			table.deal(seed)
			table.start()
			if table.result() == 1 {
				return 1
			}
			return m.finish(table, guessers["linear"], table.choose(guessers["linear"]))
		})).standardError
	}
	if sharp, plain := spread(match{judge: builtIn(judgeFile)}), spread(match{plain: true}); sharp > 0.6*plain {
		t.Errorf("the standard error fell only from %v to %v", plain, sharp)
	}
}

func TestEachRecordedGuessLeadsToItsOwnStep(t *testing.T) {
	table := newTable(kinds["expert"])
	checked := 0
	for seed := range uint64(20) {
		r := recordBoard(table, seed, guessers["linear"])
		var path []logic.Spot
		for _, c := range slices.Backward(r.choices) {
			table.replay(path)
			for table.choose(guessers["linear"]).Spot != c.tries[0].spot { // a guess that had no rivals
				path = append(path, table.choose(guessers["linear"]).Spot)
				table.replay(path)
			}
			for _, tr := range c.tries {
				table.replay(append(slices.Clip(path), tr.spot))
				if lost := table.status == board.Lost; lost != (tr.happened < 0) {
					t.Fatalf("seed %d: the guess %v has outcome %d", seed, table.Square(tr.spot), tr.happened)
				}
				if table.status == board.Lost || r.steps[tr.next].end {
					continue
				}
				spot := table.choose(guessers["linear"]).Spot
				table.Study(&table.tally)
				if want, _ := table.Before(spot); shrink(&want) != r.steps[tr.next].position {
					t.Fatalf("seed %d: the guess %v leads to the wrong step", seed, table.Square(tr.spot))
				}
				checked++
			}
			path = append(path, c.tries[0].spot)
		}
	}
	if checked < 50 {
		t.Errorf("only %d guesses were checked", checked)
	}
}

func TestAppraise(t *testing.T) {
	r := record{steps: []step{{end: true, value: 1}, {safety: 0.8, share: 1.2}, {safety: 0.8}}}
	appraise([]record{r}, func(*step) float64 { return 0.5 })
	survived, lost := r.steps[1].value, r.steps[2].value
	if math.Abs(survived-(0.4+trust*0.4)) > 1e-9 || lost != 0.4 {
		t.Errorf("got %v and %v", survived, lost)
	}
}

func TestGainOf(t *testing.T) {
	g := gainOf([]float64{1, 0, 0, 0})
	if g != (gain{mean: 25, standardError: 25, differing: 1}) {
		t.Errorf("got %+v", g)
	}
}

// Here the truth is known: an outcome is worth exp(a*b/2), which no weighted sum can say. The
// recording player thought all outcomes alike.
func TestTheFitFindsAPlantedWorth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const value, a, b = 0.5, 3, 40
	truth := func(f *compact) float64 { return math.Exp(float64(f[a]*f[b]) / 2) }
	records := make([]record, 50_000)
	for i := range records {
		r := record{steps: []step{{safety: 1, ifSafe: value}}, choices: make([]choice, 1)}
		for range 2 {
			o := outcome{chance: 1, worth: 1}
			o.features[a] = random.Float32() - 0.5
			o.features[b] = random.Float32() - 0.5
			r.choices[0].tries = append(r.choices[0].tries, try{outcomes: []outcome{o}, score: 1, next: len(r.steps)})
			r.steps = append(r.steps, step{end: true, value: value * truth(&o.features)})
		}
		records[i] = r
	}
	weights := fitWorth(records, random)
	ratio := weights.Worth(&guess.Features{a: 0.3, b: 0.3}) / weights.Worth(&guess.Features{a: 0.3, b: -0.3})
	if want := math.Exp(0.09); math.Abs(ratio-want) > 0.02 {
		t.Errorf("the ratio is %v, not %v", ratio, want)
	}
}

func TestFitWritesTheSameFilesOnAnyNumberOfCores(t *testing.T) {
	testkit.Slow(t)
	t.Chdir(t.TempDir())
	for _, path := range []string{weightsPath, judgePath} {
		os.MkdirAll(filepath.Dir(path), 0o755)
		testkit.WriteFile(t, path, "")
	}
	written := map[string]bool{}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		if err := run([]string{"fit", "--games", "100", "--seed", "7"}, new(strings.Builder)); err != nil {
			t.Fatal(err)
		}
		written[testkit.ReadFile(t, weightsPath)+testkit.ReadFile(t, judgePath)] = true
	}
	s, err := parseGuesser("standard,weights=" + weightsPath)
	if err != nil {
		t.Fatal(err)
	}
	if len(written) != 1 || s.Weights.Command != "go run ./scripts/tune fit --games 100 --seed 7" || s.Weights.Direct == (guess.Features{}) {
		t.Errorf("got %d versions, and %+v", len(written), s.Weights)
	}
}

// This fails when a feature has been added or removed, until the weights are fitted again.
func TestTheWeightsHaveEveryFeature(t *testing.T) {
	for _, path := range []string{weightsPath, judgePath, "scripts/tune/linear.json"} {
		if _, err := parseGuesser("standard,weights=../../" + path); err != nil {
			t.Error(err)
		}
	}
}

func TestOpenPlaysEachSquareAndListsTheBestFirst(t *testing.T) {
	var out strings.Builder
	if err := run(strings.Fields("open --kind assignment --games 100"), &out); err != nil {
		t.Fatal(err)
	}
	var rates []float64
	for line := range strings.Lines(out.String()) {
		var square string
		var rate float64
		if _, err := fmt.Sscanf(line, "%s won %f%% of 100 games", &square, &rate); err != nil {
			t.Fatal(err, line)
		}
		rates = append(rates, rate)
	}
	slices.Reverse(rates)
	if len(rates) != 15 || !slices.IsSorted(rates) || rates[0] == rates[14] {
		t.Errorf("got %s", &out)
	}
}

func TestASquareTrailsOnlyIfItLosesTheSameBoards(t *testing.T) {
	leader := &entrant{results: slices.Repeat([]float64{1, 1, 0, 0}, 25)}
	onTheSameBoards := &entrant{results: slices.Concat(make([]float64, 20), leader.results[20:])}
	onOtherBoards := &entrant{results: slices.Concat(make([]float64, 20), slices.Repeat([]float64{0, 0, 1, 1}, 20))}
	if !onTheSameBoards.trails(leader) || onOtherBoards.trails(leader) || leader.trails(leader) {
		t.Error("of two squares that won 40 to the leader's 50, only the one that never beat it should trail")
	}
}

func TestWrongCallsSayWhatToDo(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.WriteFile(t, "short.json", `{"direct":[1,2]}`)
	testkit.WriteFile(t, "null.json", `{"direct":[1,null]}`)
	testkit.WriteFile(t, "text.json", "weights")
	for args, want := range map[string]string{
		"fight":                                     "use fit, compare, open or --help",
		"fit":                                       "run it from the project's root",
		"fit now":                                   "takes only flags",
		"compare standard":                          "two guessers",
		"compare --games 0 linear linear":           "from 100 to",
		"compare --kind easy linear linear":         "use assignment, beginner",
		"compare best linear":                       "use linear, lowest-risk, standard",
		"compare linear,depth=2 linear":             "--help lists the changes",
		"compare linear,candidates=-1 linear":       "from 0 to",
		"compare linear,tosses=some linear":         "none, free or all",
		"compare linear linear,weights=short.json":  "a list of 2 weights",
		"compare linear linear,weights=null.json":   "null is not a number",
		"compare linear linear,weights=text.json":   "not a file of weights",
		"compare linear linear,weights=absent.json": "absent.json",
	} {
		if err := run(strings.Fields(args), new(strings.Builder)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
	var help strings.Builder
	if err := run([]string{"compare", "--help"}, &help); err != nil || !strings.Contains(help.String(), "narrow ") {
		t.Errorf("got %v and %q", err, help.String())
	}
}
