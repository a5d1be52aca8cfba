package session

// This file decides whether a click may play its square. The grid can move between the moment that a
// player aims and the moment that the click is used, as when the first half of a double click clears
// a long hint away.

import (
	"slices"
	"time"

	"bombs/internal/board"
	"bombs/internal/console"
)

// doubleClickTime is how long a player takes to see what a click has done. It is also the usual longest
// gap in a double click.
const doubleClickTime = 500 * time.Millisecond

// A clickGuard remembers what the player may still be aiming at.
type clickGuard struct {
	shown   drawing
	changes []change
	opened  *board.Square // the hidden square that the last input revealed with a click, or nil
	clicked bool          // the last input was a click
}

// A change is something that has happened on the screen, which the player will have seen by some time.
type change struct {
	before drawing
	opened *board.Square
	seenBy time.Time
}

// show notes the drawing that goes on the screen now. After a key, the player is taken to be watching for it.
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

// aim gives the square that a click is on, if that is the square that the player was looking at. Nor may a
// double click play the number that its first half has only just revealed.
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
