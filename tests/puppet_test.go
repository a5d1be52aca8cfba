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
	"uneven":       {"mark untested Its marks are not evenly spaced, so the marker could not tell where each square is drawn"},
	"one-digit rand-9": {
		"mark fail After M A10 the mark appears on A1. Probably only one digit of the row is read, so 10 is taken for 1. Read the whole number",
		"reveal pass", "range pass", "option pass", "quit pass", "lose pass",
	},
	"turned quit-x": {
		"mark fail After M C5 the mark appears on E3. The row and the column are probably swapped. Use the same order, such as",
		"quit pass", "win pass",
	},
	"mark-nothing edge-wraps": {
		"mark fail .*nothing new is drawn on the grid. It asks for the square, but then it refuses a valid one, or does not change",
		"counts fail .*Only numbers at the edge of the grid were wrong",
	},
	"row-from-0 reveal-scribbles": {
		"mark fail .*on C6. Rows are probably counted from 1 in one place and from 0 in another. Take 1 from the row that was typed",
		"reveal fail .*the grid changes at F6 too", "range fail After M AB",
	},
	"leaves-enter zero-blank": {
		"mark fail It asks for a square, but no mark appears after M and C5 unless they are typed on one line. " +
			"The Enter key that was left over from the option is probably read as the column",
	},
	"mark-explodes zero-blank": {
		"mark fail .*the game is lost, but a mark should never set off a bomb", "unmark pass", "quit pass", "reveal fail .*but should show a digit from", "counts pass",
	},
	"mark-strays":                       {"mark fail After M J1 the mark appears on [A-I]1", "win untested .*the check .mark. did not pass"},
	"mark-misses":                       {"mark fail After M A10 no mark appears", "lose pass"},
	"sure-never":                        {"reveal untested After R C5 it asks .*, and the marker found no answer that reveals the square", "counts untested .*the check .reveal. did not pass"},
	"all-bombs bomb-sticks win-never":   {"lose untested", "reveal untested", "counts untested .*the check .reveal. did not pass"},
	"mark-exits edge-wraps bomb-silent": {"mark fail After M A10 the program exits", "lose fail .*it does not say GAME OVER", "counts fail"},
	"mirrored zero-blank":               {"mark fail .*the mark for G6 appears to the left of the one for C5", "reveal fail .*It should show 0"},
	"reveal-scribbles bomb-booms":       {"reveal fail .*the grid changes at F6 too", "lose fail Every square was revealed, and the game did not end"},

	"mark-f dots unmark-row range-wide option-sticks quit-at-once bomb-no-wait cascade unseeded win-all-marked": {
		"mark fail A mark is drawn as 'F', but should be X", "grid fail .*should be blank. Every hidden square is drawn with",
		"unmark fail After U A10 the grid is wrong at J10", "range fail After M K1 the grid changes at A2. A square further off the grid changes nothing",
		"option untested .*it asks a question that the marker could not answer", "quit fail After X the program exits without asking",
		"lose fail .*it says GAME OVER, but exits without waiting for a key. " +
			"Either nothing reads a key after GAME OVER",
		"reveal fail .*it also reveals .*but only the named square should open", "early-win fail .*with nothing revealed, wins the game",
		"random fail .*games had the same bombs. Either the bombs are put in fixed places, or .* in every run.$",
	},
	"unmark-noop range-again option-deafens quit-never bomb-art win-no-marks": {
		"unmark fail After U A10, the square A10 shows 'X'", "range fail .*it asks for a square again, but it should ask for an option",
		"option fail The next move after", "quit fail After X and Y the game goes on, and no other usual answer",
		"lose untested .*it draws a picture, and the marker cannot tell", "early-win fail .*the game is won, but no bomb has been marked",
	},
	"quit-sticks bomb-goes-on nine row-wide": {
		"range fail After M A11 the grid changes at A1",
		"quit untested After X and Y it asks a question that the marker could not answer", "lose fail .*it says GAME OVER, but goes on to ask for an option",
		"counts fail The numbers in this game imply 9 bombs.* Every game had the same number",
	},
	"shows-bombs unmark-defuses win-by-reveals": {
		"grid fail .*The bombs can be seen", "reveal pass",
		"unmark fail The numbers show that .* has a bomb, but after .* is marked and unmarked, it can be revealed safely. " +
			"Marking or unmarking changes where the bombs are. It should change only what is shown",
		"early-win fail .*, but [A-J][0-9]+ was revealed already, and [A-J][0-9]+ is still blank. " +
			"Either a counter goes up even when the square does not change",
	},
	"quit-square quit-y unmark-arms win-by-marks": {
		"quit pass", "unmark fail The numbers show that .* has no bomb, but after .* is marked and unmarked, revealing it loses the game",
		"early-win fail .*, but [A-J][0-9]+ was marked already, and [A-J][0-9]+ is still blank",
	},
	"win-wrong-mark tabs quit-or-stay": {"early-win fail .*the game is won, but [A-J][0-9]+ has no bomb", "quit pass"},
	"bomb-wins all-bombs win-never":    {"lose untested .*the check .early-win. did not pass", "early-win fail"},
	"win-marks-alone quit-aye":         {"early-win fail .*the game is won, but [A-J][0-9]+ is still blank", "quit pass"},
	"only-grid":                        {"grid pass", "mark fail After it drew the grid, it exited without waiting for any input", "quit untested .*the check .mark. did not pass"},
	"one-move":                         {"grid pass", "mark pass", "reveal pass", "lose pass", "option fail It exits after one move", "win untested .*the check .option. did not pass"},
	"mark-crashes reveal-crashes quit-at-once win-never": {
		"mark fail After M C5 it crashed", "reveal fail After R C5 it crashed", "option pass", "quit fail", "lose untested .*the check .reveal. did not pass",
	},
	"all-bombs win-never":     {"reveal fail The first reveal set off a bomb in each of 12 games", "mark pass", "lose pass", "counts untested .*the check .reveal. did not pass"},
	"edge-crashes range-none": {"counts fail After R J.* it crashed", "reveal pass", "lose pass", "range fail .*Either the program does not check that the square"},
	"zero-dash row-unread": {
		"reveal fail .*It should show 0", "counts pass", "win pass", "early-win pass", "random pass",
		"range fail After M AB .*does not check that the row is a number",
	},
	"win-never rand-9": {
		"win fail .*but it does not say WELL DONE. The test for a win is missing", "early-win untested .*the check .win. did not pass",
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

// misleading gives the same for puppets whose one slip could hide another, or be taken for another.
var misleading = map[string][]string{
	"labels-0 row-from-0 win-never": {
		"grid fail The rows are labelled 0 to 9", "mark pass", "unmark pass", "reveal pass", "counts pass", "random pass",
		"win fail .*The test for a win is missing", "range fail After M AB",
	},
	"mark-swaps nine quit-unread": {
		"mark fail .*probably swapped", "unmark pass", "reveal pass", "counts fail The numbers in this game imply 9 bombs", "win pass",
		"quit fail After X it asks a question, but exits .* left over from the X.$",
	},
	"count-minus digit-exits reveal-any-row": {
		"reveal fail After R A10, the square A10 shows -1, but should show one digit", "option fail After the option 7 the program exits",
		"range fail After R J11 it crashed",
	},
	"count-wide row-stale quit-at-once": {
		"reveal fail After R A10, the square A10 shows 3259[0-8], but should show one digit",
		"range fail After M AB the grid changes at A1. Either the program does not check that the row is a number",
		"quit fail After X the program exits without asking",
	},
}

func TestOneSlipHidesNoOtherAndIsTakenForNoOther(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	markPuppets(t, misleading)
}

func TestEachDepartureFromTheRulesGetsItsOwnReason(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	markPuppets(t, puppets)
}

func markPuppets(t *testing.T, want map[string][]string) {
	args := []string{"--run", buildPuppet(t)}
	folder := t.TempDir()
	for traits := range want {
		args = append(args, testkit.WriteFile(t, filepath.Join(folder, traits), traits))
	}
	for _, r := range mark(t, args...) {
		expectVerdicts(t, r, want[filepath.Base(r.Program)])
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
	marker := ownMarker(t, check.Options{Interpreter: []string{buildPuppet(t), check.FileMark}, Assignment: bombs.Classic}, process.BlindWatcher{})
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
