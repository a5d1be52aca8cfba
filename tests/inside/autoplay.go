package inside

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"testing"

	"bombs/internal/board"
	"bombs/internal/solver/autoplay"
)

type autoplayResult struct {
	Won      int
	Interval [2]float64
}

func (z Suite) autoplay(t *testing.T, games, seed int, flags ...string) (result autoplayResult) {
	args := []string{"autoplay", "--json", "--games", fmt.Sprint(games), "--seed", fmt.Sprint(seed)}
	stdout, stderr, _ := z.call("", append(args, flags...)...)
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		t.Fatal(err, stderr)
	}
	return result
}

func (z Suite) TestAutoplayPlaysEachSeedOnce(t *testing.T) {
	t.Parallel()
	won := 0
	for games := 1; games <= 20; games++ {
		won += z.autoplay(t, 1, games-1, "--level", "expert").Won
		if got := z.autoplay(t, games, 0, "--level", "expert").Won; got != won {
			t.Fatalf("%d games give %d wins together, but %d one at a time", games, got, won)
		}
	}
}

func (z Suite) TestAutoplayGivesWilsonsInterval(t *testing.T) {
	// With every game won, the lower bound is n / (n + 1.96^2).
	got := z.autoplay(t, 50, 1, "--no-guess").Interval
	if math.Abs(got[0]-0.92865) > 1e-5 || got[1] != 1 {
		t.Errorf("50 of 50 gave %v", got)
	}
	low, high := autoplay.Score{Played: 100, Won: 50}.Interval()
	if math.Abs(low-0.40383) > 1e-5 || math.Abs(high-0.59617) > 1e-5 {
		t.Errorf("50 of 100 gave %v to %v", low, high)
	}
}

// No game is dealt until every job has asked for one, so the jobs overlap even on one core.
func (z Suite) TestAutoplayDoesNotDependOnJobs(t *testing.T) {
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
			layout, err := z.deal(expert, seed, first)
			return z.laid(expert, layout), err
		}
		run.Play(jobs, func(autoplay.Score) {})
		score, _ := run.Result()
		scores[score] = true
	}
	if len(scores) != 1 {
		t.Errorf("got %v", scores)
	}
}

func (z Suite) TestAutoplayOpensASmallBoardOnTheBestSquare(t *testing.T) {
	run := &autoplay.Run{Kind: board.Kind{Size: board.Size{Cols: 4, Rows: 4}, Bombs: 4, First: board.FirstSafe}, Games: 1}
	run.Deal = func(_ uint64, first board.Square) (board.Game, error) { return nil, errors.New(first.String()) }
	run.Play(1, func(autoplay.Score) {})
	if _, opening := run.Result(); opening.Error() != "B1" {
		t.Errorf("it opened on %v", opening)
	}
}

// The bar is three standard errors below the true rate, and above that of taking the lowest risk.
func (z Suite) TestTheGuesserWinsItsShareOfExpertGames(t *testing.T) {
	t.Parallel()
	if won := z.autoplay(t, 6000, 1, "--level", "expert", "--first", "safe").Won; won < 2350 {
		t.Errorf("won only %d of 6000", won)
	}
}
