package check

// This file finds the programs in a student's work. If there are several, the marker does not guess which was meant. It
// marks each, starting with the likeliest, and reports the one that scores highest.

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

// mostPrograms is the most different programs that are marked for one student.
const mostPrograms = 4

// typicalWords holds, in lower case, words that nearly every solution to each exercise contains.
var typicalWords = map[report.Exercise][]string{
	report.Bombs:  {"unmark", "game over", "well done"},
	report.Blasto: {exam.FileName, "missile at", "number exploded"},
}

func hasWordsOf(exercise report.Exercise, p build.Program) bool {
	text := strings.ToLower(p.Text)
	return slices.ContainsFunc(typicalWords[exercise], func(word string) bool { return strings.Contains(text, word) })
}

// exercisesOf returns the exercises that a program might be a solution to, the likeliest first.
func (m *Marker) exercisesOf(p build.Program) []report.Exercise {
	isBombs, isBlasto := hasWordsOf(report.Bombs, p), hasWordsOf(report.Blasto, p)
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

// programsIn unpacks a work into a folder, and returns the different programs in it. The note is for the student. It
// names any files that could not be unpacked.
func (m *Marker) programsIn(work handin.Work, folder string) (all []build.Program, note string, err error) {
	if work.SingleFile != "" {
		lone, note, err := m.copyLone(work.SingleFile, folder)
		return []build.Program{lone}, note, err
	}
	names, skipped, err := work.Unpack(folder)
	if err == nil {
		all, err = build.Programs(folder, names)
	}
	if err == nil && all == nil {
		all = m.withoutSource(folder, names)
	}
	if err != nil || all == nil {
		return nil, "", cmp.Or(err, cmp.Or(skipped...), handin.WhyEmpty(names))
	}
	for _, why := range skipped[:min(len(skipped), mostPrograms)] {
		cause, _, _ := strings.Cut(why.Error(), "; ")
		note += words.Visible(words.Sentence(cause+", so it was skipped")) + " "
	}
	all, err = m.candidates(all)
	return all, note, err
}

// candidates removes duplicate programs, and puts first those that contain an exercise's typical words. It returns an
// error if there are too many.
func (m *Marker) candidates(all []build.Program) ([]build.Program, error) {
	var likely, others []build.Program
	for i, p := range all {
		switch {
		case slices.ContainsFunc(all[:i], func(earlier build.Program) bool { return earlier.Text == p.Text }):
		case hasWordsOf(m.exercisesOf(p)[0], p):
			likely = append(likely, p)
		default:
			others = append(others, p)
		}
	}
	all = append(likely, others...)
	if len(all) > mostPrograms {
		return nil, fmt.Errorf("it holds more than %d programs, such as %s; hand in only one",
			mostPrograms, namesOf(all[:mostPrograms+1], "and"))
	}
	return all, nil
}

// markBest marks each program and returns the best. It stops early at one that passes every check.
func (m *Marker) markBest(programs []build.Program) markedProgram {
	best := m.markProgram(programs[0])
	chosen := 0
	for i := 1; i < len(programs) && !best.Passed; i++ {
		if r := m.markProgram(programs[i]); score(r.Report) > score(best.Report) {
			best, chosen = r, i
		}
	}
	if others := slices.Delete(slices.Clone(programs), chosen, chosen+1); len(others) > 0 {
		best.Note = words.Visible(fmt.Sprintf("The program in %s was marked. The one in %s would score no higher.",
			namesOf(programs[chosen:chosen+1], ""), namesOf(others, "or")))
	}
	return best
}

// score returns the fraction of the default weights that a program earns.
func score(r report.Report) float64 { return r.Share(UsualWeights()) }

func namesOf(programs []build.Program, word string) string {
	var names []string
	for _, p := range programs {
		names = append(names, strings.Join(p.Sources, " + "))
	}
	return words.Join(names, word)
}

// runnableStarts are the first bytes of a script, a Linux executable and a macOS executable.
var runnableStarts = [][]byte{[]byte("#!"), []byte("\x7fELF"), []byte("\xcf\xfa\xed\xfe")}

// withoutSource is for a work that has no source code. It returns the files that can be run as they are, or by the
// --run command.
func (m *Marker) withoutSource(root string, names []string) (all []build.Program) {
	const longestStart = 4
	for _, name := range names {
		start := startOf(filepath.Join(root, name), longestStart)
		canRun := slices.ContainsFunc(runnableStarts, func(prefix []byte) bool { return bytes.HasPrefix(start, prefix) })
		if (canRun || m.Interpreter != nil) && !handin.IsDocument(name) && len(all) <= 2*mostPrograms {
			all = append(all, loneFile(root, name, names))
		}
	}
	return all
}

// loneFile returns the program that consists of one named file. The other files are placed beside it when it runs.
func loneFile(root, name string, others []string) build.Program {
	if found, _ := build.Programs(root, []string{name}); found != nil {
		return found[0].WithFiles(others)
	}
	text := string(startOf(filepath.Join(root, name), build.MaxSource))
	return build.Program{Root: root, Sources: []string{name}, Text: text}.WithFiles(others)
}

// startOf returns up to the given number of bytes from the start of a file. It returns nil if that is not an ordinary
// file.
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
