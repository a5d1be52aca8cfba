package game_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/files/store"
	"bombs/internal/game"
	"bombs/tests/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var assignment = board.Kind{Rules: board.Classic, Size: board.Size{Cols: 10, Rows: 10}, Bombs: 10, First: board.FirstAny}

func newGame(record *game.Record) *game.Game {
	return game.New(record, testkit.NewGrid(record.Kind.Size, record.Kind.Bombs), time.Now)
}

var loader = store.Loader{NewGrid: testkit.NewGrid, ReadSquare: testkit.ReadSquare, Now: time.Now}

// makeMove plays steps as one move, and reports whether that changed anything.
func makeMove(g *game.Game, steps ...board.Step) bool {
	t := g.Begin(func(first board.Square) (*board.Layout, error) { return testkit.Dealer.Deal(g.Kind, g.Seed, first) })
	for _, step := range steps {
		t.Step(step)
	}
	if t.Move.Steps != nil {
		g.Commit(t)
	}
	return t.Move.Steps != nil
}

func snapshot(g *game.Game) string {
	return fmt.Sprint(testkit.Rows(g.Field), g.Field.Marks(), g.Field.Status(), g.Layout == nil)
}

func TestUndoSaveAndResumeAgreeWithPlay(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		kind := board.Kind{Rules: testkit.Rules(t), Size: testkit.Size(t, 6), First: rapid.SampledFrom(board.AllFirsts).Draw(t, "first")}
		kind.Bombs = rapid.IntRange(0, kind.MaxBombs()).Draw(t, "bombs")
		g := newGame(game.NewRecord(kind, game.Seeded, rapid.Uint64().Draw(t, "seed"), nil))
		var history []string
		for range 25 {
			before := snapshot(g)
			undealt := g.Layout == nil
			if len(history) > 0 && rapid.IntRange(0, 2).Draw(t, "undo") == 0 {
				g.Undo()
				if snapshot(g) != history[len(history)-1] {
					t.Fatalf("undo gave %s, want %s", snapshot(g), history[len(history)-1])
				}
				history = history[:len(history)-1]
			} else if makeMove(g, testkit.Step(t, kind.Size), testkit.Step(t, kind.Size)) {
				history = append(history, before)
			}
			if undealt && g.Field.Status() == board.Lost && g.Field.Position().Untouched() && kind.First != board.FirstAny {
				t.Fatalf("the first reveal lost: %s", snapshot(g))
			}
		}
		path := filepath.Join(folder, g.ID)
		if err := new(store.Recorder).Save(g.Record, path); err != nil {
			t.Fatal(err)
		}
		resumed, err := loader.Open(path, nil)
		if err != nil || snapshot(resumed.Game) != snapshot(g) || resumed.Moves.Len() != len(history) {
			t.Fatalf("resuming %s failed: %v", snapshot(g), err)
		}
	})
}

func TestUndoCrossesCheckpoints(t *testing.T) {
	g := newGame(game.NewRecord(assignment, game.Seeded, 1, nil))
	random := rand.New(rand.NewPCG(1, 2))
	var history []string
	for range 12_000 {
		before := snapshot(g)
		if makeMove(g, board.Step{Action: board.Mark + board.Action(random.IntN(2)), Area: board.Single(g.Kind.Size.Square(random.IntN(100)))}) {
			history = append(history, before)
		}
	}
	for i := len(history) - 1; i >= 0; i-- {
		g.Undo()
		if snapshot(g) != history[i] {
			t.Fatalf("undo to move %d gave %s, want %s", i, snapshot(g), history[i])
		}
	}
}
