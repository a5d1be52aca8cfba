package testkit

import (
	"strings"

	"pgregory.net/rapid"

	"bombs/internal/board"
	"bombs/internal/deal"
	"bombs/internal/variant"
)

// Expert is the game that solvers are usually tried on.
var Expert = board.Kind{Rules: board.Modern, Size: board.Expert.Size, Bombs: board.Expert.Bombs, First: board.FirstSafe}

// Dealer deals the program's own boards.
var Dealer = deal.Dealer{PlaceBombs: PlaceBombs}

// Field is a game on the model grid, with a layout's bombs laid.
func Field(rules board.Rules, layout *board.Layout) *variant.Field {
	kind := board.Kind{Rules: rules, Size: layout.Size, Bombs: layout.Count(), First: board.FirstAny}
	field := variant.New(kind, NewGrid(kind.Size, kind.Bombs))
	field.Lay(layout)
	return field
}

// Opened is a dealt game, after its first reveal.
func Opened(kind board.Kind, seed uint64, first board.Square) (*variant.Field, *board.Layout) {
	layout, _ := Dealer.Deal(kind, seed, first)
	field := Field(kind.Rules, layout)
	field.Play(board.Reveal, first)
	return field, layout
}

// Rows spells out what a field shows, with a slash between each row and the next.
func Rows(field *variant.Field) string {
	var rows []string
	for _, row := range field.Position().Cells {
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}

// Rules draws a set of rules.
func Rules(t *rapid.T) board.Rules { return rapid.SampledFrom(board.AllRules).Draw(t, "rules") }

// Step draws any action on a square or a rectangle.
func Step(t *rapid.T, size board.Size) board.Step {
	action := board.Action(rapid.IntRange(0, len(board.ActionNames)-1).Draw(t, "action"))
	area := board.Single(Square(t, size))
	if rapid.Bool().Draw(t, "rectangle") {
		area = board.Span(area.From, Square(t, size))
	}
	return board.Step{Action: action, Area: area}
}
