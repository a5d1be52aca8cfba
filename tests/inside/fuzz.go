package inside

import (
	"os"
	"strings"
	"testing"
	"unicode"

	"bombs/internal/testkit"
)

// checkCall fails on a status that is not allowed, and on output that a terminal would obey.
func (z Suite) checkCall(t *testing.T, input string, mayFail bool, args ...string) {
	stdout, stderr, status := z.call(input, args...)
	if status != 0 && (!mayFail || stdout != "" || stderr == "") {
		t.Fatalf("status %d with %q and %q", status, stdout, stderr)
	}
	if strings.ContainsFunc(stdout+stderr, func(c rune) bool { return c != '\n' && unicode.IsControl(c) }) {
		t.Fatalf("a control character in %q or %q", stdout, stderr)
	}
}

func (z Suite) FuzzTyped(f *testing.F) {
	for _, script := range []string{
		"r\ne5\nm a1 b2\nu a1:c3\nx\nn\n", "r a1\nhint\nodds\nauto\nundo\nnew\ny\nc 5e\n", "look 2\nlook col b\nlook b,2\n?\n\x1b[2J\n",
	} {
		f.Add(script, uint8(len(script)))
	}
	modes := []string{"--rules=classic", "--rules=modern", "--json", "--screen-reader"}
	f.Fuzz(func(t *testing.T, script string, mode uint8) {
		// The fuzzer must not write files, in any encoding, so the v of save is taken away.
		script = strings.NewReplacer("v", "f", "V", "f").Replace(script)
		z.checkCall(t, script, false, "--size=6x5", "--bombs=5", "--seed=1", modes[int(mode)%len(modes)])
	})
}

func (z Suite) FuzzPosition(f *testing.F) {
	screen, _, _ := z.call("r e5 a1\nodds\n", "--board", sampleBoard)
	for _, text := range []string{screen, "3x2x1\n01H\n01F\n", testkit.ReadFile(f, "docs/examples/position.txt"), "Title \x1b[2J\n1.2\n1.1\n",
		`[["B","1","E"],["B","1","E"]]`, "# # 1\n- - 1\n", "4x2:0,0,u10\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		z.checkCall(t, text, true, "solve")
		z.checkCall(t, text, true, "solve", "--bombs=5")
		z.checkCall(t, text, true, "solve", "--legend=hidden=# zero=space")
	})
}

func (z Suite) FuzzGameFile(f *testing.F) {
	f.Add(testkit.ReadFile(f, "tests/testdata/game-v1.bombs"))
	f.Add(testkit.ReadFile(f, "tests/testdata/given-v1.bombs"))
	f.Fuzz(func(t *testing.T, text string) {
		z.checkCall(t, text, true, "replay", "-", "--screen-reader")
		z.checkCall(t, text, true, "resume", "-", "--json")
	})
}

func (z Suite) TestAFilesNameIsNeverAnEscapeCode(t *testing.T) {
	name := t.TempDir() + string(os.PathSeparator) + "\x1b[2J\u009b"
	z.checkCall(t, "save "+name+"\nsave "+name+"/x\n", false, "--seed=1")
	for _, args := range [][]string{{"blasto"}, {"solve"}, {"--board"}, {"--record"}, {"--level"}, {"scores"}, {}} {
		z.checkCall(t, "", true, append(args, name)...)
	}
	z.checkCall(t, "", true, "--"+name)
}
