package check

// This file tells which exercise a program is, and which of a student's programs is the one to mark.

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bombs/internal/blasto"
	"bombs/internal/check/build"
	"bombs/internal/check/handin"
	"bombs/internal/check/process"
	"bombs/internal/lazy"
	"bombs/internal/words"
)

// Words that each exercise's programs can hardly do without. They are in lower case.
var signs = map[Exercise][]string{
	Bombs:  {"unmark", "game over", "well done"},
	Blasto: {blasto.FileName, "missile at", "number exploded"},
}

func (e Exercise) showsIn(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(signs[e], func(sign string) bool { return strings.Contains(text, sign) })
}

// exerciseOf goes by a program's words, and by the name of its file. It gives "" if they leave it open.
func exerciseOf(name, text string) Exercise {
	isBombs, isBlasto := Bombs.showsIn(text), Blasto.showsIn(text)
	isNamedBlasto := strings.HasPrefix(strings.ToLower(filepath.Base(name)), string(Blasto))
	switch {
	case isBombs && !isBlasto:
		return Bombs
	case isNamedBlasto || isBlasto && !isBombs:
		return Blasto
	}
	return ""
}

// tryAsBlasto runs a program with the exam's file, and goes by whether it speaks of a missile.
func (m *Marker) tryAsBlasto(command process.Command) Exercise {
	const patience = 3 * time.Second
	ending, _ := m.host.Run(command, process.Job{Files: map[string]string{blasto.FileName: Cases()[0].Input()}, Patience: patience})
	if strings.Contains(strings.ToLower(ending.Output), "missile") {
		return Blasto
	}
	return Bombs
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

// choose gives the likeliest program among a student's files, and says which it passed over.
func (m *Marker) choose(root string, names []string) (chosen build.Found, note string, err error) {
	all, err := build.Programs(root, names)
	if err == nil && all == nil {
		all = m.withoutSource(root, names)
	}
	if err != nil || all == nil {
		return chosen, "", cmp.Or(err, handin.WhyEmpty(names))
	}
	slices.SortStableFunc(all, func(a, b build.Found) int { return m.compare(b, a) })
	var rivals, others []string
	for i, p := range all {
		isCopy := slices.ContainsFunc(all[:i], func(earlier build.Found) bool { return earlier.Text == p.Text })
		switch {
		case isCopy:
		case m.compare(p, all[0]) == 0:
			rivals = append(rivals, p.Sources[0])
		default:
			others = append(others, p.Sources[0])
		}
	}
	if len(rivals) > 1 {
		return chosen, "", fmt.Errorf("it is not clear which program to mark: %s; hand in only one", someOf(rivals, "or"))
	}
	if others != nil {
		note = words.Visible(fmt.Sprintf("The program in %s was marked, and not the one in %s.", rivals[0], someOf(others, "or")))
	}
	return all[0], note, nil
}

func someOf(names []string, word string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most:most], "another")
	}
	return words.Join(names, word)
}

// compare is positive if the first program is the likelier. One that reads like the exercise comes before any other.
func (m *Marker) compare(a, b build.Found) int {
	likeness := func(p build.Found) int {
		if m.Exercise != Blasto && Bombs.showsIn(p.Text) || m.Exercise != Bombs && Blasto.showsIn(p.Text) {
			return 1
		}
		return 0
	}
	return cmp.Or(likeness(a)-likeness(b), build.Likelihood(a.Sources[0])-build.Likelihood(b.Sources[0]))
}

var (
	// These start a script, or a program for Linux or macOS.
	runnableStarts = [][]byte{[]byte("#!"), []byte("\x7fELF"), []byte("\xcf\xfa\xed\xfe")}
	notAProgram    = lazy.MustCompile(`(?i)\.(o|so|pdf|docx?|odt|rtf|txt|md|html|png|jpe?g|gif|csv|rar|7z|gz)$|(^|/)(makefile|readme|licen[cs]e)$`)
)

// withoutSource lists the files that can be run as they are, or by the interpreter.
func (m *Marker) withoutSource(root string, names []string) (all []build.Found) {
	const longestStart, mostTried = 4, 10
	for _, name := range slices.DeleteFunc(slices.Clone(names), notAProgram().MatchString) {
		path := filepath.Join(root, name)
		start := startOf(path, longestStart)
		canRun := slices.ContainsFunc(runnableStarts, func(prefix []byte) bool { return bytes.HasPrefix(start, prefix) })
		if (canRun || m.Interpreter != nil) && len(all) < mostTried {
			all = append(all, loneFile(root, name))
		}
	}
	return all
}

// loneFile is a program of one file.
func loneFile(root, name string) build.Found {
	if found, _ := build.Programs(root, []string{name}); found != nil {
		return found[0]
	}
	return build.Found{Program: build.Program{Root: root, Sources: []string{name}}, Text: string(startOf(filepath.Join(root, name), build.MaxSource))}
}
