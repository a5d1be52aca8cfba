package store

// A game that is played with a screen reader has an empty file in the state folder, named by its id. The
// game's own file says nothing of that, so every release can open it. A failure here loses no move.

import (
	"os"
	"path/filepath"

	"bombs/internal/game"
)

func (h Home) spokenPath(id string) string { return filepath.Join(string(h), "screen-reader", id) }

// WasSpoken reports whether a game, or a copy of it, was last played at a terminal with a screen reader.
func (r *Recorder) WasSpoken(record *game.Record) bool {
	home, err := FindHome()
	if err != nil || !r.UseHome {
		return false
	}
	_, err = os.Stat(home.spokenPath(record.ID))
	return err == nil
}

// NoteForm remembers whether a game is now being played with a screen reader.
func (r *Recorder) NoteForm(record *game.Record) {
	home, err := FindHome()
	if err != nil || !r.UseHome {
		return
	}
	path := home.spokenPath(record.ID)
	if !r.Spoken {
		os.Remove(path)
	} else if os.MkdirAll(filepath.Dir(path), folderPermissions) == nil {
		os.WriteFile(path, nil, filePermissions)
	}
}
