package store

// This file deletes old unranked games. A game goes only when it is sure that enough others are newer.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bombs/internal/game"
)

// keptUnranked is how many unranked games the state folder keeps.
const keptUnranked = 100

// tidy puts the current game first, if it is in the state folder, and prunes the others. It works
// while the game goes on.
func (r *Recorder) tidy(record *game.Record) {
	home, err := FindHome()
	if err != nil || r.file == nil {
		return
	}
	name := filepath.Base(r.file.Name())
	if !isAt(r.file, filepath.Join(home.gamesFolder(), name)) {
		return
	}
	isRanked := record.Ranked()
	r.tidying.Go(func() {
		entries, _ := home.games()
		at := slices.IndexFunc(entries, func(e *entry) bool { return e.name == name })
		if at < 0 {
			return
		}
		current := entries[at]
		current.traits |= playedHere
		entries = slices.Concat(entries[at:at+1], entries[:at], entries[at+1:])
		home.writeIndex(entries) // at once, in case the program is killed
		newer := &newerGames{now: current.written}
		if !isRanked {
			newer.add(current)
		}
		r.prune(home, entries[1:], newer)
		home.writeIndex(entries)
	})
}

// newerGames holds the unranked games that come before some place in the index.
type newerGames struct {
	now        time.Time
	playedHere int
	seconds    []int64 // their different dates, in order
}

// add counts a game. Files with the same date were copied together, and a date in the future is from a
// clock that was wrong, so neither says when a game was played.
func (n *newerGames) add(e *entry) {
	if e.traits&playedHere != 0 {
		n.playedHere++
	}
	at, found := slices.BinarySearch(n.seconds, e.written.Unix())
	if !found && !e.written.After(n.now) {
		n.seconds = slices.Insert(n.seconds, at, e.written.Unix())
	}
}

// surelyNewerThan counts those that are newer than a game that comes after them in the index. The index
// alone settles that among games that were played here. For any other game, the dates must agree.
func (n *newerGames) surelyNewerThan(e *entry) int {
	if e.traits&playedHere != 0 {
		return n.playedHere
	}
	at, _ := slices.BinarySearch(n.seconds, e.written.Unix()+1)
	return len(n.seconds) - at
}

// prune deletes the unranked games for which there is no room. It leaves any game that is in the
// scores, is open, or cannot be read. A failure only leaves more games than were wanted.
func (r *Recorder) prune(home Home, entries []*entry, newer *newerGames) {
	results, _, err := home.Results()
	if err != nil {
		return
	}
	scored := map[string]bool{}
	for _, result := range results {
		scored[result.ID+gameExtension] = true
	}
	for _, e := range entries {
		if e.traits&known == 0 {
			r.learn(home, e)
		}
		if e.traits&known == 0 || e.traits&ranked != 0 || scored[e.name] {
			continue
		}
		if newer.surelyNewerThan(e) < keptUnranked {
			newer.add(e)
		} else if r.learn(home, e) == nil && e.traits&ranked == 0 { // nothing is deleted on the index's word alone
			home.remove(e)
		}
	}
}

func (h Home) remove(e *entry) {
	path := filepath.Join(h.gamesFolder(), e.name)
	if file, err := openLocked(path, 0); err == nil {
		file.Close()
		os.Remove(path)
		os.Remove(h.spokenPath(strings.TrimSuffix(e.name, gameExtension)))
	}
}
