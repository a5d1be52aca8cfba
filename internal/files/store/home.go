package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

const gameExtension = ".bombs"

// A Home is the state folder, which holds the scores and the games played at a terminal.
type Home string

// FindHome says where the state folder is. It need not exist yet.
func FindHome() (Home, error) {
	if folder := os.Getenv("BOMBS_HOME"); folder != "" {
		return Home(folder), nil
	}
	base := os.Getenv("XDG_STATE_HOME")
	err := error(nil)
	switch {
	case filepath.IsAbs(base):
	case runtime.GOOS == "windows":
		base, err = os.UserCacheDir() // %LocalAppData%
	case runtime.GOOS == "darwin":
		base, err = os.UserConfigDir() // ~/Library/Application Support
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "state")
	}
	if err != nil {
		return "", errors.New("there is no home folder for games and scores; set BOMBS_HOME")
	}
	return Home(filepath.Join(base, "bombs")), nil
}

func (h Home) gamesFolder() string { return filepath.Join(string(h), "games") }
func (h Home) scoresPath() string  { return filepath.Join(string(h), "scores") }
