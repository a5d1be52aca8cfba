package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"bombs/internal/board"
)

// ReadFile is the text of a file.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// WriteFile writes a file, and returns its path.
func WriteFile(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// ReadSquare stands in for package main's reader. It looks for the first word among the names of the squares.
var ReadSquare board.SquareReader = func(text string, size board.Size) (board.Square, string, error) {
	text = strings.TrimSpace(text)
	end := strings.IndexAny(text+" ", " ,:")
	for s := range size.Whole().Squares() {
		if strings.EqualFold(text[:end], s.String()) {
			return s, text[end:], nil
		}
	}
	return board.Square{}, "", fmt.Errorf("there is no square %s", text)
}

// Need skips a test whose tool is missing, except in CI, which installs them all.
func Need(t testing.TB, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err == nil {
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", tool)
	}
	fmt.Printf("SKIPPED %s: it needs %s\n", t.Name(), tool)
	t.SkipNow()
}

// IsSlowRun reports whether the slow tests are wanted too. .ci/run asks for them.
func IsSlowRun() bool { return os.Getenv("BOMBS_SLOW_TESTS") != "" }

// Slow skips a test that would take the usual run over a minute.
func Slow(t testing.TB) {
	t.Helper()
	if !IsSlowRun() {
		t.Skip("it is slow; set BOMBS_SLOW_TESTS=1 to run it")
	}
}

// CheckCall fails on a status that is not allowed, and on output that a terminal would obey.
func CheckCall(t testing.TB, stdout, stderr string, status int, mayFail bool) {
	t.Helper()
	if status != 0 && (!mayFail || stdout != "" || stderr == "") {
		t.Fatalf("status %d with %q and %q", status, stdout, stderr)
	}
	if strings.ContainsFunc(stdout+stderr, func(c rune) bool { return c != '\n' && unicode.IsControl(c) }) {
		t.Fatalf("a control character in %q or %q", stdout, stderr)
	}
}
