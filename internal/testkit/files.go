package testkit

import (
	"fmt"
	"os"
	"strings"
	"testing"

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

// ReadSquare stands in for package main's reader. It looks for a text among the names of the squares.
func ReadSquare(text string, size board.Size) (board.Square, string, error) {
	for s := range size.Whole().Squares() {
		if strings.EqualFold(strings.TrimSpace(text), s.String()) {
			return s, "", nil
		}
	}
	return board.Square{}, "", fmt.Errorf("there is no square %s", strings.TrimSpace(text))
}
