package session

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTypedNamesOnWindows(t *testing.T) {
	home, err := os.UserHomeDir()
	if err != nil {
		t.Skip(err)
	}
	for typed, want := range map[string]string{
		`~\game`:        `"` + filepath.Join(home, "game") + `"`,
		`C:\games\one`:  `C:\games\one`,
		`my game.bombs`: `"my game.bombs"`,
		`'a&b'`:         `"a&b"`,
	} {
		if got := forShell(typed, "windows"); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
	if got := typedPath(`~\game`, "linux"); got != `~\game` {
		t.Errorf("a backslash is no separator here, but got %s", got)
	}
}
