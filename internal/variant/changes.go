package variant

import "bombs/internal/board"

// Changes sums up what a move changed. A nil pointer to it takes notes and keeps none.
type Changes struct {
	Opened, Marked, Unmarked int            // Opened counts a bomb too
	Bounds                   board.Area     // the smallest rectangle that holds the opened squares
	Chosen                   []board.Square // the first board.MaxChosen that were opened, but not by a cascade
	Last                     board.Square   // the last square that the player's own choice changed
	Refusal                  error          // the first error that the grid gave
}

// Count is the number of squares that changed.
func (c *Changes) Count() int { return c.Opened + c.Marked + c.Unmarked }

func (c *Changes) noteOpened(s board.Square) {
	if c == nil {
		return
	}
	if c.Opened == 0 {
		c.Bounds = board.Single(s)
	}
	c.Opened++
	c.Bounds = c.Bounds.Including(s)
}

// noteChoice records that the player, not a cascade, changed s.
func (c *Changes) noteChoice(action board.Action, s board.Square) {
	if c == nil {
		return
	}
	c.Last = s
	switch action {
	case board.Mark:
		c.Marked++
	case board.Unmark:
		c.Unmarked++
	case board.Reveal:
		c.noteOpened(s)
		if len(c.Chosen) < board.MaxChosen {
			c.Chosen = append(c.Chosen, s)
		}
	}
}

func (c *Changes) noteRefusal(why error) {
	if c != nil && c.Refusal == nil {
		c.Refusal = why
	}
}
