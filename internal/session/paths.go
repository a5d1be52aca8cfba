package session

// This file handles file names that are typed at the game's prompt, where no shell has expanded them. Each parameter
// called system is a value of runtime.GOOS.

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

func unquoted(text string) string {
	if len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}

// typedPath reads a file name, which may be in quotation marks, or start with ~ and a separator.
func typedPath(text, system string) string {
	text = unquoted(text)
	atHome := strings.HasPrefix(text, "~/") || system == "windows" && strings.HasPrefix(text, `~\`)
	if home, err := os.UserHomeDir(); err == nil && atHome {
		return filepath.Join(home, text[2:])
	}
	return text
}

var (
	plainUnix    = regexp.MustCompile(`^(~/)?[\pL\pN_./:+,@=%-]+$`)
	plainWindows = regexp.MustCompile(`^[\pL\pN_./:+\\-]+$`)
)

// forShell quotes a typed file name, so that it means the same file when it is pasted into a shell.
func forShell(text, system string) string {
	path := typedPath(text, system)
	if strings.HasPrefix(path, "-") {
		path = "./" + path
		text = path
	}
	singleQuoted := "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	switch {
	case system == "windows" && plainWindows.MatchString(text):
		return text
	case system == "windows":
		return `"` + path + `"`
	case plainUnix.MatchString(text):
		return text
	case text == singleQuoted || strings.ContainsAny(path, "$`\"\\!"):
		return singleQuoted
	}
	return `"` + path + `"`
}
