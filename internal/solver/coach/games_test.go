package coach_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bombs/internal/board"
	"bombs/internal/screen"
	"bombs/internal/solver/coach"
	"bombs/internal/solver/guess"
	"bombs/internal/variant"
	"bombs/tests/testkit"
)

// These tests follow the coach through whole games.

var (
	expert   = testkit.Expert
	beginner = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 9, Rows: 9}, Bombs: 16, First: board.FirstSafe}
)

// opened is a dealt game after the solver's first reveal.
func opened(kind board.Kind, seed uint64) (*variant.Field, *board.Layout) {
	return testkit.Opened(kind, seed, guess.Opening(kind.Size, kind.First))
}

// stepsToType reads the end of a hint, such as "Type R A1 B1, and then M C1."
func stepsToType(hint string, size board.Size) (steps []board.Step) {
	_, commands, _ := strings.Cut(strings.TrimSuffix(hint, "."), " Type ")
	for command := range strings.SplitSeq(commands, ", and then ") {
		areas, _ := testkit.ReadSquare.Areas(command[1:], size)
		for _, area := range areas {
			steps = append(steps, board.Step{Action: board.Action(strings.IndexByte("RMU", command[0])), Area: area})
		}
	}
	return steps
}

// followHints plays a game by its hints, with now and then a mark put anywhere. It checks what
// each hint claims, and that marks change nothing but whether a move is still to be made.
func followHints(t *testing.T, field *variant.Field, layout *board.Layout, random *rand.Rand) (texts []string) {
	for field.Status() == board.Playing {
		if random.IntN(10) == 0 {
			field.Play(board.Mark, layout.Size.Square(random.IntN(layout.Size.Squares())))
		}
		if field.Status() != board.Playing {
			break
		}
		hint := coach.Advise(field.Position())
		if hint.Risk == 0 || hint.Risk == 1 {
			coach.CheckProof(t, field.Position(), hint.Account)
		}
		if odds, _ := coach.Odds(field.Position()); odds.At(hint.Square) != hint.Risk {
			t.Fatalf("%+v has the wrong risk in %s", hint, testkit.Rows(field))
		}
		steps := stepsToType(hint.Text(), layout.Size)
		if !slices.Contains(steps, board.Step{Action: hint.Action, Area: board.Single(hint.Square)}) {
			t.Fatalf("%+v does not say to make its own move", hint)
		}
		for _, step := range steps {
			opened := step.Action == board.Reveal && step != steps[0] && field.At(step.Area.From).Revealed()
			played := opened || field.Status() == board.Won || field.Apply(step, nil)
			if !played || field.Status() == board.Lost && hint.Risk == 0 || step.Action == board.Mark && !layout.Has(step.Area.From) {
				t.Fatalf("%+v cannot be followed in %s", hint, testkit.Rows(field))
			}
		}
		texts = append(texts, hint.Text())
	}
	return texts
}

func TestHintsAreTrueAndCanBeFollowed(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	classic := beginner
	noGuess := expert
	classic.Rules = board.Classic
	noGuess.First = board.FirstOpen
	noGuess.NoGuess = true
	var texts []string
	for seed := range uint64(240) {
		kind := []board.Kind{beginner, classic, beginner}[seed%3]
		if seed%40 == 0 {
			kind = []board.Kind{noGuess, expert, expert}[seed%3]
		}
		field, layout := opened(kind, seed)
		texts = append(texts, followHints(t, field, layout, random)...)
		if kind.NoGuess && field.Status() == board.Lost {
			t.Errorf("seed %d: a no-guess game was lost", seed)
		}
	}
	for _, want := range []string{
		" is wrong. Type U", ", and then M ",
		"No move is certain. The best guess is", "The best play from here wins",
		"is safer, at", "the number under", " is likelier to open up safe moves, so you can expect fewer guesses later",
		"more guesses may follow, and trying every way to finish shows that no square wins the game more often than",
	} {
		if !strings.Contains(strings.Join(texts, "\n"), want) {
			t.Errorf("no hint said %q", want)
		}
	}
}

func TestFewExpertHintsTakeMoreThanTwoLines(t *testing.T) {
	t.Parallel()
	long, all := 0, 0
	for seed := range uint64(25) {
		for field, _ := opened(expert, seed); field.Status() == board.Playing; all++ {
			hint := coach.Advise(field.Position())
			if len(screen.Window{Width: 80}.Wrap(hint.Text())) > 2 {
				long++
			}
			field.Play(hint.Action, hint.Square)
		}
	}
	if 10*long > all {
		t.Errorf("%d of %d do", long, all)
	}
}

// BenchmarkExpertHints times every hint of games that are played by following them.
func BenchmarkExpertHints(b *testing.B) {
	var all, guesses []time.Duration
	inexact := 0
	for seed := uint64(0); b.Loop(); seed++ {
		for field, _ := opened(expert, seed); field.Status() == board.Playing; {
			start := time.Now()
			hint := coach.Advise(field.Position())
			all = append(all, time.Since(start))
			if hint.Risk > 0 && hint.Risk < 1 {
				guesses = append(guesses, all[len(all)-1])
			}
			if _, exact := coach.Odds(field.Position()); !exact {
				inexact++
			}
			field.Play(hint.Action, hint.Square)
		}
	}
	for name, times := range map[string][]time.Duration{"hint": all, "guess": append(guesses, 0)} {
		slices.Sort(times)
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, name+"-p99-ms")
	}
	b.ReportMetric(all[len(all)-1].Seconds()*1000, "worst-ms")
	b.ReportMetric(float64(len(all)), "hints")
	b.ReportMetric(float64(inexact), "inexact")
}

func BenchmarkHardHints(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	scattered := func(side, bombPercent, shownPercent int) func() board.Position {
		return func() board.Position {
			layout := board.NewLayout(board.Size{Cols: side, Rows: side})
			for s := range layout.Size.Whole().Squares() {
				layout.Bombs[s.Row][s.Col] = random.IntN(100) < bombPercent
			}
			return testkit.View(layout, func(board.Square) bool { return random.IntN(100) < shownPercent })
		}
	}
	stuck := func() board.Position {
		field := hugeField(180_000)
		coach.Auto(field)
		return field.Position()
	}
	for _, c := range []struct {
		name string
		make func() board.Position
	}{
		{"1000-opened", func() board.Position { return hugeField(100_000).Position() }}, {"1000-stuck", stuck},
		{"30-tangled", scattered(30, 35, 35)}, {"100-tangled", scattered(100, 35, 35)},
		{"1000-sparse", scattered(1000, 20, 10)}, {"1000-tangled", scattered(1000, 35, 35)}, {"1000-crowded", scattered(1000, 30, 60)},
	} {
		b.Run(c.name, func(b *testing.B) {
			position := c.make()
			for b.Loop() {
				coach.Advise(position)
			}
			if _, exact := coach.Odds(position); exact {
				b.ReportMetric(1, "exact")
			}
		})
	}
}

func hugeField(bombs int) *variant.Field {
	kind := board.Kind{Rules: board.Modern, Size: board.Size{Cols: 1000, Rows: 1000}, Bombs: bombs, First: board.FirstOpen}
	field, _ := testkit.Opened(kind, 1, kind.Size.Centre())
	return field
}

// BenchmarkTangledAuto plays the certain moves of a huge classic game whose numbers are scattered.
func BenchmarkTangledAuto(b *testing.B) {
	kind := board.Kind{Size: board.Size{Cols: 1000, Rows: 1000}, Bombs: 350_000, Rules: board.Classic, First: board.FirstAny}
	random := rand.New(rand.NewPCG(1, 2))
	layout := &board.Layout{Size: kind.Size, Bombs: testkit.PlaceBombs(kind.Size, kind.Bombs, random)}
	for _, percent := range []int{10, 20, 35} {
		start := testkit.Field(kind.Rules, layout)
		for s := range kind.Size.Whole().Squares() {
			if !layout.Has(s) && random.IntN(100) < percent {
				start.Play(board.Reveal, s)
			}
		}
		b.Run(fmt.Sprint(percent), func(b *testing.B) {
			for b.Loop() {
				field := start.Clone()
				coach.Auto(field)
				b.ReportMetric(float64(field.Position().Count(board.Hidden)), "hidden")
			}
		})
	}
}
