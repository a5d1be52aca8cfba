package store

// The index lists the state folder's games in the order that they were played, with what is known
// of each. So the order does not rest on the clock, and a game that has not changed is not read again.
// It can be made afresh from the games, so a failure to read or write it is no fault.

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
	"bombs/internal/game"
)

// keptUnranked is how many unranked games the state folder keeps.
const keptUnranked = 100

// Traits are what is known of a stored game. They are zero until it has been read.
type traits uint8

const (
	known traits = 1 << iota
	ranked
	over // won, lost or left
)

// An entry is one game's file. Its traits hold for as long as the file has the same size.
type entry struct {
	name    string
	size    int64
	traits  traits
	written time.Time
}

func (h Home) indexPath() string { return filepath.Join(string(h), "index") }

// games lists the recorded games, the most recently played first. Those that have changed since the
// index was written come before all that have not.
func (h Home) games() ([]*entry, error) {
	files, err := os.ReadDir(h.gamesFolder())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	changed := make(map[string]*entry, len(files))
	for _, file := range files {
		// A file is empty for a moment while it is first written.
		if info, err := file.Info(); err == nil && info.Size() > 0 && filepath.Ext(file.Name()) == gameExtension {
			changed[file.Name()] = &entry{name: file.Name(), size: info.Size(), written: info.ModTime()}
		}
	}
	var unchanged []*entry
	for _, old := range h.readIndex() {
		if e := changed[old.name]; e != nil && e.size == old.size {
			e.traits = old.traits
			unchanged = append(unchanged, e)
			delete(changed, e.name)
		}
	}
	newestFirst := func(a, b *entry) int {
		return cmp.Or(b.written.Compare(a.written), strings.Compare(a.name, b.name))
	}
	return append(slices.SortedFunc(maps.Values(changed), newestFirst), unchanged...), err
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
	e.traits = 0
	loaded, err := r.Open(filepath.Join(h.gamesFolder(), e.name), nil)
	if err != nil {
		return err
	}
	e.traits = known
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
		learnt = learnt || e.traits == 0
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

// tidy puts the current game first, if it is in the state folder, and prunes the others. It works
// while the game goes on.
func (r *Recorder) tidy(record *game.Record) {
	home, err := FindHome()
	if err != nil || r.file == nil {
		return
	}
	current := filepath.Base(r.file.Name())
	if !isAt(r.file, filepath.Join(home.gamesFolder(), current)) {
		return
	}
	room := keptUnranked
	if !record.Ranked() {
		room--
	}
	r.tidying.Go(func() {
		entries, _ := home.games()
		at := slices.IndexFunc(entries, func(e *entry) bool { return e.name == current })
		if at < 0 {
			return
		}
		entries = slices.Concat(entries[at:at+1], entries[:at], entries[at+1:])
		home.writeIndex(entries) // at once, in case the program is killed
		r.prune(home, entries[1:], room)
		home.writeIndex(entries)
	})
}

// prune deletes the unranked games for which there is no room. It leaves any game that is in the
// scores, is open, or cannot be read. A failure only leaves more games than were wanted.
func (r *Recorder) prune(home Home, entries []*entry, room int) {
	results, _, err := home.Results()
	if err != nil {
		return
	}
	scored := map[string]bool{}
	for _, result := range results {
		scored[result.ID+gameExtension] = true
	}
	for _, e := range entries {
		if e.traits == 0 {
			r.learn(home, e)
		}
		if e.traits == 0 || e.traits&ranked != 0 || scored[e.name] {
			continue
		}
		room--
		// Nothing is deleted on the index's word alone.
		if room >= 0 || r.learn(home, e) != nil || e.traits&ranked != 0 {
			continue
		}
		path := filepath.Join(home.gamesFolder(), e.name)
		if file, err := openLocked(path, 0); err == nil {
			file.Close()
			os.Remove(path)
		}
	}
}
