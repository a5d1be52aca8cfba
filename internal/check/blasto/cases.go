package blasto

// This file holds the test files that Blasto programs are run on.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	exam "bombs/internal/blasto"
	"bombs/internal/board"
	"bombs/internal/files/textfile"
	"bombs/internal/lists"
)

// A Case is one Blasto file.
type Case struct {
	Name            string
	mines, missiles []board.Square
}

// Input returns the text of the file, in the exam's strict format.
func (c Case) Input() string {
	var text strings.Builder
	for s := range exam.ExamSize.Whole().Squares() {
		value, gap := "0", " "
		if slices.Contains(c.mines, s) {
			value = "1"
		}
		if s.Col == exam.ExamSize.Cols-1 {
			gap = "\n"
		}
		text.WriteString(value + gap)
	}
	for _, s := range c.missiles {
		fmt.Fprintln(&text, s.Row, s.Col)
	}
	return text.String()
}

// Output returns what a correct program prints.
func (c Case) Output() string {
	var text strings.Builder
	raid, _ := exam.Read(textfile.NewFile(c.Name, strings.NewReader(c.Input())), exam.ExamSize) // Input is always well formed
	raid.Print(&text)
	return text.String()
}

// Cases lists the files, always the same ones. The first is the quickest to run.
func Cases() []Case {
	size := exam.ExamSize
	last := size.Rows - 1
	random := rand.New(rand.NewPCG(1, 2))
	where := func(mined func(s board.Square) bool) []board.Square {
		return lists.Filter(slices.Collect(size.Whole().Squares()), mined)
	}
	scattered := func(percent int) []board.Square {
		return where(func(board.Square) bool { return random.IntN(100) < percent })
	}
	shots := func(n int) (missiles []board.Square) {
		for range n {
			missiles = append(missiles, size.Square(random.IntN(size.Squares())))
		}
		return missiles
	}
	full := scattered(100)
	snake := where(func(s board.Square) bool { return s.Row%2 == 0 || s.Col == last*(1-s.Row/2%2) })
	edges := where(func(s board.Square) bool { return s.Col%last == 0 })
	ends := where(func(s board.Square) bool { return s.Row%last == 0 })
	cases := []Case{
		{"empty", nil, shots(1)},
		examCase(),
		{"full", full, []board.Square{size.Centre(), size.Centre()}},
		{"snake", snake, []board.Square{{}}},
		{"diagonal", where(func(s board.Square) bool { return s.Row == s.Col || s.Row == last-s.Col }), []board.Square{{Row: 2, Col: 2}}},
		{"sides", edges, []board.Square{{Row: 4}, {Row: 4, Col: last}}},
		{"ends", ends, []board.Square{{Row: last, Col: 4}, {Col: 4}}},
	}
	for _, corner := range where(func(s board.Square) bool { return s.Row%last == 0 && s.Col%last == 0 }) {
		cases = append(cases, Case{fmt.Sprintf("corner-%d-%d", corner.Row, corner.Col), full, []board.Square{corner}})
	}
	for percent := 20; percent <= 60; percent += 10 {
		cases = append(cases, Case{fmt.Sprintf("random-%d", percent), scattered(percent), shots(12)})
	}
	return append(cases, Case{"many-missiles", scattered(25), shots(300)})
}

func examCase() Case {
	c := Case{Name: "exam"}
	numbers := strings.Fields(exam.ExamFile)
	for s := range exam.ExamSize.Whole().Squares() {
		if numbers[exam.ExamSize.Index(s)] == "1" {
			c.mines = append(c.mines, s)
		}
	}
	for pair := range slices.Chunk(numbers[exam.ExamSize.Squares():], 2) {
		row, _ := board.Natural(pair[0])
		col, _ := board.Natural(pair[1])
		c.missiles = append(c.missiles, board.Square{Row: row, Col: col})
	}
	return c
}
