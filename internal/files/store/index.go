package store

// The index lists the state folder's games in the order that they were played, with what is known
// of each. So the order does not rest on the clock, and a game that has not changed is not read again.
// A game that came from elsewhere, such as a backup, is given a place by its file's date.
// The index can be made afresh from the games, so a failure to read or write it is no fault.

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
)

// Traits are what is known of a stored game.
type traits uint8

const (
	known traits = 1 << iota // it has been read, so the next two are settled
	ranked
	over       // won, lost or left
	playedHere // so its place in the index is sure, and not a guess from its date
)

// An entry is one game's file. What was read from it holds for as long as the file has the same size.
type entry struct {
	name    string
	size    int64
	traits  traits
	written time.Time
}

func (h Home) indexPath() string { return filepath.Join(string(h), "index") }

// games lists the recorded games, the most recently played first. Those that have grown since the index
// was written have been played since, so they come before all that have not.
func (h Home) games() ([]*entry, error) {
	files, err := os.ReadDir(h.gamesFolder())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	strangers := make(map[string]*entry, len(files)) // to the index
	for _, file := range files {
		// A file is empty for a moment while it is first written.
		if info, err := file.Info(); err == nil && info.Size() > 0 && filepath.Ext(file.Name()) == gameExtension {
			strangers[file.Name()] = &entry{name: file.Name(), size: info.Size(), written: info.ModTime()}
		}
	}
	var grown, unchanged []*entry
	for _, old := range h.readIndex() {
		e := strangers[old.name]
		switch {
		case e == nil || e.size < old.size:
			continue
		case e.size == old.size:
			e.traits = old.traits
			unchanged = append(unchanged, e)
		default:
			e.traits = old.traits & playedHere
			grown = append(grown, e)
		}
		delete(strangers, e.name)
	}
	slices.SortFunc(grown, newestFirst)
	return mergeByDate(append(grown, unchanged...), slices.SortedFunc(maps.Values(strangers), newestFirst)), err
}

func newestFirst(a, b *entry) int {
	return cmp.Or(b.written.Compare(a.written), strings.Compare(a.name, b.name))
}

// mergeByDate puts each stranger before the first listed game that has an earlier date.
func mergeByDate(listed, strangers []*entry) (all []*entry) {
	for _, e := range listed {
		for len(strangers) > 0 && strangers[0].written.After(e.written) {
			all = append(all, strangers[0])
			strangers = strangers[1:]
		}
		all = append(all, e)
	}
	return append(all, strangers...)
}

func (h Home) readIndex() (entries []entry) {
	file, err := textfile.Open(h.indexPath(), nil)
	if err != nil {
		return nil
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		sizeText, rest, _ := strings.Cut(lines.Text(), " ")
		traitsText, name, _ := strings.Cut(rest, " ")
		size, sizeErr := strconv.ParseInt(sizeText, 10, 64)
		bits, traitsErr := strconv.ParseUint(traitsText, 10, 8)
		if sizeErr == nil && traitsErr == nil {
			entries = append(entries, entry{name: name, size: size, traits: traits(bits)})
		}
	}
	return entries
}

func (h Home) writeIndex(entries []*entry) {
	file, err := openLocked(h.indexPath(), os.O_CREATE)
	if err != nil {
		return
	}
	defer file.Close()
	var text []byte
	for _, e := range entries {
		text = fmt.Appendf(text, "%d %d %s\n", e.size, e.traits, e.name)
	}
	if _, err := file.Write(text); err == nil {
		file.Truncate(int64(len(text)))
	}
}

// learn reads a game to find its traits.
func (r *Recorder) learn(h Home, e *entry) error {
	e.traits &= playedHere
	loaded, err := r.Open(filepath.Join(h.gamesFolder(), e.name), nil)
	if err != nil {
		return err
	}
	e.traits |= known
	if loaded.Ranked() {
		e.traits |= ranked
	}
	if loaded.Field.Status() != board.Playing || loaded.Left() {
		e.traits |= over
	}
	return nil
}

// Latest is the path of the state folder's most recently played game, or of the latest that is
// unfinished. It warns of any on the way that cannot be opened.
func (r *Recorder) Latest(unfinished bool) (string, error) {
	home, err := FindHome()
	if err != nil {
		return "", err
	}
	entries, err := home.games()
	if err != nil {
		return "", err
	}
	learnt := false
	defer func() {
		if learnt {
			home.writeIndex(entries)
		}
	}()
	for _, e := range entries {
		if unfinished && e.traits&over != 0 {
			continue
		}
		learnt = learnt || e.traits&known == 0
		if err := r.learn(home, e); err != nil {
			r.Warn("Warning: skipped " + err.Error())
		} else if !unfinished || e.traits&over == 0 {
			return filepath.Join(home.gamesFolder(), e.name), nil
		}
	}
	what := "recorded game"
	if unfinished {
		what = "unfinished game"
	}
	return "", fmt.Errorf("there is no %s in %s; type bombs to start one", what, home)
}
