package game

import (
	"math"
	"slices"

	"bombs/internal/variant"
)

// Undo replays the log from a copy of the field. A copy is taken whenever the moves since the last
// have cost about as much as making one, so an undo costs little however long the log is. To bound
// memory, old copies are thinned out; undoing back to them takes new ones on the way.
type checkpoints struct {
	list []checkpoint
	work int64 // of all the moves so far
}

// A checkpoint is the field at a place in the log.
type checkpoint struct {
	at    Bookmark
	work  int64
	field *variant.Field
}

// Work is measured in the time that it takes to look at one square.
const (
	moveWork       = 16
	changeWork     = 8
	leastSpacing   = 4096
	maxCheckpoints = 16
)

func newCheckpoints(field *variant.Field) checkpoints {
	return checkpoints{list: []checkpoint{{field: field.Clone()}}}
}

// pass takes account of a turn that ended at a place in the log.
func (c *checkpoints) pass(t *Turn, at Bookmark) {
	c.work += int64(moveWork + t.work + changeWork*t.Changes.Count())
	spacing := max(t.field.Kind.Size.Squares(), leastSpacing)
	if c.work-c.list[len(c.list)-1].work < int64(spacing) {
		return
	}
	c.list = append(c.list, checkpoint{at, c.work, t.field.Clone()})
	if len(c.list) > maxCheckpoints {
		c.thin()
	}
}

// thin removes the checkpoint that leaves the smallest gap for its age.
func (c *checkpoints) thin() {
	spare, least := 0, math.Inf(1)
	for i := 1; i < len(c.list)-1; i++ {
		gap := c.list[i+1].work - c.list[i-1].work
		age := c.work - c.list[i].work
		if loss := float64(gap) / float64(age); loss < least {
			spare, least = i, loss
		}
	}
	c.list = slices.Delete(c.list, spare, spare+1)
}

// before is the latest checkpoint that comes before the end of the log.
func (c *checkpoints) before(end Bookmark) checkpoint {
	latest := len(c.list) - 1
	if c.list[latest].at == end {
		latest--
	}
	return c.list[latest]
}

// backTo forgets all that came after the end of the log, and returns to the latest checkpoint left.
func (c *checkpoints) backTo(end Bookmark) checkpoint {
	c.list = slices.DeleteFunc(c.list, func(point checkpoint) bool { return point.at.offset > end.offset })
	latest := c.list[len(c.list)-1]
	c.work = latest.work
	return latest
}
