package session

import (
	"encoding/json"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/game"
	"bombs/internal/solver/coach"
)

// A state is the JSON object that is printed after each command. Keys may be added, but scripts rely on the name and
// meaning of each existing key.
type state struct {
	Status  board.Status `json:"status"`
	Cols    int          `json:"cols"`
	Rows    int          `json:"rows"`
	Bombs   int          `json:"bombs"`
	Marks   int          `json:"marks"`
	Board   []string     `json:"board"`
	Message string       `json:"message"`
	Error   string       `json:"error,omitempty"`
	ThreeBV *int         `json:"3bv,omitempty"`
	Seed    *uint64      `json:"seed,omitempty"`
	advice
	Move    string        `json:"move,omitempty"`
	Verdict coach.Verdict `json:"verdict,omitempty"`
}

// stateOf converts a scene to its JSON object, which docs/json.md describes.
func stateOf(sc scene) state {
	position := sc.game.Field.Position()
	object := state{
		Status:  sc.status,
		Cols:    position.Size.Cols,
		Rows:    position.Size.Rows,
		Bombs:   position.Bombs,
		Marks:   sc.game.Field.Marks(),
		Message: sc.message(sc.text),
		advice:  sc.advice,
	}
	for _, row := range position.Cells {
		object.Board = append(object.Board, string(row))
	}
	switch {
	case sc.kind == opening:
		object.Message = sc.footer
	case sc.kind == refused:
		object.Error = sc.text
	case sc.move != nil:
		object.Move = sc.move.typed
		object.Verdict = sc.move.verdict
	}
	if sc.status == board.Won || sc.status == board.Lost {
		object.ThreeBV = new(sc.game.ThreeBV())
		if sc.game.Source != game.Given {
			object.Seed = &sc.game.Seed
		}
	}
	return object
}

// writeJSON writes one object on a line. The console reports a failure to write.
func writeJSON[T state | *coach.Summary](c *console.Console, object T) {
	encoder := json.NewEncoder(c)
	encoder.SetEscapeHTML(false)
	encoder.Encode(object)
}
