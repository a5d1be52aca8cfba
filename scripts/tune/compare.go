package main

// The sharp measure.
//
// Most of the difference between two win rates is luck, and three steps take most of that out without
// bias. Both guessers play the same board, which counts for nothing unless they disagree somewhere. A
// game that reaches the exact search counts as that search's chance of winning. And each guess's luck
// is subtracted: the value of what happened, less the mean value of all that could have. That has
// mean zero however poor the values are; good ones only make the measure sharper.

import (
	"math"

	"bombs/internal/board"
	"bombs/internal/solver/guess"
	"bombs/internal/solver/logic"
)

// A match compares two strategies.
type match struct {
	a, b  guess.Strategy
	judge *guess.Weights // the chance of winning if a guess survives
	plain bool           // count only wins, as a check on the measure
}

// play is how much better a does than b on one board.
func (m *match) play(t *table, seed uint64) float64 {
	t.deal(seed)
	t.start()
	var agreed []logic.Spot
	for t.status == board.Playing {
		a := t.choose(m.a)
		if !m.plain && a.Motive == guess.Endgame && m.a.ExactLayouts == m.b.ExactLayouts {
			break
		}
		b := a
		if !a.Motive.Searched() || !m.searchAlike() {
			b = t.choose(m.b)
		}
		if a.Spot != b.Spot {
			first := m.finish(t, m.a, a)
			t.replay(agreed)
			return first - m.finish(t, m.b, b)
		}
		agreed = append(agreed, a.Spot)
		t.take(a.Spot)
	}
	return 0
}

// searchAlike reports whether b would search wherever a does, which saves searching twice.
func (m *match) searchAlike() bool {
	return m.a.ExactLayouts == m.b.ExactLayouts && m.a.NarrowLayouts == m.b.NarrowLayouts && m.a.Tosses == m.b.Tosses
}

// finish plays a game on from a choice, and gives its result less its luck.
func (m *match) finish(t *table, strategy guess.Strategy, choice guess.Choice) float64 {
	luck := 0.0
	for {
		if !m.plain && choice.Motive == guess.Endgame {
			return choice.Wins - luck
		}
		if !m.plain && t.tally.Exact {
			luck += m.luck(t, choice)
		}
		t.take(choice.Spot)
		if t.status != board.Playing {
			return t.result() - luck
		}
		choice = t.choose(strategy)
	}
}

// luck is how much better than its mean a guess is about to turn out.
func (m *match) luck(t *table, choice guess.Choice) float64 {
	t.Study(&t.tally)
	number, safe := t.number(t.Square(choice.Spot))
	var mean, happened float64
	for outcome := range t.Outcomes(choice.Spot) {
		worth := guess.Standard().Weights.Worth(&outcome.Features)
		mean += outcome.Chance * worth
		if safe && outcome.Number == number {
			happened = worth
		}
	}
	if mean == 0 {
		return 0 // no outcome could be counted
	}
	before, safety := t.Before(choice.Spot)
	value := safety * min(m.judge.Worth(&before), 1)
	if choice.Motive == guess.Playout {
		value = choice.Wins
	}
	return value * (happened/mean - 1)
}

// A gain is the mean of some differences, in points of win rate.
type gain struct {
	mean, standardError float64
	differing           int // games
}

func gainOf(differences []float64) (g gain) {
	const points = 100
	var sum, squares float64
	for _, d := range differences {
		sum += d
		squares += d * d
		if d != 0 {
			g.differing++
		}
	}
	n := float64(len(differences))
	g.mean = points * sum / n
	g.standardError = points * math.Sqrt(max(squares-sum*sum/n, 0)/(n-1)/n)
	return g
}
