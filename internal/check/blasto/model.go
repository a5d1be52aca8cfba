package blasto

// This file works out what a program with certain common mistakes would print.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	exam "bombs/internal/blasto"
	"bombs/internal/board"
)

// A model is an imaginary Blasto program, which is correct apart from the listed mistakes.
type model []mistake

// models returns every model with up to three mistakes, the fewest first.
func models() []model {
	const mostMistakes = 3
	all := []model{nil}
	for i := 0; len(all[i]) < mostMistakes; i++ {
		later := mistakes
		if len(all[i]) > 0 {
			later = mistakes[slices.Index(mistakes, all[i][len(all[i])-1])+1:]
		}
		for _, s := range later {
			all = append(all, append(slices.Clone(all[i]), s))
		}
	}
	return all
}

// has reports whether the model has any of the given mistakes.
func (m model) has(some ...mistake) bool {
	return slices.ContainsFunc(some, func(s mistake) bool { return slices.Contains(m, s) })
}

// A field holds the symbol of each square that is not empty.
type field map[board.Square]byte

func (m model) print(c Case) string {
	var out strings.Builder
	mines, iteration := field{}, 0
	for i, missile := range m.missilesOf(c) {
		if i == 0 || m.has(freshField) {
			for _, s := range c.mines {
				mines[s] = 'o'
			}
		}
		fmt.Fprintf(&out, "Missile at (%d,%d):\n", missile.Row, missile.Col)
		if m.has(swapsRowAndCol) {
			missile = board.Square{Row: missile.Col, Col: missile.Row}
		}
		if !m.has(countsOn) {
			iteration = 0
		}
		var exploding []board.Square
		if mines[missile] == 'o' {
			exploding = append(exploding, missile)
			mines[missile] = 'x'
		}
		for total := 0; ; exploding = m.spread(mines, exploding) {
			iteration++
			total += len(exploding)
			if exploding != nil || !m.has(noLastIteration) && (total == 0 || !m.has(noLastAfterHit)) {
				m.draw(&out, mines, iteration, len(exploding), total)
			}
			if exploding == nil {
				break
			}
		}
	}
	return out.String()
}

func (m model) missilesOf(c Case) []board.Square {
	const inTheSample = 5
	last := c.missiles[len(c.missiles)-1:]
	switch {
	case m.has(playsLastTwice):
		return slices.Concat(c.missiles, last)
	case m.has(playsOnlyFirst):
		return c.missiles[:1]
	case m.has(playsFive):
		return slices.Concat(c.missiles, slices.Repeat(last, inTheSample))[:inTheSample]
	}
	return c.missiles
}

// spread plays one iteration, and returns the mines that explode in it.
func (m model) spread(mines field, exploding []board.Square) (next []board.Square) {
	sources := slices.Clone(exploding)
	for s := range exam.ExamSize.Whole().Squares() {
		if m.has(spreadsAsItGoes) {
			next = append(next, m.burst(mines, s)...)
			continue
		}
		isLive := mines[s] == 'o'
		for _, from := range sources {
			if isLive && m.reaches(from, s) && (mines[s] == 'o' || m.has(countsTwice)) {
				next = append(next, s)
				mines[s] = 'x'
			}
		}
		if m.has(inPlace) && slices.Contains(next, s) {
			sources = append(sources, s)
		}
	}
	maps.DeleteFunc(mines, func(s board.Square, _ byte) bool { return !m.has(keepsExplosions) && slices.Contains(exploding, s) })
	return next
}

// burst empties a square if it is exploding, and returns the mines that it sets off.
func (m model) burst(mines field, from board.Square) (next []board.Square) {
	if mines[from] != 'x' {
		return nil
	}
	delete(mines, from)
	for s := range exam.ExamSize.Whole().Squares() {
		if mines[s] == 'o' && m.reaches(from, s) {
			next = append(next, s)
			mines[s] = 'x'
		}
	}
	return next
}

func (m model) reaches(from, to board.Square) bool {
	size := exam.ExamSize
	last := size.Rows - 1
	apart := max(size.Index(from)-size.Index(to), size.Index(to)-size.Index(from))
	isBeside := func(a, b int) bool {
		return max(a-b, b-a) <= 1 || m.has(reachesBack) && a == 0 && b == last || m.has(looksBack) && b == 0 && a == last
	}
	switch {
	case to.Row == 0 && m.has(sparesFirstLines, sparesFirstRow), to.Col == 0 && m.has(sparesFirstLines, sparesFirstCol):
		return false
	case to.Row == last && m.has(sparesLastLines, sparesLastRow), to.Col == last && m.has(sparesLastLines, sparesLastCol):
		return false
	case m.has(fourNeighbours) && from.Row != to.Row && from.Col != to.Col:
		return false
	case m.has(wrapsRound):
		return apart == 1 || size.Cols-1 <= apart && apart <= size.Cols+1
	}
	return isBeside(from.Row, to.Row) && isBeside(from.Col, to.Col)
}

func (m model) draw(out *strings.Builder, mines field, iteration, exploded, total int) {
	if m.has(countsFromZero) {
		iteration--
	}
	if m.has(runningTotal) {
		exploded = total
	}
	fmt.Fprintf(out, "Iteration %d:\nNumber exploded: %d\n", iteration, exploded)
	for s := range exam.ExamSize.Whole().Squares() {
		out.WriteByte(max(mines[s], '.'))
		if s.Col == exam.ExamSize.Cols-1 {
			out.WriteByte('\n')
		}
	}
}
