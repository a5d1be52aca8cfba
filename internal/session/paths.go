package session

// This file is about file names that are typed at the prompt, where no shell has seen them. The
// system is a value of runtime.GOOS.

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

// forShell spells a typed file name so that a shell gives the program the same file.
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
