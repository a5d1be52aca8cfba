package blasto

// This file checks the white space of an output, on the lines whose words are right.

import (
	"slices"
	"strings"

	"bombs/internal/check/report"
	"bombs/internal/lists"
	"bombs/internal/words"
)

// checkLayout tests the spaces and line ends of the outputs that learn has collected.
//
// It fails if a line whose words are right has the wrong spaces, or the wrong number of empty lines before it.
//
// It is untested if, in every output, the run went wrong or most of the first iteration has the wrong words.
func (j *Judge) checkLayout() report.Finding {
	if o, fails := j.firstFailing(outcome.wrongSpaces); fails {
		return o.finding(o.causeOfLayout().Explains(o.wrongSpaces()))
	}
	if !slices.ContainsFunc(j.seen, outcome.startsRight) {
		return report.Finding{Err: rightWords}
	}
	if slices.ContainsFunc(j.seen, func(o outcome) bool { return o.err == nil && o.wrongWords() != nil }) {
		return report.Finding{Allowance: report.Allowing("result", "only the lines whose words are right were compared")}
	}
	return report.Finding{}
}

// wrongSpaces returns a fault if an output differs from the same output with its white space corrected.
func (o outcome) wrongSpaces() error {
	if want := o.respaced(); o.got != want {
		return firstDifference(o.got, want, func(line string) string { return line })
	}
	return nil
}

// A row is a line that has words, and the empty lines before it.
type row struct{ gap, line string }

// rowsOf splits an output into rows. The last row has no line, and holds any empty lines at the end.
func rowsOf(output string) []row {
	rows := []row{{}}
	for line := range strings.Lines(output) {
		last := &rows[len(rows)-1]
		if words.Squeeze(line) == "" {
			last.gap += line
		} else {
			last.line = line
			rows = append(rows, row{})
		}
	}
	return rows
}

// matches reports, for each row that the program printed, whether it has the same words as the right row in that
// position.
func matches(got, want []row) []bool {
	same := make([]bool, len(got))
	for i := range min(len(got), len(want)) {
		same[i] = words.Squeeze(got[i].line) == words.Squeeze(want[i].line)
	}
	return same
}

// startsRight reports whether most lines of the first iteration have the right words, which is enough to judge the layout by.
func (o outcome) startsRight() bool {
	const linesInFirst, fewestRight = 13, 10
	same := matches(rowsOf(o.got), rowsOf(o.want))
	right := lists.Filter(same[:min(len(same), linesInFirst)], func(isSame bool) bool { return isSame })
	return o.err == nil && (o.wrongWords() == nil || len(right) >= fewestRight)
}

// respaced returns the output with its white space corrected, on each line whose words are right and between two such
// lines.
func (o outcome) respaced() string {
	if o.wrongWords() == nil {
		return o.want
	}
	if !o.startsRight() {
		return o.got
	}
	got, want := rowsOf(o.got), rowsOf(o.want)
	same := matches(got, want)
	var text strings.Builder
	for i, r := range got {
		if same[i] {
			r.line = want[i].line
		}
		if same[i] && (i == 0 || same[i-1]) {
			r.gap = want[i].gap
		}
		text.WriteString(r.gap + r.line)
	}
	return text.String()
}

func (o outcome) causeOfLayout() report.Advice {
	unbroken := strings.NewReplacer("\n", "")
	if unbroken.Replace(o.got) == unbroken.Replace(o.respaced()) {
		return "A line end is missing, or there is one too many. Each iteration ends with one empty line, and there are no others."
	}
	return "A line has a space that the sample lacks, or lacks one that the sample has. " +
		"It may be at the end of the line, where it cannot be seen."
}
