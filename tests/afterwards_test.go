//go:build unix

package tests

// These tests are about what a person is told of the scores, and can do once a modern game is over.

import (
	"path/filepath"
	"strings"
	"testing"

	"bombs/tests/testkit"
)

const againPrompt = "Type new, undo or exit:\n"

func TestAPlayerReviewsRetriesAndSeesTheScoresWithoutLeaving(t *testing.T) {
	d := newDesk(t)
	y := d.startCrowded()
	y.send("retry\r", "You can type retry only when a modern game is over.")
	_, safe, bomb := d.squaresOfLatest()
	y.send("r "+bomb+"\r", "GAME OVER. You can type retry, replay or scores.\n"+againPrompt)
	y.send("hint\r", "does nothing. Type exit, look, why, undo, new,")
	y.send("help\r", "The game is over.", "  retry ", "  scores ")
	y.send("repl\t\r", "Replay of 2 moves")
	y.send("  ", "Move 2 of 2: reveal "+bomb)
	y.send("x", "Of the moves that revealed squares", againPrompt)
	y.send("scores\r", "Played 1, won 0", againPrompt)
	y.send("retry\r", "This is the same layout again", "Last move: E5", ready)
	y.send("r"+safe+"\r", " s   Game unranked\n", "WELL DONE", againPrompt)
	if strings.Count(y.text(), "X") != 30 || strings.Contains(y.text(), " . ") {
		t.Errorf("the bombs are not shown as marks:\n%s", y.text())
	}
	y.send("replay\r", "Replay of 2 moves")
	y.send("p", "This is now a new game")
	d.squaresOfLatest()
	y.send("new\rr e5\r", "Last move: E5", ready)
	if _, next, _ := d.squaresOfLatest(); next == safe {
		t.Error("new gave the layout that was retried")
	}
	y.send("r a1:i9\rscores\r", "Played 2, won 0")
}

func TestRetryKeepsTheLayoutWhateverWasPromised(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"--first any", "--first safe", "--first open", "--no-guess"} {
		args := strings.Fields("--rules modern --size 9x9 --bombs 30 " + flags)
		out, _, _ := call("m a1\nr i9 i8\nr a1:i9\nlook\nretry\nr a1:i9\nlook\n", append(args, "--screen-reader")...)
		lists := strings.Split(out, "There were 30 bombs.")
		if len(lists) != 3 {
			t.Fatalf("%s gave %s", flags, out)
		}
		second, _, _ := strings.Cut(lists[2], "BOOM")
		if !strings.HasPrefix(lists[1], second) {
			t.Errorf("%s gave %s", flags, out)
		}
	}
}

func TestAPlayerIsToldOnceWhenAGameBecomesUnranked(t *testing.T) {
	d := newDesk(t)
	for flag, atTheEnd := range map[string]string{"--color=never": "Game unranked", "--screen-reader": "This game was unranked."} {
		y := d.start("--rules", "modern", "--size", "9x9", "--bombs", "30", flag)
		y.send("", ready)
		y.send("r e5\rodds\r", "This game is now unranked")
		y.send("odds\rr a1:i9\r", atTheEnd, againPrompt)
		if told := strings.Count(y.received.String(), "now unranked"); told != 1 {
			t.Errorf("%s: told %d times", flag, told)
		}
	}
}

func TestTheTopLineHasTheTimeOfTheLastMove(t *testing.T) {
	const game = "bombs-game 1\nid a\nkind modern 3x1/1 first any\nsource given 0\nlayout .*.\n0.000 reveal A1\n75.900 mark B1\n"
	y := newDesk(t).start("resume", testkit.WriteFile(t, filepath.Join(t.TempDir(), "game"), game))
	y.send("", "Bombs Game   Bombs left: 0   Last move: B1   Time: 75 s\n")
}

func TestLookWorksInAReplayAndNoStrayKeyLeavesIt(t *testing.T) {
	y := newDesk(t).start("replay", recordGame(t, "r a1\n", "--size", "60x60", "--rules", "modern", "--seed", "1"))
	y.send(" ", "Move 1 of 1", "To see another part: look SQUARE.")
	y.send("zlook bh60\r", ":BH60 of 60x60", "BH60 is hidden", "e[X]it:")
	y.send("look zz99\r", "Look at one square")
	y.send("x")
	y.exits(0)
}

func TestTheLastScreenOfAClassicGameGivesNoAdviceThatItCannotTake(t *testing.T) {
	y := newDesk(t).start("--size", "60x60", "--seed", "1")
	y.send("r a1:bh60\r", " of 60x60.\n", "Press a key to exit.")
}
