package inside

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
	"bombs/internal/testkit"
)

func (z Suite) newGame(record *store.Record) *game.Game {
	return game.New(record, z.lent.NewGrid, time.Now)
}

func (z Suite) restore(path string) (*game.Game, error) {
	loaded, err := store.Open(path, nil, z.lent.ReadSquare)
	if err != nil {
		return nil, err
	}
	return game.Restore(loaded, z.lent.NewGrid, time.Now)
}

// makeMove plays steps as one move, and reports whether that changed anything.
func (z Suite) makeMove(g *game.Game, steps ...board.Step) bool {
	t := g.Begin(func(first board.Square) (*board.Layout, error) { return z.deal(g.Kind, g.Seed, first) })
	for _, step := range steps {
		t.Step(step)
	}
	if t.Move.Steps != nil {
		g.Commit(t)
	}
	return t.Move.Steps != nil
}

func snapshot(g *game.Game) string {
	return fmt.Sprint(shownRows(g.Field), g.Field.Marks(), g.Field.Status(), g.Layout == nil)
}

func (z Suite) TestUndoSaveAndResumeAgreeWithPlay(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		kind := board.Kind{Rules: drawRules(t), Size: testkit.Size(t, 6), First: rapid.SampledFrom(board.AllFirsts).Draw(t, "first")}
		kind.Bombs = rapid.IntRange(0, kind.MaxBombs()).Draw(t, "bombs")
		g := z.newGame(store.NewRecord(kind, store.Seeded, rapid.Uint64().Draw(t, "seed"), nil))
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
			} else if z.makeMove(g, drawStep(t, kind.Size), drawStep(t, kind.Size)) {
				history = append(history, before)
			}
			if undealt && g.Field.Status() == board.Lost && g.Field.Position().Untouched() && kind.First != board.FirstAny {
				t.Fatalf("the first reveal lost: %s", snapshot(g))
			}
		}
		path := filepath.Join(folder, g.ID)
		if err := new(store.Keeper).Save(g.Record, path); err != nil {
			t.Fatal(err)
		}
		resumed, err := z.restore(path)
		if err != nil || snapshot(resumed) != snapshot(g) || resumed.Moves.Len() != len(history) {
			t.Fatalf("resuming %s failed: %v", snapshot(g), err)
		}
	})
}

func (z Suite) TestUndoCrossesCheckpoints(t *testing.T) {
	g := z.newGame(store.NewRecord(z.lent.Kind(), store.Seeded, 1, nil))
	random := rand.New(rand.NewPCG(1, 2))
	var history []string
	for range 12_000 {
		before := snapshot(g)
		if z.makeMove(g, board.Step{Action: board.Mark + board.Action(random.IntN(2)), Area: board.Single(g.Kind.Size.Square(random.IntN(100)))}) {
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
