package session

// This file decides whether a mouse click may play its square. The grid can move between the moment that a player aims
// and the moment that the click is handled. For example, the first click of a double click may clear a long hint, and
// so shift the grid.

import (
	"slices"
	"time"

	"bombs/internal/board"
	"bombs/internal/console"
)

// doubleClickTime is how long a player is assumed to take to see the result of a click. It is also the usual longest
// gap in a double click.
const doubleClickTime = 500 * time.Millisecond

// A clickGuard remembers the recent changes to the screen that the player may not have seen yet.
type clickGuard struct {
	shown   drawing
	changes []change
	opened  *board.Square // the hidden square that the last input revealed with a click, or nil
	clicked bool          // the last input was a click
}

// A change is one move of the grid on the screen, or one square revealed by a click. The player is assumed to have seen
// it by seenBy.
type change struct {
	before drawing
	opened *board.Square
	seenBy time.Time
}

// show records the position of the grid that is now being drawn. If the last input was a key and not a click, the
// player is assumed to see every change at once.
func (c *clickGuard) show(d drawing, now time.Time) {
	seenBy := now.Add(doubleClickTime)
	if !c.clicked {
		seenBy = now
		for i := range c.changes {
			c.changes[i].seenBy = slices.MinFunc([]time.Time{c.changes[i].seenBy, now}, time.Time.Compare)
		}
	}
	if d != c.shown || c.opened != nil {
		c.changes = append(c.changes, change{c.shown, c.opened, seenBy})
	}
	*c = clickGuard{shown: d, changes: c.changes}
}

// aim returns the square under a click, and reports whether it may be played. It may not if the grid has only just
// moved, so that the player was aiming at another square. Nor may the second click of a double click play the number
// that the first revealed.
func (c *clickGuard) aim(g console.Gesture, position board.Position) (board.Square, bool) {
	c.clicked = true
	c.changes = slices.DeleteFunc(c.changes, func(old change) bool { return g.At.After(old.seenBy) })
	square, onGrid := c.shown.squareAt(*g.Click)
	for _, unseen := range c.changes {
		before, wasOnGrid := unseen.before.squareAt(*g.Click)
		if !wasOnGrid || before != square || unseen.opened != nil && *unseen.opened == square {
			return square, false
		}
	}
	if onGrid && !g.Marking && position.At(square) == board.Hidden {
		c.opened = &square
	}
	return square, onGrid
}
