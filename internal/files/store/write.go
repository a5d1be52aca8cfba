// Package store keeps games and scores in files. docs/formats.md describes both formats.
package store

import (
	"fmt"
	"slices"
	"time"

	"bombs/internal/board"
	"bombs/internal/game"
)

const gameFormat = "bombs-game"

// gameText is a whole game file, without the moves that were undone.
func gameText(r *game.Record) []byte {
	out := fmt.Appendf(nil, "%s %d\nid %s\nkind %s\nsource %s %d\n", gameFormat, version, r.ID, r.Kind, r.Source, r.Seed)
	undealt := r.Source != game.Given
	if !undealt {
		out = appendLayout(out, r.Layout)
	}
	for move := range r.Moves.From(game.Bookmark{}) {
		if undealt && reveals(move) {
			out = appendLayout(out, r.Layout)
			undealt = false
		}
		out = appendMove(out, move)
	}
	if r.Left() {
		out = fmt.Appendln(out, game.Left)
	} else if !r.Ranked() && r.Source == game.Random {
		out = fmt.Appendln(out, game.Unranked)
	}
	return out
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
