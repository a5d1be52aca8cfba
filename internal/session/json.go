package session

import (
	"encoding/json"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/internal/files/store"
	"bombs/internal/solver/coach"
)

// JSON answers with one object on a line, for programs. docs/json.md describes it.
type JSON struct{}

// A state is the object that follows each command. Keys may be added, but a released key keeps its
// name and meaning.
type state struct {
	Status  board.Status   `json:"status"`
	Cols    int            `json:"cols"`
	Rows    int            `json:"rows"`
	Bombs   int            `json:"bombs"`
	Marks   int            `json:"marks"`
	Board   []string       `json:"board"`
	Message string         `json:"message"`
	Error   string         `json:"error,omitempty"`
	ThreeBV *int           `json:"3bv,omitempty"`
	Seed    *uint64        `json:"seed,omitempty"`
	Hint    *coach.Hint    `json:"hint,omitempty"`
	Why     *coach.Account `json:"why,omitempty"`
	Nudge   *coach.Nudge   `json:"nudge,omitempty"`
	Odds    board.Odds     `json:"odds,omitempty"`
	Exact   *bool          `json:"exact,omitempty"`
	Move    string         `json:"move,omitempty"`
	Verdict coach.Verdict  `json:"verdict,omitempty"`
}

func (JSON) manner() console.Manner { return console.Bare }

func (JSON) answer(s *Session) {
	s.reply.closing = true
	r := s.reply
	if r.opening {
		r.text = ""
	}
	position := s.game.Field.Position()
	object := state{
		Status:  s.Status(),
		Cols:    position.Size.Cols,
		Rows:    position.Size.Rows,
		Bombs:   position.Bombs,
		Marks:   s.game.Field.Marks(),
		Message: s.message(r.text),
		Hint:    r.hint,
		Why:     r.why,
		Nudge:   r.nudge,
		Move:    r.move,
		Verdict: r.verdict,
	}
	for _, row := range position.Cells {
		object.Board = append(object.Board, string(row))
	}
	if r.refused {
		object.Error = r.text
	}
	if r.odds != nil {
		object.Odds = r.odds.chances
		object.Exact = &r.odds.exact
	}
	if object.Status == board.Won || object.Status == board.Lost {
		object.ThreeBV = new(s.game.ThreeBV())
		if s.game.Source != store.Given {
			object.Seed = &s.game.Seed
		}
	}
	encoder := json.NewEncoder(s.console)
	encoder.SetEscapeHTML(false)
	encoder.Encode(object) // the console reports a failure to write
}
