package inside

import (
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/internal/screen"
	"bombs/internal/solver/coach"
	"bombs/internal/testkit"
)

var huge = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 1000, Rows: 1000}, Bombs: 100_000, First: board.FirstOpen}

func (z Suite) hugeGame(bombs int) *game.Game {
	kind := huge
	kind.Bombs = bombs
	g := z.newGame(store.NewRecord(kind, store.Seeded, 1, nil))
	z.makeMove(g, board.Step{Action: board.Reveal, Area: board.Single(kind.Size.Centre())})
	return g
}

func (z Suite) BenchmarkDealAndCascade(b *testing.B) {
	for _, bombs := range []int{1000, 999_991} {
		b.Run(fmt.Sprint(bombs, "-bombs"), func(b *testing.B) {
			for b.Loop() {
				z.hugeGame(bombs)
			}
		})
	}
}

// toggle marks or unmarks a hidden square, and records the move.
func (z Suite) toggle(g *game.Game, keeper *store.Keeper, s board.Square) {
	step := board.Step{Action: board.Mark, Area: board.Single(s)}
	if g.Field.At(s) == board.Marked {
		step.Action = board.Unmark
	}
	z.makeMove(g, step)
	keeper.Moved(g.Record, board.Move{Steps: []board.Step{step}}, false)
}

// recorded is a huge game, mostly open, with the given number of moves in its file.
func (z Suite) recorded(b *testing.B, moves int) (g *game.Game, keeper *store.Keeper, hidden board.Square, path string) {
	g = z.hugeGame(20_000)
	keeper = &store.Keeper{ReadSquare: z.lent.ReadSquare}
	path = filepath.Join(b.TempDir(), "game")
	for !g.Layout.Has(hidden) {
		hidden = g.Kind.Size.Square(g.Kind.Size.Index(hidden) + 1)
	}
	if err := keeper.Record(g.Record, path); err != nil {
		b.Fatal(err)
	}
	for range moves {
		z.toggle(g, keeper, hidden)
	}
	return g, keeper, hidden, path
}

func (z Suite) BenchmarkMoveAndRedraw(b *testing.B) {
	g, keeper, hidden, _ := z.recorded(b, 0)
	for b.Loop() {
		z.toggle(g, keeper, hidden)
		view := screen.NewView(g.Field.Position())
		view.Palette.Colour = true
		view.Dotted = true
		view.Picked = &g.Field.Last
		view.Crop(screen.Window{Width: 200, Height: 55}.Fit(g.Kind.Size, hidden, view.Step()))
		z.lent.DrawGrid(io.Discard, view)
	}
}

func (z Suite) BenchmarkLongGame(b *testing.B) {
	for _, moves := range []int{10, 100_000, 1_000_000} {
		g, keeper, hidden, path := z.recorded(b, moves)
		b.Run(fmt.Sprint("resume-", moves), func(b *testing.B) {
			for b.Loop() {
				if _, err := z.restore(path); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("undo-", moves), func(b *testing.B) {
			for b.Loop() {
				g.Before()
			}
		})
		b.Run(fmt.Sprint("record-", moves), func(b *testing.B) {
			for b.Loop() {
				z.toggle(g, keeper, hidden)
			}
		})
	}
}

func (z Suite) BenchmarkPipedMoves(b *testing.B) {
	script := strings.Repeat("m a1\nu a1\n", 5000)
	for b.Loop() {
		z.call(script, "--seed", "1")
	}
}

func (z Suite) BenchmarkUndoRectangles(b *testing.B) {
	for _, moves := range []int{10, 40, 160} {
		script := strings.Repeat("m a1:all1000\nu a1:all1000\n", moves/2) + strings.Repeat("undo\n", moves)
		b.Run(fmt.Sprint(moves), func(b *testing.B) {
			for b.Loop() {
				z.call(script, "--size", "1000x1000", "--screen-reader")
			}
		})
	}
}

// BenchmarkSlowDeals times first reveals for which no no-guess board is found, and then the slowest
// that is known on a large board.
func (z Suite) BenchmarkSlowDeals(b *testing.B) {
	for _, c := range [][2]string{{"2x1000", "400"}, {"300x2", "200"}, {"1000x2", "1"}, {"1000x3", "1500"}, {"1000x1000", "550000"}} {
		b.Run(c[0]+"-"+c[1], func(b *testing.B) {
			for b.Loop() {
				z.call("r a1\n", "--size", c[0], "--bombs", c[1], "--no-guess", "--seed", "1", "--json")
			}
		})
	}
}

// BenchmarkExpertHints times every hint of games that are played by following them.
func (z Suite) BenchmarkExpertHints(b *testing.B) {
	var all, guesses []time.Duration
	inexact := 0
	for seed := uint64(0); b.Loop(); seed++ {
		for field, _ := z.opened(expert, seed); field.Status() == board.Playing; {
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

func (z Suite) BenchmarkHardHints(b *testing.B) {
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
		field := z.hugeGame(180_000).Field
		coach.Auto(field)
		return field.Position()
	}
	for _, c := range []struct {
		name string
		make func() board.Position
	}{
		{"1000-opened", func() board.Position { return z.hugeGame(huge.Bombs).Field.Position() }}, {"1000-stuck", stuck},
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
