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

// A Seat is where a person plays a program from.
type Seat struct {
	In       io.Reader
	Out      io.Writer
	Terminal *os.File // In, if both it and Out are a terminal
}

// Play builds some work as Mark does, and runs it for a person. A seed of 0 gives it the real clock. Blasto gets the
// file in the current folder, or else the exam's own.
func (m *Marker) Play(work handin.Work, seed int, seat Seat) error {
	folder, err := m.host.NewFolder(nil)
	if err != nil {
		return err
	}
	programs, _, err := m.programsIn(work, folder)
	if err != nil {
		return err
	}
	chosen := marked{program: programs[0]}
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
	ready.Command = blasto.Beside(chosen.program.Paths(), ready.Command, cmp.Or(string(field), exam.ExamFile))
	if seat.Terminal != nil {
		return m.host.Attach(ready.Seeded(seed), seat.Terminal, seat.Out)
	}
	if chosen.Exercise == report.Blasto {
		ending, err := m.host.Run(ready.Seeded(seed), process.WorkTime)
		fmt.Fprint(seat.Out, words.VisibleLines(ending.Output+ending.Errors))
		return err
	}
	return m.playLines(ready, seed, seat)
}

// playLines types each line of a pipe as the marker would. A program that read the pipe itself would lose the lines
// after an fflush(stdin), or go round and round at its end.
func (m *Marker) playLines(ready build.Runnable, seed int, seat Seat) error {
	lines := bufio.NewScanner(seat.In)
	inputs := func(yield func(string) bool) {
		for lines.Scan() && yield(strings.TrimPrefix(lines.Text(), "\uFEFF")) {
		}
	}
	var all strings.Builder
	f := drive.NewProgram(m.host, ready, m.Assignment.Size).Replay(seed, inputs, func(text string) {
		all.WriteString(text)
		fmt.Fprint(seat.Out, words.VisibleLines(strings.ReplaceAll(text, "\t", "    ")))
	})
	fmt.Fprintln(seat.Out)
	printed := words.Squeeze(all.String())
	isInPieces := func(line string) bool { return !strings.Contains(printed, words.Squeeze(line)) }
	if slices.ContainsFunc(strings.Split(f.Screen, "\n"), isInPieces) {
		fmt.Fprintf(seat.Out, "It draws its screen in pieces. This is how it left it:\n%s\n", words.VisibleLines(f.Screen))
	}
	return cmp.Or(f.Err, lines.Err())
}
