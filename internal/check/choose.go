package check

// This file finds the programs in a student's work. It does not guess which is meant: it marks each, the
// likeliest first, and reports the best.

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	exam "bombs/internal/blasto"
	"bombs/internal/check/build"
	"bombs/internal/check/handin"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// mostRivals is how many different programs are marked for one student.
const mostRivals = 4

// Words that each exercise's programs can hardly do without. They are in lower case.
var signs = map[report.Exercise][]string{
	report.Bombs:  {"unmark", "game over", "well done"},
	report.Blasto: {exam.FileName, "missile at", "number exploded"},
}

func readsLike(exercise report.Exercise, p build.Program) bool {
	text := strings.ToLower(p.Text)
	return slices.ContainsFunc(signs[exercise], func(sign string) bool { return strings.Contains(text, sign) })
}

// exercisesOf lists what a program may be, the likeliest first.
func (m *Marker) exercisesOf(p build.Program) []report.Exercise {
	isBombs, isBlasto := readsLike(report.Bombs, p), readsLike(report.Blasto, p)
	if len(p.Text) == build.MaxSource { // only the start of a large executable is read, and the rest may have the other words
		isBombs, isBlasto = false, false
	}
	isNamedBlasto := strings.HasPrefix(strings.ToLower(filepath.Base(p.Sources[0])), string(report.Blasto))
	switch {
	case m.Exercise != "":
		return []report.Exercise{m.Exercise}
	case isBombs && !isBlasto:
		return []report.Exercise{report.Bombs}
	case isBlasto && !isBombs:
		return []report.Exercise{report.Blasto}
	case isNamedBlasto:
		return []report.Exercise{report.Blasto, report.Bombs}
	}
	return []report.Exercise{report.Bombs, report.Blasto}
}

// programsIn unpacks some work into a folder, and lists its different programs. The note
// names any files that could not be unpacked.
func (m *Marker) programsIn(work handin.Work, folder string) (all []build.Program, note string, err error) {
	if work.Lone != "" {
		lone, note, err := m.copyLone(work.Lone, folder)
		return []build.Program{lone}, note, err
	}
	names, passedOver, err := work.Unpack(folder)
	if err == nil {
		all, err = build.Programs(folder, names)
	}
	if err == nil && all == nil {
		all = m.withoutSource(folder, names)
	}
	if err != nil || all == nil {
		return nil, "", cmp.Or(err, cmp.Or(passedOver...), handin.WhyEmpty(names))
	}
	for _, why := range passedOver[:min(len(passedOver), mostRivals)] {
		cause, _, _ := strings.Cut(why.Error(), "; ")
		note += words.Visible(words.Sentence(cause+", so it was skipped")) + " "
	}
	all, err = m.rivals(all)
	return all, note, err
}

// rivals leaves out copies, and puts first the programs that read like the exercise.
func (m *Marker) rivals(all []build.Program) ([]build.Program, error) {
	var likely, others []build.Program
	for i, p := range all {
		switch {
		case slices.ContainsFunc(all[:i], func(earlier build.Program) bool { return earlier.Text == p.Text }):
		case readsLike(m.exercisesOf(p)[0], p):
			likely = append(likely, p)
		default:
			others = append(others, p)
		}
	}
	all = append(likely, others...)
	if len(all) > mostRivals {
		return nil, fmt.Errorf("it holds more than %d programs, such as %s; hand in only one",
			mostRivals, namesOf(all[:mostRivals+1], "and"))
	}
	return all, nil
}

// markBest stops at a program that passes every check, since none can be better.
func (m *Marker) markBest(programs []build.Program) marked {
	best := m.markProgram(programs[0])
	chosen := 0
	for i := 1; i < len(programs) && !best.Passed; i++ {
		if r := m.markProgram(programs[i]); merit(r.Report) > merit(best.Report) {
			best, chosen = r, i
		}
	}
	if others := slices.Delete(slices.Clone(programs), chosen, chosen+1); len(others) > 0 {
		best.Note = words.Visible(fmt.Sprintf("The program in %s was marked. The one in %s would score no higher.",
			namesOf(programs[chosen:chosen+1], ""), namesOf(others, "or")))
	}
	return best
}

// merit is the share of the usual weights that a program earns.
func merit(r report.Report) float64 { return r.Share(UsualWeights()) }

func namesOf(programs []build.Program, word string) string {
	var names []string
	for _, p := range programs {
		names = append(names, strings.Join(p.Sources, " + "))
	}
	return words.Join(names, word)
}

// These start a script, or a program for Linux or macOS.
var runnableStarts = [][]byte{[]byte("#!"), []byte("\x7fELF"), []byte("\xcf\xfa\xed\xfe")}

// withoutSource lists the files that can be run as they are, or by the interpreter.
func (m *Marker) withoutSource(root string, names []string) (all []build.Program) {
	const longestStart = 4
	for _, name := range names {
		start := startOf(filepath.Join(root, name), longestStart)
		canRun := slices.ContainsFunc(runnableStarts, func(prefix []byte) bool { return bytes.HasPrefix(start, prefix) })
		if (canRun || m.Interpreter != nil) && !handin.IsDocument(name) && len(all) <= 2*mostRivals {
			all = append(all, loneFile(root, name, names))
		}
	}
	return all
}

// loneFile is a program of one file, among some others.
func loneFile(root, name string, others []string) build.Program {
	if found, _ := build.Programs(root, []string{name}); found != nil {
		return found[0].Among(others)
	}
	text := string(startOf(filepath.Join(root, name), build.MaxSource))
	return build.Program{Root: root, Sources: []string{name}, Text: text}.Among(others)
}

// startOf reads as much of a file as could be a student's program, whether it is source or has been built.
func startOf(path string, most int64) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, most))
	return start
}
