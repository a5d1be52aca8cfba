package autoplay_test

import (
	"errors"
	"flag"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/autoplay"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/solve"
	"bombs/tests/testkit"
)

var (
	expert   = testkit.Expert
	beginner = board.Kind{Rules: board.Modern, Size: board.Size{Cols: 9, Rows: 9}, Bombs: 16, First: board.FirstSafe}
)

var assignment = board.Kind{Rules: board.Classic, Size: board.Size{Cols: 10, Rows: 10}, Bombs: 10, First: board.FirstAny}

func play(t *testing.T, kind board.Kind, games, seed int) autoplay.Score {
	run := &autoplay.Run{Kind: kind, Games: games, Seed: uint64(seed)}
	run.Deal = func(seed uint64, first board.Square) (board.Game, error) {
		layout, err := testkit.Dealer.Deal(kind, seed, first)
		return testkit.Field(kind.Rules, layout), err
	}
	run.Play(2, func(autoplay.Score) {})
	score, err := run.Result()
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func TestAutoplayPlaysEachSeedOnce(t *testing.T) {
	t.Parallel()
	open := expert
	open.First = board.FirstOpen
	won := 0
	for games := 1; games <= 20; games++ {
		won += play(t, open, 1, games-1).Won
		if got := play(t, open, games, 0).Won; got != won {
			t.Fatalf("%d games give %d wins together, but %d one at a time", games, got, won)
		}
	}
}

func TestAutoplayGivesWilsonsInterval(t *testing.T) {
	// With every game won, the lower bound is n / (n + 1.96^2).
	low, high := autoplay.Score{Played: 50, Won: 50}.Interval()
	if math.Abs(low-0.92865) > 1e-5 || high != 1 {
		t.Errorf("50 of 50 gave %v to %v", low, high)
	}
	low, high = autoplay.Score{Played: 100, Won: 50}.Interval()
	if math.Abs(low-0.40383) > 1e-5 || math.Abs(high-0.59617) > 1e-5 {
		t.Errorf("50 of 100 gave %v to %v", low, high)
	}
}

// No game is dealt until every job has asked for one, so the jobs overlap even on one core.
func TestAutoplayDoesNotDependOnJobs(t *testing.T) {
	t.Parallel()
	scores := map[autoplay.Score]bool{}
	for _, jobs := range []int{1, 2, 7} {
		var waiting sync.WaitGroup
		var dealt atomic.Int64
		waiting.Add(jobs)
		run := &autoplay.Run{Kind: expert, Games: 200}
		run.Deal = func(seed uint64, first board.Square) (board.Game, error) {
			if dealt.Add(1) <= int64(jobs) {
				waiting.Done()
				waiting.Wait()
			}
			layout, err := testkit.Dealer.Deal(expert, seed, first)
			return testkit.Field(expert.Rules, layout), err
		}
		run.Play(jobs, func(autoplay.Score) {})
		score, _ := run.Result()
		scores[score] = true
	}
	if len(scores) != 1 {
		t.Errorf("got %v", scores)
	}
}

func TestAutoplayOpensOnTheSquareThatWasSearchedOrMeasured(t *testing.T) {
	open := func(kind board.Kind) board.Kind {
		kind.First = board.FirstOpen
		return kind
	}
	for kind, want := range map[board.Kind]string{
		{Size: board.Size{Cols: 4, Rows: 4}, Bombs: 4, First: board.FirstSafe}:    "B1",
		{Size: board.Size{Cols: 16, Rows: 16}, Bombs: 41, First: board.FirstOpen}: "D4",
		open(board.Beginner):     "C3",
		open(board.Intermediate): "C3",
		open(board.Expert):       "D4",
		board.Intermediate:       "A1",
	} {
		run := &autoplay.Run{Kind: kind, Games: 1}
		run.Deal = func(_ uint64, first board.Square) (board.Game, error) { return nil, errors.New(first.String()) }
		run.Play(1, func(autoplay.Score) {})
		if _, opening := run.Result(); opening.Error() != want {
			t.Errorf("%v opened on %v", kind, opening)
		}
	}
}

// These are the first games of the run in docs/performance.md. If the guesser changes, measure its win rates again.
func TestTheGuesserStillWinsThePublishedGames(t *testing.T) {
	t.Parallel()
	const games, published = 500, 215
	leeway := 0
	if runtime.GOARCH != "amd64" {
		leeway = 10 // other processors round differently, which can break a tie the other way
	}
	if won := play(t, expert, games, 1_000_000_000).Won; won < published-leeway || won > published+leeway {
		t.Errorf("won %d of %d, and not %d", won, games, published)
	}
}

// A large board is swept part by part, which must stop just where a count of the whole board does.
func TestALargeBoardIsLeftWithNoCertainSquare(t *testing.T) {
	t.Parallel()
	for _, side := range []int{40, 70, 150} {
		kind := board.Kind{Rules: board.Classic, Size: board.Size{Cols: side, Rows: side}, Bombs: side * side * 3 / 10, First: board.FirstSafe}
		field, layout := testkit.Opened(kind, 1, board.Square{})
		for index := 0; index < kind.Size.Squares(); index += 9 {
			if s := kind.Size.Square(index); !layout.Has(s) {
				field.Play(board.Reveal, s)
			}
		}
		var tally solve.Tally
		solver := solve.For(field.Position())
		counted := solver.Exhaust(field, &tally)
		solver.MarkBombs(field)
		fresh := solve.For(field.Position())
		fresh.Count(&tally, solve.Full)
		fresh.SettleProven(&tally)
		if !counted || field.Status() != board.Playing || fresh.Unknown != solver.Unknown || fresh.BombsLeft != solver.BombsLeft {
			t.Errorf("side %d: %d squares are in doubt, and not %d", side, solver.Unknown, fresh.Unknown)
		}
	}
}

var soundGames = flag.Int("games", 500, "how many games ProofsAreNeverWrong plays")

func TestProofsAreNeverWrong(t *testing.T) {
	t.Parallel()
	kinds := []board.Kind{expert, beginner, assignment, expert}
	var tally solve.Tally
	for seed := range *soundGames {
		field, layout := testkit.Opened(kinds[seed%len(kinds)], uint64(seed), board.Square{})
		solver := solve.For(field.Position())
		for guesser := guess.New(solver); field.Status() == board.Playing; {
			solver.PlayCertain(field, &tally)
			solver.MarkBombs(field)
			for s := range layout.Size.Whole().Squares() {
				if field.Status() == board.Lost || field.At(s) == board.Marked && !layout.Has(s) {
					t.Fatalf("seed %d: a proof was wrong in %s", seed, testkit.Rows(field))
				}
			}
			if field.Status() == board.Playing {
				if !tally.Exact {
					t.Fatalf("seed %d: ordinary play gave estimates in %s", seed, testkit.Rows(field))
				}
				solver.Reveal(field, field.Position(), guesser.Choose(&tally).Spot)
			}
		}
	}
}
