package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"bombs/internal/board"
	"bombs/internal/files/textfile"
)

// A Keeper keeps the current game on disk, move by move, and adds its result to the scores. A
// fault never stops the game: it gets one warning.
type Keeper struct {
	UseHome    bool // without it, the keeper touches only the files that it is given
	ReadSquare board.SquareReader
	// Finished plays a stored game through the rules. It is called from another goroutine too.
	Finished func(*Loaded) (bool, error)
	Warn     func(string)

	warned   bool // of a failure to write
	inTheWay bool // a scores file that cannot be read has been reported
	tidying  sync.WaitGroup

	// These belong to the current game.
	file    *os.File        // the recording, locked; nil if there is none yet
	resumed *Loaded         // until its file is first added to
	gaveUp  bool            // on recording it
	seen    map[string]*Log // its moves as they were resumed, under "", and last saved to each path
}

// Record starts to keep a new game in the given file.
func (k *Keeper) Record(record *Record, path string) (err error) {
	k.file, err = k.create(record, path)
	if errors.Is(err, errNotOurs) {
		err = fmt.Errorf("%w, or carry on with a game in it by using resume", err)
	}
	if err != nil {
		return fmt.Errorf("cannot record in %s: %w", path, textfile.Cause(err))
	}
	return nil
}

// create writes the record to path, unless that would lose anything, and returns the locked file.
func (k *Keeper) create(record *Record, path string) (*os.File, error) {
	_, missing := os.Stat(path)
	file, err := openLocked(path, os.O_CREATE)
	if err != nil {
		return nil, err
	}
	if err := k.mayReplace(file, record); err != nil {
		file.Close()
		return nil, err
	}
	file, err = writeGame(file, record)
	if err != nil && errors.Is(missing, fs.ErrNotExist) {
		os.Remove(path)
	}
	return file, err
}

// mayReplace allows a file that holds nothing, or this game at a point that this copy has been at.
func (k *Keeper) mayReplace(file *os.File, record *Record) error {
	if isEmpty(file) {
		return nil
	}
	old, err := k.load(file)
	if err != nil || old.ID != record.ID {
		return errNotOurs
	}
	if record.Moves.passesThrough(old.Moves) {
		return nil
	}
	for _, moves := range k.seen {
		if moves.passesThrough(old.Moves) {
			return nil
		}
	}
	return errFurtherOn
}

func (k *Keeper) remember(path string, moves *Log) {
	if k.seen == nil {
		k.seen = map[string]*Log{}
	}
	k.seen[path] = moves.clone()
}

func (k *Keeper) load(file *os.File) (*Loaded, error) {
	if err := textfile.CheckSize(file); err != nil {
		return nil, err
	}
	return Load(file.Name(), file, k.ReadSquare)
}

// Resume reads a game, and goes on keeping it in the same file if that can be written.
func (k *Keeper) Resume(path string, stdin io.Reader) (loaded *Loaded, err error) {
	file, lockErr := openLocked(path, 0)
	switch {
	case errors.Is(lockErr, errInUse):
		return nil, fmt.Errorf("cannot resume %s: %w", path, lockErr)
	case lockErr != nil:
		loaded, err = Open(path, stdin, k.ReadSquare)
	default:
		k.file = file
		loaded, err = k.load(file)
	}
	if err != nil {
		return nil, err
	}
	k.failed(path, lockErr)
	k.resumed = loaded
	k.remember("", loaded.Moves)
	return loaded, nil
}

// Moved keeps the move that was just added to the record. If dealt is set, it dealt the layout.
func (k *Keeper) Moved(record *Record, move board.Move, dealt bool) {
	if k.gaveUp || k.file == nil && !k.UseHome {
		return
	}
	var text []byte
	if dealt {
		text = appendLayout(text, record.Layout)
	}
	move.At = record.Moves.Elapsed()
	k.add(record, appendMove(text, move))
}

// Noted keeps the event that the record has just taken account of.
func (k *Keeper) Noted(record *Record, event Event) {
	if k.file != nil { // a game is worth no file until it has a move
		k.add(record, []byte(event+"\n"))
	}
}

// add brings the file up to date, given the text that the latest change adds to it.
func (k *Keeper) add(record *Record, text []byte) {
	if k.file == nil {
		k.beginAtHome(record)
		return
	}
	path := k.file.Name()
	resumed := k.resumed
	k.resumed = nil
	var err error
	untidy := resumed != nil && !resumed.in.appendable()
	if !untidy {
		err = appendWhole(k.file, text)
	}
	if untidy || err == errTooLong { // written afresh, a game leaves out all that was undone
		k.file, err = writeGame(k.file, record)
	}
	k.failed(path, err)
	if resumed != nil && k.UseHome {
		k.tidy(record)
	}
}

func (k *Keeper) beginAtHome(record *Record) {
	home, err := FindHome()
	if err == nil {
		err = os.MkdirAll(home.gamesFolder(), folderPermissions)
	}
	if err == nil {
		k.file, err = k.create(record, filepath.Join(home.gamesFolder(), record.ID+gameExtension))
	}
	k.failed(string(home), err)
	k.tidy(record)
}

// failed gives up on recording this game if there is an error.
func (k *Keeper) failed(path string, err error) {
	if err != nil {
		k.closeFile()
		k.gaveUp = true
		k.cannotWrite(path, err)
	}
}

func (k *Keeper) cannotWrite(path string, err error) {
	if !k.warned {
		k.Warn(fmt.Sprintf("Warning: cannot write %s (%s). Play goes on unrecorded; to keep the game, type save FILE.",
			cmp.Or(path, "anything"), textfile.Cause(err)))
	}
	k.warned = true
}

// Close ends the keeping of the current game.
func (k *Keeper) Close() {
	k.tidying.Wait()
	k.closeFile()
	k.resumed = nil
	k.gaveUp = false
	k.seen = nil
}

func (k *Keeper) closeFile() {
	if k.file != nil {
		k.file.Close()
	}
	k.file = nil
}

// Save writes a copy of the game.
func (k *Keeper) Save(record *Record, path string) error {
	if k.file != nil && isAt(k.file, path) {
		return nil
	}
	file, err := k.create(record, path)
	if err == nil {
		err = cmp.Or(file.Sync(), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", path, textfile.Cause(err))
	}
	k.remember(path, record.Moves)
	return nil
}

// Score counts a ranked game that has been dealt as won or lost, unless a copy of it was counted
// before. It returns the place of its time among the best, from 1, or 0.
func (k *Keeper) Score(record *Record, won bool, date time.Time) int {
	if !k.UseHome || !record.Ranked() || record.Layout == nil {
		return 0
	}
	result := Result{
		Date: date.Format(time.DateOnly), ID: record.ID, Won: won,
		Time: record.Moves.Elapsed(), ThreeBV: record.Layout.ThreeBV(), Kind: record.Kind,
	}
	home, err := FindHome()
	var results []Result
	if err == nil {
		results, err = home.addResult(result, k.Warn)
	}
	if _, unreadable := errors.AsType[*textfile.Error](err); unreadable && !k.inTheWay {
		k.inTheWay = true
		k.Warn(fmt.Sprintf("Warning: this game is not in the scores. %s.", err))
	} else if err != nil && !unreadable {
		k.cannotWrite(home.scoresPath(), err)
	}
	return place(results, result)
}
