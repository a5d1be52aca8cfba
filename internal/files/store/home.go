package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"bombs/internal/board"
)

const (
	gameExtension = ".bombs"
	// keptUnranked is how many unranked games the state folder keeps.
	keptUnranked = 100
)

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

// Games lists the paths of the recorded games, the most recently played first.
func (h Home) Games() ([]string, error) {
	entries, err := os.ReadDir(h.gamesFolder())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var paths []string
	played := map[string]time.Time{}
	for _, entry := range entries {
		// A file is empty for a moment while it is first written.
		if info, err := entry.Info(); err == nil && info.Size() > 0 && filepath.Ext(entry.Name()) == gameExtension {
			path := filepath.Join(h.gamesFolder(), entry.Name())
			paths = append(paths, path)
			played[path] = info.ModTime()
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(played[b].Compare(played[a]), strings.Compare(a, b)) })
	return paths, err
}

// prune deletes unranked games beyond the most recent keptUnranked. It leaves any game that is in
// the scores, is open, or cannot be read. A failure only leaves more games than were wanted.
func (h Home) prune(readSquare board.SquareReader) {
	paths, _ := h.Games()
	if len(paths) <= keptUnranked {
		return
	}
	results, err := h.Results()
	if err != nil {
		return
	}
	scored := map[string]bool{}
	for _, result := range results {
		scored[result.ID+gameExtension] = true
	}
	unranked := 0
	for _, path := range paths {
		if scored[filepath.Base(path)] {
			continue
		}
		if game, err := Open(path, nil, readSquare); err != nil || game.Ranked() {
			continue
		}
		unranked++
		if unranked <= keptUnranked {
			continue
		}
		if file, err := openLocked(path, 0); err == nil {
			file.Close()
			os.Remove(path)
		}
	}
}
