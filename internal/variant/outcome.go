package variant

import "bombs/internal/board"

// An Outcome sums up what a move changed. A nil Outcome takes notes and keeps none.
type Outcome struct {
	Opened, Marked, Unmarked int            // Opened counts a bomb too
	Bounds                   board.Area     // the smallest rectangle that holds the opened squares
	Chosen                   []board.Square // the first board.MaxChosen that were opened, but not by a cascade
	Last                     board.Square   // the last square that the player's own choice changed
	Refusal                  error          // why the first step that did nothing did nothing
}

// Changes is the number of squares that changed.
func (o *Outcome) Changes() int { return o.Opened + o.Marked + o.Unmarked }

func (o *Outcome) noteOpened(s board.Square) {
	if o == nil {
		return
	}
	if o.Opened == 0 {
		o.Bounds = board.Single(s)
	}
	o.Opened++
	o.Bounds = o.Bounds.Including(s)
}

// noteChoice records that the player, not a cascade, changed s.
func (o *Outcome) noteChoice(action board.Action, s board.Square) {
	if o == nil {
		return
	}
	o.Last = s
	switch action {
	case board.Mark:
		o.Marked++
	case board.Unmark:
		o.Unmarked++
	case board.Reveal:
		o.noteOpened(s)
		if len(o.Chosen) < board.MaxChosen {
			o.Chosen = append(o.Chosen, s)
		}
	}
}

func (o *Outcome) noteRefusal(why error) {
	if o != nil && o.Refusal == nil {
		o.Refusal = why
	}
}
