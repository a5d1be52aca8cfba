package blasto

import (
	"strings"
	"testing"

	"bombs/internal/check/report"
)

func TestTheLayoutIsJudgedWhereverTheWordsAreRight(t *testing.T) {
	c := smallCase("two hits", "B2 H3", "H3 B2")
	right := c.Output()
	misspelt := strings.ReplaceAll(right, "Number", "Total")
	for _, try := range []struct{ got, want string }{
		{right, "pass"},
		{misspelt, "pass"},
		{right + "Missile at (1,1):\n", "pass"},
		{right + "  Goodbye", "pass"},
		{strings.Replace(right, "o", "x ", 1), "pass"},
		{right[:strings.LastIndex(right, "Iteration")], "pass"},
		{strings.ReplaceAll(misspelt, "Iteration 2:", "Iteration 2 :"), `fail Line 15 of the output is "Iteration 2 :", but should be "Iteration 2:".`},
		{strings.ReplaceAll(misspelt, "\n\n", "\n"), `fail Line 14 of the output is "Iteration 2:", but should be empty.`},
		{strings.TrimSuffix(misspelt, "\n"), "fail The output ends after 53 lines, but an empty line should follow."},
		{"\n" + misspelt, `fail Line 1 of the output is "", but should be "Missile at (2,7):".`},
		{right + "\n", "fail Line 55 of the output is an empty line too many"},
		{right[:strings.Index(right, "x")], "untested"},
		{strings.ReplaceAll(right, ".", "- "), "untested"},
		{"", "untested"},
	} {
		j := &Judge{seen: []outcome{{Case: c, want: right, got: try.got}}, pauses: true} // one that pauses is not run again
		check := j.checkLayout().Check("layout", "")
		if got := string(check.Status) + " " + check.Reason; !strings.HasPrefix(got, try.want) {
			t.Errorf("got %s, want %s, for\n%s", got, try.want, try.got)
		}
		if check.Status == report.Fail && check.Advice == "" {
			t.Errorf("%s has no cause", check.Reason)
		}
	}
}

func TestTheSideThatHasEndedSaysSo(t *testing.T) {
	right := smallCase("a miss", "B2", "E7").Output()
	const want = "It should print:        It prints:\n(the output should end) Missile at (6,4):        <- differs\n"
	if got := sideBySide(right, right+right); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestOnlyAFolderThatIsNamedInFullIsBlamed(t *testing.T) {
	for path, want := range map[string]bool{
		`C:\Users\me\blasto1.txt`: true, "/home/me/blasto1.txt": true,
		"/blasto1.txt": false, `\Blasto1.txt`: false, "data/blasto1.txt": false, "../../blasto1.txt": false,
	} {
		if isOnItsOwnComputer(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}
