package blasto

// This file names the cause of a wrong output, by working out what programs with known slips would print.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	exam "bombs/internal/blasto"
	"bombs/internal/board"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// A slip is a mistake that students make, in the words that they are told it in.
type slip = report.Advice

const (
	playsLastTwice slip = "The last missile is played twice. feof is true only after a read has failed, so test what fscanf " +
		`returns, as in while (fscanf(file, "%d %d", &row, &column) == 2).`
	playsOnlyFirst slip = "Only the first missile is played. Read missiles in a loop, until the file ends."
	playsFive      slip = "It always plays five missiles, as the sample has. Read missiles in a loop, until the file ends."
	fourNeighbours slip = "Only the four mines above, below and beside an explosion are set off. The four diagonal ones must be too."
	inPlace        slip = "The field is changed while it is being searched, so a mine that has just been set off sets off others " +
		"in the same iteration. Work out each iteration in a second array, and then copy it back."
	wrapsRound slip = "An explosion at the side of the field reaches the far side of the next row, because the column is not checked. " +
		"Check that each neighbour's row and column are from 0 to 9."
	sparesFirstLines slip = "The chain never reaches row 0 or column 0. The test of the edges is one out: use >= 0, and not > 0."
	sparesLastLines  slip = "The chain never reaches row 9 or column 9. The test of the edges is one out: use < 10, and not < 9."
	freshField       slip = "The field is put back before each missile. Mines that have exploded must stay gone."
	runningTotal     slip = "The number exploded is a running total. Set it back to 0 at the start of each iteration."
	noLastIteration  slip = "The iteration in which nothing explodes is not printed. Print each iteration before testing whether to stop."
	noLastAfterHit   slip = "After a hit, the iteration in which nothing explodes is not printed. Print each iteration before testing whether to stop."
	countsFromZero   slip = "The iterations are numbered from 0. Start from 1."
	countsOn         slip = "The number of the iteration goes on from one missile to the next. Set it back to 1 for each missile."
	swapsRowAndCol   slip = "A missile's row and column are swapped. The file gives the row first, so use [row][column]."
	keepsExplosions  slip = "A mine that has exploded is still drawn as x in later iterations. Empty its square before the next one."
)

var slips = []slip{
	playsLastTwice, playsOnlyFirst, playsFive, fourNeighbours, inPlace, wrapsRound, sparesFirstLines, sparesLastLines, freshField,
	runningTotal, noLastIteration, noLastAfterHit, countsFromZero, countsOn, swapsRowAndCol, keepsExplosions,
}

// causeOf names slips only if a program with just those would print the same as this one, on the file that
// failed and on two others.
func (j *Judge) causeOf(failed outcome) report.Advice {
	paths := j.program.PathsTo(exam.FileName)
	if len(paths) > 0 && !slices.ContainsFunc(paths, build.IsLocal) && len(framesOf(failed.got)) == 0 {
		return report.Advice(fmt.Sprintf(`It opens the file by a path that only its own computer has. Open just "%s", `+
			"and check that the file did open.", exam.FileName))
	}
	if process.IsEndless(failed.err) {
		return "A loop probably never ends. Check that each iteration empties the squares that have exploded, and that the reading stops at the end of the file."
	}
	if failed.err != nil {
		return ""
	}
	seen := []outcome{failed, j.run(examCase()), j.run(crowdedCase())}
	if seen[1].got == seen[2].got && len(framesOf(seen[1].got)) > 0 {
		return "It prints the same whatever is in " + exam.FileName + ", so it does not read the field and the missiles from that file."
	}
	for _, facts := range []func(string) []string{wholeText, pictures} {
		for _, m := range models() {
			if slices.ContainsFunc(seen, func(o outcome) bool { return !alikeIn(facts)(o.got, m.print(o.Case)) }) {
				continue
			}
			if m == nil {
				return "The fields are drawn rightly, so the fault is in the words or numbers above them. Compare each printf with the sample, letter by letter."
			}
			return m.advice()
		}
	}
	return ""
}

func wholeText(output string) []string { return []string{words.Squeeze(output)} }

// crowdedCase has chains that run in every direction, and to every edge.
func crowdedCase() Case {
	cases := Cases()
	return cases[slices.IndexFunc(cases, func(c Case) bool { return c.Name == "random-40" })]
}

func causeOfLayout(o outcome) report.Advice {
	unbroken := strings.NewReplacer("\n", "")
	if unbroken.Replace(o.got) == unbroken.Replace(o.Output()) {
		return `A \n is missing, or there is one too many. Each iteration ends with one empty line, and there are no others.`
	}
	return "A printf has a space that the sample lacks, or lacks one that the sample has. It may be at the end of the line, where it cannot be seen."
}

// A model is a program with some slips.
type model []slip

// models lists those with up to three slips, the fewest first.
func models() []model {
	const mostSlips = 3
	all := []model{nil}
	for i := 0; len(all[i]) < mostSlips; i++ {
		later := slips
		if len(all[i]) > 0 {
			later = slips[slices.Index(slips, all[i][len(all[i])-1])+1:]
		}
		for _, s := range later {
			all = append(all, append(slices.Clone(all[i]), s))
		}
	}
	return all
}

func (m model) has(s slip) bool { return slices.Contains(m, s) }

func (m model) advice() (all report.Advice) {
	for _, s := range m {
		all += " " + s
	}
	return all[1:]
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

// spread plays one iteration, and gives the mines that explode in it.
func (m model) spread(mines field, exploding []board.Square) (next []board.Square) {
	sources := slices.Clone(exploding)
	for s := range exam.ExamSize.Whole().Squares() {
		if mines[s] == 'o' && slices.ContainsFunc(sources, func(from board.Square) bool { return m.reaches(from, s) }) {
			next = append(next, s)
			mines[s] = 'x'
			if m.has(inPlace) {
				sources = append(sources, s)
			}
		}
	}
	maps.DeleteFunc(mines, func(s board.Square, _ byte) bool { return !m.has(keepsExplosions) && slices.Contains(exploding, s) })
	return next
}

func (m model) reaches(from, to board.Square) bool {
	size := exam.ExamSize
	apart := max(size.Index(from)-size.Index(to), size.Index(to)-size.Index(from))
	switch {
	case m.has(sparesFirstLines) && min(to.Row, to.Col) == 0, m.has(sparesLastLines) && max(to.Row, to.Col) == size.Rows-1:
		return false
	case m.has(fourNeighbours) && apart != 1 && apart != size.Cols:
		return false
	case m.has(wrapsRound):
		return apart == 1 || size.Cols-1 <= apart && apart <= size.Cols+1
	}
	return from.Distance(to) == 1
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
