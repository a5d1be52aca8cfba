// Package store keeps games and scores in files. docs/formats.md describes both formats.
package store

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"time"

	"bombs/internal/board"
	"bombs/internal/game"
)

const gameFormat = "bombs-game"

// writeRecord writes a whole game, without the moves that were undone.
func writeRecord(w io.Writer, r *game.Record) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s %d\nid %s\nkind %s\nsource %s %d\n", gameFormat, version, r.ID, r.Kind, r.Source, r.Seed)
	undealt := r.Source != game.Given
	if !undealt {
		out.Write(appendLayout(nil, r.Layout))
	}
	for move := range r.Moves.From(game.Bookmark{}) {
		if undealt && reveals(move) {
			out.Write(appendLayout(nil, r.Layout))
			undealt = false
		}
		out.Write(appendMove(nil, move))
	}
	if r.Left() {
		fmt.Fprintln(out, game.Left)
	} else if !r.Ranked() && r.Source == game.Random {
		fmt.Fprintln(out, game.Unranked)
	}
	return out.Flush()
}

func reveals(move board.Move) bool {
	return slices.ContainsFunc(move.Steps, func(step board.Step) bool { return step.Action == board.Reveal })
}

// appendLayout puts the layout on one line, so that a crash cannot leave part of it standing.
func appendLayout(out []byte, layout *board.Layout) []byte {
	out = append(out, "layout "...)
	for row := range layout.Size.Rows {
		out = append(append(out, layout.Row(row)...), '/')
	}
	out = out[:len(out)-1]
	if layout.Start != nil {
		out = fmt.Appendf(out, " %s", layout.Start)
	}
	return append(out, '\n')
}

// goesOn ends a line whose move goes on in the next.
const goesOn = "+"

func appendMove(out []byte, move board.Move) []byte {
	const stepsPerLine = 20
	out = appendSeconds(out, move.At)
	if move.Auto {
		out = append(out, " auto"...)
	}
	for i, step := range move.Steps {
		gap := " "
		if i > 0 && i%stepsPerLine == 0 {
			gap = " " + goesOn + "\n"
		}
		out = append(out, gap...)
		if i == 0 || step.Action != move.Steps[i-1].Action {
			out = append(append(out, step.Action.String()...), ' ')
		}
		out = append(out, step.Area.String()...)
	}
	return append(out, '\n')
}

func appendSeconds(out []byte, d time.Duration) []byte {
	return fmt.Appendf(out, "%d.%03d", d/time.Second, d%time.Second/time.Millisecond)
}
