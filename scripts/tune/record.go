package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/logic"
)

// compact is guess.Features in half the memory.
type compact [len(guess.Features{})]float32

func shrink(f *guess.Features) (c compact) {
	for i, value := range f {
		c[i] = float32(value)
	}
	return c
}

// A record is all the lines that were played on one board. They often meet again.
type record struct {
	steps   []step // each comes after the one that it leads to
	choices []choice
}

// A step is a position in which the player guessed, or the end of a line.
type step struct {
	end      bool
	value    float64 // the chance of winning, as the rest of the line shows it
	position compact
	safety   float64
	ifSafe   float64 // the judge's chance of winning if the guess survives
	share    float64 // the worth of what happened, as a share of the mean if it survives; 0 for a bomb
	next     int     // the step that followed
}

// A choice is a position in which a few guesses were each played out. The first is the player's own.
type choice struct {
	step  int
	tries []try
}

// A try is a guess, with all its outcomes.
type try struct {
	spot     logic.Spot
	outcomes []outcome
	score    float64
	happened int // which outcome, or -1 for a bomb
	next     int // the step that followed
}

type outcome struct {
	features      compact
	chance, worth float64
}

// A recorder plays the lines of one board.
type recorder struct {
	*table
	record
	player guess.Strategy
	random *rand.Rand
	seen   map[string]int // the step of each position
}

// recordBoard plays a game by a strategy, and at each of its look-aheads plays out a few other guesses too.
func recordBoard(t *table, seed uint64, player guess.Strategy) record {
	r := recorder{table: t, player: player, random: t.deal(seed), seen: map[string]int{}}
	t.start()
	r.follow(nil, true)
	return r.record
}

// follow plays on from the position that some guesses led to, and returns its step.
func (r *recorder) follow(path []logic.Spot, branching bool) int {
	if r.status != board.Playing {
		return r.add(step{end: true, value: r.result()})
	}
	key := string(slices.Concat(r.position.Cells...))
	if known, ok := r.seen[key]; ok {
		return known
	}
	best := r.choose(r.player)
	if best.Motive == guess.Endgame || best.Motive == guess.Safest {
		r.seen[key] = r.finish(best)
		return r.seen[key]
	}
	candidates := r.Study(&r.tally)
	before, safety := r.Before(best.Spot)
	tries := []try{r.try(best.Spot)}
	if branching && best.Motive == guess.Outlook {
		tries = append(tries, r.rivals(candidates, tries[0])...)
	}
	for i := range tries {
		tr := &tries[i]
		if tr.happened < 0 {
			continue
		}
		if i > 0 {
			r.replay(path)
		}
		r.take(tr.spot)
		tr.next = r.follow(append(slices.Clip(path), tr.spot), branching && i == 0)
	}
	s := step{position: shrink(&before), safety: safety, next: tries[0].next}
	if own := tries[0]; own.happened >= 0 {
		s.share = own.outcomes[own.happened].worth * safety / own.score
	}
	r.seen[key] = r.add(s)
	if len(tries) > 1 {
		r.choices = append(r.choices, choice{r.seen[key], tries})
	}
	return r.seen[key]
}

// finish ends a line at the exact search's chance of winning, or else by playing on.
func (r *recorder) finish(c guess.Choice) int {
	if c.Motive == guess.Endgame {
		return r.add(step{end: true, value: c.Wins})
	}
	r.take(c.Spot)
	return r.follow(nil, false)
}

func (r *recorder) add(s step) int {
	r.steps = append(r.steps, s)
	return len(r.steps) - 1
}

func (r *recorder) try(spot logic.Spot) try {
	tr := try{spot: spot, happened: -1}
	number, safe := r.number(r.Square(spot))
	for o := range r.Outcomes(spot) {
		if safe && o.Number == number {
			tr.happened = len(tr.outcomes)
		}
		worth := r.player.Weights.Worth(&o.Features)
		tr.outcomes = append(tr.outcomes, outcome{shrink(&o.Features), o.Chance, worth})
		tr.score += o.Chance * worth
	}
	return tr
}

const rivalCount = 3

// rivals picks a few other guesses at random, with odds that fall steeply with their scores.
func (r *recorder) rivals(candidates []guess.Candidate, own try) []try {
	const shortlist, steepness, same = 14, 50, 1e-9
	tries := []try{own}
	turn := map[logic.Spot]float64{}
	for _, c := range candidates[:min(len(candidates), shortlist)] {
		tr := r.try(c.Spot)
		// A mirror image of another guess has the same score, and would teach nothing.
		mirrored := slices.ContainsFunc(tries, func(other try) bool { return math.Abs(other.score-tr.score) < same })
		if !mirrored && len(tr.outcomes) > 1 {
			tries = append(tries, tr)
			turn[tr.spot] = r.random.ExpFloat64() * math.Pow(own.score/tr.score, steepness)
		}
	}
	rivals := tries[1:]
	slices.SortStableFunc(rivals, func(a, b try) int { return cmp.Compare(turn[a.spot], turn[b.spot]) })
	return rivals[:min(len(rivals), rivalCount)]
}
