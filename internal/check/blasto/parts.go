package blasto

// This file splits the check "result" into parts, for partial credit. Each part has a small case of its own, and
// compares as little of the output as it can, so that one mistake costs few parts.

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	exam "bombs/internal/blasto"
	"bombs/internal/board"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// A part passes if its function alike is true of the program's output and the right output.
type part struct {
	Case
	alike func(got, want string) bool
	wrong string // the reason that is given if the part fails
}

func parts() []part {
	return []part{
		{
			smallCase("a miss", "B2 H3", "E7"), holdsFirstIteration,
			"a missile that lands on an empty square is not printed as it should be",
		}, {
			smallCase("a hit", "B2 H3", "H3"), holdsFirstIteration,
			"the first iteration of a missile that lands on a mine is not printed as it should be",
		}, {
			smallCase("a chain", "E5 D5 C5 F5 G5 H5 E4 E3 E6 E7 B9", "E5"), alikeIn(explosions),
			"mines that stand side by side do not explode in the right iterations, or are counted wrongly",
		}, {
			smallCase("diagonals", "E5 D4 F4 D6 F6 H5", "E5"), alikeIn(minesLeft),
			"the wrong mines are left after a hit on one that touches four others at its corners",
		}, {
			smallCase("edges", "A1 B1 A2 E2 E1 E10 B5 A5 J4 J5 G8 G9 G10 G1 I7 J7 A8 J10", "A1 E2 B5 G8 I7"), alikeIn(minesLeft),
			"the wrong mines are left after hits at the edges of the field",
		}, {
			smallCase("the last iteration", "B2 H3", "H3"), alikeIn(firstMissilesPictures),
			"a hit is not followed by exactly one iteration in which nothing explodes",
		}, {
			smallCase("several missiles", "B2 H3 C7 G8", "B2 H3 B2 E5 G8"), alikeIn(minesLeft),
			"the wrong mines are left after five missiles have landed on one field",
		}, {
			smallCase("the end of the file", "B2 H3", "C4 H6 E9"), alikeIn(missiles),
			"with a file of three missiles, the output does not have each missile exactly once",
		},
	}
}

// smallCase makes a case from two lists of squares, such as "B2 H3".
func smallCase(name, mines, missiles string) Case {
	named := func(list string) (squares []board.Square) {
		for _, name := range strings.Fields(list) {
			row, _ := board.Natural(name[1:])
			squares = append(squares, board.Square{Row: row - 1, Col: int(name[0] - 'A')})
		}
		return squares
	}
	return Case{name, named(mines), named(missiles)}
}

// withParts runs each part, and adds the results to the finding for the whole check. If that finding is untested, the
// parts are untested too.
func (j *Judge) withParts(whole report.Finding) report.Finding {
	all := parts()
	var alone sync.Mutex
	outcomes := report.InParallel(len(all), func(i int) outcome {
		if whole.Err != nil && !report.IsFailure(whole.Err) {
			return outcome{err: errors.New("this part was not tested")}
		}
		if process.IsPastALimit(whole.Err) { // in parallel, these runs would use up the memory or the disk
			alone.Lock()
			defer alone.Unlock()
		}
		return j.run(all[i].Case)
	})
	var judged []report.Part
	for i, o := range outcomes {
		err := o.err
		switch {
		case err != nil && !report.IsFailure(err):
		case all[i].alike(o.got, o.want) && (err == nil || i < len(all)-1): // a crash or a hang after the right output fails only the last part
			err = nil
		case err == nil:
			err = report.Fault(all[i].wrong)
		}
		if err != nil && whole.Err == nil {
			whole = j.explain(o)
		}
		c := report.Finding{Err: err}.Check("", "")
		judged = append(judged, report.Part{Name: all[i].Name, Status: c.Status, Reason: c.Reason})
	}
	whole.Parts = judged
	return whole
}

func holdsFirstIteration(got, want string) bool {
	first, _, _ := strings.Cut(want, "\n\n")
	return strings.Contains(words.Squeeze(got), words.Squeeze(first))
}

func alikeIn(facts func(output string) []string) func(got, want string) bool {
	return func(got, want string) bool { return slices.Equal(facts(got), facts(want)) }
}

// A frame is one iteration of an output: the number exploded, and the squares of the field.
type frame struct{ exploded, picture string }

var (
	number      = regexp.MustCompile(`\d+`)
	missileLine = regexp.MustCompile(`(?i)missile\D*(\d+)\D+(\d+)`)
)

// framesOf finds the iterations in an output, whatever its wording. Ten lines of ten characters are a field, and the
// last number before them is its count.
func framesOf(output string) (frames []frame) {
	var next frame
	for line := range strings.Lines(output) {
		row := strings.ToLower(words.Squeeze(line))
		if numbers := number.FindAllString(line, -1); numbers != nil {
			next = frame{exploded: numbers[len(numbers)-1]}
		} else if len(row) == exam.ExamSize.Cols {
			next.picture += row
		}
		if len(next.picture) == exam.ExamSize.Squares() {
			frames = append(frames, next)
			next = frame{}
		}
	}
	return frames
}

// firstMissile returns the output up to the start of a second missile. An extra missile is for another part to judge.
func firstMissile(output string) string {
	if found := missileLine.FindAllStringIndex(output, 2); len(found) == 2 {
		return output[:found[1][0]]
	}
	return output
}

func pictures(output string) (facts []string) {
	for _, f := range framesOf(output) {
		facts = append(facts, f.picture)
	}
	return facts
}

func firstMissilesPictures(output string) []string { return pictures(firstMissile(output)) }

func explosions(output string) (facts []string) {
	for _, f := range framesOf(firstMissile(output)) {
		if strings.Contains(f.picture, "x") {
			facts = append(facts, f.exploded, f.picture)
		}
	}
	return facts
}

func minesLeft(output string) []string {
	all := pictures(output)
	if all == nil {
		return nil
	}
	return []string{strings.ReplaceAll(all[len(all)-1], "x", ".")}
}

func missiles(output string) (facts []string) {
	for _, match := range missileLine.FindAllStringSubmatch(output, -1) {
		facts = append(facts, match[1:]...)
	}
	return facts
}
