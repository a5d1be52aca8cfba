package blasto

// This file finds the likely cause of a wrong output, by comparing it with what common mistakes would print.

import (
	"fmt"
	"slices"
	"strings"

	exam "bombs/internal/blasto"
	"bombs/internal/check/build"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// A mistake is one that students often make. Its value is the advice that they are given.
type mistake = report.Advice

const (
	playsLastTwice mistake = "The last missile is played twice. The end of the file is found only when a read fails, so test each " +
		`read before using it. In C, write while (fscanf(file, "%d %d", &row, &column) == 2).`
	playsOnlyFirst mistake = "Only the first missile is played. Read missiles in a loop, until the file ends."
	playsFive      mistake = "It always plays five missiles, as the sample has. Read missiles in a loop, until the file ends."
	fourNeighbours mistake = "Only the four mines above, below and beside an explosion are set off. The four diagonal ones must " +
		"be too."
	inPlace mistake = "The field is changed while it is being searched, so a mine that has just been set off sets off " +
		"others in the same iteration. Work out each iteration in a separate copy of the field."
	spreadsAsItGoes mistake = "A mine that has just been set off is found again later in the same search, so it explodes an " +
		"iteration too soon. Work out each iteration in a separate copy of the field."
	reachesBack mistake = "An explosion in row 0 or column 0 reaches the far edge, because an index of -1 means the last. " +
		"Check that it is 0 or more."
	looksBack mistake = "A mine in row 0 or column 0 is set off from the far edge, because an index of -1 means the last. " +
		"Check that it is 0 or more."
	countsTwice mistake = "A mine is counted once for each exploding neighbour. Count it only the first time that it is set " +
		"off."
	wrapsRound mistake = "An explosion at the side of the field reaches the far side of the next row, because the column is " +
		"not checked. Check that each neighbour's row and column are from 0 to 9."
	sparesFirstRow   mistake = "An explosion never spreads to row 0. The loop or the test that keeps it on the field is off by one."
	sparesFirstCol   mistake = "An explosion never spreads to column 0. The loop or the test that keeps it on the field is off by one."
	sparesLastRow    mistake = "An explosion never spreads to row 9. The loop or the test that keeps it on the field is off by one."
	sparesLastCol    mistake = "An explosion never spreads to column 9. The loop or the test that keeps it on the field is off by one."
	sparesFirstLines mistake = "An explosion never spreads to row 0 or column 0. The loop or the test that keeps it on the field is off " +
		"by one."
	sparesLastLines mistake = "An explosion never spreads to row 9 or column 9. The loop or the test that keeps it on the field is off " +
		"by one."
	freshField      mistake = "Each missile starts on the first field again. Mines that have exploded must stay gone."
	runningTotal    mistake = "The number exploded is a running total. Set it back to 0 at the start of each iteration."
	noLastIteration mistake = "The iteration in which nothing explodes is not printed. Print each iteration before testing whether " +
		"to stop."
	noLastAfterHit mistake = "After a hit, the iteration in which nothing explodes is not printed. Print each iteration before " +
		"testing whether to stop."
	countsFromZero mistake = "The iterations are numbered from 0. Start from 1."
	countsOn       mistake = "The number of the iteration goes on from one missile to the next. Set it back to 1 for each " +
		"missile."
	swapsRowAndCol  mistake = "A missile's row and column are swapped. The file gives the row first, so use [row][column]."
	keepsExplosions mistake = "A mine that has exploded is still drawn as x in later iterations. Empty its square before the next " +
		"one."
)

var mistakes = []mistake{
	playsLastTwice, playsOnlyFirst, playsFive, fourNeighbours, inPlace, wrapsRound, sparesFirstLines, sparesLastLines, freshField,
	runningTotal, noLastIteration, noLastAfterHit, countsFromZero, countsOn, swapsRowAndCol, keepsExplosions, spreadsAsItGoes,
	reachesBack, looksBack, countsTwice, sparesFirstRow, sparesFirstCol, sparesLastRow, sparesLastCol,
}

// causeOf returns the likely cause of a failure, or "". It names mistakes only if a model with exactly those prints the
// same as this program, on the case that failed and on two others.
func (j *Judge) causeOf(failed outcome) report.Advice {
	const longestPath = 80
	paths := j.paths.To(exam.FileName)
	if len(paths) > 0 && lists.Without(paths, isOnItsOwnComputer) == nil && len(framesOf(failed.got)) == 0 {
		return report.Advice(fmt.Sprintf(`It opens "%s", a path that exists only on your own computer. Open just "%s", `+
			"and check that the file did open.", words.ClipTo(paths[0], longestPath), exam.FileName))
	}
	if process.IsEndless(failed.err) {
		return "A loop probably never ends. Check what ends each one: the iterations must stop when nothing explodes, " +
			"and the reading must stop at the end of the file."
	}
	if failed.err != nil {
		return ""
	}
	seen := []outcome{failed, j.run(examCase()), j.run(crowdedCase())}
	if seen[1].got == seen[2].got && len(framesOf(seen[1].got)) > 0 {
		return "It prints the same whatever is in " + exam.FileName + ", so it does not read that file, or does not use what it reads."
	}
	for _, facts := range []func(string) []string{wholeText, pictures} {
		for _, m := range models() {
			if slices.ContainsFunc(seen, func(o outcome) bool { return !alikeIn(facts)(o.got, m.print(o.Case)) }) {
				continue
			}
			return m.explain(failed)
		}
	}
	return ""
}

// explain returns the causes of the failure that is shown as the example. Any mistakes that only other files bring
// out follow them, and are said to be separate.
func (m model) explain(example outcome) report.Advice {
	const wording = "In this example the fault is in the words, the numbers or the capital letters. Compare the lines letter by letter."
	var shown, others []string
	printed := m.print(example.Case)
	if words.Squeeze(printed) != words.Squeeze(example.got) || m == nil {
		shown = append(shown, wording)
	}
	for _, one := range m {
		rest := model(lists.Without(m, func(other mistake) bool { return other == one }))
		if rest.print(example.Case) != printed {
			shown = append(shown, string(one))
		} else {
			others = append(others, string(one))
		}
	}
	if shown != nil && others != nil {
		shown = append(shown, "Other test files show another fault, which this example does not.")
	}
	return report.Advice(strings.Join(append(shown, others...), " "))
}

// isOnItsOwnComputer reports whether a path goes through a folder that the marker cannot supply, such as C:\Users. A
// text such as "/blasto1.txt" does not count, since it is the end of a path that the program builds.
func isOnItsOwnComputer(file string) bool {
	return !build.IsLocal(file) && !strings.EqualFold(strings.TrimLeft(file, `/\.`), exam.FileName)
}

func wholeText(output string) []string { return []string{words.Squeeze(output)} }

// crowdedCase returns a case whose chains run in every direction, and to every edge.
func crowdedCase() Case {
	cases := Cases()
	return cases[slices.IndexFunc(cases, func(c Case) bool { return c.Name == "random-40" })]
}
