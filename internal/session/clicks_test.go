package session

import (
	"testing"
	"time"

	"bombs/internal/board"
	"bombs/internal/console"
	"bombs/tests/testkit"
)

func TestAClickPlaysOnlyWhatThePlayerCouldSee(t *testing.T) {
	position := testkit.Position(1, "1..", "...", "...")
	still := drawing{part: position.Size.Whole(), step: 2}
	moved := still
	moved.corner.Y++
	at := func(milliseconds int) time.Time { return time.UnixMilli(int64(milliseconds)) }
	click := func(x, y, milliseconds int, marking bool) console.Gesture {
		return console.Gesture{Click: &console.Point{X: x, Y: y}, At: at(milliseconds), Marking: marking}
	}
	left, right := click(2, 1, 10, false), click(2, 1, 10, true)
	for name, c := range map[string]struct {
		first  *console.Gesture // or nil for a typed line
		then   drawing          // which is shown after 100 ms
		second console.Gesture
		want   string
	}{
		"a double click while the grid moves":        {&left, moved, click(2, 1, 20, false), ""},
		"a slow double click after the grid moved":   {&left, moved, click(2, 1, 590, false), ""},
		"a quick click elsewhere after it moved":     {&left, moved, click(4, 2, 300, false), ""},
		"a click once the player has seen it move":   {&left, moved, click(2, 1, 610, false), "B1"},
		"a double click on a still grid":             {&left, still, click(3, 1, 200, false), ""},
		"a later click on the square that it opened": {&left, still, click(2, 1, 610, false), "B2"},
		"a quick click elsewhere on a still grid":    {&left, still, click(4, 1, 20, false), "C2"},
		"a quick mark and unmark":                    {&right, still, click(2, 1, 20, true), "B2"},
		"a click before a typed line is answered":    {nil, moved, click(2, 1, 90, false), ""},
		"a click after a typed line is answered":     {nil, moved, click(2, 1, 110, false), "B1"},
		"a click on a page that had hidden the grid": {&left, drawing{}, click(4, 1, 900, false), ""},
	} {
		var guard clickGuard
		guard.show(still, at(0))
		if c.first != nil {
			if square, ok := guard.aim(*c.first, position); !ok || square != (board.Square{Row: 1, Col: 1}) {
				t.Fatalf("%s: the first click gave %s, %t", name, square, ok)
			}
		}
		guard.show(c.then, at(100))
		got := ""
		if square, ok := guard.aim(c.second, position); ok {
			got = square.String()
		}
		if got != c.want {
			t.Errorf("%s plays %q, want %q", name, got, c.want)
		}
	}
}
