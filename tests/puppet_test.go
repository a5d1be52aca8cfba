//go:build unix

package tests

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"bombs/internal/check"
	"bombs/internal/check/bombs"
	"bombs/internal/check/handin"
	"bombs/internal/check/process"
	"bombs/internal/check/report"
	"bombs/tests/testkit"
)

// puppets gives what must be said of puppet.c with some traits switched on. No other check may fail.
// Faults that do not hide one another share a puppet, because each marking takes a second.
var puppets = map[string][]string{
	"ready again dialogue sure safe-first ten-marks timer quit-1": {"quit pass", "counts pass", "lose pass", "win pass", "early-win pass", "random pass"},

	"title-menu": {"grid pass", "quit pass", "lose pass", "win pass", "random pass"},

	"numbers":      {"grid pass", "mark untested After M C5 it printed without end"},
	"mark-doubles": {"mark fail After M C5 more than one square is marked", "reveal pass", "counts pass", "option pass", "quit pass", "lose pass"},
	"uneven":       {"mark untested Its marks are not evenly spaced, so its squares could not be told apart"},
	"one-digit rand-9": {
		"mark fail After M A10 the mark appears in row 1. Probably only one digit of the row is read, so 10 is taken for 1. Read the whole number, with %d",
		"reveal pass", "range pass", "option pass", "quit pass", "lose pass",
	},
	"turned quit-x": {
		"mark fail After M C5 the mark appears in the line labelled E. The row and the column are probably swapped. Use the same order, such as",
		"quit pass", "win pass",
	},
	"mark-nothing edge-wraps": {
		"mark fail .*nothing is drawn on the grid. It asks for the square, but does not change the array",
		"counts fail .*The count probably looks past the edge of the grid. Check that each neighbour's row and column are on the grid",
	},
	"row-from-0 reveal-scribbles": {
		"mark fail .*in row 6. Rows are probably counted from 1 in one place and from 0 in another. Take 1 from the row that was typed",
	},
	"leaves-enter zero-blank": {
		"mark fail It asks for a square, but no mark appears after M and C5 unless they are typed on one line. " +
			`scanf\("%c"\) or getchar\(\) is probably reading the Enter key that was left over from the last answer. Put a space before %c, as in scanf`,
	},
	"mark-explodes zero-blank": {
		"mark fail .*the game is lost, but a mark should never set off a bomb", "unmark pass", "quit pass", "reveal fail .*and not a digit from", "counts pass",
	},
	"mark-strays":                       {"mark fail After M J1 the mark appears on another square of row 1", "win untested It rests on mark"},
	"mark-misses":                       {"mark fail After M A10 no mark appears", "lose pass"},
	"sure-never":                        {"reveal untested After R C5 it asks .*, and no answer was found that reveals the square", "counts untested It rests on reveal"},
	"all-bombs bomb-sticks win-never":   {"lose untested", "reveal untested", "counts untested It rests on reveal"},
	"mark-exits edge-wraps bomb-silent": {"mark fail After M A10 the program exits", "lose fail .*it does not say GAME OVER"},
	"mirrored zero-blank":               {"mark fail The mark for G6 appears before the one for C5"},
	"reveal-scribbles bomb-booms":       {"reveal fail .*the grid changes at F6 too", "lose fail Every square was revealed, and the game did not end"},

	"mark-f dots unmark-row range-wide option-sticks quit-at-once bomb-no-wait cascade unseeded win-all-marked": {
		"mark fail A mark is drawn as 'F', and not as X", "grid fail .*but a hidden square should be blank",
		"unmark fail After U A10 the grid is wrong at J10", "range fail After M K1 the grid changes at A2. The test of the range is one out",
		"option untested .*it asks something that could not be answered", "quit fail After X the program exits without asking",
		"lose fail .*it says GAME OVER, but exits without waiting for a key. " +
			"Nothing waits for a key after GAME OVER",
		"reveal fail .*it also reveals .*but only the named square should open", "early-win fail .*with nothing revealed, wins the game",
		"random fail .*games had the same bombs. The random numbers are probably not seeded. Call srand.* once, at the start of main",
	},
	"unmark-noop range-again option-deafens quit-never bomb-art win-no-marks": {
		"unmark fail After U A10 that square shows 'X'", "range fail .*it asks for a square again, but it should ask for an option",
		"option fail The game does not go on as it should from", "quit fail After X and Y the game goes on, and no other likely answer ends it",
		"lose untested .*it draws a picture, which could not be read as", "early-win fail .*the game is won, but not every bomb is marked",
	},
	"quit-sticks bomb-goes-on nine row-wide": {
		"range fail After M A11 the grid changes at A1",
		"quit untested After X and Y it asks something that could not be answered", "lose fail .*it says GAME OVER, but goes on to ask for an option",
		"counts fail This game has 9 bombs.* The loop that places the bombs probably runs the wrong number of times. Check where it starts and stops",
	},
	"shows-bombs unmark-defuses win-by-reveals": {
		"grid fail", "reveal pass",
		"unmark fail The numbers prove .* a bomb, but after it is marked and unmarked, it can be revealed. " +
			"Marking or unmarking probably writes to the array that holds the bombs. It should change only what is shown",
		"early-win fail .*that square was revealed already, and another is still blank. " +
			"A counter probably goes up even when the square does not change. Check what the square shows before counting it",
	},
	"quit-square quit-y unmark-arms win-by-marks": {
		"quit pass", "unmark fail The numbers prove .* safe, but after it is marked and unmarked, revealing it loses the game",
		"early-win fail .*that square was marked already, and a bomb is still blank",
	},
	"win-wrong-mark tabs quit-or-stay": {"early-win fail .*the game is won, but that square is safe", "quit pass"},
	"bomb-wins all-bombs win-never":    {"lose untested It rests on early-win", "early-win fail"},
	"win-marks-alone quit-aye":         {"early-win fail .*the game is won, but a square is still blank", "quit pass"},
	"only-grid":                        {"grid pass", "mark fail After it drew the grid, it exited without asking for anything", "quit untested It rests on mark"},
	"one-move":                         {"grid pass", "mark pass", "reveal pass", "lose pass", "option fail It exits after one move", "win untested It rests on option"},
	"mark-crashes reveal-crashes quit-at-once win-never": {
		"mark fail After M C5 it crashed", "reveal fail After R C5 it crashed", "option pass", "quit fail", "lose untested It rests on reveal",
	},
	"all-bombs win-never":     {"reveal fail The first reveal set off a bomb in each of 12 games", "mark pass", "lose pass", "counts untested It rests on reveal"},
	"edge-crashes range-none": {"counts fail After R J.* it crashed", "reveal pass", "lose pass", "range fail .*The reference is used without being checked"},
	"zero-dash row-unread": {
		"reveal fail .*It should show 0", "counts pass", "win pass", "early-win pass", "random pass",
		"range fail After M AB .*does not check that a number was read",
	},
	"win-never rand-9": {
		"win fail .*no square is blank and every mark is on a bomb, but it does not say WELL DONE", "early-win untested It rests on win",
		"random fail .*there was never a bomb in row 10 or column J",
	},
}

func buildPuppet(t *testing.T) string {
	testkit.Need(t, "cc")
	puppet := filepath.Join(t.TempDir(), "puppet")
	if out, err := exec.Command("cc", "-o", puppet, samples+"/puppet.c").CombinedOutput(); err != nil {
		t.Fatalf("%s", out)
	}
	return puppet
}

// expectVerdicts matches each pattern against a check's name, status, reason and advice.
func expectVerdicts(t *testing.T, r report.Report, patterns []string) {
	t.Helper()
	got := ""
	wrong := false
	for _, c := range r.Checks {
		got += fmt.Sprintln(c.Name, c.Status, c.Reason, c.Advice)
		isExpected := func(pattern string) bool { return strings.HasPrefix(pattern, string(c.Name)+" fail") }
		wrong = wrong || c.Status == report.Fail && !slices.ContainsFunc(patterns, isExpected)
	}
	for _, pattern := range patterns {
		wrong = wrong || !regexp.MustCompile("(?m)^"+pattern).MatchString(got)
	}
	if wrong {
		t.Errorf("%s: want %q in\n%s", filepath.Base(r.Program), patterns, got)
	}
}

func TestEachDepartureFromTheRulesGetsItsOwnReason(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	args := []string{"--run", buildPuppet(t)}
	folder := t.TempDir()
	for traits := range puppets {
		args = append(args, testkit.WriteFile(t, filepath.Join(folder, traits), traits))
	}
	for _, r := range mark(t, args...) {
		expectVerdicts(t, r, puppets[filepath.Base(r.Program)])
	}
}

// ownMarker makes a marker in this process. It would take the games of other tests for students' orphans, and kill
// them, so the test that has one must run alone.
func ownMarker(t *testing.T, options check.Options, watcher process.Watcher) *check.Marker {
	t.Setenv("TMPDIR", t.TempDir()) // which Go refuses in a parallel test
	marker, err := check.NewMarker(options, watcher)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(marker.Close)
	return marker
}

// This is the marker as it runs on macOS, which does not say when a program is waiting for input.
func TestTheMarkerCanGoBySilenceAlone(t *testing.T) {
	testkit.Slow(t)
	marker := ownMarker(t, check.Options{Interpreter: []string{buildPuppet(t), check.FileMark}, Assignment: bombs.Classic}, process.Blind{})
	// These spend their time waiting, so they start at once. Parallel subtests would queue behind every other test.
	var markings sync.WaitGroup
	for traits, want := range map[string][]string{
		"bomb-sleeps": {"mark pass", "quit pass", "win pass", "random pass", "lose fail .*exits without waiting for a key"},
		"hangs":       {"grid untested It went silent, and this system does not say whether it had hung"},
	} {
		program := testkit.WriteFile(t, filepath.Join(t.TempDir(), traits), traits)
		markings.Go(func() {
			expectVerdicts(t, marker.Mark(handin.At(program, traits)), want)
		})
	}
	markings.Wait()
}
