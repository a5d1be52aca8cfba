package marks

import (
	"strings"
	"testing"

	"bombs/internal/check"
)

func TestFeedbackSaysWhatItTakesToPassEachCheck(t *testing.T) {
	var r Result
	for _, name := range check.Names {
		r.Checks = append(r.Checks, check.Check{Name: name, Status: check.Untested})
	}
	want := `
What it takes to pass:
  compiles   There is one program, and it can be built.
  grid       The game starts with a blank 10x10 grid, labelled A-J and 1-10.
  mark       M puts an X on the named square, and changes nothing else.
  unmark     U takes the X off the named square, and changes nothing else.
  reveal     R shows a digit on the named square, and on no other.
  counts     In every game, the numbers and the explosion fit exactly ten bombs.
  range      A reference that is off the grid changes nothing, and an option is asked for again.
  option     An unknown option changes nothing, and the game goes on.
  quit       X asks first, one answer goes on with the game, and another exits.
  lose       A bomb gives GAME OVER, a wait for a key, and an exit.
  win        A finished game gives WELL DONE, whether a mark or a reveal finishes it.
  early-win  A game with a blank square or a wrong mark is not won.
  random     The bombs differ from run to run, and are spread over the whole grid.
  result     Every word, number and square of the output is right.
  layout     The spaces and line ends of the output are right too.
`
	if got := r.feedback(); !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
}
