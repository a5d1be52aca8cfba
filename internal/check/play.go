package check

// This file runs a program for a person to play, as the flag --play asks.

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	exam "bombs/internal/blasto"
	"bombs/internal/check/blasto"
	"bombs/internal/check/bombs/drive"
	"bombs/internal/check/build"
	"bombs/internal/check/handin"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/internal/words"
)

// PlayStreams are the input and output of the person who plays.
type PlayStreams struct {
	In       io.Reader
	Out      io.Writer
	Terminal *os.File // the same file as In if both In and Out are a terminal, and otherwise nil
}

// Play builds a work as Mark does, and runs it for a person to play. A seed of 0 gives it the real clock. A Blasto
// program gets the blasto1.txt in the current folder, or the exam's own if there is none.
func (m *Marker) Play(work handin.Work, seed int, streams PlayStreams) error {
	folder, err := m.host.NewFolder(nil)
	if err != nil {
		return err
	}
	programs, _, err := m.programsIn(work, folder)
	if err != nil {
		return err
	}
	chosen := markedProgram{program: programs[0]}
	chosen.Exercise = m.exercisesOf(chosen.program)[0]
	if len(programs) > 1 {
		chosen = m.markBest(programs)
	}
	prepare := m.prepare
	if m.interprets(chosen.program) {
		prepare = m.interpret
	}
	ready, built, err := prepare(chosen.program)
	if err != nil && built != nil {
		return fmt.Errorf("it cannot be built. %s", words.Lines(built[0].Reason, built[0].Evidence))
	} else if err != nil {
		return err
	}
	ready = m.readyToRun(ready, chosen.program, chosen.Exercise)
	field, _ := os.ReadFile(exam.FileName)
	ready.Command = blasto.WithInputFile(chosen.program.Paths(), ready.Command, cmp.Or(string(field), exam.ExamFile))
	if streams.Terminal != nil {
		return m.host.Attach(ready.Seeded(seed), streams.Terminal, streams.Out)
	}
	if chosen.Exercise == report.Blasto {
		result, err := m.host.Run(ready.Seeded(seed), process.WorkTime)
		fmt.Fprint(streams.Out, words.VisibleLines(result.Output+result.Errors))
		return err
	}
	return m.playLines(ready, seed, streams)
}

// playLines reads lines from a pipe, and types each on the program's pseudo-terminal. If the program read the pipe
// directly, fflush(stdin) would throw away later lines, and many programs would loop for ever at the end of the input.
func (m *Marker) playLines(ready build.Runnable, seed int, streams PlayStreams) error {
	lines := bufio.NewScanner(streams.In)
	inputs := func(yield func(string) bool) {
		for lines.Scan() && yield(strings.TrimPrefix(lines.Text(), "\uFEFF")) {
		}
	}
	var all strings.Builder
	f := drive.NewProgram(m.host, ready, m.Assignment.Size).Replay(seed, inputs, func(text string) {
		all.WriteString(text)
		fmt.Fprint(streams.Out, words.VisibleLines(strings.ReplaceAll(text, "\t", "    ")))
	})
	fmt.Fprintln(streams.Out)
	printed := words.Squeeze(all.String())
	isInPieces := func(line string) bool { return !strings.Contains(printed, words.Squeeze(line)) }
	if slices.ContainsFunc(strings.Split(f.Screen, "\n"), isInPieces) {
		fmt.Fprintf(streams.Out, "It draws its screen in pieces. This is how it left it:\n%s\n", words.VisibleLines(f.Screen))
	}
	return cmp.Or(f.Err, lines.Err())
}
