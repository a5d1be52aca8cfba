// Package protocol is the JSON that the game prints for programs. docs/json.md describes it. Keys
// may be added, but a released key keeps its name and meaning.
package protocol

import (
	"encoding/json"
	"io"

	"bombs/internal/board"
	"bombs/internal/coach"
)

// A State is the object that follows each command.
type State struct {
	Status  board.Status  `json:"status"`
	Cols    int           `json:"cols"`
	Rows    int           `json:"rows"`
	Bombs   int           `json:"bombs"`
	Marks   int           `json:"marks"`
	Board   []string      `json:"board"`
	Message string        `json:"message"`
	Error   string        `json:"error,omitempty"`
	ThreeBV *int          `json:"3bv,omitempty"`
	Seed    *uint64       `json:"seed,omitempty"`
	Hint    *coach.Hint   `json:"hint,omitempty"`
	Odds    board.Odds    `json:"odds,omitempty"`
	Exact   *bool         `json:"exact,omitempty"`
	Move    string        `json:"move,omitempty"`
	Verdict coach.Verdict `json:"verdict,omitempty"`
}

// Write prints the state on one line, with the board filled in from the position.
func (s State) Write(w io.Writer, p board.Position) error {
	s.Cols, s.Rows, s.Bombs = p.Size.Cols, p.Size.Rows, p.Bombs
	for _, row := range p.Cells {
		s.Board = append(s.Board, string(row))
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(s)
}
